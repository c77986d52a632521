"""The tests of LLVM's that the series means to change, and how to update them."""

import os
import re
import sys
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from project import ROOT, ScriptError, run

LIST = ROOT / "llvm-patches" / "llvm-tests.toml"


@dataclass
class Edit:
    """A regular expression to replace in some tests."""

    tests: list[str]
    old: str
    new: str


@dataclass
class Difference:
    """What a patch changes for one reason. Tests are paths under llvm/test."""

    patch: str
    reason: str
    edit: list[Edit] = field(default_factory=list)
    regenerate: list[str] = field(default_factory=list)
    remove: list[str] = field(default_factory=list)

    def tests(self) -> set[str]:
        edited = [test for edit in self.edit for test in edit.tests]
        return {*edited, *self.regenerate, *self.remove}


def load() -> list[Difference]:
    try:
        return [
            Difference(**entry | {"edit": [Edit(**e) for e in entry.get("edit", [])]})
            for entry in tomllib.loads(LIST.read_text()).get("difference", [])
        ]
    except (tomllib.TOMLDecodeError, TypeError) as error:
        raise ScriptError(f"{LIST.name}: {error}") from None


def replace(path: Path, edit: Edit) -> None:
    try:
        text, count = re.subn(edit.old, edit.new, path.read_text(), flags=re.MULTILINE)
    except re.error as error:
        raise ScriptError(f"{LIST.name}: {edit.old!r}: {error}") from None
    if not count:
        raise ScriptError(f"{LIST.name}: nothing in {path.name} matches {edit.old!r}")
    path.write_text(text)


def regenerate(paths: list[Path], utils: Path, tools: Path) -> None:
    before = {path: path.read_bytes() for path in paths}
    updater = utils / "update_any_test_checks.py"
    options = [f"--jobs={os.cpu_count()}", f"--path={tools}"]
    done = run(updater.name, sys.executable, updater, *options, *paths)
    # Where the runs of one prefix disagree, the updater drops their checks. The
    # test would pass, and check less.
    if conflicts := re.findall(".*conflicting (?:output|asm).*", done.stderr):
        raise ScriptError("\n".join(["runs need prefixes of their own:", *conflicts]))
    if same := [path.name for path in paths if path.read_bytes() == before[path]]:
        raise ScriptError(
            f"{LIST.name}: regenerating leaves {', '.join(same)} as it is"
        )


def update(difference: Difference, llvm: Path, tools: Path) -> None:
    """Update the tests in a folder that has LLVM's test and utils."""
    folder = llvm / "test"
    for edit in difference.edit:
        for test in edit.tests:
            replace(folder / test, edit)
    if paths := [folder / test for test in difference.regenerate]:
        regenerate(paths, llvm / "utils", tools)
    for test in difference.remove:
        (folder / test).unlink()
