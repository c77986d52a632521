; RUN: opt -S -passes=xwave-merge -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 %s | FileCheck %s

; The second sum moves up, with its load and its arithmetic in assembly.
; CHECK-LABEL: @guarded_store(
; CHECK: load float
; CHECK: neg.f32
; CHECK: @llvm.xwave.reduce.fadd.v2f32
; CHECK: br i1 %leads
define ptx_kernel void @guarded_store(ptr %out, ptr addrspace(1) %global, ptr addrspace(3) %in, float %x, i64 %mask) {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  %leads = icmp ult i32 %lane, 2
  %a = call float @llvm.xwave.reduce.fadd.f32(float %x, i64 -1, i32 0, i32 1, i32 3)
  br i1 %leads, label %then, label %join
then:
  store float %a, ptr addrspace(1) %global
  br label %join
join:
  %y = load float, ptr addrspace(3) %in
  %z = call float asm "neg.f32 $0, $1;", "=f,f"(float %y) convergent nounwind memory(none)
  %b = call float @llvm.xwave.reduce.fadd.f32(float %z, i64 -1, i32 0, i32 1, i32 3)
  store float %b, ptr %out
  ret void
}

; The store may change what is loaded.
; CHECK-LABEL: @clobbered(
; CHECK: join:
; CHECK: @llvm.xwave.reduce.fadd.f32(float %z
define ptx_kernel void @clobbered(ptr %out, ptr addrspace(1) %global, ptr addrspace(3) %in, float %x, i64 %mask) {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  %leads = icmp ult i32 %lane, 2
  %a = call float @llvm.xwave.reduce.fadd.f32(float %x, i64 -1, i32 0, i32 1, i32 3)
  br i1 %leads, label %then, label %join
then:
  store float %a, ptr addrspace(3) %in
  br label %join
join:
  %y = load float, ptr addrspace(3) %in
  %z = call float asm "neg.f32 $0, $1;", "=f,f"(float %y) convergent nounwind memory(none)
  %b = call float @llvm.xwave.reduce.fadd.f32(float %z, i64 -1, i32 0, i32 1, i32 3)
  store float %b, ptr %out
  ret void
}

; A lane may wait here for what another does after the second sum.
; CHECK-LABEL: @waits(
; CHECK: join:
; CHECK: @llvm.xwave.reduce.fadd.f32(float %z
define ptx_kernel void @waits(ptr %out, ptr addrspace(1) %global, ptr addrspace(3) %in, float %x, i64 %mask) {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  %leads = icmp ult i32 %lane, 2
  %a = call float @llvm.xwave.reduce.fadd.f32(float %x, i64 -1, i32 0, i32 1, i32 3)
  br i1 %leads, label %then, label %join
then:
  call void @llvm.nvvm.bar.warp.sync(i32 3)
  br label %join
join:
  %y = load float, ptr addrspace(3) %in
  %z = call float asm "neg.f32 $0, $1;", "=f,f"(float %y) convergent nounwind memory(none)
  %b = call float @llvm.xwave.reduce.fadd.f32(float %z, i64 -1, i32 0, i32 1, i32 3)
  store float %b, ptr %out
  ret void
}

; Likewise.
; CHECK-LABEL: @waits_in_assembly(
; CHECK: join:
; CHECK: @llvm.xwave.reduce.fadd.f32(float %z
define ptx_kernel void @waits_in_assembly(ptr %out, ptr addrspace(1) %global, ptr addrspace(3) %in, float %x, i64 %mask) {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  %leads = icmp ult i32 %lane, 2
  %a = call float @llvm.xwave.reduce.fadd.f32(float %x, i64 -1, i32 0, i32 1, i32 3)
  br i1 %leads, label %then, label %join
then:
  call void asm sideeffect "add.s32 %r1, %r1, 1; bar.warp.sync 3;", ""() convergent nounwind willreturn
  br label %join
join:
  %y = load float, ptr addrspace(3) %in
  %z = call float asm "neg.f32 $0, $1;", "=f,f"(float %y) convergent nounwind memory(none)
  %b = call float @llvm.xwave.reduce.fadd.f32(float %z, i64 -1, i32 0, i32 1, i32 3)
  store float %b, ptr %out
  ret void
}

; Only a full wave is sure to meet again.
; CHECK-LABEL: @any_mask(
; CHECK: join:
; CHECK: @llvm.xwave.reduce.fadd.f32(float %z
define ptx_kernel void @any_mask(ptr %out, ptr addrspace(1) %global, ptr addrspace(3) %in, float %x, i64 %mask) {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  %leads = icmp ult i32 %lane, 2
  %a = call float @llvm.xwave.reduce.fadd.f32(float %x, i64 %mask, i32 0, i32 1, i32 3)
  br i1 %leads, label %then, label %join
then:
  store float %a, ptr addrspace(1) %global
  br label %join
join:
  %y = load float, ptr addrspace(3) %in
  %z = call float asm "neg.f32 $0, $1;", "=f,f"(float %y) convergent nounwind memory(none)
  %b = call float @llvm.xwave.reduce.fadd.f32(float %z, i64 %mask, i32 0, i32 1, i32 3)
  store float %b, ptr %out
  ret void
}

; This has no effect but its result.
; CHECK-LABEL: @volatile_arithmetic(
; CHECK: @llvm.xwave.reduce.mul.v2i32
; CHECK: br i1 %leads
define ptx_kernel void @volatile_arithmetic(ptr %out, i1 %leads, i32 %x, i32 %y) {
  %a = call i32 @llvm.xwave.reduce.mul.i32(i32 %x, i64 -1, i32 0, i32 1, i32 0)
  br i1 %leads, label %then, label %join
then:
  store i32 %a, ptr %out
  br label %join
join:
  %z = call i32 asm sideeffect "dp4a.s32.s32 $0, $1, $1, 0;", "=r,r"(i32 %y)
  %b = call i32 @llvm.xwave.reduce.mul.i32(i32 %z, i64 -1, i32 0, i32 1, i32 0)
  store i32 %b, ptr %out
  ret void
}

; This reads a register that is no operand.
; CHECK-LABEL: @clock(
; CHECK: join:
; CHECK: @llvm.xwave.reduce.mul.i32(i32 %z
define ptx_kernel void @clock(ptr %out, i1 %leads, i32 %x, i32 %y) {
  %a = call i32 @llvm.xwave.reduce.mul.i32(i32 %x, i64 -1, i32 0, i32 1, i32 0)
  br i1 %leads, label %then, label %join
then:
  store i32 %a, ptr %out
  br label %join
join:
  %z = call i32 asm sideeffect "mov.u32 $0, %clock;", "=r"()
  %b = call i32 @llvm.xwave.reduce.mul.i32(i32 %z, i64 -1, i32 0, i32 1, i32 0)
  store i32 %b, ptr %out
  ret void
}

; This sets the carry flag.
; CHECK-LABEL: @carry(
; CHECK: join:
; CHECK: @llvm.xwave.reduce.mul.i32(i32 %z
define ptx_kernel void @carry(ptr %out, i1 %leads, i32 %x, i32 %y) {
  %a = call i32 @llvm.xwave.reduce.mul.i32(i32 %x, i64 -1, i32 0, i32 1, i32 0)
  br i1 %leads, label %then, label %join
then:
  store i32 %a, ptr %out
  br label %join
join:
  %z = call i32 asm sideeffect "add.cc.u32 $0, $1, $1;", "=r,r"(i32 %y)
  %b = call i32 @llvm.xwave.reduce.mul.i32(i32 %z, i64 -1, i32 0, i32 1, i32 0)
  store i32 %b, ptr %out
  ret void
}

; A shuffle of the full wave moves too.
; CHECK-LABEL: @shuffled(
; CHECK: @llvm.xwave.reduce.mul.v2i32
; CHECK: br i1 %leads
define ptx_kernel void @shuffled(ptr %out, i1 %leads, i32 %x, i32 %y) {
  %a = call i32 @llvm.xwave.reduce.mul.i32(i32 %x, i64 -1, i32 0, i32 1, i32 0)
  br i1 %leads, label %then, label %join
then:
  store i32 %a, ptr %out
  br label %join
join:
  %z = call i32 @llvm.xwave.shuffle.xor.i32(i32 %y, i64 -1, i32 16, i32 0)
  %b = call i32 @llvm.xwave.reduce.mul.i32(i32 %z, i64 -1, i32 0, i32 1, i32 0)
  store i32 %b, ptr %out
  ret void
}

; Three steps are not worth it.
; CHECK-LABEL: @short_tree(
; CHECK: join:
; CHECK: @llvm.xwave.reduce.mul.i32(i32 %z
define ptx_kernel void @short_tree(ptr %out, i1 %leads, i32 %x, i32 %y) {
  %a = call i32 @llvm.xwave.reduce.mul.i32(i32 %x, i64 -1, i32 8, i32 1, i32 0)
  br i1 %leads, label %then, label %join
then:
  store i32 %a, ptr %out
  br label %join
join:
  %z = add i32 %y, 1
  %b = call i32 @llvm.xwave.reduce.mul.i32(i32 %z, i64 -1, i32 8, i32 1, i32 0)
  store i32 %b, ptr %out
  ret void
}
