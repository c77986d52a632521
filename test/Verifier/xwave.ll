; RUN: not llvm-as -disable-output %s 2>&1 | FileCheck %s --implicit-check-not=operand

target datalayout = "ni:7"

define void @wrong_kind_of_type() {
  ; CHECK: value operand has type float, but add needs an integer of 1 to 128 bits, or a vector of them
  ; CHECK-NEXT: @llvm.xwave.reduce.add.f32
  call float @llvm.xwave.reduce.add.f32(float 0.0, i64 -1, i32 0, i32 1, i32 0)
  ret void
}

define void @float_op_on_integers() {
  ; CHECK: value operand has type <2 x i32>, but fminimum needs half, bfloat, float or double, or a vector of them
  call <2 x i32> @llvm.xwave.scan.fminimum.v2i32(<2 x i32> zeroinitializer, i64 -1, i32 0, i32 1, i32 0)
  ret void
}

define void @types_outside_the_list() {
  ; CHECK: value operand has type i129, but xor needs an integer of 1 to 128 bits
  call i129 @llvm.xwave.exscan.xor.i129(i129 0, i64 -1, i32 0, i32 1, i32 0)
  ; CHECK: value operand has type fp128, but fadd needs half, bfloat, float or double
  call fp128 @llvm.xwave.reduce.fadd.f128(fp128 poison, i64 -1, i32 0, i32 1, i32 0)
  ; CHECK: value operand has type ptr, but umax needs an integer
  call ptr @llvm.xwave.reduce.umax.p0(ptr null, i64 -1, i32 0, i32 1, i32 0)
  ; CHECK: value operand has type <1025 x i8>, but a vector must be fixed and have at most 1024 elements
  call <1025 x i8> @llvm.xwave.reduce.add.v1025i8(<1025 x i8> poison, i64 -1, i32 0, i32 1, i32 0)
  ; CHECK: value operand has type <vscale x 2 x i8>, but a vector must be fixed
  call <vscale x 2 x i8> @llvm.xwave.reduce.add.nxv2i8(<vscale x 2 x i8> poison, i64 -1, i32 0, i32 1, i32 0)
  ; CHECK: value operand has type ptr addrspace(7), but a shuffle needs an integer of 1 to 128 bits, an integral pointer, half, bfloat, float or double, or a vector of them
  call ptr addrspace(7) @llvm.xwave.shuffle.idx.p7(ptr addrspace(7) null, i64 -1, i32 0, i32 0)
  ; CHECK: value operand has type [2 x i32], but a shuffle needs
  call [2 x i32] @llvm.xwave.shuffle.up.a2i32([2 x i32] poison, i64 -1, i32 0, i32 0)
  ret void
}

define void @groups() {
  ; CHECK: cluster operand is 3, but must be 0 or a power of two up to 64
  call i32 @llvm.xwave.reduce.add.i32(i32 0, i64 -1, i32 3, i32 1, i32 0)
  ; CHECK: cluster operand is -2147483648, but
  call i32 @llvm.xwave.reduce.add.i32(i32 0, i64 -1, i32 -2147483648, i32 2, i32 0)
  ; CHECK: cluster operand is 128, but
  call i32 @llvm.xwave.shuffle.xor.i32(i32 0, i64 -1, i32 1, i32 128)
  ; CHECK: stride operand is 0, but must be a power of two up to 64
  call i32 @llvm.xwave.reduce.add.i32(i32 0, i64 -1, i32 4, i32 0, i32 0)
  ; CHECK: stride operand is 128, but
  call i32 @llvm.xwave.reduce.add.i32(i32 0, i64 -1, i32 0, i32 128, i32 0)
  ; CHECK: cluster and stride operands are 16 and 8, but their product must be at most 64
  call i32 @llvm.xwave.scan.add.i32(i32 0, i64 -1, i32 16, i32 8, i32 0)
  ret void
}

define void @strategies() {
  ; CHECK: strategy operand is 4, but must be 0 (default), 1 (iterative), 2 (tree) or 3 (halving)
  call i32 @llvm.xwave.reduce.add.i32(i32 0, i64 -1, i32 0, i32 1, i32 4)
  ; CHECK: strategy operand is -1, but
  call i32 @llvm.xwave.reduce.add.i32(i32 0, i64 -1, i32 0, i32 1, i32 -1)
  ret void
}

define void @scatters() {
  ; CHECK: value operand has type <4 x float>, but add needs an integer
  call float @llvm.xwave.reduce.scatter.add.v4f32(<4 x float> poison, i64 -1, i32 0, i32 1, i32 0)
  ; CHECK: value operand has type <vscale x 4 x i32>, but a vector must be fixed
  call i32 @llvm.xwave.reduce.scatter.add.nxv4i32(<vscale x 4 x i32> poison, i64 -1, i32 0, i32 1, i32 0)
  ; CHECK: value operand has 3 elements, but a scatter needs a power of two up to the group's size, 64
  call i32 @llvm.xwave.reduce.scatter.add.v3i32(<3 x i32> poison, i64 -1, i32 0, i32 1, i32 0)
  ; CHECK: value operand has 8 elements, but a scatter needs a power of two up to the group's size, 4
  call i32 @llvm.xwave.reduce.scatter.add.v8i32(<8 x i32> poison, i64 -1, i32 4, i32 1, i32 0)
  ; CHECK: value operand has 8 elements, but a scatter needs a power of two up to the group's size, 4
  call i32 @llvm.xwave.reduce.scatter.add.v8i32(<8 x i32> poison, i64 -1, i32 0, i32 16, i32 0)
  ; CHECK: stride operand is 0, but
  call i32 @llvm.xwave.reduce.scatter.add.v8i32(<8 x i32> poison, i64 -1, i32 0, i32 0, i32 0)
  ; CHECK: strategy operand is 4, but
  call i32 @llvm.xwave.reduce.scatter.add.v8i32(<8 x i32> poison, i64 -1, i32 0, i32 1, i32 4)
  ret void
}

