"""The calls that build on a reduction or scan, and match, as scalar code."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace

from .allowed import Allowed
from .calls import Call
from .reference import Fold, groups


def by_key(call: Call, wave: int, keys: Mapping[int, Hashable]) -> Iterator[list[int]]:
    """The calling lanes of each group that have one key."""
    for group in groups(call, wave):
        callers = [lane for lane in group if lane in keys]
        for key in dict.fromkeys(keys[lane] for lane in callers):
            yield [lane for lane in callers if keys[lane] == key]


def segments(call: Call, wave: int, heads: Mapping[int, bool]) -> Iterator[list[int]]:
    passed = {
        lane: sum(heads[i] for i in group if i in heads and i <= lane)
        for group in groups(call, wave)
        for lane in group
        if lane in heads
    }
    return by_key(call, wave, passed)


def match(call: Call, wave: int, keys: Mapping[int, Hashable]) -> dict[int, int]:
    return {
        lane: sum(1 << peer for peer in part)
        for part in by_key(call, wave, keys)
        for lane in part
    }


def plain(call: Call) -> Call:
    """The reduction or scan of whole groups that `call` is a variant of."""
    kind = call.kind.removeprefix("segmented.").removeprefix("keyed.")
    return replace(call, kind="reduce" if kind in ("arg", "reduce.scatter") else kind)


def in_parts(
    fold: Fold, parts: Sequence[list[int]], values: dict[int, int]
) -> dict[int, Allowed]:
    results: dict[int, Allowed] = {}
    for part in parts:
        results |= fold.results({lane: values[lane] for lane in part})
    return results


def scatter(fold: Fold, columns: Sequence[dict[int, int]]) -> dict[int, Allowed]:
    """`columns` has the calling lanes' values of each element."""
    totals = [fold.results(column) for column in columns]
    return {
        lane: totals[position % len(columns)][lane]
        for group in fold.groups
        for position, lane in enumerate(group)
        if lane in columns[0]
    }


def arg(fold: Fold, values: dict[int, int], indices: dict[int, int]) -> dict[int, int]:
    """The least index of the lanes whose value ties with the best."""
    form, best = fold.form, fold.results(values)
    results: dict[int, int] = {}
    for group in fold.groups:
        if callers := [lane for lane in group if lane in values]:
            ties = best[callers[0]].with_either_zero() if form else best[callers[0]]
            if form and fold.flushes:
                ties = ties.with_unflushed(form)
            index = min(indices[i] for i in callers if ties.admits(form, values[i]))
            results |= dict.fromkeys(callers, index)
    return results
