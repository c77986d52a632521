# RUN: %python %s %stock-llc
"""Out of its range, a buffer reads zeros and drops writes, dword by dword."""

import sys

from simulator import CHIPS, compile_ir, expect, launch, pack, unpack

# Lane 1 is masked as Triton does it. The others move two words, of nine in range.
SOURCE = """
define amdgpu_kernel void @k(ptr addrspace(1) %data, ptr addrspace(1) %out, i32 %flags) {
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %data, i16 0, i64 36, i32 %flags)
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %masked = icmp eq i32 %lane, 1
  %own = shl i32 %lane, 3
  %at = select i1 %masked, i32 -2147483648, i32 %own
  %pair = call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %buffer, i32 %at, i32 0, i32 0)
  %to = getelementptr <2 x i32>, ptr addrspace(1) %out, i32 %lane
  store <2 x i32> %pair, ptr addrspace(1) %to
  call void @llvm.amdgcn.raw.ptr.buffer.store(<2 x i32> splat (i32 100), ptr addrspace(8) %buffer, i32 %at, i32 0, i32 0)
  %old = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.add(i32 1, ptr addrspace(8) %buffer, i32 %at, i32 0, i32 0)
  ret void
}"""
FORMAT, RAW = 0x27000, 3 << 28

for chip in CHIPS:
    module = compile_ir(sys.argv[1], chip, SOURCE)
    selects = chip.generation >= 10 and chip.name != "gfx1250"
    flags = 0 if chip.name == "gfx1250" else FORMAT | RAW * selects
    done = launch(module, "k", 6, pack(range(1, 13)), bytes(48), f"--i32={flags}")
    data, loaded = map(unpack, done.buffers)
    expect(loaded, [1, 2, 0, 0, 5, 6, 7, 8, 9, 0, 0, 0], chip)
    expect(data, [101, 100, 3, 4, 101, 100, 101, 100, 101, 10, 11, 12], chip)
    if selects:
        # The first kind of check counts in strides, and this buffer has none.
        done = launch(module, "k", 1, pack([1, 2]), pack([7, 7]), f"--i32={FORMAT}")
        expect(unpack(done.buffers[1]), [0, 0], chip)
