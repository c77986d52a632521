// Code that knows nothing of xwave gets the tree, and no loop over the lanes.

// RUN: %clang-amdgpu -O2 -S %s -o - | FileCheck %s --implicit-check-not=s_cbranch

// CHECK-LABEL: sum:
// CHECK-COUNT-6: v_add_u32_dpp
unsigned sum(unsigned X) { return __builtin_amdgcn_wave_reduce_add_u32(X, 0); }

// CHECK-LABEL: least:
// CHECK-COUNT-6: v_min_i32_dpp
int least(int X) { return __builtin_amdgcn_wave_reduce_min_i32(X, 0); }

// CHECK-LABEL: total:
// CHECK-COUNT-6: v_add_f32_dpp
float total(float X) { return __builtin_amdgcn_wave_reduce_fadd_f32(X, 0); }
