"""Launches a kernel that Triton has compiled for AMDGPU in xwave-run."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ..toolchain.tools import execute
from .references import Array


class Simulator:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        # How often the last launch executed each mnemonic, one to a line.
        self.statistics = ""

    def launch(self, kernel: Any, tiles: Array, like: Sequence[Array]) -> list[Array]:
        module, given = self._folder / "kernel.hsaco", self._folder / "input"
        module.write_bytes(kernel.asm["hsaco"])
        tiles.tofile(given)
        outputs = {self._folder / f"output{n}": each for n, each in enumerate(like)}
        for file, output in outputs.items():
            file.write_bytes(b"\xa5" * output.nbytes)
        programs, _, width = tiles.shape
        facts = kernel.metadata
        threads = facts.num_warps * facts.warp_size
        shape = f"--stats --grid {programs} --shared-memory {facts.shared}".split()
        # Triton adds two pointers to scratch memory.
        numbers = f"--i32 {width} --null --null".split()
        self.statistics = execute(
            "xwave-run",
            *shape,
            module,
            facts.name,
            str(threads),
            given,
            *outputs,
            *numbers,
        ).stdout
        return [np.fromfile(file, output.dtype) for file, output in outputs.items()]
