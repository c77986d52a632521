"""Puts a toolchain in charge of all the kernels of a process."""

import os
from pathlib import Path

import triton

from . import VARIABLE, VERSION, XWaveError
from .toolchain import Toolchain

_TRITON_RELEASE = "3.6"
_active: Toolchain | None = None


def activate(prefix: str | os.PathLike[str]) -> None:
    global _active
    if not triton.__version__.startswith(f"{_TRITON_RELEASE}."):
        raise XWaveError(
            f"xwave {VERSION} works with Triton {_TRITON_RELEASE}, "
            f"and this is Triton {triton.__version__}."
        )
    # These rely on the insides of that release.
    from triton.runtime import cache

    from .backends import backends_for

    toolchain = Toolchain.at(Path(prefix))
    if toolchain == _active:
        return
    if cache.triton_key.cache_info().currsize:
        raise XWaveError(
            f"Triton {triton.__version__} has begun to compile, and would keep those "
            f"kernels. Enable {toolchain.version} in {toolchain.prefix} before that."
        )
    triton.backends.backends.update(backends_for(toolchain))
    # Inductor's cache of graphs holds compiled kernels, and its key knows of no backend.
    # It does have triton_key(), which starts with this version.
    cache.__version__ = f"{triton.__version__}+xwave.{toolchain.fingerprint}"
    os.environ[VARIABLE] = str(toolchain.prefix)
    _active = toolchain
