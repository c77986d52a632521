; RUN: not llvm-as -disable-output %s 2>&1 | FileCheck %s

define void @constants(ptr addrspace(6) %address) {
  ; CHECK: op operand is 4, but must be 0 (umin), 1 (umax), 2 (smin) or 3 (smax)
  call { <2 x i32>, i32 } @llvm.xwave.tcgen05.ld.red.32x32b.x2.i32(ptr addrspace(6) %address, i32 4)
  ret void
}

define void @negative_op(ptr addrspace(6) %address) {
  ; CHECK: op operand is -1, but must be
  call { <2 x i32>, i32 } @llvm.xwave.tcgen05.ld.red.32x32b.x2.i32(ptr addrspace(6) %address, i32 -1)
  ret void
}

define void @signed_floats(ptr addrspace(6) %address) {
  ; CHECK: op operand is 2, but must be 0 (min) or 1 (max) for f32
  call { <2 x float>, float } @llvm.xwave.tcgen05.ld.red.32x32b.x2.f32(ptr addrspace(6) %address, i32 2, i1 false, i1 false)
  ret void
}

define void @wide_offset(ptr addrspace(6) %address) {
  ; CHECK: offset operand is 4294967296, but must fit in 32 bits
  call { <2 x i32>, i32 } @llvm.xwave.tcgen05.ld.red.16x32bx2.x2.i32(ptr addrspace(6) %address, i64 4294967296, i32 0)
  ret void
}

define void @variable_offset(ptr addrspace(6) %address, i64 %offset) {
  ; CHECK: immarg operand has non-immediate parameter
  call { <2 x i32>, i32 } @llvm.xwave.tcgen05.ld.red.16x32bx2.x2.i32(ptr addrspace(6) %address, i64 %offset, i32 0)
  ret void
}

; CHECK: unknown reducing load: the name ends in <shape>.x<count>.<type>, with shape 32x32b or 16x32bx2, count a power of two from 2 to 128, and type i32 or f32
; CHECK-NEXT: .32x32b.x1.i32
declare { <1 x i32>, i32 } @llvm.xwave.tcgen05.ld.red.32x32b.x1.i32(ptr addrspace(6), i32)

; CHECK: unknown reducing load
; CHECK-NEXT: .16x64b.x2.i32
declare { <2 x i32>, i32 } @llvm.xwave.tcgen05.ld.red.16x64b.x2.i32(ptr addrspace(6), i32)

; CHECK: reducing load must have type { <4 x i32>, i32 } (ptr addrspace(6), i32): only the shape 16x32bx2 has an offset operand, and only f32 has abs and nan operands
declare { <4 x i32>, i32 } @llvm.xwave.tcgen05.ld.red.32x32b.x4.i32(ptr addrspace(6), i64, i32)

; CHECK: reducing load must have type { <8 x i32>, i32 } (ptr addrspace(6), i32):
declare { <8 x i32>, i32 } @llvm.xwave.tcgen05.ld.red.32x32b.x8.i32(ptr addrspace(6), i32, i1, i1)

; CHECK: reducing load must have type { <4 x i32>, i32 } (ptr addrspace(6), i64, i32):
declare { <4 x i32>, i32 } @llvm.xwave.tcgen05.ld.red.16x32bx2.x4.i32(ptr addrspace(6), i32)

; Under the name of later releases, it would be an external function.
; CHECK: unknown reducing load
; CHECK-NEXT: @llvm.xwave.tcgen05.ld.red.32x32b.x2.f16
declare { <2 x half>, half } @llvm.nvvm.tcgen05.ld.red.32x32b.x2.f16(ptr addrspace(6), i32, i1, i1)
