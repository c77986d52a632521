"""A kernel's block, what it promises, and the guards that take lanes away."""

from dataclasses import dataclass
from random import Random

from ..toolchain.targets import Target
from .waves import Thread


@dataclass(frozen=True)
class Launch:
    target: Target
    columns: int
    rows: int
    attribute: str = ""
    assumption: str = ""
    # Whether the IR fixes the block, as OpenCL and Triton do. CUDA and HIP cannot say that.
    is_required: bool = False

    @property
    def threads(self) -> int:
        return self.columns * self.rows

    @property
    def requirement(self) -> str:
        """What to write after a kernel's attributes in IR."""
        if self.target.is_nvptx:
            return f'"nvvm.reqntid"="{self.columns},{self.rows}"'
        return f"!reqd_work_group_size !{{i32 {self.columns}, i32 {self.rows}, i32 1}}"

    def thread(self, flat: int) -> Thread:
        row, column = divmod(flat, self.columns)
        lane = flat % self.target.wave
        return {
            "X": column,
            "Y": row,
            "Flat": flat,
            "Lane": lane,
            "LaneByPTX": lane,
            "Chosen": 1,
        }

    def draw_position(self, rng: Random, width: int) -> str:
        """How a thread finds its place in its group. With X, it is wrong in some blocks."""
        spellings = [f"X % {width}", f"X & {width - 1}", f"int(X) % {width}"]
        spellings += [f"Flat % {width}", f"Lane & {width - 1}", f"Lane % {width}"]
        spellings += [f"LaneByPTX % {width}"] * self.target.is_nvptx
        spellings += ["Lane"] * (width == self.target.wave)
        spellings += ["X"] * 3 * (width == self.columns)
        return f"({rng.choice(spellings)})"

    def draw_guard(self, rng: Random, width: int) -> str:
        """Which threads run an idiom. All do under a large Limit, if all Calls are set."""
        wave, group = (each.bit_length() - 1 for each in (self.target.wave, width))
        guards = ["", "", "", "Calls", "Calls", "Limit != 0", "Y < Limit", "X < Limit"]
        guards += [f"(X >> {wave}) < Limit", f"(Flat >> {wave}) < Limit"]
        guards += [f"Y * 2 + (X >> {group}) < Limit", f"(Lane >> {group}) < Limit"]
        if self.target.lockstep or self.columns % self.target.wave == 0:
            guards += [f"(X >> {wave}) == 0"]
        return rng.choice(guards)


def draw_launch(rng: Random, target: Target) -> Launch:
    wave = target.wave
    aligned = [(wave, 1), (2 * wave, 1), (2 * wave, 1), (wave, 2), (wave, 3)]
    skewed = [
        (wave // 2, 4),
        (wave * 3 // 4, 4),
        (wave * 3 // 2, 2),
        (wave // 8 * 3, 8),
    ]
    ragged = [(wave * 3 // 2, 1), (wave + 7, 2)] * target.lockstep
    columns, rows = rng.choice(rng.choice((aligned, aligned, skewed + ragged)))
    threads = columns * rows
    exact = [f"amdgpu_flat_work_group_size({threads}, {threads})"] * target.lockstep
    if rng.random() < 0.3:
        return Launch(target, columns, rows, "".join(exact), is_required=True)
    attributes = ["", f"launch_bounds({threads})", *exact]
    assumptions = [""] * 4 + [f"COLUMNS == {columns}"]
    assumptions += [f"COLUMNS == {columns} && ROWS == {rows} && LAYERS == 1"]
    assumptions += [f"COLUMNS % {columns & -columns} == 0"]
    return Launch(
        target, columns, rows, rng.choice(attributes), rng.choice(assumptions)
    )
