; RUN: opt -S -passes=instcombine %s | FileCheck %s

; That %x is zero in this thread says nothing about the others.
define i32 @convergent(i32 %x, i32 %y) {
; CHECK-LABEL: @convergent(
; CHECK: %most = call i32 @llvm.amdgcn.wave.reduce.umax.i32(i32 %x, i32 0)
; CHECK: select i1 %zero, i32 %most, i32 %y
  %most = call i32 @llvm.amdgcn.wave.reduce.umax.i32(i32 %x, i32 0)
  %zero = icmp eq i32 %x, 0
  %result = select i1 %zero, i32 %most, i32 %y
  ret i32 %result
}

define i64 @ballot(i32 %x, i64 %y) {
; CHECK-LABEL: @ballot(
; CHECK: %votes = call i64 @llvm.amdgcn.ballot.i64(i1 %set)
; CHECK: select i1 %zero, i64 %votes, i64 %y
  %set = trunc i32 %x to i1
  %votes = call i64 @llvm.amdgcn.ballot.i64(i1 %set)
  %zero = icmp eq i32 %x, 0
  %result = select i1 %zero, i64 %votes, i64 %y
  ret i64 %result
}

define i32 @not_convergent(i32 %x, i32 %y) {
; CHECK-LABEL: @not_convergent(
; CHECK: select i1 %zero, i32 0, i32 %y
  %swapped = call i32 @llvm.bswap.i32(i32 %x)
  %zero = icmp eq i32 %x, 0
  %result = select i1 %zero, i32 %swapped, i32 %y
  ret i32 %result
}
