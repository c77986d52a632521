"""Feeds a shuffled value to operations in IR, under both selectors.

The object has to hold what the assembly says, and give the lanes that it gives without
the DPP combiner.

usage: dpp_selectors.py CHIP LANES
"""

import re
import sys
from collections.abc import Iterator
from random import Random

from dpp_code import disassemble
from simulator import Chip, RefusedError, assemble, compile_ir, launch, pack

CHIP = Chip(sys.argv[1], int(sys.argv[2]))
UNFUSED = "-amdgpu-dpp-combine=0"
INTEGERS, FLOATS = ("i16", "i32", "i64"), ("half", "float", "double")


def operations() -> Iterator[tuple[str, list[str]]]:
    """A type T, and instructions that make %r of %a, %b and %c, which all have it."""

    def call(name: str, count: int) -> str:
        operands = ", ".join(f"T %{each}" for each in "abc"[:count])
        return f"%r = call T @llvm.{name}({operands})"

    def select(comparison: str) -> list[str]:
        return [f"%p = {comparison} T %a, %b", "%r = select i1 %p, T %b, T %c"]

    for type_ in INTEGERS:
        for name in ("add", "sub", "mul", "and", "or", "xor"):
            yield type_, [f"%r = {name} T %a, %b"]
            yield type_, [f"%t = {name} T %a, %b", "%r = xor T %t, %c"]
        for name in ("shl", "lshr", "ashr"):
            yield type_, ["%t = and T %b, 7", f"%r = {name} T %a, %t"]
        for name in ("smin", "umax", "uadd.sat", "ssub.sat"):
            yield type_, [call(name, 2)]
        yield from ((type_, select(f"icmp {test}")) for test in ("slt", "uge"))
        yield type_, [call("fshr", 3)]
        yield type_, [call("ctpop", 1)]
    for type_ in (*FLOATS, "<2 x half>"):
        for name in ("fadd", "fsub", "fmul"):
            yield type_, [f"%r = {name} T %a, %b"]
            yield type_, ["%t = fneg T %b", f"%r = {name} T %t, %a"]
        for name, count in (("minnum", 2), ("maximum", 2), ("fma", 3), ("floor", 1)):
            yield type_, [call(name, count)]
        yield type_, ["%t = call T @llvm.fabs(T %a)", "%r = fmul T %t, %b"]
    yield from ((type_, select("fcmp olt")) for type_ in FLOATS)
    yield "float", ["%t = fptosi T %a to i32", "%r = bitcast i32 %t to T"]
    yield "float", [call("amdgcn.fmed3", 3)]
    yield "float", [call("amdgcn.fmul.legacy", 2)] if CHIP.name != "gfx1250" else []
    if CHIP.generation >= 11:
        yield "float", [call("amdgcn.fma.legacy", 3)] if CHIP.name != "gfx1250" else []
        yield "i32", ["%r = call T @llvm.amdgcn.udot4(T %a, T %b, T %c, i1 true)"]
    if CHIP.name == "gfx1200":
        product = "%d = call float @llvm.amdgcn.dot4.f32.fp8.bf8(T %a, T %b, float 1.0)"
        yield "i32", [product, "%r = bitcast float %d to T"]


def kernel(name: str, type_: str, body: list[str], shuffled: str) -> str:
    lines = [
        f"define amdgpu_kernel void @{name}(ptr addrspace(1) %data) {{",
        "%id = call i32 @llvm.amdgcn.workitem.id.x()",
    ]
    for index, value in enumerate("abc"):
        lines.append(
            f"%{value}.at = getelementptr [3 x i64], ptr addrspace(1) %data, i32 %id, i32 {index}"
        )
        loaded = "%own" if value == shuffled else f"%{value}"
        lines.append(f"{loaded} = load volatile T, ptr addrspace(1) %{value}.at")
    lines.append(
        f"%{shuffled} = call T @llvm.xwave.shuffle.xor(T %own, i64 -1, i32 1, i32 0)"
    )
    lines += [*body, "store T %r, ptr addrspace(1) %a.at", "ret void }\n"]
    return re.sub(r"\bT\b", type_, "\n".join(lines))


def main() -> None:
    cases = [(*each, moved) for each in operations() if each[1] for moved in "ab"]
    kernels = {f"case{n}": kernel(f"case{n}", *case) for n, case in enumerate(cases)}
    source, rng = "".join(kernels.values()), Random(0)
    halves = [
        rng.getrandbits(1) << 15 | rng.randrange(0x3A00, 0x4000) for _ in range(768)
    ]
    given, faults, executed = pack(halves, "H"), [], 0
    for selector in ("-global-isel=0", "-global-isel"):
        fused = compile_ir("llc", CHIP, source, selector)
        unfused = compile_ir("llc", CHIP, source, selector, UNFUSED)
        text = compile_ir("llc", CHIP, source, selector, "-filetype=asm").decode()
        code, plain = disassemble(CHIP, fused), disassemble(CHIP, unfused)
        written = disassemble(CHIP, assemble(CHIP, text))
        for name, ir in kernels.items():
            if code[name] != written[name]:
                faults.append(f"{selector}: the object is not the assembly\n{ir}")
            if code[name] == plain[name]:
                continue
            try:
                both = [
                    launch(each, name, CHIP.lanes, given) for each in (fused, unfused)
                ]
            except RefusedError as refusal:
                if "unsupported instruction" not in str(refusal):
                    raise
                continue
            executed += 1
            if both[0].buffers != both[1].buffers:
                faults.append(f"{selector}: the lanes differ\n{ir}")
    print(f"{len(kernels)} kernels, {executed} executed")
    sys.exit("\n".join(faults) or 0)


main()
