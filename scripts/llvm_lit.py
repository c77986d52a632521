"""Run LLVM's tests under LLVM's own lit configuration, and keep the results."""

import hashlib
import json
import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from project import CACHE, ROOT, ScriptError, run

PACKAGED = Path("/usr/lib/llvm-22")
RESULTS = ROOT / "build" / "llvm-tests"
# An interrupted run loses no more than this many results.
BATCH = 100
# Only an assertion ends this test, and neither build has assertions.
ENDLESS = {"Bitcode/value-with-long-name-dbg.ll"}


@dataclass
class Result:
    code: str
    log: Path

    @property
    def failed(self) -> bool:
        return self.code not in ("PASS", "XFAIL", "UNSUPPORTED")


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha1").hexdigest()[:12]


def llvm_config(option: str) -> str:
    return run("llvm-config", PACKAGED / "bin" / "llvm-config", option).stdout.strip()


def configure(llvm: Path, folder: Path) -> None:
    """Write the lit.site.cfg.py that LLVM's CMake would, for the packaged tools."""
    tools = folder / "bin"
    tools.mkdir(parents=True)
    for tool in [*PACKAGED.glob("bin/*"), *CACHE.glob("tools/bin/spirv-*")]:
        (tools / tool.name).symlink_to(tool)
    triple = llvm_config("--host-target")
    settings = {
        "LIT_SITE_CFG_IN_HEADER": "path = str",
        "LLVM_SOURCE_DIR": str(llvm),
        "LLVM_BINARY_DIR": str(folder),
        "LLVM_TOOLS_DIR": str(tools),
        "LLVM_HOST_TRIPLE": triple,
        "LLVM_TARGET_TRIPLE": triple,
        "TARGETS_TO_BUILD": llvm_config("--targets-built"),
        "Python3_EXECUTABLE": sys.executable,
        "LLVM_LINK_LLVM_DYLIB": "True",
        "LLVM_ENABLE_THREADS": "True",
        "LLVM_ENABLE_ZLIB": "True",
        "LLVM_ENABLE_ZSTD": "True",
        "LLVM_INCLUDE_SPIRV_TOOLS_TESTS": "True",
    }
    text = (llvm / "test" / "lit.site.cfg.py.in").read_text()
    for name, value in settings.items():
        text = text.replace(f"@{name}@", value)
    # Every other switch is off, and every other string empty.
    text = re.sub(r"@\w+@", "", re.sub(r"= @\w+@", "= False", text))
    # Our build has no assertions, but tests that ask for them often need none, as
    # those of the pass pipelines. The others fail on stock too.
    text += 'config.available_features.add("asserts")\n'
    (folder / "test").mkdir()
    (folder / "test" / "lit.site.cfg.py").write_text(text)


class Suite:
    """The tests under an llvm folder, configured in a scratch folder."""

    def __init__(self, llvm: Path, scratch: Path) -> None:
        configure(llvm, scratch)
        self.sources = llvm / "test"
        self.scratch = scratch

    def command(self, names: list[str], *options: str) -> list[str | Path]:
        paths = [self.scratch / "test" / name for name in names]
        return [PACKAGED / "bin" / "lit", *options, *paths]

    def find(self, names: list[str]) -> list[str]:
        """The tests that these files and folders hold."""
        if missing := [name for name in names if not (self.sources / name).exists()]:
            raise ScriptError(f"llvm/test has no {', '.join(missing)}")
        listing = run("lit", *self.command(names, "--show-tests")).stdout
        found = set(re.findall(r"^  LLVM :: (.+)", listing, re.MULTILINE))
        return sorted(found - ENDLESS)

    def execute(self, logs: dict[str, Path], libraries: Path) -> None:
        report = self.scratch / "report.json"
        report.unlink(missing_ok=True)
        # This outranks the run path, so every packaged tool loads that libLLVM.
        environment = {**os.environ, "LD_LIBRARY_PATH": str(libraries)}
        command = self.command(list(logs), "--ignore-fail", f"--output={report}")
        run("lit", *command, environment=environment)
        for test in json.loads(report.read_text())["tests"]:
            log = logs[test["name"].removeprefix("LLVM :: ")]
            log.parent.mkdir(parents=True, exist_ok=True)
            partial = log.with_suffix(".partial")
            partial.write_text(
                f"{test['code']} {test['elapsed']:.2f}s\n{test['output']}"
            )
            partial.rename(log)

    def results(self, title: str, tests: list[str], prefix: Path) -> dict[str, Result]:
        """Run with the libLLVM of a prefix whatever has not yet run with it."""
        kept = RESULTS / digest(prefix / "lib" / "libLLVM.so.22.1")
        logs = {t: kept / f"{t}.{digest(self.sources / t)}.log" for t in tests}
        pending = [test for test in tests if not logs[test].exists()]
        # Tests of like size share a batch, so no core waits long for its end.
        pending.sort(key=lambda test: (self.sources / test).stat().st_size)
        for start in range(0, len(pending), BATCH):
            print(f"[{start}/{len(pending)}] Testing {title}", flush=True)
            batch = pending[start : start + BATCH]
            self.execute({test: logs[test] for test in batch}, prefix / "lib")
        return {t: Result(log.read_text().split()[0], log) for t, log in logs.items()}
