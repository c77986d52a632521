"""What one call gives the lanes that pass one mask, also where their values are open."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..contract import reference, variants
from ..contract.allowed import ANYTHING, Allowed
from ..contract.calls import Call
from ..contract.datatypes import Type

# Bits, or what they may be where the contract leaves a choice.
Element = int | Allowed
# One element of a value, by thread or by lane.
Column = dict[int, Element]


class Undefined(Exception):
    """The kernel breaks the contract, or its path depends on an open result."""


def exact(column: Column) -> dict[int, int]:
    known = {i: bits for i, bits in column.items() if isinstance(bits, int)}
    if len(known) != len(column):
        raise Undefined("an operand has no single value")
    return known


def _element(type_: Type, allowed: Allowed) -> Element:
    if allowed.nan or allowed.low != allowed.high:
        return allowed
    return type_.format.from_rank(allowed.low) if type_.format else allowed.low


def _mask(lanes: Iterable[int]) -> int:
    return sum(1 << lane for lane in lanes)


@dataclass(frozen=True)
class Meeting:
    call: Call
    wave: int
    # By calling lane, its amount, head, peers or index.
    seconds: dict[int, int]

    def results(self, columns: Sequence[Column]) -> list[Column]:
        call, callers = self.call, self.seconds
        match call.kind:
            case "ballot":
                votes = _mask(lane for lane, vote in exact(columns[0]).items() if vote)
                return [dict.fromkeys(callers, votes)]
            case "shuffle":
                return [*map(self._shuffle, columns)]
            case "match":
                elements = [*map(exact, columns)]
                keys = {i: tuple(each[i] for each in elements) for i in callers}
                return [dict(variants.match(call, self.wave, keys))]
            case "arg":
                return [self._arg(exact(columns[0]))]
            case "reduce.scatter":
                return [self._scatter(columns)]
        return [*map(self._fold, columns)]

    def _shuffle(self, column: Column) -> Column:
        sources = {
            lane: reference.shuffle_source(self.call, self.wave, lane, amount)
            for lane, amount in self.seconds.items()
        }
        return {lane: column.get(source, ANYTHING) for lane, source in sources.items()}

    def _keeps_promises(self, bits: int) -> bool:
        form, flags = self.call.type.format, self.call.flags
        return not form or not (
            ("nnan" in flags and form.is_nan(bits))
            or ("ninf" in flags and form.is_infinite(bits))
        )

    def _parts(self) -> list[list[int]]:
        """The sets of calling lanes whose values are combined."""
        call, wave = self.call, self.wave
        if call.kind.startswith("segmented"):
            heads = {lane: bool(head) for lane, head in self.seconds.items()}
            return [*variants.segments(call, wave, heads)]
        if not call.kind.startswith("keyed"):
            return [*variants.by_key(call, wave, dict.fromkeys(self.seconds, 0))]
        peers = {
            lane: self.seconds[lane] & _mask(group)
            for group in reference.groups(call, wave)
            for lane in group
            if lane in self.seconds
        }
        parts = [*variants.by_key(call, wave, peers)]
        if any(peers[part[0]] != _mask(part) for part in parts):
            raise Undefined("the peers do not name each other")
        return parts

    def _fold(self, column: Column) -> Column:
        fold = reference.Fold(variants.plain(self.call), self.wave)
        known = {
            lane: bits
            for lane, bits in column.items()
            if isinstance(bits, int) and self._keeps_promises(bits)
        }
        parts = [part for part in self._parts() if known.keys() >= set(part)]
        results = variants.in_parts(fold, parts, known)
        return {i: _element(self.call.type, results.get(i, ANYTHING)) for i in column}

    def _scatter(self, columns: Sequence[Column]) -> Column:
        totals = [*map(self._fold, columns)]
        return {
            lane: totals[position % len(totals)][lane]
            for group in reference.groups(self.call, self.wave)
            for position, lane in enumerate(group)
            if lane in self.seconds
        }

    def _arg(self, values: dict[int, int]) -> Column:
        if not all(map(self._keeps_promises, values.values())):
            raise Undefined("an index comes from a value that breaks its promise")
        # With its sign flipped, a signed index has the order of an unsigned one.
        sign = self.call.signed << self.call.index_bits - 1
        indices = {lane: index ^ sign for lane, index in self.seconds.items()}
        fold = reference.Fold(variants.plain(self.call), self.wave)
        least = variants.arg(fold, values, indices)
        return {lane: index ^ sign for lane, index in least.items()}
