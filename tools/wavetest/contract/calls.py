"""One call of an intrinsic, with the way its operands are made."""

from dataclasses import dataclass

from .datatypes import Type

INTEGER_OPS = ("add", "sub", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax")
ROUNDING_OPS = ("fadd", "fsub", "fmul")
FLOAT_OPS = (*ROUNDING_OPS, "fminimumnum", "fmaximumnum", "fminimum", "fmaximum")

# The names under llvm.amdgcn.wave.reduce, and the op that each one stands for.
LEGACY_OPS = {
    **{op: op for op in ("add", "sub", "and", "or", "xor", "umin", "umax")},
    "uadd": "add",
    "usub": "sub",
    "min": "smin",
    "max": "smax",
    "fadd": "fadd",
    "fsub": "fsub",
    "fmin": "fminimumnum",
    "fmax": "fmaximumnum",
}

FOLDS = ("reduce", "scan", "exscan")
# Reductions and scans of the parts of a group.
PARTS = tuple(f"{cut}.{kind}" for cut in ("segmented", "keyed") for kind in FOLDS)
ORDERED = (*FOLDS, "reduce.scatter")
# These have a second operand: an amount, a head, a key or an index.
WITH_AMOUNT = ("shuffle", *PARTS, "arg")
GROUPED = (*ORDERED, *WITH_AMOUNT, "match")
STRATEGIES = ("0", "1", "2", "3")
OPS = {
    **dict.fromkeys((*ORDERED, *PARTS), INTEGER_OPS + FLOAT_OPS),
    "arg": tuple(op for op in INTEGER_OPS + FLOAT_OPS if "min" in op or "max" in op),
    "match": ("bits",),
    "legacy": tuple(LEGACY_OPS),
    "shuffle": ("idx", "xor", "up", "down", "rotate"),
    # The bit of an i64 that is the predicate: one by a trunc, one by a compare.
    "ballot": ("low.bit", "sign.bit"),
    "query": ("lane.id", "size"),
}

# A "product" is a divergent value times FACTOR, which tempts the compiler to fuse
# that multiplication with the first addition.
SOURCES = ("divergent", "uniform", "constant", "product")
FACTOR = 3.0


@dataclass(frozen=True)
class Call:
    kind: str
    op: str
    type: Type
    cluster: int = 0
    stride: int = 1
    strategy: int = 0
    flags: tuple[str, ...] = ()
    source: str = "divergent"
    constant: tuple[int, ...] = ()
    amount_source: str = "constant"
    amount: int = 0
    # Of an arg: the width of its index, and whether that is signed.
    index_bits: int = 32
    signed: bool = False
    # Makes the inputs, so that they stay the same when the call runs alone.
    seed: int = 0

    @property
    def operation(self) -> str:
        """The op under its name in llvm.xwave."""
        return LEGACY_OPS[self.op] if self.kind == "legacy" else self.op

    @property
    def intrinsic(self) -> str:
        match self.kind:
            case "legacy":
                return f"llvm.amdgcn.wave.reduce.{self.op}.{self.type}"
            case "ballot":
                return "llvm.xwave.ballot"
            case "match":
                return f"llvm.xwave.match.{self.type}"
            case "arg":
                return f"llvm.xwave.arg.{self.op}.i{self.index_bits}.{self.type}"
            case "query":
                return f"llvm.xwave.{self.op}"
        return f"llvm.xwave.{self.kind}.{self.op}.{self.type}"

    def span(self, wave: int) -> int:
        """The size of the aligned blocks of lanes that no group leaves."""
        return min(self.cluster * self.stride or wave, wave)

    def __str__(self) -> str:
        parts = [" ".join((*self.flags, self.intrinsic)), f"{self.source} value"]
        if self.kind in WITH_AMOUNT:
            constant = self.amount_source == "constant"
            amount = self.amount if constant else self.amount_source
            parts.append(f"amount {amount}")
        if self.kind in GROUPED:
            parts += [f"cluster {self.cluster}", f"stride {self.stride}"]
        if self.kind in (*ORDERED, "legacy"):
            parts.append(f"strategy {self.strategy}")
        return ", ".join(parts)
