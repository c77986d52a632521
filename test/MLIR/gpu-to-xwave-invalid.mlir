// RUN: %xwave-opt %s --pass-pipeline='builtin.module(convert-gpu-to-xwave)' \
// RUN:   --split-input-file --verify-diagnostics

func.func @wider_than_any_wave(%x: i32) {
  // expected-error @+1 {{cluster is 128, but must be 0 or a power of two up to 64}}
  %0 = gpu.subgroup_reduce add %x cluster(size = 128) : (i32) -> i32
  return
}

// -----

func.func @no_arithmetic_for_the_type(%x: f8E5M2) {
  // expected-error @+1 {{but got 'f8E5M2'}}
  %0 = gpu.subgroup_reduce add %x : (f8E5M2) -> f8E5M2
  return
}
