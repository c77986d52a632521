; RUN: opt -mtriple=nvptx64-nvidia-cuda -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s
; REQUIRES: nvptx-registered-target

; CHECK: DIVERGENT: %next = va_arg
; CHECK: DIVERGENT: %twice = add
; CHECK: DIVERGENT: %thrice = mul
define ptx_kernel void @calls(ptr %list) personality ptr null {
  %next = va_arg ptr %list, i32
  %id = invoke i32 @thread() to label %done unwind label %failed
done:
  %twice = add i32 %id, %id
  %lane = callbr i32 asm "mov.u32 $0, %laneid;", "=r,!i"() to label %read [label %end]
read:
  %thrice = mul i32 %lane, 3
  ret void
end:
  ret void
failed:
  %pad = landingpad i32 cleanup
  unreachable
}

declare i32 @thread()
