"""Compares scatters, sorts, keys and combiners with the same work in HIP's shuffles."""

import struct
from collections.abc import Sequence
from math import isclose
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from amdgpu_jobs import Column, Job, jobs

from wavetest.checks.counting import WrongResult, count
from wavetest.toolchain.languages import COMPILERS, Clang
from wavetest.toolchain.targets import Target
from wavetest.toolchain.tools import CHECKOUT, Tools, execute

CHIPS = ("gfx942", "gfx1100-w32")
LEGEND = """\
Each cell is the instructions that one full wave executes, then in brackets its `s_nop`,
`s_delay_alu` and `s_wait*`, then the cycles that `llvm-mca` gives that trace, all less
those of a kernel that only loads and stores. Where shuffles have two ways, the cell is
the one with fewer cycles."""


class Figures(NamedTuple):
    cycles: int
    instructions: int
    waits: int

    def __str__(self) -> str:
        return f"{self.instructions} ({self.waits}) / {self.cycles}"


def _layout(column: Column) -> str:
    return f"<{len(column)}{'f' if isinstance(column[0], float) else 'i'}"


def _check(job: Job, step: str, results: bytes) -> None:
    size = len(results) // len(job.results)
    for number, wanted in enumerate(job.results):
        got = struct.unpack_from(_layout(wanted), results, number * size)
        if not all(isclose(*pair, rel_tol=1e-5) for pair in zip(got, wanted)):
            raise WrongResult(f"result {number} of {step} is {got}, not {wanted}")


class Contender:
    """The kernels of one file of steps."""

    def __init__(self, target: Target, tools: Tools, stem: Path) -> None:
        self.target, self.tools, self.stem = target, tools, stem
        self.kernels: dict[tuple[int, int, str], str] = {}

    def add(self, job: Job, step: str) -> None:
        for each in (step, "nothing"):
            key = len(job.inputs), len(job.results), each
            self.kernels.setdefault(key, f"kernel{len(self.kernels)}")

    def compile(self, *clang: str | Path) -> None:
        lines = [f'#include "{self.stem.name}.h"'] + [
            f"KERNEL({name}, {inputs}, {results}, {step})"
            for (inputs, results, step), name in self.kernels.items()
        ]
        source = self.stem.with_suffix(".cpp")
        source.write_text("\n".join(lines))
        execute(
            *(*clang, *Clang(self.target, "c++", 3).selection(), "-O3", "-nogpulib"),
            *(f"-DLANES={self.target.wave}", f"-I{CHECKOUT / 'frontends' / 'include'}"),
            f"-I{Path(__file__).parent / 'amdgpu_steps'}",
            *("-Wall", "-Werror", "-c", source, "-o", self.stem.with_suffix(".o")),
        )

    def _run(self, job: Job, step: str) -> tuple[Figures, bytes]:
        name, wave = (
            self.kernels[len(job.inputs), len(job.results), step],
            self.target.wave,
        )
        given = b"".join(struct.pack(_layout(each), *each) for each in job.inputs)
        buffers = [given, bytes(4 * wave * len(job.results))]
        module, trace = self.stem.with_suffix(".o"), self.stem.with_suffix(".trace")
        done = self.tools.launch(module, name, wave, buffers, ["--trace"])
        trace.write_text(done.report)
        cost = count((line, "1") for line in done.report.splitlines())
        return Figures(trace_cycles(trace, self.target), *cost), done.buffers[1]

    def measure(self, job: Job, step: str) -> Figures:
        (whole, results), (frame, _) = self._run(job, step), self._run(job, "nothing")
        _check(job, f"{step} in {self.stem.name}.h", results)
        return Figures(*(a - b for a, b in zip(whole, frame, strict=True)))


def trace_cycles(trace: Path, target: Target) -> int:
    chip = [f"-mtriple={target.triple}", *target.flags]
    report = execute("llvm-mca-22", *chip, "-iterations=1", trace).stdout
    return int(report.partition("Total Cycles:")[2].split()[0])


def _ways(job: Job) -> Sequence[str]:
    return [step for step in (job.step, job.alternative) if step]


def print_table(target: Target, tools: Tools, folder: Path) -> None:
    rows = jobs(target.wave)
    ours = Contender(target, tools, folder / "header")
    theirs = Contender(target, tools, folder / "shuffles")
    for job in rows:
        ours.add(job, job.step)
        for step in _ways(job):
            theirs.add(job, step)
    ours.compile(Path(tools.llc).with_name("clang"))
    # Or LLVM would quiet each shuffled value before a maximum.
    theirs.compile(COMPILERS["stock"], "-fno-honor-nans")

    print(f"\n### {target.cpu}, wave{target.wave}\n")
    print("| Operation | `xwave.h` | Shuffles | Their cycles over ours |")
    print("|---|--:|--:|--:|")
    ratios = []
    for job in rows:
        own = ours.measure(job, job.step)
        best = min(theirs.measure(job, step) for step in _ways(job))
        ratios.append(best.cycles / own.cycles)
        print(f"| {job.title} | {own} | {best} | {ratios[-1]:.2f} |", flush=True)
    print(f"| Geometric mean | | | {geometric_mean(ratios):.2f} |")
