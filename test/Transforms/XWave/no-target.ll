; RUN: opt --print-passes | FileCheck %s --check-prefix=LIST
; RUN: opt -passes=xwave-combine,xwave-merge -S %s | FileCheck %s

; LIST: Function passes:
; LIST: xwave-combine
; LIST: xwave-merge

; Without a target that has waves, the passes change nothing.

; CHECK: %max = call i64 @llvm.xwave.reduce.umax.i64(i64 %wide,
define i64 @narrow(i32 %x) {
  %wide = zext i32 %x to i64
  %max = call i64 @llvm.xwave.reduce.umax.i64(i64 %wide, i64 -1, i32 0, i32 1, i32 0)
  ret i64 %max
}
