"""Prepares programs into a folder, and runs such a folder.

Preparing needs LLVM. Running needs only this package and xwave-run, so a folder can
travel to a machine that has a GPU and no compiler.
"""

import pickle
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Protocol

from .tools import ToolError, Tools

_MANIFEST = "manifest.pickle"


class Program(Protocol):
    def compile(self, tools: Tools, folder: Path) -> Path:
        """Returns the module, or raises ToolError."""

    def check(self, tools: Tools, module: Path) -> list[str]:
        """Executes the module. Returns a report for each failure, or raises ToolError."""


def _report(failures: Sequence[str]) -> int:
    for failure in failures:
        print(f"FAIL: {failure}\n", flush=True)
    return len(failures)


def prepare(programs: Iterable[Program], tools: Tools, folder: Path) -> bool:
    """Compiles each program. Returns whether all of them compiled."""
    folder.mkdir(parents=True, exist_ok=True)
    manifest, failures = [], 0
    for program in programs:
        try:
            manifest.append((program, program.compile(tools, folder).name))
        except ToolError as error:
            failures += _report([str(error)])
    (folder / _MANIFEST).write_bytes(pickle.dumps(manifest))
    print(f"compiled {len(manifest)} programs, {failures} failures", flush=True)
    return bool(manifest) and not failures


def run(tools: Tools, folder: Path) -> bool:
    """Executes each program of a prepared folder. Returns whether all were right."""
    manifest: list[tuple[Program, str]] = pickle.loads(
        (folder / _MANIFEST).read_bytes()
    )
    failures = 0
    for program, module in manifest:
        try:
            failures += _report(program.check(tools, folder / module))
        except ToolError as error:
            failures += _report([str(error)])
    print(f"executed {len(manifest)} programs, {failures} failures", flush=True)
    return bool(manifest) and not failures
