"""The cases of one target under one kind of mask, through opt -O3 and llc."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

from ..matrix.layout import Buffer
from ..toolchain.targets import Target
from ..toolchain.tools import Build, Tools
from .cases import CASES
from .kernel import CELL, MASKS, RECORD, Kernel, Value


def _fields(values: list[Value]) -> Iterator[tuple[Value, int, int, int]]:
    """Each element's value and index, and its offset and size in a record."""
    for cell, value in enumerate(values):
        size = value.type.bits // 8
        for index in range(value.type.elements):
            yield value, index, CELL * cell + size * index, size


def _misses(kernel: Kernel, optimized: str) -> Iterator[str]:
    body = re.search(rf"@{kernel.name}\(.*?^}}", optimized, re.MULTILINE | re.DOTALL)
    assert body
    for pattern, wanted in kernel.patterns.items():
        if bool(re.search(pattern, body[0])) != wanted:
            verb = "lacks" if wanted else "still has"
            yield f"the optimized kernel {verb} /{pattern}/:\n{body[0]}"


def _differences(kernel: Kernel, tools: Tools, module: Path) -> Iterator[str]:
    given = Buffer(bytes(RECORD * kernel.threads), RECORD)
    for value, index, at, size in _fields(kernel.inputs):
        given.write(at, size, [value.bits(t)[index] for t in range(kernel.threads)])
    blank = b"\xa5" * len(given.contents)
    buffers = [bytes(given.contents), blank]
    done = tools.launch(module, kernel.name, kernel.threads, buffers)

    results = Buffer(done.buffers[1], RECORD)
    for value, index, at, size in _fields(kernel.outputs):
        got = results.read(at, size)
        for thread in kernel.callers:
            allowed = value.allowed[thread][index]
            if not allowed.admits(value.type.format, got[thread]):
                yield (
                    f"thread {thread} has {value.type.show(got[thread])} in element "
                    f"{index} of {value.name}, expected {allowed.describe(value.type)}"
                )
                break


@dataclass(frozen=True)
class RulesProgram:
    build: Build
    mask: str
    names: tuple[str, ...]

    def kernels(self) -> Iterator[Kernel]:
        for name in self.names:
            kernel = Kernel(name, self.build.target, self.mask)
            CASES[name](kernel)
            if kernel.outputs:
                yield kernel

    def compile(self, tools: Tools, folder: Path) -> Path:
        lines = [line for kernel in self.kernels() for line in kernel.lines()]
        stem = folder / f"{self.mask}-{self.names[0]}"
        return tools.compile("\n".join(lines) + "\n", self.build, stem)

    def check(self, tools: Tools, module: Path) -> list[str]:
        stem = module.name.partition(".")[0]
        optimized = module.with_name(f"{stem}.opt.ll").read_text()
        return [
            f"@{kernel.name}, {self.mask} mask, {self.build}: {failure}"
            for kernel in self.kernels()
            for failure in (
                *_misses(kernel, optimized),
                *_differences(kernel, tools, module),
            )
        ]


def _masks(target: Target) -> list[str]:
    # NVPTX's active lanes need not be all that took the branch, and a shader's size
    # is replaced at its launch.
    unfit = {"active": not target.lockstep, "required": target.is_vulkan}
    return [mask for mask in MASKS if not unfit.get(mask)]


def plan(
    target: Target, pattern: str, share: float, seed: int
) -> Iterator[RulesProgram]:
    """That `share` of the cases whose names match, under each mask."""
    rng = Random(f"{target.name} {seed}")
    names = [name for name in CASES if re.search(pattern, name)]
    for mask in _masks(target):
        selector = rng.choice([s for s in target.selectors if s != "gisel-new"])
        build = Build(target, selector, level=3, optimized=True)
        chosen = [name for name in names if rng.random() < share]
        # A driver compiles the whole module for each launch.
        step = len(names) if target.assembles else 2 if target.is_spirv else 8
        for first in range(0, len(chosen), step):
            program = RulesProgram(build, mask, tuple(chosen[first : first + step]))
            if any(program.kernels()):
                yield program
