; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s
; REQUIRES: amdgpu-registered-target

; CHECK: DIVERGENT: %twice = add
define amdgpu_kernel void @invoked() personality ptr null {
  %id = invoke i32 @thread() to label %done unwind label %failed
done:
  %twice = add i32 %id, %id
  ret void
failed:
  %pad = landingpad i32 cleanup
  unreachable
}

declare i32 @thread()
