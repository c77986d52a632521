# RUN: %python %s %stock-llc
"""Prove the simulator on stock LLVM's wave code, which runs on real chips."""

import operator
import random
import sys
from collections.abc import Callable
from typing import NamedTuple

from simulator import CHIPS, Chip, assemble, compile_ir, expect, launch, pack, unpack

LLC = sys.argv[1]
THREADS = 150
DPP = "-amdgpu-atomic-optimizer-strategy=DPP"


class Op(NamedTuple):
    name: str
    bits: int
    combine: Callable[[int, int], int]

    def fold(self, first: int, second: int) -> int:
        return self.combine(first, second) % (1 << self.bits)


ADD, UMIN = Op("add", 32, operator.add), Op("umin", 32, min)
OPS = [ADD, UMIN, Op("xor", 32, operator.xor), Op("add", 64, operator.add)]

# Odd values take part. Each is replaced with its result.
KERNEL = """
define amdgpu_kernel void @{kind}_{name}{bits}(ptr addrspace(1) %values,
                                               ptr addrspace(1) %total) {{
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i{bits}, ptr addrspace(1) %values, i32 %id
  %value = load i{bits}, ptr addrspace(1) %slot
  %odd = trunc i{bits} %value to i1
  br i1 %odd, label %active, label %done
active:
  %result = {operation}
  store i{bits} %result, ptr addrspace(1) %slot
  br label %done
done:
  ret void
}}"""
OPERATIONS = {
    "atomic": "atomicrmw {name} ptr addrspace(1) %total, i{bits} %value "
    'syncscope("workgroup") monotonic, !amdgpu.no.fine.grained.memory !{{}}',
    "reduce": "call i{bits} @llvm.amdgcn.wave.reduce.{name}(i{bits} %value, i32 1)",
}


def source(kind: str, ops: list[Op]) -> str:
    kernel = KERNEL.replace("{operation}", OPERATIONS[kind])
    return "".join(kernel.format(kind=kind, name=op.name, bits=op.bits) for op in ops)


def reference(kind: str, op: Op, lanes: int, values: list[int]) -> list[int]:
    """The values afterwards, and the total. The waves run in order."""
    results, total = values.copy(), (1 << op.bits) - 3
    for first in range(0, THREADS, lanes):
        active = [i for i in range(first, THREADS)[:lanes] if values[i] & 1]
        if kind == "atomic":
            for i in active:
                results[i], total = total, op.fold(total, values[i])
            continue
        reduced = values[active[0]]
        for i in active[1:]:
            reduced = op.fold(reduced, values[i])
        for i in active:
            results[i] = reduced
    return [*results, total]


def run(module: bytes, kind: str, op: Op, chip: Chip) -> tuple[bool, str]:
    """Whether the results are right, and the mnemonics that made them."""
    rng = random.Random(op.name)
    values = [rng.getrandbits(op.bits) for _ in range(THREADS)]
    code = "I" if op.bits == 32 else "Q"
    buffers = pack(values, code), pack([(1 << op.bits) - 3], code)
    done = launch(module, f"{kind}_{op.name}{op.bits}", THREADS, *buffers)
    results = unpack(b"".join(done.buffers), code)
    return results == reference(kind, op, chip.lanes, values), " ".join(done.stats)


for chip in CHIPS:
    # Stock's reduce loop does not compile before gfx8, and there is no DPP.
    has_dpp = chip.generation >= 8
    kinds = {"atomic": "_dpp" if has_dpp else "v_readlane"}
    if has_dpp:
        kinds["reduce"] = "v_readlane"
    text = "".join(source(kind, OPS) for kind in kinds)
    module = compile_ir(LLC, chip, text, *([DPP] if has_dpp else []))
    for kind, mnemonic in kinds.items():
        for op in OPS:
            is_right, executed = run(module, kind, op, chip)
            expect(is_right, True, (chip, kind, op))
            expect(mnemonic in executed, True, (chip, kind, op, mnemonic))

# A wrong control, mask or identity shows.
for chip, op, right, wrong in [
    (Chip("gfx900"), ADD, "row_shr:4", "row_shr:3"),
    (Chip("gfx900"), ADD, "row_bcast:15 row_mask:0xa", "row_bcast:15 row_mask:0xf"),
    (Chip("gfx900"), ADD, "bank_mask:0xf", "bank_mask:0x7"),
    (Chip("gfx1100", 32), ADD, "v_permlanex16", "v_permlane16"),
    (Chip("gfx1100", 32), UMIN, ", -1, v", ", 0, v"),
]:
    text = compile_ir(LLC, chip, source("atomic", [op]), DPP, "-filetype=asm").decode()
    for version, wanted in (text, True), (text.replace(right, wrong), False):
        is_right, _ = run(assemble(chip, version), "atomic", op, chip)
        expect(is_right, wanted, (chip, right, wrong))
