"""Compiles CUDA source to a cubin, with nvcc or with a clang."""

import subprocess
from pathlib import Path
from typing import Literal

Compiler = Literal["nvcc", "clang", "xwave"]

_CHECKOUT = Path(__file__).resolve().parents[2]
_CLANGS = {"xwave": _CHECKOUT / "build" / "bin" / "clang++", "clang": "clang++-22"}


def compile_cuda(compiler: Compiler, source: Path, cubin: Path, chip: str) -> None:
    """The same ptxas assembles what each of them makes."""
    flags = ["-O3", "-std=c++17", f"-I{cubin.parent}"]
    flags.append(f"-I{_CHECKOUT / 'frontends' / 'include'}")
    if compiler != "nvcc":
        ptx = cubin.with_suffix(".ptx")
        device = [
            "--cuda-device-only",
            "--cuda-path-ignore-env",
            f"--cuda-gpu-arch={chip}",
            "-Wno-unknown-cuda-version",
        ]
        subprocess.run(
            [str(_CLANGS[compiler]), *device, *flags, "-S", source, "-o", ptx],
            check=True,
        )
        source = ptx
    subprocess.run(
        ["nvcc", "-cubin", f"-arch={chip}", *flags, source, "-o", cubin], check=True
    )
