"""Finds xwave's opt and llc, and runs them."""

import hashlib
import re
import shlex
import subprocess
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import triton

from . import VERSION, XWaveError


def _output(command: Sequence[str], given: str = "") -> str:
    done = subprocess.run(
        command,
        input=given,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if done.returncode:
        status = f"ended with status {done.returncode}"
        raise OSError(f"{shlex.join(command)} {status}\n{done.stderr}")
    sys.stderr.write(done.stderr)
    return done.stdout


def _digest(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for file in files:
        with file.open("rb") as stream:
            while block := stream.read(1 << 20):
                digest.update(block)
    return digest.hexdigest()


def _version(tool: Path) -> str:
    banner = _output([str(tool), "--version"])
    found = re.search(r"LLVM version (\S+).*With (xwave \S+)\.", banner, re.DOTALL)
    if not found:
        summary = " ".join(banner.split())
        raise OSError(f"{tool} is not xwave's. It says: {summary}")
    return f"{found[2]} (LLVM {found[1]})"


@dataclass(frozen=True)
class Toolchain:
    prefix: Path
    version: str
    # A hash of the tools and of this package, which any change to either alters.
    fingerprint: str

    @staticmethod
    def at(prefix: Path) -> "Toolchain":
        prefix = prefix.absolute()
        tools = [prefix / "bin" / "opt", prefix / "bin" / "llc"]
        libraries = {each.resolve() for each in prefix.glob("lib/libLLVM*.so*")}
        sources = Path(__file__).parent.glob("*.py")
        try:
            versions = {_version(tool) for tool in tools}
            fingerprint = _digest([*tools, *sorted(libraries), *sorted(sources)])
        except OSError as error:
            raise XWaveError(
                f"Triton {triton.__version__} needs the toolchain of xwave {VERSION}, "
                f"and {prefix} has none: {error}"
            ) from None
        return Toolchain(prefix, " and ".join(sorted(versions)), fingerprint)

    def run(self, tool: str, arguments: Sequence[str], ir: str) -> str:
        try:
            return _output([str(self.prefix / "bin" / tool), *arguments], ir)
        except OSError as error:
            raise XWaveError(
                f"{self.version} could not compile the IR of "
                f"Triton {triton.__version__}: {error}"
            ) from None
