"""The kernels of examples/header/rows.cpp, with a plain model of each in Python."""

import math
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from random import Random

from ..toolchain.languages import Clang
from ..toolchain.tools import CHECKOUT, Tools

SOURCE = CHECKOUT / "examples" / "header" / "rows.cpp"
_MAX_CLUSTER = 32


@dataclass(frozen=True)
class RowKernel:
    job: str
    columns: int
    # The threads that share a row.
    threads: int

    @property
    def name(self) -> str:
        return f"{self.job}_{self.columns}_{self.threads}"

    @property
    def cluster(self) -> int:
        """The lanes that a wave must have."""
        return self.threads if self.threads <= _MAX_CLUSTER else 1

    @property
    def workgroup(self) -> int:
        return 256 if self.threads <= _MAX_CLUSTER else self.threads

    def inputs(self, rows: int) -> list[bytes]:
        """The matrix, then the buffers that follow the results."""
        rng = Random(self.name)
        if self.job == "prefix_sum":
            return [rng.randbytes(4 * rows * self.columns)]
        # Most rows overflow or vanish in exp unless their own maximum is subtracted.
        centres = [
            100 * (row % 5 - 2) * (self.job == "softmax") + row % 3
            for row in range(rows)
        ]
        matrix = [
            rng.gauss(centre, 3) for centre in centres for _ in range(self.columns)
        ]
        vectors = [[rng.uniform(-2, 2) for _ in range(self.columns)] for _ in range(2)]
        buffers = [matrix, *vectors] if self.job == "layer_norm" else [matrix]
        return [array("f", numbers).tobytes() for numbers in buffers]

    def _model(self, row: Sequence[float], vectors: list[bytes]) -> list[float]:
        if self.job == "prefix_sum":
            return [total % 2**32 for total in accumulate(row)]
        if self.job == "softmax":
            largest = max(row)
            powers = [math.exp(value - largest) for value in row]
            total = math.fsum(powers)
            return [power / total for power in powers]
        mean = math.fsum(row) / len(row)
        variance = math.fsum((value - mean) ** 2 for value in row) / len(row)
        gains, biases = (array("f", vector) for vector in vectors)
        return [
            (value - mean) / math.sqrt(variance + 1e-5) * gain + bias
            for value, gain, bias in zip(row, gains, biases, strict=True)
        ]

    def differences(self, inputs: list[bytes], results: bytes) -> list[str]:
        """Describes the first wrong element, if there is one."""
        code, relative, absolute = {
            "prefix_sum": ("I", 0, 0),
            "softmax": ("f", 2e-5, 0),
            "layer_norm": ("f", 0, 2e-5),
        }[self.job]
        given, actual = array(code, inputs[0]), array(code, results)
        for start in range(0, len(given), self.columns):
            row = list(given[start : start + self.columns])
            for at, wanted in enumerate(self._model(row, inputs[1:]), start):
                if not math.isclose(
                    actual[at], wanted, rel_tol=relative, abs_tol=absolute
                ):
                    return [
                        f"{self.name}: element {at} is {actual[at]}, expected {wanted}"
                    ]
        return []


_NORMALIZED = ((32, 8), (128, 32), (256, 32), (1024, 128), (4096, 256), (16384, 1024))
_SCANNED = ((512, 128), (1024, 256), (65536, 256), (65536, 1024))
KERNELS = [
    *(
        RowKernel(job, *shape)
        for job in ("softmax", "layer_norm")
        for shape in _NORMALIZED
    ),
    *(RowKernel("prefix_sum", *shape) for shape in _SCANNED),
]


@dataclass(frozen=True)
class RowsProgram:
    clang: Clang
    kernels: tuple[RowKernel, ...]

    def compile(self, tools: Tools, folder: Path) -> Path:
        return self.clang.compile(SOURCE, folder)

    def check(self, tools: Tools, module: Path) -> list[str]:
        failures = []
        for kernel in self.kernels:
            matrix, *vectors = inputs = kernel.inputs(
                kernel.workgroup // kernel.threads
            )
            buffers = [matrix, b"\xff" * len(matrix), *vectors]
            done = tools.launch(module, kernel.name, kernel.workgroup, buffers)
            failures += kernel.differences(inputs, done.buffers[1])
        return failures
