; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_90 -mattr=+ptx80 -verify-machineinstrs | FileCheck %s

; Under strategy 2 other groups may have ended, and mma needs all lanes.

; CHECK-LABEL: tree(
; CHECK-NOT: mma
; CHECK: ret;
define i32 @tree(i32 %x, i32 %limit) {
entry:
  br label %loop
loop:
  %value = phi i32 [ %x, %entry ], [ %sum, %loop ]
  %sum = call i32 @llvm.xwave.reduce.add.i32(i32 %value, i64 -1, i32 8, i32 1, i32 2)
  %again = icmp ult i32 %sum, %limit
  br i1 %again, label %loop, label %done
done:
  ret i32 %sum
}

; CHECK-LABEL: open(
; CHECK: mma.sync
; CHECK: ret;
define i32 @open(i32 %x, i32 %limit) {
entry:
  br label %loop
loop:
  %value = phi i32 [ %x, %entry ], [ %sum, %loop ]
  %sum = call i32 @llvm.xwave.reduce.add.i32(i32 %value, i64 -1, i32 8, i32 1, i32 0)
  %again = icmp ult i32 %sum, %limit
  br i1 %again, label %loop, label %done
done:
  ret i32 %sum
}
