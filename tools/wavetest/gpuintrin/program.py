"""Runs kernels.c as one compiler builds it, and compares it with the model."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..toolchain.languages import Clang
from ..toolchain.tools import Tools
from . import cases, model

_SOURCE = Path(__file__).with_name("kernels.c")
_UNTOUCHED = b"\xa5" * 8


@dataclass(frozen=True)
class GPUIntrinProgram:
    clang: Clang
    seeds: range

    def compile(self, tools: Tools, folder: Path) -> Path:
        module = self.clang.compile(_SOURCE, folder)
        return module.rename(module.with_stem(str(self.clang)))

    def _compare(
        self, wave: Sequence[cases.Lane], lane: int, actual: Sequence[int]
    ) -> Iterator[str]:
        target, mask = self.clang.target, wave[lane].mask
        if not mask:
            if array("Q", actual).tobytes() != _UNTOUCHED * len(actual):
                yield f"idle lane {lane} has stored a result"
            return
        shared = any(other.mask not in (0, mask) for other in wave)
        expected = model.results(target, wave, lane)
        for function, got, wanted in zip(
            model.FUNCTIONS, actual, expected, strict=True
        ):
            if self.clang.compiler == "xwave":
                excused = model.ours_is_wrong(target, function, shared)
            else:
                excused = model.stock_is_wrong(target, function, mask, shared)
            if not excused and wanted not in (None, got):
                yield (
                    f"{function} with mask {mask:#x}: lane {lane} has {got:#x}, "
                    f"expected {wanted:#x}"
                )

    def _run(self, tools: Tools, module: Path, kernel: str, seed: int) -> Iterator[str]:
        width, count = self.clang.target.wave, len(model.FUNCTIONS)
        waves = cases.draw(seed, kernel, width)
        threads = len(waves) * width
        operands = b"".join(lane.pack() for wave in waves for lane in wave)
        buffers = [operands, _UNTOUCHED * count * threads]
        results = array("Q", tools.launch(module, kernel, threads, buffers).buffers[1])
        for thread in range(threads):
            wave, lane = divmod(thread, width)
            actual = results[thread * count : (thread + 1) * count]
            yield from self._compare(waves[wave], lane, actual)

    def check(self, tools: Tools, module: Path) -> list[str]:
        """Reports the first wrong result of each function in each launch."""
        failures: dict[tuple[int, str, str], str] = {}
        for seed in self.seeds:
            for kernel in cases.KERNELS:
                place = f"{self.clang.target.name}, {self.clang}, seed {seed}, {kernel}"
                for fault in self._run(tools, module, kernel, seed):
                    key = seed, kernel, fault.split()[0]
                    failures.setdefault(key, f"{place}: {fault}")
        return list(failures.values())
