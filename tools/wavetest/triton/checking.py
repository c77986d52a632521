"""Draws a case's input, and says whether its outputs are right."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from . import references
from .cases import Case
from .references import Array

# `ties` has a few values only, with zeros of both signs. `nans` adds NaNs to some rows.
KINDS = ("random", "ties", "nans")
_TOLERANCES = {"float32": 1e-4, "float16": 4e-3, "int32": 0, "int8": 1}

# Runs a compiled kernel on some tiles. Its outputs are shaped like the given arrays.
Launch = Callable[[Any, Array, Sequence[Array]], list[Array]]


def draw(case: Case, kind: str, programs: int) -> Array:
    rng = np.random.default_rng(KINDS.index(kind))
    shape, dtype = (programs, case.rows, case.width), np.dtype(case.dtypes[0])
    if dtype.kind == "i":
        limit = 1 << 20 if kind == "random" else 3
        return rng.integers(-limit, limit, shape, dtype)
    if kind == "random":
        return rng.standard_normal(shape, np.float32).astype(dtype)
    tiles = rng.choice(np.array([-2.5, -1.1, -0.0, 0.0, 1.3], dtype), shape)
    rows = tiles.reshape(-1, case.width)
    rows[::2] = np.where(rows[::2] > 0, -0.0, rows[::2])
    if kind == "nans":
        # Of four rows, one has a single NaN, one many, one nothing else, and one none.
        sparse = rows[::4]
        sparse[range(len(sparse)), rng.integers(case.width, size=len(sparse))] = np.nan
        rows[1::4][rng.random(rows[1::4].shape) < 0.3] = np.nan
        rows[2::4] = np.nan
    return tiles


def expected(case: Case, tiles: Array) -> list[Array]:
    exact = tiles.astype(np.float64 if tiles.dtype.kind == "f" else np.int64)
    with np.errstate(invalid="ignore"):
        results = getattr(references, case.kernel)(exact)
        return [
            each.astype(dtype).ravel()
            for each, dtype in zip(results, case.dtypes[1:], strict=True)
        ]


def _describe(wrong: Array, got: Array, wanted: Array, source: str) -> str:
    first = wrong.argmax()
    return (
        f"{wrong.sum()} of {wrong.size} elements differ from {source}: "
        f"number {first} is {got[first]}, not {wanted[first]}"
    )


def _unequal(got: Array, wanted: Array, compiler: str) -> Iterator[str]:
    bits = f"u{got.itemsize}"
    wrong = got.view(bits) != wanted.view(bits)
    if wrong.any():
        yield _describe(wrong, got, wanted, f"the bits of {compiler}")


def _far(got: Array, wanted: Array) -> Iterator[str]:
    slack = _TOLERANCES[got.dtype.name]
    relative = slack if got.dtype.kind == "f" else 0
    wrong = ~np.isclose(got, wanted, relative, slack, equal_nan=True)
    if wrong.any():
        yield _describe(wrong, got, wanted, "NumPy")


def check(case: Case, chip: str, launch: Launch, programs: int) -> list[str]:
    """Returns a line for each output that lacks its peer's bits, or is far from NumPy's."""
    found = []
    for variant, peer in case.comparisons():
        kernels = [variant.compile(chip, each) for each in ("xwave", peer)]
        for kind in KINDS:
            tiles = draw(case, kind, programs)
            wanted = expected(case, tiles)
            ours, theirs = (launch(kernel, tiles, wanted) for kernel in kernels)
            for got, from_peer, from_numpy in zip(ours, theirs, wanted, strict=True):
                faults = list(_unequal(got, from_peer, peer))
                if kind != "nans" or case.defines_nans:
                    faults += _far(got, from_numpy)
                found += [f"{case.name}, {kind}: {fault}" for fault in faults]
    return found
