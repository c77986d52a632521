// What the pipeline makes of a chip's name, and the names that it refuses.
// DEFINE: %{options} =
// DEFINE: %{lower} = %xwave-opt %s --pass-pipeline='builtin.module(xwave-lower-gpu-module{%{options}})'

// REDEFINE: %{options} = chip=gfx1100
// RUN: %{lower} | mlir-translate --mlir-to-llvmir | FileCheck %s --check-prefix=W32
// W32:     target triple = "amdgcn-amd-amdhsa"
// W32-NOT: active.lanes
// W32:     @llvm.xwave.reduce.add.i32(i32 %0, i64 -1,
// W32:     "target-cpu"="gfx1100" "target-features"="+wavefrontsize32"

// REDEFINE: %{options} = chip=gfx1100 subgroup-size=64
// RUN: %{lower} | mlir-translate --mlir-to-llvmir | FileCheck %s --check-prefix=W64
// W64: @llvm.xwave.active.lanes
// W64: "target-features"="+wavefrontsize64"

// A row of 8 threads may be a subgroup of its own.
// REDEFINE: %{options} = chip=spirv64 subgroup-size=16
// RUN: %{lower} | mlir-translate --mlir-to-llvmir | FileCheck %s --check-prefix=SPIRV
// SPIRV: target triple = "spirv64-unknown-unknown"
// SPIRV: define spir_kernel void @rows{{.*}} !intel_reqd_sub_group_size
// SPIRV: @llvm.xwave.active.lanes

// A uniform op waits for all the lanes of its warp.
// REDEFINE: %{options} = chip=sm_90
// RUN: %{lower} | mlir-translate --mlir-to-llvmir \
// RUN:   | FileCheck %s --check-prefix=NVPTX --implicit-check-not=active.lanes
// NVPTX: target triple = "nvptx64-nvidia-cuda"
// NVPTX: @llvm.xwave.reduce.add.i32(i32 %0, i64 -1,
// NVPTX: [[PRESENT:%.*]] = lshr i64 -1,
// NVPTX: @llvm.xwave.reduce.mul.i32(i32 %0, i64 [[PRESENT]],

// REDEFINE: %{options} = name=kernels
// RUN: not %{lower} 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: needs the option chip

// REDEFINE: %{options} = chip=gfx9999
// RUN: not %{lower} 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: chip is gfx9999, but must be spirv64, or a name such as gfx942 or sm_90

// REDEFINE: %{options} = chip=gfx942 subgroup-size=32
// RUN: not %{lower} 2>&1 | FileCheck %s --check-prefix=SIZE
// SIZE: subgroup-size is 32, but gfx942 has 64

// REDEFINE: %{options} = chip=spirv64 use-bare-ptr-memref-call-conv
// RUN: not %{lower} 2>&1 | FileCheck %s --check-prefix=BARE
// BARE: MLIR has no use-bare-ptr-memref-call-conv for spirv64

gpu.module @kernels {
  gpu.func @rows(%x: i32) kernel attributes {known_block_size = array<i32: 8, 4, 1>} {
    %0 = gpu.subgroup_reduce add %x : (i32) -> i32
    gpu.return
  }
  gpu.func @unknown(%x: i32) kernel {
    %0 = gpu.subgroup_reduce mul %x uniform : (i32) -> i32
    gpu.return
  }
}
