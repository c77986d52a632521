; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_90 -verify-machineinstrs | FileCheck %s

; The loop around the calls stays rolled, and ptxas may unroll their own.
define float @rolled(float %x, i32 %count) {
; CHECK-LABEL: rolled(
; CHECK:       =>This Loop Header: Depth=1
; CHECK-NEXT:  Child Loop
; CHECK-NEXT:  Child Loop
; CHECK-NEXT:  .pragma "nounroll";
; CHECK-NOT:   .pragma
; CHECK:       ret;
entry:
  br label %loop
loop:
  %left = phi i32 [ %count, %entry ], [ %next, %loop ]
  %last = phi float [ %x, %entry ], [ %product, %loop ]
  %sum = call float @llvm.xwave.scan.fadd(float %last, i64 -1, i32 0, i32 1, i32 1)
  %product = call float @llvm.xwave.scan.fmul(float %sum, i64 -1, i32 0, i32 1, i32 1)
  %next = sub i32 %left, 1
  %more = icmp ne i32 %next, 0
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret float %product
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
