"""A kernel as a tree of statements. Each one with a `result` assigns that variable.

As in the matrix, each thread has one record in the input buffer and one in the output.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from ..contract.calls import Call
from ..contract.datatypes import Type

I1, I8, I16, I32, I64, F32, F64 = map(
    Type.parse, ("i1", "i8", "i16", "i32", "i64", "f32", "f64")
)


@dataclass(frozen=True)
class Variable:
    name: str
    type: Type
    # Whether the lanes that run together are sure to agree on it.
    uniform: bool = False


@dataclass(frozen=True)
class Constant:
    type: Type
    elements: tuple[int, ...]
    uniform: ClassVar[bool] = True


Operand = Variable | Constant


def constant(type_: Type, bits: int) -> Constant:
    return Constant(type_, (bits & type_.ones,))


@dataclass(frozen=True)
class Compute:
    """An operation of scalars.py, or "copy", "extract" or "vector"."""

    result: Variable
    op: str
    operands: tuple[Operand, ...]
    flags: tuple[str, ...] = ()


@dataclass(frozen=True)
class Load:
    """A uniform result comes from thread 0's record."""

    result: Variable
    offset: int
    # By element and thread.
    columns: tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Store:
    value: Operand
    offset: int


@dataclass(frozen=True)
class Atomic:
    """An atomicrmw on a field of thread 0's output record."""

    result: Variable
    op: str
    value: Operand
    offset: int


@dataclass(frozen=True)
class Query:
    """One of "thread", "lane.id", "size", "active.lanes" and "mbcnt"."""

    result: Variable
    name: str


@dataclass(frozen=True)
class Wave:
    """A call of an intrinsic that takes a value and a mask."""

    result: Variable
    call: Call
    value: Operand
    lanes: Operand
    # A shuffle's amount, a segment's head, a key's peers or an arg's index.
    second: Operand = Constant(I32, (0,))


@dataclass(frozen=True)
class Permute:
    """llvm.amdgcn.ds.bpermute."""

    result: Variable
    value: Operand
    address: Operand


@dataclass(frozen=True)
class Exchange:
    """llvm.nvvm.shfl.sync.bfly, in segments of `width` lanes."""

    result: Variable
    value: Operand
    lanes: Operand
    amount: int
    width: int


@dataclass(frozen=True)
class Invoke:
    result: Variable
    callee: str
    arguments: tuple[Operand, ...]


@dataclass(frozen=True)
class Jump:
    """A "break", "continue" or "return". It ends one side of an If."""

    kind: str


@dataclass(frozen=True)
class If:
    condition: Operand
    then: "Block"
    otherwise: "Block" = ()


@dataclass(frozen=True)
class Loop:
    """Runs the body, then the latch, where "continue" leads, and tests `again`."""

    body: "Block"
    latch: "Block"
    again: Operand | None


Definition = Compute | Load | Atomic | Query | Wave | Permute | Exchange | Invoke
Statement = Definition | Store | Jump | If | Loop
Block = tuple[Statement, ...]


@dataclass(frozen=True)
class Function:
    name: str
    attributes: str
    body: Block
    parameters: tuple[Variable, ...] = ()
    # What a callee returns.
    result: Variable | None = None


@dataclass(frozen=True)
class Kernel:
    # The last one is the kernel itself.
    functions: tuple[Function, ...]
    threads: int
    input_size: int
    output_size: int

    @property
    def entry(self) -> Function:
        return self.functions[-1]


def walk(block: Block) -> Iterator[Statement]:
    """Yields the statements at every depth."""
    for statement in block:
        yield statement
        if isinstance(statement, If):
            yield from walk(statement.then + statement.otherwise)
        elif isinstance(statement, Loop):
            yield from walk(statement.body + statement.latch)
