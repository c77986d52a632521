"""The three ways to compile a kernel, side by side in one process."""

from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from shutil import which
from typing import Any
from unittest.mock import patch

from triton.backends import backends
from xwave_triton.backends import backends_for
from xwave_triton.toolchain import Toolchain

from ..toolchain.tools import ToolError

COMPILERS = ("triton", "stock", "xwave")
_STOCK = Toolchain(Path("/usr/lib/llvm-22"), "LLVM 22", "stock")


@cache
def our_toolchain() -> Toolchain:
    opt = which("opt")
    if not opt:
        raise ToolError("xwave's opt is not on the PATH")
    return Toolchain.at(Path(opt).parents[1])


def using(compiler: str) -> AbstractContextManager[Any]:
    """`triton` is Triton as it comes. `stock` gets the IR and options that `xwave` gets."""
    if compiler == "triton":
        return patch.dict(backends)
    return patch.dict(
        backends, backends_for(_STOCK if compiler == "stock" else our_toolchain())
    )
