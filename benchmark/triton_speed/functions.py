"""Functions under torch.compile, in a process that has one compiler."""

import gc
import json
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch.nn import functional

from wavetest.triton.references import Array

from .graphs import Graph

# Each with the width of its rows.
FUNCTIONS: dict[str, tuple[Callable[[torch.Tensor], torch.Tensor], int]] = {
    "softmax": (lambda x: x.softmax(-1), 1024),
    "softmax_short": (lambda x: x.softmax(-1), 64),
    "layer_norm": (lambda x: functional.layer_norm(x, x.shape[-1:]), 768),
    "rms_norm_short": (lambda x: functional.rms_norm(x, x.shape[-1:]), 128),
    "amax_short": (lambda x: x.amax(-1), 64),
    "argmax": (lambda x: x.argmax(-1), 256),
    "cumsum": (lambda x: x.cumsum(-1), 256),
}
_ELEMENTS = 1 << 21
# Inductor would otherwise choose launch shapes by timing them.
_OPTIONS = {"deterministic": True}
_graphs: dict[str, Graph] = {}
# A graph has only their addresses.
_inputs: list[torch.Tensor] = []


class Report(NamedTuple):
    results: dict[str, Array]
    # The launch shapes of all kernels.
    shapes: list[str]
    # For each kernel that was loaded, whether xwave made it.
    from_xwave: list[bool]
    # How many kernels this process compiled itself, and not a worker.
    compiled_here: int
    graphs_from_cache: int


def _is_from_xwave(launcher: Any) -> bool:
    folder = Path(os.environ["TRITON_CACHE_DIR"], launcher.cache_hash)
    (metadata,) = folder.glob("triton*.json")
    return "xwave" in json.loads(metadata.read_text())


def prepare(prefix: str | None) -> Report:
    """Compiles each function and compares it with PyTorch's own. May call `enable`."""
    import triton
    import xwave_triton
    from torch._dynamo.utils import counters
    from torch._inductor import config
    from torch._inductor.async_compile import AsyncCompile
    from torch._inductor.runtime.triton_heuristics import CachingAutotuner

    config.compile_threads = 2
    AsyncCompile.warm_pool()
    if prefix:
        xwave_triton.enable(prefix)
    AsyncCompile.wait_pool_ready()
    hits = []
    triton.knobs.compilation.listener = lambda cache_hit, **_: hits.append(cache_hit)
    results = {}
    for name, (function, width) in FUNCTIONS.items():
        torch.manual_seed(0)
        rows = torch.randn(_ELEMENTS // width, width, device="cuda")
        compiled = torch.compile(function, dynamic=False, options=_OPTIONS)
        torch.testing.assert_close(compiled(rows), function(rows), rtol=1e-4, atol=1e-4)
        results[name] = compiled(rows).cpu().numpy()
        _graphs[name] = Graph(partial(compiled, rows))
        _inputs.append(rows)
    tuners = [each for each in gc.get_objects() if type(each) is CachingAutotuner]
    launchers = [launcher for tuner in tuners for launcher in tuner.launchers]
    return Report(
        results,
        sorted(str(launcher.config) for launcher in launchers),
        [_is_from_xwave(launcher) for launcher in launchers],
        hits.count(False),
        counters["inductor"]["fxgraph_cache_hit"],
    )


def microseconds(name: str) -> float:
    return _graphs[name].microseconds()
