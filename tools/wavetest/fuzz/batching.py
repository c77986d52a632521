"""What the programs of random kernels have in common, be they IR or C++."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Generic, TypeVar

from ..toolchain.tools import ToolError, Tools

_Kernel = TypeVar("_Kernel")


@dataclass(frozen=True)
class NumberedKernels(ABC, Generic[_Kernel]):
    """Kernels that share a module. A failure names the one that it is in."""

    # By their numbers in the run.
    kernels: dict[int, _Kernel]
    # The command of the run.
    command: str

    @abstractmethod
    def _setting(self, kernel: _Kernel) -> str:
        """How the kernel is compiled and launched, for a report."""

    @abstractmethod
    def _compile(self, tools: Tools, folder: Path) -> Path:
        """Returns the module, or raises ToolError."""

    def _report(self, number: int, text: str) -> str:
        setting = self._setting(self.kernels[number])
        lines = f"kernel {number}: {setting}\n{text.rstrip()}".splitlines()
        return "\n  ".join((*lines, f"reproduce: {self.command} --only {number}"))

    def compile(self, tools: Tools, folder: Path) -> Path:
        try:
            return self._compile(tools, folder)
        except ToolError as error:
            reports = [self._report(min(self.kernels), str(error))]
        if len(self.kernels) > 1:
            reports = [*self._failures_alone(tools, folder)] or reports
        raise ToolError("\n\nFAIL: ".join(reports))

    def _failures_alone(self, tools: Tools, folder: Path) -> Iterator[str]:
        for number, kernel in self.kernels.items():
            own = folder / f"kernel{number}"
            own.mkdir(exist_ok=True)
            try:
                replace(self, kernels={number: kernel})._compile(tools, own)
            except ToolError as error:
                yield self._report(number, str(error))


def batches(numbers: Sequence[int], size: int) -> Iterator[tuple[int, list[int]]]:
    """A number's batch does not depend on the other numbers."""
    for index in sorted({number // size for number in numbers}):
        yield index, [number for number in numbers if number // size == index]
