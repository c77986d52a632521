// A function that may run a wave op is convergent in LLVM IR, and no other is.
// RUN: %xwave-opt %s --pass-pipeline='builtin.module(xwave-lower-gpu-module{chip=spirv64})' \
// RUN:   | mlir-translate --mlir-to-llvmir | FileCheck %s

gpu.module @functions {
  // CHECK:      Function Attrs: convergent
  // CHECK-NEXT: define i32 @outer
  func.func private @outer(%x: i32) -> i32 {
    %0 = func.call @inner(%x) : (i32) -> i32
    return %0 : i32
  }

  // CHECK:      Function Attrs: convergent
  // CHECK-NEXT: define i32 @inner
  func.func private @inner(%x: i32) -> i32 {
    %0 = gpu.subgroup_reduce add %x : (i32) -> i32
    return %0 : i32
  }

  // CHECK-NOT: convergent
  // CHECK:     define i32 @alone
  func.func private @alone() -> i32 {
    %0 = xwave.lane.id
    return %0 : i32
  }

  // CHECK:      Function Attrs: convergent
  // CHECK-NEXT: declare void @elsewhere
  func.func private @elsewhere()

  // CHECK:      Function Attrs: convergent
  // CHECK-NEXT: define void @indirect
  // CHECK-NEXT:   call void %0() [[CALL:#[0-9]+]]
  // CHECK:      attributes [[CALL]] = { convergent }
  func.func private @indirect(%callee: () -> ()) {
    func.call_indirect %callee() : () -> ()
    return
  }
}
