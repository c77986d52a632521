"""The command line. `prepare` needs the patched llc and nvcc; `run` needs a GPU."""

import subprocess
from pathlib import Path

from .command import main
from .compilers import compile_cuda
from .driver import Device
from .kernels import peer_list, xwave_module
from .measure import Meter
from .report import chart, markdown
from .rows import HEADLINE, TABLES

_HERE = Path(__file__).resolve().parent


def prepare(folder: Path, chip: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    source = folder / "xwave.ll"
    source.write_text(xwave_module())
    llc = _HERE.parents[1] / "build" / "bin" / "llc"
    flags = ["-mtriple=nvptx64-nvidia-cuda", f"-mcpu={chip}", "-O3"]
    ptx = folder / f"xwave-{chip}.ptx"
    subprocess.run(
        [llc, *flags, "-verify-machineinstrs", source, "-o", ptx], check=True
    )
    compile_cuda("nvcc", ptx, folder / "xwave.cubin", chip)
    (folder / "peers.inc").write_text(peer_list())
    compile_cuda("nvcc", _HERE / "peers.cu", folder / "peers.cubin", chip)


def run(folder: Path, chip: str) -> None:
    device = Device()
    ours, peers = folder / "xwave.cubin", folder / "peers.cubin"
    meter = Meter(device, {"xwave": ours, "header": peers, "cub": peers, "cg": peers})
    print(f"# {device.name}, {chip}\n")
    for title, rows in TABLES.items():
        table = {row.name: meter.measure(row) for row in rows}
        print(*markdown(title, table), sep="\n", flush=True)
        if title == HEADLINE:
            lines = chart(device.name, table)
            (folder / "speed-nvidia.svg").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main("benchmark.nvidia", __doc__, prepare, run)
