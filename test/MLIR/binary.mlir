// MLIR's own serializer translates the ops, and runs the patched backend.
// RUN: %xwave-opt %s --gpu-module-to-binary=format=isa | FileCheck %s

// CHECK:      gpu.binary @kernels
// CHECK-SAME: tcgen05.ld.red.sync.aligned.32x32b.x4.max.abs.f32
// CHECK-SAME: tcgen05.wait::ld
// CHECK-SAME: redux.sync.max.f32
gpu.module @kernels [#nvvm.target<chip = "sm_103a", features = "+ptx88">] {
  llvm.func @peak(%address: !llvm.ptr<6>, %out: !llvm.ptr<1>) attributes {nvvm.kernel} {
    %row, %own = xwave.tcgen05.ld.red fmax shape_32x32b %address abs : vector<4xf32>
    llvm.call_intrinsic "llvm.nvvm.tcgen05.wait.ld"() : () -> ()
    %all = llvm.mlir.constant(-1 : i64) : i64
    %peak = xwave.reduce fmaximumnum %own, %all : f32
    llvm.store %peak, %out : f32, !llvm.ptr<1>
    llvm.return
  }
}
