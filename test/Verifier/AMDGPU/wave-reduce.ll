; RUN: not llvm-as -disable-output %s 2>&1 | FileCheck %s

define void @types() {
  ; CHECK: value operand has type float, but add needs an integer of 1 to 128 bits
  ; CHECK-NEXT: @llvm.amdgcn.wave.reduce.add.f32
  call float @llvm.amdgcn.wave.reduce.add.f32(float 0.0, i32 0)
  ; CHECK: value operand has type i32, but fmax needs half, bfloat, float or double
  call i32 @llvm.amdgcn.wave.reduce.fmax.i32(i32 0, i32 0)
  ; CHECK: value operand has type i256, but umin needs an integer of 1 to 128 bits
  call i256 @llvm.amdgcn.wave.reduce.umin.i256(i256 0, i32 0)
  ret void
}
