// A helper's call stays where all lanes make it, though few use its result.
// REQUIRES: conda-tools
// DEFINE: %{chip} =
// DEFINE: %{flags} =
// DEFINE: %{run} = %xwave-opt %s --pass-pipeline='builtin.module(xwave-lower-gpu-module{%{chip}})' \
// DEFINE:   | mlir-translate --mlir-to-llvmir | opt -O2 \
// DEFINE:   | llc -verify-machineinstrs %{flags} -filetype=obj -o %t.module \
// DEFINE:   && head -c 128 /dev/zero > %t.out && xwave-run %t.module few 16 %t.out \
// DEFINE:   && od -An -v -td4 -w24 -N24 %t.out | FileCheck %s

// REDEFINE: %{chip} = chip=gfx942
// REDEFINE: %{flags} = -mcpu=gfx942
// RUN: %{run}
// REDEFINE: %{chip} = chip=spirv64 subgroup-size=16
// REDEFINE: %{flags} =
// RUN: %{run}

// CHECK: 120 120 120 3 4 5
gpu.module @kernels {
  func.func private @sum(%x: i32) -> i32 attributes {no_inline} {
    %0 = gpu.subgroup_reduce add %x uniform : (i32) -> i32
    return %0 : i32
  }

  gpu.func @few(%results: !llvm.ptr<1>) kernel {
    %index = gpu.thread_id x
    %thread = arith.index_cast %index : index to i32
    %sum = func.call @sum(%thread) : (i32) -> i32
    %three = arith.constant 3 : i32
    %uses = arith.cmpi ult, %thread, %three : i32
    %result = scf.if %uses -> i32 {
      %flag = llvm.getelementptr %results[16] : (!llvm.ptr<1>) -> !llvm.ptr<1>, i32
      llvm.store %three, %flag : i32, !llvm.ptr<1>
      scf.yield %sum : i32
    } else {
      scf.yield %thread : i32
    }
    %to = llvm.getelementptr %results[%thread] : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>, i32
    llvm.store %result, %to : i32, !llvm.ptr<1>
    gpu.return
  }
}
