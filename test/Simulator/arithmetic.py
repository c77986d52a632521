# RUN: %python %s %stock-llc
"""Compare compiled arithmetic with Python's, on every chip."""

import math
import operator
import random
import struct
import sys
from collections.abc import Callable

from simulator import CHIPS, compile_ir, expect, launch, pack, unpack

THREADS = 64
CODES = {16: "e", 32: "f", 64: "d"}
FLOATS = {16: "half", 32: "float", 64: "double"}
Reference = Callable[[int, int, int], int]


def signed(value: int, bits: int) -> int:
    return value - (value >> bits - 1 << bits)


def decode(value: int, bits: int) -> float:
    return float(struct.unpack(CODES[bits], value.to_bytes(bits // 8, "little"))[0])


def encode(value: float, bits: int) -> int:
    return int.from_bytes(struct.pack(CODES[bits], value), "little")


def on_floats(function: Callable[[float, float], float]) -> Reference:
    return lambda a, b, bits: encode(function(decode(a, bits), decode(b, bits)), bits)


# The instructions that make %r from %a and %b, which have type T.
INTEGER_OPS: dict[str, Reference] = {
    "%r = sub T %a, %b": lambda a, b, _: a - b,
    "%r = mul T %a, %b": lambda a, b, _: a * b,
    "%n = and T %b, 7\n%r = ashr T %a, %n": lambda a, b, n: signed(a, n) >> (b & 7),
    "%r = call T @llvm.umax(T %a, T %b)": lambda a, b, _: max(a, b),
    "%r = call T @llvm.smin(T %a, T %b)": lambda a, b, n: min(
        signed(a, n), signed(b, n)
    ),
    "%r = call T @llvm.ctpop(T %a)": lambda a, _, __: a.bit_count(),
    "%r = call T @llvm.ctlz(T %a, i1 0)": lambda a, _, n: n - a.bit_length(),
}
FLOAT_OPS: dict[str, Reference] = {
    "%r = fsub T %a, %b": on_floats(operator.sub),
    "%r = fmul T %a, %b": on_floats(operator.mul),
    "%r = fdiv T %a, %b": on_floats(operator.truediv),
    "%r = call T @llvm.minimum(T %a, T %b)": on_floats(min),
    "%r = call T @llvm.maximumnum(T %a, T %b)": on_floats(max),
    "%r = call T @llvm.floor(T %a)": on_floats(lambda x, _: math.floor(x)),
}
CASES = [
    *((f"i{n}", n, op) for n in (8, 16, 32, 64) for op in INTEGER_OPS.items()),
    *((FLOATS[n], n, op) for n in FLOATS for op in FLOAT_OPS.items()),
]

# Each case has two 64-bit slots for each thread. The result replaces the first.
rng = random.Random(0)
lines = [
    "define amdgpu_kernel void @k(ptr addrspace(1) %data) {",
    "%id = call i32 @llvm.amdgcn.workitem.id.x()",
]
inputs: list[int] = []
outputs: list[int] = []
for index, (name, bits, (code, reference)) in enumerate(CASES):
    body = f"""
        %$a = getelementptr [2 x i64], ptr addrspace(1) %data, i32 %id, i32 {len(inputs)}
        %$b = getelementptr i64, ptr addrspace(1) %$a, i32 1
        %a = load T, ptr addrspace(1) %$a
        %b = load T, ptr addrspace(1) %$b
        {code}
        store T %r, ptr addrspace(1) %$a"""
    for value in "%a", "%b", "%n", "%r", "%$a", "%$b":
        body = body.replace(value, f"{value}{index}")
    lines.append(body.replace("T", name))
    for _ in range(THREADS):
        a, b = (
            encode(rng.uniform(1, 200) * rng.choice((1, -1)), bits)
            if code in FLOAT_OPS
            else rng.getrandbits(bits) >> rng.choice((0, 0, bits // 2))
            for _ in range(2)
        )
        inputs += [a, b]
        outputs += [reference(a, b, bits) % (1 << bits), b]

for chip in CHIPS:
    module = compile_ir(sys.argv[1], chip, "\n".join([*lines, "ret void }"]))
    results = unpack(launch(module, "k", THREADS, pack(inputs, "Q")).buffers[0], "Q")
    for index, (name, _, op) in enumerate(CASES):
        part = slice(2 * THREADS * index, 2 * THREADS * (index + 1))
        expect(results[part], outputs[part], (chip, name, op[0]))
