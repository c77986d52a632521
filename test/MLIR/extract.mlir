// RUN: %xwave-opt %s --pass-pipeline='builtin.module(xwave-extract-gpu-module{name=second})' | FileCheck %s
// RUN: not %xwave-opt %s --pass-pipeline='builtin.module(xwave-extract-gpu-module)' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SEVERAL
// RUN: not %xwave-opt %s --pass-pipeline='builtin.module(xwave-extract-gpu-module{name=third})' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=NONE

// SEVERAL: error: expected one gpu.module, or the name option, but found 2
// NONE: error: expected one gpu.module named third, but found 0

// CHECK:      module attributes {llvm.data_layout = "A5"} {
// CHECK-NEXT:   llvm.func @kept()
// CHECK-NEXT: }
module attributes {gpu.container_module} {
  func.func private @host()
  gpu.module @first {
    llvm.func @dropped()
  }
  gpu.module @second attributes {llvm.data_layout = "A5"} {
    llvm.func @kept()
  }
}
