# RUN: %python %s %stock-llc %S/Inputs/programs.ll %t
"""Run ordinary compiled code: calls, stacks, LDS, barriers and spills."""

import subprocess
import sys
from pathlib import Path

from simulator import CHIPS, Chip, compile_ir, expect, launch, pack, unpack

LLC, PROGRAMS, TEMPORARY = sys.argv[1], Path(sys.argv[2]).read_text(), sys.argv[3]
TABLE = [10, 200, 3000, 40000]
MODES = [["-O2"], ["-O0", "-global-isel"], ["-O0"], ["-O2", "-global-isel"]]

# Each thread passes its number through a flat pointer to a dynamic alloca.
FLAT = """
define void @put(ptr %to, i32 %value) noinline {
  store i32 %value, ptr %to
  ret void
}
define amdgpu_kernel void @flat(ptr addrspace(1) %data) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %data, i32 %id
  %index = load i32, ptr addrspace(1) %slot
  %count = add i32 %index, 1
  %array = alloca i32, i32 %count, addrspace(5)
  %last = getelementptr i32, ptr addrspace(5) %array, i32 %index
  %generic = addrspacecast ptr addrspace(5) %last to ptr
  call void @put(ptr %generic, i32 %id)
  %value = load i32, ptr addrspace(5) %last
  store i32 %value, ptr addrspace(1) %slot
  ret void
}"""


def reversing_kernel(count: int, attributes: str) -> str:
    """Load a thread's `count` values, and only then store them in reverse."""
    lines = [
        f"define amdgpu_kernel void @reverse(ptr addrspace(1) %data) {attributes} {{",
        "%id = call i32 @llvm.amdgcn.workitem.id.x()",
        f"%row = getelementptr [{count} x i32], ptr addrspace(1) %data, i32 %id",
    ]
    for i in range(count):
        lines.append(f"%p{i} = getelementptr i32, ptr addrspace(1) %row, i32 {i}")
        lines.append(f"%v{i} = load volatile i32, ptr addrspace(1) %p{i}")
    for i in range(count):
        lines.append(f"store volatile i32 %v{i}, ptr addrspace(1) %p{count - 1 - i}")
    return "\n".join([*lines, "ret void }"])


def check_calls(module: bytes, what: object) -> None:
    sums = [sum(TABLE[i % 4] for i in range(1, n % 7 + 1)) for n in range(1000)]
    done = launch(module, "calls", 1000, bytes(4000))
    expect(unpack(done.buffers[0]), sums[::-1], what)


def check_reverse(chip: Chip, count: int, attributes: str, mnemonic: str) -> None:
    module = compile_ir(LLC, chip, reversing_kernel(count, attributes))
    done = launch(module, "reverse", 70, pack(range(70 * count)))
    rows = [range(first, first + count) for first in range(0, 70 * count, count)]
    expect(unpack(done.buffers[0]), [i for row in rows for i in reversed(row)], chip)
    expect(mnemonic in " ".join(done.stats), True, (chip, mnemonic))


for index, chip in enumerate(CHIPS):
    for flags in MODES[:2] if index % 2 else MODES[2:]:
        # Stock has no dynamic allocas before gfx8.
        has_flat = chip.generation >= 8
        module = compile_ir(LLC, chip, PROGRAMS + FLAT * has_flat, *flags)
        check_calls(module, (chip, flags))
        if has_flat:
            done = launch(module, "flat", 70, pack([i % 5 for i in range(70)]))
            expect(unpack(done.buffers[0]), list(range(70)), (chip, flags))

for chip in Chip("gfx900"), Chip("gfx1250", 32):
    Path(TEMPORARY).write_bytes(compile_ir(LLC, chip, PROGRAMS))
    linked = subprocess.check_output(["ld.lld", "-shared", TEMPORARY, "-o", "-"])
    check_calls(linked, (chip, "linked"))

FEW = '"amdgpu-num-vgpr"="24"'
MANY = '"amdgpu-flat-work-group-size"="1,128"'
check_reverse(Chip("gfx803"), 40, FEW, "buffer_store_dword")
check_reverse(Chip("gfx1100", 32), 40, FEW, "scratch_store_b32")
check_reverse(Chip("gfx908"), 40, FEW, "v_accvgpr_write")
check_reverse(Chip("gfx942"), 60, FEW, "scratch_store_dword")
check_reverse(Chip("gfx1250", 32), 300, MANY, "s_set_vgpr_msb")
