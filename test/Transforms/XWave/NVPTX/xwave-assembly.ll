; RUN: opt -S -passes=xwave-combine -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 %s | FileCheck %s

; CHECK-LABEL: @predicated_steps(
; CHECK-NOT: asm
; CHECK: @llvm.xwave.reduce.fadd.f32(float %v0, i64 -1, i32 4, i32 1, i32 2)
define ptx_kernel void @predicated_steps(ptr %p) {
  %v0 = load volatile float, ptr %p
  %own = call i32 asm "mov.u32 $0, %laneid;", "=r"()
  %lane = and i32 %own, 3
  %v1 = call float asm sideeffect "{ .reg .f32 t; .reg .pred q; shfl.sync.down.b32 t|q, $1, $2, 31, -1; @q add.f32 t, t, $1; mov.f32 $0, t; }", "=f,f,r"(float %v0, i32 1) convergent
  %v2 = call float asm sideeffect "{ .reg .f32 t; .reg .pred q; shfl.sync.down.b32 t|q, $1, $2, 31, -1; @q add.f32 t, t, $1; mov.f32 $0, t; }", "=f,f,r"(float %v1, i32 2) convergent
  %first = icmp eq i32 %lane, 0
  br i1 %first, label %store, label %end
store:
  store float %v2, ptr %p
  br label %end
end:
  ret void
}

; CHECK-LABEL: @clobbers_memory(
; CHECK-COUNT-2: asm sideeffect
; CHECK-NOT: llvm.xwave
; CHECK: ret void
define ptx_kernel void @clobbers_memory(ptr %p) {
  %v0 = load volatile float, ptr %p
  %own = call i32 asm "mov.u32 $0, %laneid;", "=r"()
  %lane = and i32 %own, 3
  %v1 = call float asm sideeffect "{ .reg .f32 t; .reg .pred q; shfl.sync.down.b32 t|q, $1, $2, 31, -1; @q add.f32 t, t, $1; mov.f32 $0, t; }", "=f,f,r,~{memory}"(float %v0, i32 1) convergent
  %v2 = call float asm sideeffect "{ .reg .f32 t; .reg .pred q; shfl.sync.down.b32 t|q, $1, $2, 31, -1; @q add.f32 t, t, $1; mov.f32 $0, t; }", "=f,f,r,~{memory}"(float %v1, i32 2) convergent
  %first = icmp eq i32 %lane, 0
  br i1 %first, label %store, label %end
store:
  store float %v2, ptr %p
  br label %end
end:
  ret void
}

; CHECK-LABEL: @rounds_to_zero(
; CHECK-COUNT-2: asm sideeffect
; CHECK-NOT: llvm.xwave
; CHECK: ret void
define ptx_kernel void @rounds_to_zero(ptr %p) {
  %v0 = load volatile float, ptr %p
  %own = call i32 asm "mov.u32 $0, %laneid;", "=r"()
  %lane = and i32 %own, 3
  %v1 = call float asm sideeffect "{ .reg .f32 t; .reg .pred q; shfl.sync.down.b32 t|q, $1, $2, 31, -1; @q add.rz.f32 t, t, $1; mov.f32 $0, t; }", "=f,f,r"(float %v0, i32 1) convergent
  %v2 = call float asm sideeffect "{ .reg .f32 t; .reg .pred q; shfl.sync.down.b32 t|q, $1, $2, 31, -1; @q add.rz.f32 t, t, $1; mov.f32 $0, t; }", "=f,f,r"(float %v1, i32 2) convergent
  %first = icmp eq i32 %lane, 0
  br i1 %first, label %store, label %end
store:
  store float %v2, ptr %p
  br label %end
end:
  ret void
}

; CHECK-LABEL: @only_the_assembly_flushes(
; CHECK-COUNT-2: asm sideeffect
; CHECK-NOT: llvm.xwave
; CHECK: ret void
define ptx_kernel void @only_the_assembly_flushes(ptr %p) {
  %v0 = load volatile float, ptr %p
  %own = call i32 asm "mov.u32 $0, %laneid;", "=r"()
  %lane = and i32 %own, 3
  %v1 = call float asm sideeffect "{ .reg .f32 t; .reg .pred q; shfl.sync.down.b32 t|q, $1, $2, 31, -1; @q add.ftz.f32 t, t, $1; mov.f32 $0, t; }", "=f,f,r"(float %v0, i32 1) convergent
  %v2 = call float asm sideeffect "{ .reg .f32 t; .reg .pred q; shfl.sync.down.b32 t|q, $1, $2, 31, -1; @q add.ftz.f32 t, t, $1; mov.f32 $0, t; }", "=f,f,r"(float %v1, i32 2) convergent
  %first = icmp eq i32 %lane, 0
  br i1 %first, label %store, label %end
store:
  store float %v2, ptr %p
  br label %end
end:
  ret void
}

; CHECK-LABEL: @only_the_function_flushes(
; CHECK-COUNT-2: asm sideeffect
; CHECK-NOT: llvm.xwave
; CHECK: ret void
define ptx_kernel void @only_the_function_flushes(ptr %p) "denormal-fp-math-f32"="preserve-sign" {
  %v0 = load volatile float, ptr %p
  %own = call i32 asm "mov.u32 $0, %laneid;", "=r"()
  %lane = and i32 %own, 3
  %v1 = call float asm sideeffect "{ .reg .f32 t; .reg .pred q; shfl.sync.down.b32 t|q, $1, $2, 31, -1; @q add.f32 t, t, $1; mov.f32 $0, t; }", "=f,f,r"(float %v0, i32 1) convergent
  %v2 = call float asm sideeffect "{ .reg .f32 t; .reg .pred q; shfl.sync.down.b32 t|q, $1, $2, 31, -1; @q add.f32 t, t, $1; mov.f32 $0, t; }", "=f,f,r"(float %v1, i32 2) convergent
  %first = icmp eq i32 %lane, 0
  br i1 %first, label %store, label %end
store:
  store float %v2, ptr %p
  br label %end
end:
  ret void
}

; CHECK-LABEL: @halves(
; CHECK-NOT: asm
; CHECK: @llvm.xwave.reduce.fmaximumnum.f16(half {{%.*}}, i64 -1, i32 4, i32 1, i32 2)
define ptx_kernel void @halves(ptr %p) {
  %v0 = load volatile i16, ptr %p
  %both0 = call i32 asm "{ mov.b32 $0, {$1, $2}; }", "=r,h,h"(i16 %v0, i16 %v0)
  %moved0 = call i32 asm sideeffect "{ shfl.sync.bfly.b32 $0, $1, 2, 31, 0xffffffff; }", "=r,r"(i32 %both0) convergent
  %w0 = call i16 asm "{ .reg .f16 a, b; mov.b32 {a, b}, $1; mov.b16 $0, a; }", "=h,r"(i32 %moved0)
  %v1 = call i16 asm "{ max.f16 $0, $1, $2; }", "=h,h,h"(i16 %v0, i16 %w0)
  %both1 = call i32 asm "{ mov.b32 $0, {$1, $2}; }", "=r,h,h"(i16 %v1, i16 %v1)
  %moved1 = call i32 asm sideeffect "{ shfl.sync.bfly.b32 $0, $1, 1, 31, 0xffffffff; }", "=r,r"(i32 %both1) convergent
  %w1 = call i16 asm "{ .reg .f16 a, b; mov.b32 {a, b}, $1; mov.b16 $0, a; }", "=h,r"(i32 %moved1)
  %v2 = call i16 asm "{ max.f16 $0, $1, $2; }", "=h,h,h"(i16 %v1, i16 %w1)
  store i16 %v2, ptr %p
  ret void
}

; CHECK-LABEL: @shared_register(
; CHECK: asm sideeffect ".reg
define i32 @shared_register(i32 %x) {
  %moved = call i32 asm sideeffect ".reg .b32 t; shfl.sync.bfly.b32 t, $1, 1, 31, -1; mov.b32 $0, t;", "=r,r"(i32 %x) convergent
  %again = call i32 asm sideeffect "add.s32 $0, $1, t;", "=r,r"(i32 %moved)
  ret i32 %again
}

; CHECK-LABEL: @no_shuffle(
; CHECK: asm "mov.u32 $0, %laneid;"
define ptx_kernel void @no_shuffle(ptr %p) {
  %own = call i32 asm "mov.u32 $0, %laneid;", "=r"()
  %lane = and i32 %own, 3
  store i32 %lane, ptr %p
  ret void
}

; CHECK-LABEL: @full_after_a_store(
; CHECK: store i64 4294967295
define ptx_kernel void @full_after_a_store(ptr %p) "nvvm.reqntid"="64" {
  call void asm sideeffect "st.global.b32 [$0], 0;", "l"(ptr %p)
  %lanes = call i64 @llvm.xwave.active.lanes()
  store i64 %lanes, ptr %p
  ret void
}

; CHECK-LABEL: @lane_may_exit(
; CHECK: @llvm.xwave.active.lanes()
define ptx_kernel void @lane_may_exit(ptr %p) "nvvm.reqntid"="64" {
  %v0 = load volatile i1, ptr %p
  call void asm sideeffect "@$0 exit;", "b"(i1 %v0)
  %lanes = call i64 @llvm.xwave.active.lanes()
  store i64 %lanes, ptr %p
  ret void
}
