; RUN: llc %s -mtriple=spirv64 -verify-machineinstrs -o - | FileCheck %s

; CHECK: %[[#WORD:]] = OpTypeInt 32 0
; CHECK: %[[#LOW:]] = OpUConvert %[[#WORD]]
; CHECK: OpBitwiseAnd %[[#WORD]] %[[#LOW]]
define spir_func i32 @low_half(i64 %wide) {
  %narrow = trunc i64 %wide to i16
  %word = zext i16 %narrow to i32
  ret i32 %word
}
