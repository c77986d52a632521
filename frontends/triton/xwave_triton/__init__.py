"""Makes Triton generate its code through xwave's opt and llc.

Set XWAVE_TRITON to the toolchain's folder before Python starts, or call `enable`.

Every Python process imports this file as it starts, so it imports next to nothing.
"""

import os
import sys

VERSION = "0.1.0"
VARIABLE = "XWAVE_TRITON"


class XWaveError(RuntimeError):
    """The toolchain is missing, does not suit this Triton, or failed."""


def enable(prefix: str | os.PathLike[str]) -> None:
    """Compiles with the toolchain in `prefix`, in this process and in those it starts.

    Call it before the first kernel is compiled.
    """
    if f"{__name__}.startup" not in sys.modules:
        raise XWaveError(
            "xwave_triton has to be installed with pip, into site-packages. Otherwise "
            "the worker processes of torch.compile would use Triton's own LLVM."
        )
    from .activation import activate

    activate(prefix)
    # Workers that Inductor started ahead of time lack the variable. It starts new ones.
    if workers := sys.modules.get("torch._inductor.async_compile"):
        workers.shutdown_compile_workers()