define void @segments_and_keys() {
  ; CHECK: value operand has type i32, but fadd needs half, bfloat, float or double
  call i32 @llvm.xwave.segmented.scan.fadd.i32(i32 0, i64 -1, i1 true, i32 0, i32 1)
  ; CHECK: cluster operand is 6, but
  call i32 @llvm.xwave.segmented.reduce.add.i32(i32 0, i64 -1, i1 true, i32 6, i32 1)
  ; CHECK: value operand has type double, but or needs an integer
  call double @llvm.xwave.keyed.reduce.or.f64(double 0.0, i64 -1, i64 -1, i32 0, i32 1)
  ; CHECK: cluster and stride operands are 64 and 2, but
  call i32 @llvm.xwave.keyed.exscan.add.i32(i32 0, i64 -1, i64 -1, i32 64, i32 2)
  ret void
}

define void @indices() {
  ; CHECK: value operand has type float, but smax needs an integer
  call i32 @llvm.xwave.arg.smax.i32.f32(float 0.0, i32 0, i64 -1, i32 0, i32 1, i1 false)
  ; CHECK: value operand has type <2 x i32>, but arg needs a scalar
  call i32 @llvm.xwave.arg.smax.i32.v2i32(<2 x i32> poison, i32 0, i64 -1, i32 0, i32 1, i1 false)
  ; CHECK: index operand has type i129, but must be an integer of 1 to 128 bits
  call i129 @llvm.xwave.arg.smax.i129.i32(i32 0, i129 0, i64 -1, i32 0, i32 1, i1 false)
  ; CHECK: index operand has type <2 x i32>, but
  call <2 x i32> @llvm.xwave.arg.smax.v2i32.i32(i32 0, <2 x i32> poison, i64 -1, i32 0, i32 1, i1 false)
  ; CHECK: stride operand is 3, but
  call i32 @llvm.xwave.arg.smax.i32.i32(i32 0, i32 0, i64 -1, i32 0, i32 3, i1 false)
  ret void
}

define void @matches() {
  ; CHECK: value operand has type fp128, but a match needs an integer of 1 to 128 bits, an integral pointer, half, bfloat, float or double, or a vector of them
  call i64 @llvm.xwave.match.f128(fp128 poison, i64 -1, i32 0, i32 1)
  ; CHECK: value operand has type ptr addrspace(7), but a match needs
  call i64 @llvm.xwave.match.p7(ptr addrspace(7) null, i64 -1, i32 0, i32 1)
  ; CHECK: cluster operand is 128, but
  call i64 @llvm.xwave.match.i32(i32 0, i64 -1, i32 128, i32 1)
  ret void
}

define void @variable_cluster(i32 %cluster) {
  ; CHECK: immarg operand has non-immediate parameter
  ; CHECK-NEXT: i32 %cluster
  call i32 @llvm.xwave.reduce.add.i32(i32 0, i64 -1, i32 %cluster, i32 1, i32 0)
  ret void
}

define void @the_limits_themselves() {
  call <1024 x i128> @llvm.xwave.reduce.mul.v1024i128(<1024 x i128> poison, i64 -1, i32 8, i32 8, i32 3)
  call i1 @llvm.xwave.exscan.smin.i1(i1 false, i64 -1, i32 0, i32 64, i32 1)
  call <2 x ptr> @llvm.xwave.shuffle.rotate.v2p0(<2 x ptr> poison, i64 -1, i32 -1, i32 64)
  call i8 @llvm.xwave.reduce.scatter.add.v64i8(<64 x i8> poison, i64 -1, i32 0, i32 1, i32 3)
  call i128 @llvm.xwave.arg.umin.i128.i1(i1 false, i128 0, i64 -1, i32 8, i32 8, i1 true)
  call i64 @llvm.xwave.match.v2p0(<2 x ptr> poison, i64 -1, i32 64, i32 1)
  ret void
}

; CHECK: unknown llvm.xwave intrinsic: the names are reduce.<op>,
; CHECK-NEXT: @llvm.xwave.reduce.min.i32
declare i32 @llvm.xwave.reduce.min.i32(i32, i64, i32, i32, i32)

; A sum is no lane's value, so it has no index.
; CHECK: unknown llvm.xwave intrinsic: {{.*}} arg.<minimum or maximum>,
; CHECK-NEXT: @llvm.xwave.arg.add.i32.i32
declare i32 @llvm.xwave.arg.add.i32.i32(i32, i32, i64, i32, i32, i1)
