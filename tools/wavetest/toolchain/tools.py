"""Runs opt, llc, llvm-mc and xwave-run."""

import os
import shlex
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from . import spirv
from .targets import SELECTOR_FLAGS, Target

CHECKOUT = Path(__file__).resolve().parents[3]
_TIME_LIMIT_SECONDS = 600
_QUICK_CRASHES = {"LLVM_DISABLE_SYMBOLIZATION": "1"}


class ToolError(Exception):
    """A tool failed. The message has its command line and what it said."""


def execute(
    *command: str | Path, environment: Mapping[str, str] | None = None
) -> subprocess.CompletedProcess[str]:
    shown = shlex.join(map(str, command))
    try:
        done = subprocess.run(
            command,
            capture_output=True,
            text=True,
            timeout=_TIME_LIMIT_SECONDS,
            check=False,
            env={**os.environ, **_QUICK_CRASHES, **(environment or {})},
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise ToolError(f"{shown}\n{error}") from error
    if done.returncode:
        # The machine verifier prints the whole function before its complaint.
        said = done.stderr[max(done.stderr.find("*** Bad machine code"), 0) :]
        raise ToolError(f"{shown}\nexit status {done.returncode}\n{said[:3000]}")
    return done


@dataclass(frozen=True)
class Build:
    """How to compile a module."""

    target: Target
    selector: str = "dag"
    level: int = 2
    # Whether llc writes the object itself. llvm-mc checks the assembly either way.
    direct_object: bool = False
    flags: tuple[str, ...] = ()
    # Whether opt runs first, at the same level.
    optimized: bool = False
    # Whether every instruction gets a location, and every value a variable.
    debug: bool = False

    @property
    def launch_options(self) -> list[str]:
        """Holds the code to AMD's manuals, which stock LLVM does not always keep."""
        return ["--strict"] * self.target.assembles

    def __str__(self) -> str:
        direct = ["-filetype=obj"] * self.direct_object
        words = [self.target.name, self.selector, f"-O{self.level}"]
        return " ".join([*words, *["-g"] * self.debug, *direct])


class Launch(NamedTuple):
    buffers: list[bytes]
    report: str


@dataclass(frozen=True)
class Tools:
    llc: str = "llc"
    assembler: str = "llvm-mc"
    runner: str = "xwave-run"
    opt: str = "opt"

    @staticmethod
    def in_folder(folder: Path) -> "Tools":
        names = ("llc", "llvm-mc", "xwave-run", "opt")
        return Tools(*(str(folder / name) for name in names))

    def compile(self, source: str, build: Build, stem: Path) -> Path:
        """Writes STEM.ll and what it compiles to. Returns the file to run."""
        target = build.target
        ir = stem.with_suffix(".ll")
        ir.write_text(spirv.adapt(source, target) if target.is_spirv else source)
        chip = [f"-mtriple={target.triple}", *target.flags]
        if build.debug:
            given, ir = ir, stem.with_suffix(".g.ll")
            execute(self.opt, given, *chip, "-passes=debugify", "-S", "-o", ir)
        if build.optimized:
            given, ir = ir, stem.with_suffix(".opt.ll")
            execute(self.opt, given, *chip, f"-O{build.level}", "-S", "-o", ir)
        llc = [self.llc, str(ir), *chip]
        llc += [*SELECTOR_FLAGS[build.selector], f"-O{build.level}", *build.flags]
        if target.is_spirv:
            module = spirv.module_path(stem, target)
            llc += ["-spirv-ext=+SPV_KHR_maximal_reconvergence"] * target.is_vulkan
            execute(*llc, "-verify-machineinstrs", "-filetype=obj", "-o", module)
            execute("spirv-val", "--target-env", spirv.environment(target), module)
            return module
        assembly = stem.with_suffix(".s" if target.assembles else ".ptx")
        execute(*llc, "-verify-machineinstrs", "-o", assembly)
        if not target.assembles:
            return assembly
        # The machine verifier passes instructions that the chip lacks; llvm-mc does not.
        module = stem.with_suffix(".o")
        assembler = [self.assembler, f"-triple={target.triple}", *target.flags]
        execute(*assembler, "-filetype=obj", assembly, "-o", module)
        if build.direct_object:
            execute(*llc, "-filetype=obj", "-o", module)
        return module

    def launch(
        self,
        module: Path,
        kernel: str,
        threads: int | str,
        buffers: Sequence[bytes],
        options: Sequence[str] = (),
        numbers: Sequence[int] = (),
    ) -> Launch:
        """Runs a kernel. Returns the buffers after it, and what the runner printed."""
        with TemporaryDirectory() as folder:
            files = [Path(folder, f"{index}.bin") for index in range(len(buffers))]
            for file, contents in zip(files, buffers, strict=True):
                file.write_bytes(contents)
            sizing, variables = spirv.launch_settings(module)
            arguments = [*options, *sizing, str(module), kernel, str(threads)]
            words = [word for each in numbers for word in ("--i32", str(each))]
            done = execute(
                self.runner, *arguments, *files, *words, environment=variables
            )
            return Launch([file.read_bytes() for file in files], done.stdout)
