// Ops that only some chips, or only a pass on a module, can convert.
// RUN: not %xwave-opt %s --pass-pipeline='builtin.module(convert-gpu-to-xwave{chip=gfx942})' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=MATRIX
// RUN: %xwave-opt %s --pass-pipeline='builtin.module(convert-gpu-to-xwave{chip=sm_90})' \
// RUN:   | FileCheck %s --check-prefix=KEPT
// RUN: not %xwave-opt %s --pass-pipeline='builtin.module(func.func(convert-gpu-to-xwave))' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=NESTED

func.func @f(%x: f16) {
  // MATRIX: error: 'gpu.subgroup_mma_constant_matrix' op has no lowering for gfx942
  // KEPT:   gpu.subgroup_mma_constant_matrix
  %0 = gpu.subgroup_mma_constant_matrix %x : !gpu.mma_matrix<16x16xf16, "COp">
  // NESTED: error: 'gpu.all_reduce' op needs a global, so the pass must run on a module
  %1 = gpu.all_reduce add %x uniform {} : (f16) -> f16
  return
}
