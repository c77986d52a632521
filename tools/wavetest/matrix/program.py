"""A kernel of the matrix as a program of a suite, with reports that reproduce it."""

from dataclasses import dataclass, replace
from pathlib import Path

from ..toolchain.tools import ToolError, Tools
from .check import KernelCheck
from .emit import KERNEL_NAME, emit
from .kernels import Kernel


@dataclass(frozen=True)
class MatrixProgram:
    kernel: Kernel
    # The command of the run, and the kernel's index in that run.
    command: str
    index: int
    # The index of the one call that was kept, if the others were dropped.
    only_call: int | None = None

    def alone(self, call: int) -> "MatrixProgram":
        """Keeps one call, with the same inputs and masks."""
        singles = [
            replace(region, calls=(each,))
            for region in self.kernel.regions
            for each in region.calls
        ]
        kernel = replace(self.kernel, regions=(singles[call],))
        return replace(self, kernel=kernel, only_call=call)

    def _report(self, text: str, call: int | None = None) -> str:
        call = call if self.only_call is None else self.only_call
        only = f"{self.index}" if call is None else f"{self.index}.{call}"
        lines = f"kernel {self.index}: {self.kernel}\n{text.rstrip()}".splitlines()
        return "\n  ".join((*lines, f"reproduce: {self.command} --only {only}"))

    def _compile(self, tools: Tools, stem: Path) -> Path:
        return tools.compile(emit(self.kernel), self.kernel.build, stem)

    def compile(self, tools: Tools, folder: Path) -> Path:
        try:
            return self._compile(tools, folder / f"kernel{self.index}")
        except ToolError as error:
            whole = self._report(str(error))
        # Name the first call that fails without the others.
        for index, call in enumerate(self.kernel.calls):
            try:
                self.alone(index)._compile(tools, folder / f"kernel{self.index}-alone")
            except ToolError as error:
                raise ToolError(self._report(f"{call}\n{error}", index)) from error
        raise ToolError(whole)

    def check(self, tools: Tools, module: Path) -> list[str]:
        check = KernelCheck(self.kernel)
        options = self.kernel.build.launch_options
        try:
            done = tools.launch(
                module, KERNEL_NAME, self.kernel.threads, check.buffers(), options
            )
        except ToolError as error:
            return [self._report(str(error))]
        return [
            self._report(text, call) for call, text in check.mismatches(done.buffers[1])
        ]
