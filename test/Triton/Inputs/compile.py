"""usage: compile.py [PREFIX]

A user's program. Compiles a kernel, after enabling PREFIX if given, and describes it.
"""

import json
import sys

import triton
import triton.language as tl
import xwave_triton
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource
from triton.runtime.cache import triton_key


@triton.jit
def peak(x):
    tl.store(x, tl.max(tl.load(x + tl.arange(0, 32))))


def describe():
    hits = []
    triton.knobs.compilation.listener = lambda cache_hit, **_: hits.append(cache_hit)
    source = ASTSource(peak, {"x": "*fp32"})
    kernel = triton.compile(source, GPUTarget("cuda", 90, 32), {"num_warps": 1})
    return {
        "xwave": getattr(kernel.metadata, "xwave", None),
        "redux": "redux.sync" in kernel.asm["ptx"],
        "cached": hits == [True],
        "key": triton_key(),
    }


if __name__ == "__main__":
    if sys.argv[1:]:
        xwave_triton.enable(sys.argv[1])
    print(json.dumps(describe()))
