"""What is timed, and the result that each lane must get."""

import operator
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from random import Random
from typing import Any, Literal, NamedTuple

WARP = 32
BLOCK = 256
# A round of a kernel is a chain of this many steps.
STEPS = 16
FULL = (1 << WARP) - 1


class Scalar(NamedTuple):
    name: str
    ir: str
    cuda: str
    size: int
    # For struct. A bfloat is the upper half of this.
    code: str
    # Any 32 whole numbers up to this add up exactly. Integers use all their bits.
    limit: int = 0

    def draw(self, rng: Random) -> int:
        limit = self.limit or (1 << 8 * self.size - 1) - 1
        return rng.randint(-limit, limit)

    def pack(self, number: int) -> bytes:
        wrapped = number if self.limit else number % (1 << 8 * self.size)
        return struct.pack(f"<{self.code}", wrapped)[-self.size :]


I32 = Scalar("i32", "i32", "int", 4, "I")
I64 = Scalar("i64", "i64", "long long", 8, "Q")
F16 = Scalar("f16", "half", "__half", 2, "e", 1 << 6)
BF16 = Scalar("bf16", "bfloat", "__nv_bfloat16", 2, "f", 1 << 3)
F32 = Scalar("f32", "float", "float", 4, "f", 1 << 19)
F64 = Scalar("f64", "double", "double", 8, "d", 1 << 48)


class Operation(NamedTuple):
    apply: Callable[[Any, Any], Any]
    # The functors for which each library has its fastest code.
    cub: str
    cg: str
    # In xwave::op.
    header: str


SUM = Operation(operator.add, "cuda::std::plus<>", "cg::plus<{}>", "add")
OPERATIONS = {
    "add": SUM,
    "fadd": SUM,
    "xor": Operation(
        operator.xor, "cuda::std::bit_xor<>", "cg::bit_xor<{}>", "bit_xor"
    ),
    "smax": Operation(max, "cuda::maximum<>", "cg::greater<{}>", "max"),
    "fmaximumnum": Operation(max, "MaximumNumber", "MaximumNumber", "max"),
}

# The lanes that call. Ours learns of them from active.lanes, so only at run time.
MASKS = {"half-full": 0x0000FFFF, "random": 0x9D2C5A6B, "full at run time": FULL}

Side = Literal["xwave", "header", "cub", "cg", "clang", "nvcc"]


@dataclass(frozen=True)
class Row:
    scalar: Scalar
    op: str
    count: int = 1
    kind: Literal["reduce", "scan", "exscan"] = "reduce"
    cluster: int = WARP
    mask: str = ""
    # Whether each cluster passes only its own lanes, as the peers' tiles do.
    tiled: bool = False

    @property
    def name(self) -> str:
        words = [f"{self.count} x"] * (self.count > 1) + [self.scalar.name, self.op]
        words += [self.kind] * (self.kind != "reduce")
        parts = [" ".join(words)] + [self.mask] * bool(self.mask)
        if self.cluster < WARP:
            parts.append(f"{'tiles' if self.tiled else 'clusters'} of {self.cluster}")
        return ", ".join(parts)

    @property
    def size(self) -> int:
        return self.count * self.scalar.size

    @property
    def lanes(self) -> int:
        return MASKS.get(self.mask, FULL)

    @property
    def peers(self) -> Sequence[Side]:
        return ("header", "cg") if self.mask else ("header", "cub", "cg")

    def kernel(self, side: Side) -> str:
        return "".join(c if c.isalnum() else "_" for c in f"{side} {self.name}")

    def inputs(self) -> list[list[int]]:
        """The elements of each thread of a block."""
        rng = Random(self.name)
        return [
            [self.scalar.draw(rng) for _ in range(self.count)] for _ in range(BLOCK)
        ]

    def pack(self, elements: Sequence[int]) -> bytes:
        return b"".join(map(self.scalar.pack, elements))

    def expected(self, side: Side) -> dict[int, bytes]:
        """By thread, for those of a block that get a result."""
        inputs, results = self.inputs(), {}
        callers = [thread for thread in range(BLOCK) if self.lanes >> thread % WARP & 1]
        for thread in callers:
            first = thread - thread % self.cluster
            if side == "cub" and self.kind == "reduce" and thread != first:
                continue
            ends = {
                "reduce": first + self.cluster,
                "scan": thread + 1,
                "exscan": thread,
            }
            taken = [
                inputs[each] for each in callers if first <= each < ends[self.kind]
            ]
            columns = zip(*(taken or [[0] * self.count]), strict=True)
            apply = OPERATIONS[self.op].apply
            results[thread] = self.pack([reduce(apply, each) for each in columns])
        return results


_SUMS = ((I32, "add"), (F32, "fadd"))
HEADLINE = "Full-warp reductions"
TABLES = {
    HEADLINE: [
        Row(I32, "add"),
        Row(F32, "fadd"),
        Row(F32, "fmaximumnum"),
        Row(I64, "add"),
        Row(I64, "smax"),
        Row(I64, "xor"),
        Row(F64, "fmaximumnum"),
        Row(F64, "fadd"),
        Row(F32, "fadd", 4),
        Row(F32, "fadd", 8),
    ],
    "Half and bfloat": [
        Row(scalar, op, count)
        for scalar in (F16, BF16)
        for op, count in (("fadd", 1), ("fmaximumnum", 1), ("fadd", 2), ("fadd", 8))
    ],
    "Masks": [
        Row(scalar, op, mask=mask)
        for mask in MASKS
        for scalar, op in (*_SUMS, (F32, "fmaximumnum"), (I64, "add"))
    ],
    "Scans": [
        Row(scalar, op, kind=kind)
        for kind in ("scan", "exscan")
        for scalar, op in (*_SUMS, (I64, "add"))
    ],
    "Clusters": [
        Row(scalar, op, cluster=cluster, tiled=tiled)
        for tiled in (False, True)
        for scalar, op in _SUMS
        for cluster in (4, 8, 16)
    ],
}
ROWS = [row for rows in TABLES.values() for row in rows]
