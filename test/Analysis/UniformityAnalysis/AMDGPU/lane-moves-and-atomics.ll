; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s
; REQUIRES: amdgpu-registered-target

; CHECK: DIVERGENT: %permute =
; CHECK: DIVERGENT: %bpermute =
; CHECK: DIVERGENT: %halves =
; CHECK: DIVERGENT: %raw =
; CHECK: DIVERGENT: %raw.ptr =
; CHECK: DIVERGENT: %struct =
; CHECK: DIVERGENT: %struct.ptr =
; CHECK: DIVERGENT: %added =
; CHECK: DIVERGENT: %taken =
; CHECK: DIVERGENT: %arrived =
; CHECK: DIVERGENT: %stack =
; CHECK: DIVERGENT: %push4 =
; CHECK: DIVERGENT: %push8 =
; CHECK: DIVERGENT: %pop2 =
define amdgpu_kernel void @uniform_operands(i32 %x, <4 x i32> %words, ptr addrspace(8) %buffer, ptr addrspace(3) %lds) {
  %permute = call i32 @llvm.amdgcn.ds.permute(i32 4, i32 %x)
  %bpermute = call i32 @llvm.amdgcn.ds.bpermute(i32 4, i32 %x)
  %halves = call i32 @llvm.amdgcn.permlane64.i32(i32 %x)
  %raw = call i32 @llvm.amdgcn.raw.buffer.atomic.sub.clamp.u32.i32(i32 %x, <4 x i32> %words, i32 0, i32 0, i32 0)
  %raw.ptr = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.sub.clamp.u32.i32(i32 %x, ptr addrspace(8) %buffer, i32 0, i32 0, i32 0)
  %struct = call i32 @llvm.amdgcn.struct.buffer.atomic.sub.clamp.u32.i32(i32 %x, <4 x i32> %words, i32 0, i32 0, i32 0, i32 0)
  %struct.ptr = call i32 @llvm.amdgcn.struct.ptr.buffer.atomic.sub.clamp.u32.i32(i32 %x, ptr addrspace(8) %buffer, i32 0, i32 0, i32 0, i32 0)
  %added = call i32 @llvm.amdgcn.ds.add.gs.reg.rtn.i32(i32 %x, i32 0)
  %taken = call i32 @llvm.amdgcn.ds.sub.gs.reg.rtn.i32(i32 %x, i32 0)
  %arrived = call i64 @llvm.amdgcn.ds.atomic.barrier.arrive.rtn.b64(ptr addrspace(3) %lds, i64 1)
  %stack = call { i32, i32 } @llvm.amdgcn.ds.bvh.stack.rtn(i32 %x, i32 %x, <4 x i32> %words, i32 0)
  %push4 = call { i32, i32 } @llvm.amdgcn.ds.bvh.stack.push4.pop1.rtn(i32 %x, i32 %x, <4 x i32> %words, i32 0)
  %push8 = call { i32, i32 } @llvm.amdgcn.ds.bvh.stack.push8.pop1.rtn(i32 %x, i32 %x, <8 x i32> zeroinitializer, i32 0)
  %pop2 = call { i64, i32 } @llvm.amdgcn.ds.bvh.stack.push8.pop2.rtn(i32 %x, i32 %x, <8 x i32> zeroinitializer, i32 0)
  ret void
}
