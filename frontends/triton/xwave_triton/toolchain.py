"""Finds xwave's opt and llc, and runs them."""

import hashlib
import re
import shlex
import sys
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from subprocess import PIPE, Popen
from tempfile import TemporaryFile
from typing import Any

import triton

from . import VERSION, XWaveError


def _pipeline(commands: Sequence[Sequence[str]], given: str = "") -> str:
    """Starts all commands at once, since each takes longer to load than to run."""
    with ExitStack() as stack:
        source, log = (stack.enter_context(TemporaryFile()) for _ in range(2))
        source.write(given.encode())
        source.seek(0)
        stream: Any = source
        processes = []
        for command in commands:
            process = Popen(command, stdin=stream, stdout=PIPE, stderr=log)
            processes.append(stack.enter_context(process))
            stream.close()
            stream = process.stdout
        output: bytes = stream.read()
        statuses = [process.wait() for process in processes]
        log.seek(0)
        said = log.read().decode(errors="replace")
    for command, status in zip(commands, statuses, strict=True):
        if status:
            raise OSError(f"{shlex.join(command)} ended with status {status}\n{said}")
    sys.stderr.write(said)
    return output.decode(errors="replace")


def _digest(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for file in files:
        with file.open("rb") as stream:
            while block := stream.read(1 << 20):
                digest.update(block)
    return digest.hexdigest()


def _version(tool: Path) -> str:
    banner = _pipeline([[str(tool), "--version"]])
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

    def compile(self, ir: str, for_opt: Sequence[str], for_llc: Sequence[str]) -> str:
        opt, llc = (str(self.prefix / "bin" / name) for name in ("opt", "llc"))
        try:
            return _pipeline([[opt, *for_opt], [llc, *for_llc]], ir)
        except OSError as error:
            raise XWaveError(
                f"{self.version} could not compile the IR of "
                f"Triton {triton.__version__}: {error}"
            ) from None
