"""A place in a kernel that is being drawn: what is known there, and how to add to it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import TypeVar

from ..contract.calls import Call
from ..contract.datatypes import Type
from ..matrix.layout import Record
from ..toolchain.targets import Target
from .scalars import COMPARISONS
from .syntax import (
    I1,
    I64,
    Block,
    Compute,
    Constant,
    Function,
    Load,
    Operand,
    Query,
    Statement,
    Store,
    Variable,
    Wave,
    constant,
)

_Choice = TypeVar("_Choice")


@dataclass
class Draft:
    """What all the places of one kernel share."""

    name: str
    rng: Random
    target: Target
    threads: int
    # How many more patterns of wave operations the kernel gets.
    budget: int
    inputs: Record = field(default_factory=Record)
    outputs: Record = field(default_factory=Record)
    callees: list[Function] = field(default_factory=list)
    # For some masks, the size of the aligned runs of lanes that they are made of.
    tiles: dict[Operand, int] = field(default_factory=dict)
    names: int = 0


@dataclass
class Scope:
    draft: Draft
    # Only the kernel has the buffers. A callee returns its checksum.
    in_kernel: bool
    checksum: Variable
    # Random bits, which differ by thread.
    noise: Variable
    # Names exactly the lanes that are here. None if only active.lanes() does.
    mask: Operand | None
    # Scalars that may be operands. The integers among them have one right value.
    values: list[Variable] = field(default_factory=list)
    # Those of them that may be assigned again.
    variables: list[Variable] = field(default_factory=list)
    # The reductions and scans on the way here.
    earlier: list[Wave] = field(default_factory=list)
    # The rounds of the loops around this place, from the outside in.
    counters: tuple[Variable, ...] = ()
    statements: list[Statement] = field(default_factory=list)

    @property
    def rng(self) -> Random:
        return self.draft.rng

    @property
    def target(self) -> Target:
        return self.draft.target

    @property
    def block(self) -> Block:
        return tuple(self.statements)

    @property
    def is_full(self) -> bool:
        whole = (1 << self.target.wave) - 1
        return isinstance(self.mask, Constant) and not whole & ~self.mask.elements[0]

    @property
    def tile(self) -> int:
        """The lanes here are sure to make up aligned runs of this many."""
        if self.is_full:
            return self.target.wave
        return self.draft.tiles.get(self.mask, 1) if self.mask else 1

    def nested(self, mask: Operand | None) -> "Scope":
        return replace(
            self,
            mask=mask,
            values=[*self.values],
            variables=[*self.variables],
            earlier=[*self.earlier],
            statements=[],
        )

    def chance(self, odds: float) -> bool:
        return self.rng.random() < odds

    def pick(self, weights: Mapping[_Choice, float]) -> _Choice:
        return self.rng.choices(list(weights), list(weights.values()))[0]

    def fresh(self, type_: Type, uniform: bool = False) -> Variable:
        self.draft.names += 1
        return Variable(f"x{self.draft.names}", type_, uniform)

    def compute(
        self,
        op: str,
        first: Operand,
        *others: Operand | int,
        to: Type | None = None,
        flags: tuple[str, ...] = (),
    ) -> Variable:
        """A number among the operands is a constant of the first one's type."""
        operands = (first,) + tuple(
            constant(first.type, each) if isinstance(each, int) else each
            for each in others
        )
        type_ = I1 if op in COMPARISONS else to or operands[-1].type
        result = self.fresh(type_, all(each.uniform for each in operands))
        self.statements.append(Compute(result, op, operands, flags))
        return result

    def assign(self, variable: Variable, value: Operand) -> None:
        self.statements.append(Compute(variable, "copy", (value,)))

    def query(self, name: str, type_: Type) -> Variable:
        result = self.fresh(type_, name in ("size", "active.lanes"))
        self.statements.append(Query(result, name))
        return result

    def load(
        self, type_: Type, columns: Sequence[Sequence[int]], uniform: bool = False
    ) -> Variable:
        threads = self.draft.threads
        filled = tuple(
            (column[0],) * threads if uniform else tuple(column[:threads])
            for column in columns
        )
        result = self.fresh(type_, uniform)
        offset = self.draft.inputs.take(type_.cell, type_.elements)
        self.statements.append(Load(result, offset, filled))
        return result

    def store(self, value: Operand) -> None:
        offset = self.draft.outputs.take(value.type.cell, value.type.elements)
        self.statements.append(Store(value, offset))

    def lanes(self) -> Operand:
        """The mask for a call here."""
        if self.mask and not (self.target.lockstep and self.chance(0.25)):
            return self.mask
        active = self.query("active.lanes", I64)
        if not self.mask and self.chance(0.6):
            self.mask = active
        return active

    def ballot(self, predicate: Operand, lanes: Operand) -> Variable:
        result = self.fresh(I64, lanes.uniform)
        self.statements.append(Wave(result, Call("ballot", "", I64), predicate, lanes))
        return result
