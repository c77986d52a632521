; An alloca whose size differs by lane grows the stack by the largest size, 64 words here.
; The address of the next alloca shows that.

; RUN: %python -m wavetest lanes gfx600 %s | FileCheck %s
; RUN: %python -m wavetest lanes gfx600 %s --selector gisel | FileCheck %s
; RUN: %python -m wavetest lanes gfx700 %s | FileCheck %s
; RUN: %python -m wavetest lanes gfx700 %s --selector gisel | FileCheck %s

; CHECK-COUNT-64: growth[{{[0-9]+}}] = 256;
define amdgpu_kernel void @growth(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %words = add i32 %lane, 1
  %first = alloca i32, i32 %words, addrspace(5)
  %second = alloca i32, i32 %words, addrspace(5)
  %low = ptrtoint ptr addrspace(5) %first to i32
  %high = ptrtoint ptr addrspace(5) %second to i32
  %distance = sub i32 %high, %low
  ; The stack pointer counts the bytes of all 64 lanes.
  %result = lshr i32 %distance, 6
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %result, ptr addrspace(1) %slot
  ret void
}
