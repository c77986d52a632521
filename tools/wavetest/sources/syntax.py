"""What a random kernel is made of.

An expression is text that means the same, modulo 2^32, to C++ and to Python. All
variables are unsigned. A statement is equal only to itself.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

Expression = str
Body = list["Statement"]

VARIABLES = ("V0", "V1", "V2", "V3", "F0", "F1")
WORDS = 256
PRIVATE_WORDS = 8
TABLE = tuple(index * 37 % 29 for index in range(16))


@dataclass(eq=False)
class Statement:
    def bodies(self) -> list[Body]:
        return []


@dataclass(eq=False)
class Assign(Statement):
    variable: str
    value: Expression


@dataclass(eq=False)
class Record(Statement):
    """Folds a value into the thread's output, or adds it to the workgroup's."""

    value: Expression
    atomic: bool = False


@dataclass(eq=False)
class Barrier(Statement):
    pass


@dataclass(eq=False)
class Wave(Statement):
    """A wave operation over the lanes that reach it, or over those with one key."""

    variable: str
    # reduce, scan, exscan, ballot, broadcast, permute or butterfly.
    kind: str
    value: Expression
    # The header, or the vendor's builtins.
    header: bool
    # The mask to pass if it names the right lanes each time: active, full, tile, or
    # the variable that holds a ballot. Otherwise it is loaded from a table.
    mask: str
    op: str = "add"
    cluster: int = 0
    key: Expression = "0"
    # Chooses among spellings that give the same result.
    variant: int = 0


@dataclass(eq=False)
class Meeting(Statement):
    """On NVIDIA, butterflies that pair across branches, rounds or functions."""

    variable: str
    form: str
    condition: Expression
    values: tuple[Expression, Expression]


@dataclass(eq=False)
class Tickets(Statement):
    """On NVIDIA, the sum of what each lane of one warp reads while it holds a lock."""

    variable: str
    header: bool


@dataclass(eq=False)
class If(Statement):
    condition: Expression
    then: Body
    otherwise: Body = field(default_factory=list)
    # A ballot of the condition, which is taken before the branch.
    vote: Wave | None = None

    def bodies(self) -> list[Body]:
        return [self.then, self.otherwise]


@dataclass(eq=False)
class Switch(Statement):
    """The last case is the default. A case falls through unless it ends in a jump."""

    name: str
    selector: Expression
    cases: list[Body]

    def bodies(self) -> list[Body]:
        return self.cases


@dataclass(eq=False)
class Loop(Statement):
    """The name is that of the counter too."""

    name: str
    # for, while, do, goto, middle or tangled. The last two have a head: the loop ends
    # after it, or may be entered after it.
    form: str
    bound: Expression
    body: Body
    head: Body = field(default_factory=list)
    skips_head: Expression = "0"

    def bodies(self) -> list[Body]:
        return [self.head, self.body]


@dataclass(eq=False)
class Waterfall(Statement):
    """Goes round until a flag says that the lane has been through the branch."""

    name: str
    branch: If

    def bodies(self) -> list[Body]:
        return [self.branch.then]


@dataclass(eq=False)
class Block(Statement):
    """A scope with a label after it. It may be a try block, or have a destructor."""

    name: str
    body: Body
    catches: bool = False
    destructor: Wave | None = None

    def bodies(self) -> list[Body]:
        return [self.body]


@dataclass(eq=False)
class Jump(Statement):
    """Leaves the named statement or function, or goes to a loop's next round."""

    target: str
    continues: bool = False


@dataclass(eq=False)
class Function:
    """Takes A and Depth, and returns a mix of its variables."""

    name: str
    # What each variable starts with.
    start: list[Expression]
    body: Body
    # inline, noinline or external.
    place: str = "inline"


@dataclass(eq=False)
class Call(Statement):
    """With two callees, an indirect call. With none, a recursion while Depth lasts."""

    variable: str
    callees: list[Function]
    argument: Expression
    depth: Expression = "0"
    choice: Expression = "0"
    # Whether the function returns the result at once.
    tail: bool = False

    def bodies(self) -> list[Body]:
        return [callee.body for callee in self.callees]


@dataclass(eq=False)
class Kernel:
    entry: Function
    threads: int
    # Whether the source states that number.
    requires_size: bool
    words: list[int]


RESULT = "(V0 + V1 * 3 + V2 * 5 + V3 * 7 + F0 * 9 + F1 * 11)"


def bodies(body: Body) -> Iterator[Body]:
    """This one and all that it contains or calls."""
    yield body
    for statement in body:
        for inner in statement.bodies():
            yield from bodies(inner)
