# RUN: %triton-python %s %root
"""Installs the package with pip, and uses it from processes of their own."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import unittest
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(sys.argv.pop())
BUILD = Path(shutil.which("opt")).parents[1]
PROGRAM = Path(__file__).parent / "Inputs" / "compile.py"


def setUpModule():
    global scratch
    scratch = Path(unittest.enterModuleContext(TemporaryDirectory()))
    venv.create(scratch / "venv", system_site_packages=True, symlinks=True)
    install = python(
        "-m", "pip", "install", "--no-index", ROOT / "frontends" / "triton"
    )
    assert install.returncode == 0, install.stderr


def python(*arguments, **variables):
    return subprocess.run(
        [scratch / "venv" / "bin" / "python", *arguments],
        env={"PATH": os.environ["PATH"], "HOME": scratch, **variables},
        cwd=scratch,
        capture_output=True,
        text=True,
        check=False,
    )


def other_build(prefix):
    """Our tools, beside a library that a test may change."""
    (prefix / "bin").mkdir(parents=True)
    (prefix / "lib").mkdir()
    for name in "opt", "llc":
        tool = prefix / "bin" / name
        tool.write_text(f'#!/bin/sh\nexec {shlex.quote(f"{BUILD}/bin/{name}")} "$@"\n')
        tool.chmod(0o755)
    library = prefix / "lib" / "libLLVM.so.22.1"
    library.write_text("one")
    return library


class Package(unittest.TestCase):
    def kernel(self, *arguments, **variables):
        done = python(*arguments, **variables)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        kernel = json.loads(done.stdout)
        self.assertEqual(kernel["redux"], kernel["xwave"] is not None)
        return kernel

    def assertRefused(self, done, pattern):
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, f"XWaveError: {pattern}")

    def test_the_cache_keeps_compilers_apart(self):
        prefix = scratch / "my 'tools'; $(touch spoilt)"
        library = other_build(prefix)
        cache = {"TRITON_CACHE_DIR": scratch / "shared cache"}
        own = self.kernel(PROGRAM, **cache)
        by_variable = self.kernel(PROGRAM, XWAVE_TRITON=prefix, **cache)
        by_call = self.kernel(PROGRAM, prefix, **cache)
        library.write_text("two")
        rebuilt = self.kernel(PROGRAM, prefix, **cache)
        own_again = self.kernel(PROGRAM, **cache)

        kernels = [own, by_variable, by_call, rebuilt, own_again]
        self.assertRegex(by_variable["xwave"], r"^xwave [\d.]+ \(LLVM 22\.1\.8\)$")
        self.assertEqual([each["redux"] for each in kernels], [0, 1, 1, 1, 0])
        self.assertEqual([each["cached"] for each in kernels], [0, 0, 1, 0, 1])
        # Inductor's caches know a compiler only by this key.
        keys = [each["key"] for each in kernels]
        self.assertEqual([keys.index(key) for key in keys], [0, 1, 1, 3, 0])
        self.assertFalse((scratch / "spoilt").exists())

    def test_a_worker_in_another_folder_follows_the_call(self):
        parent = (
            "import subprocess, sys, xwave_triton\n"
            "xwave_triton.enable(sys.argv[1])\n"
            "subprocess.run([sys.executable, sys.argv[2]], cwd='venv/bin')"
        )
        prefix = os.path.relpath(BUILD, scratch)
        self.assertTrue(self.kernel("-c", parent, prefix, PROGRAM)["redux"])

    def test_other_programs_do_not_import_triton(self):
        done = python(
            "-c", "import sys; print('triton' in sys.modules)", XWAVE_TRITON=BUILD
        )
        self.assertEqual((done.stdout, done.stderr), ("False\n", ""))

    def test_a_missing_toolchain(self):
        done = python("-c", "import triton", XWAVE_TRITON="/no/xwave")
        self.assertRefused(
            done, r"Triton 3\.6\.0 .* xwave 0\.1\.0, and /no/xwave has none"
        )

    def test_stock_llvm(self):
        done = python(PROGRAM, "/usr/lib/llvm-22")
        self.assertRefused(done, r"Triton 3\.6\.0 .* is not xwave's.* version 22\.1\.8")

    def test_another_triton(self):
        package = scratch / "newer" / "triton"
        package.mkdir(parents=True)
        (package / "__init__.py").write_text("__version__ = '3.60.1'")
        done = python(
            "-c", "import triton", XWAVE_TRITON=BUILD, PYTHONPATH=package.parent
        )
        self.assertRefused(done, r"xwave 0\.1\.0 .* Triton 3\.6, .* Triton 3\.60\.1")

    def test_a_call_after_the_first_kernel(self):
        late = (
            "import sys, compile, xwave_triton\n"
            "compile.describe()\n"
            "xwave_triton.enable(sys.argv[1])"
        )
        done = python("-c", late, BUILD, PYTHONPATH=PROGRAM.parent)
        self.assertRefused(done, r"Triton 3\.6\.0 has begun to compile")

    def test_a_copy_that_workers_would_not_load(self):
        call = "import xwave_triton; xwave_triton.enable('.')"
        done = python("-S", "-c", call, PYTHONPATH=ROOT / "frontends" / "triton")
        self.assertRefused(done, "xwave_triton has to be installed with pip")


unittest.main()
