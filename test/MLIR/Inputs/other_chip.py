"""Executes on OpenCL what convert-gpu-to-xwave makes for another chip, or for none."""

import sys
from dataclasses import dataclass
from pathlib import Path

from wavetest.frontends.mlir import Kernel, MLIRProgram, lower
from wavetest.toolchain.targets import target
from wavetest.toolchain.tools import Build, Tools


@dataclass(frozen=True)
class OtherChip(MLIRProgram):
    options: str

    def kernels(self) -> dict[str, Kernel]:
        """For a named chip, those that fill subgroups as it does: in flat order."""
        if "chip=" not in self.options:
            return super().kernels()
        return {
            name: each
            for name, each in super().kernels().items()
            if each.shape[1] == 1 or each.shape[0] % self.build.target.wave == 0
        }

    def lower(self, source: str, stem: Path) -> str:
        passes = f"convert-gpu-to-xwave{{{self.options}}},lower-affine"
        return lower(source, self.build.target, passes, stem)


if __name__ == "__main__":
    options, folder = sys.argv[1], Path(sys.argv[2])
    folder.mkdir(exist_ok=True)
    program = OtherChip(Build(target("opencl-w32-fixed"), "gisel"), 0, options)
    tools = Tools()
    sys.exit("\n".join(program.check(tools, program.compile(tools, folder))) or 0)
