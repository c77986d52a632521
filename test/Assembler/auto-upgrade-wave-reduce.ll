; RUN: llvm-as < %s | llvm-dis | FileCheck %s --implicit-check-not=uadd --implicit-check-not=usub

declare i32 @llvm.amdgcn.wave.reduce.uadd.i32(i32, i32)

define i64 @declared_or_not(i32 %narrow, i64 %wide) {
  ; CHECK: %sum = call i32 @llvm.amdgcn.wave.reduce.add.i32(i32 %narrow, i32 2)
  %sum = call i32 @llvm.amdgcn.wave.reduce.uadd.i32(i32 %narrow, i32 2)
  ; CHECK: call i64 @llvm.amdgcn.wave.reduce.sub.i64(i64 %wide, i32 1)
  %negated = call i64 @llvm.amdgcn.wave.reduce.usub.i64(i64 %wide, i32 1)
  ret i64 %negated
}
