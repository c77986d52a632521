"""What the Python scripts share: their folders, and how a command runs and fails."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(
    subprocess.check_output([ROOT / "scripts" / "cache-folder"], text=True).rstrip("\n")
)
# What `scripts/setup --llvm-tests` unpacks: llvm/test and llvm/utils.
LLVM_TESTS = CACHE / "tests"

# Neither the user's git configuration nor an enclosing repository has a say.
GIT_ENVIRONMENT = {
    **{name: text for name, text in os.environ.items() if not name.startswith("GIT_")},
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_COMMITTER_NAME": "xwave",
    "GIT_COMMITTER_EMAIL": "",
}


class ScriptError(Exception):
    """A mistake in the series or in a command's arguments."""


def run(
    title: str,
    *command: str | Path,
    environment: Mapping[str, str] | None = None,
    stdin: str = "",
) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(
        command,
        env=environment,
        input=stdin,
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode:
        raise ScriptError(f"{title} failed:\n{done.stderr}{done.stdout}")
    return done


def git(
    repository: Path, *arguments: str | Path, stdin: str = "", **variables: str
) -> str:
    command = ["git", "-C", repository, *arguments]
    title = f"git {next(word for word in arguments if str(word)[0] != '-')}"
    return run(
        title, *command, environment=GIT_ENVIRONMENT | variables, stdin=stdin
    ).stdout.strip()


def script(name: str, *arguments: str) -> None:
    """Run another of the scripts, which shows its own progress and errors."""
    if subprocess.call([ROOT / "scripts" / name, *arguments]):
        raise ScriptError(f"scripts/{name} failed")
