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

// -----

func.func @wide_rotation(%x: i32) {
  // expected-error @+1 {{cluster is 128}}
  %0:2 = gpu.rotate %x, 1, 128 : i32
  return
}

// -----

func.func @no_bits(%x: memref<4xi32>) {
  // expected-error @+1 {{but got 'memref<4xi32>'}}
  %0 = gpu.subgroup_broadcast %x, first_active_lane : memref<4xi32>
  return
}

// -----

func.func @some_threads(%x: i32) {
  // expected-error @+1 {{needs a barrier, so it must be uniform or in a kernel's entry block}}
  %0 = gpu.all_reduce add %x {} : (i32) -> i32
  return
}

// -----

func.func @no_arithmetic_for_the_workgroup(%x: f8E5M2) {
  // expected-error @+1 {{but got 'f8E5M2'}}
  %0 = gpu.all_reduce maxnumf %x uniform {} : (f8E5M2) -> f8E5M2
  return
}

// -----

func.func @undistributed(%lane: index) {
  // expected-error @+1 {{distribute it over the lanes first}}
  gpu.warp_execute_on_lane_0(%lane)[32] {
  }
  return
}
