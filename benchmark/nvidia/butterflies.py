"""Times CUDA source with __shfl_xor_sync under the patched clang, stock clang and nvcc.

`prepare` needs both clangs and nvcc; `run` needs a GPU.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .command import main
from .compilers import Compiler, compile_cuda
from .driver import Device
from .kernels import SIZES
from .measure import Meter
from .report import markdown
from .rows import F32, F64, I32, I64, Row, Side

_SOURCE = Path(__file__).resolve().with_suffix(".cu")
_COMPILERS: dict[Side, Compiler] = {"xwave": "xwave", "clang": "clang", "nvcc": "nvcc"}
_FUNCTORS = {
    "add": "Sum",
    "fadd": "Sum",
    "xor": "Xor",
    "smax": "Max",
    "fmaximumnum": "Max",
}


@dataclass(frozen=True)
class Butterflies(Row):
    # Whether the offsets go from 1 to 16, and not the other way.
    upwards: bool = False

    @property
    def name(self) -> str:
        return super().name + ", upwards" * self.upwards

    @property
    def peers(self) -> Sequence[Side]:
        return ("clang", "nvcc")

    def kernel(self, side: Side) -> str:
        return super().kernel("xwave")

    def source(self) -> str:
        arguments = f"{self.scalar.cuda}, {self.count}, {_FUNCTORS[self.op]}"
        functor = f"Butterflies<{arguments}, {int(self.upwards)}>"
        return f"KERNEL({self.kernel('xwave')}, {functor})\n"


_ROWS = [
    Butterflies(I32, "add"),
    Butterflies(I32, "smax"),
    Butterflies(F32, "fmaximumnum"),
    Butterflies(I64, "add"),
    Butterflies(I64, "smax"),
    Butterflies(I64, "xor"),
    Butterflies(F64, "fmaximumnum"),
    *(Butterflies(F32, "fadd", count) for count in (1, 2, 4, 8)),
    Butterflies(F32, "fadd", 8, upwards=True),
]


def prepare(folder: Path, chip: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "butterflies.inc").write_text(
        SIZES + "".join(row.source() for row in _ROWS)
    )
    for side, compiler in _COMPILERS.items():
        compile_cuda(compiler, _SOURCE, folder / f"{side}.cubin", chip)


def run(folder: Path, chip: str) -> None:
    device = Device()
    cubins = {side: folder / f"{side}.cubin" for side in _COMPILERS}
    meter = Meter(device, cubins)
    print(f"# {device.name}, {chip}\n")
    table = {row.name: meter.measure(row) for row in _ROWS}
    print(*markdown("Butterflies in CUDA source", table), sep="\n")


if __name__ == "__main__":
    main("benchmark.nvidia.butterflies", __doc__, prepare, run)
