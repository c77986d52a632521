// The shared memory of a reduction in gpu.launch follows it into the kernel, and
// the workgroup's size need not be known.
// DEFINE: %{first} =
// DEFINE: %{run} = %xwave-opt %s \
// DEFINE:   --pass-pipeline='builtin.module(%{first},gpu-launch-sink-index-computations,gpu-kernel-outlining,xwave-lower-gpu-module{chip=gfx942})' \
// DEFINE:   | mlir-translate --mlir-to-llvmir | opt -O2 \
// DEFINE:   | llc -verify-machineinstrs -mcpu=gfx942 -filetype=obj -o %t.module \
// DEFINE:   && head -c 1024 /dev/zero > %t.out && xwave-run %t.module host_kernel 70 %t.out \
// DEFINE:   && od -An -v -td4 -w8 -j504 -N16 %t.out | FileCheck %s

// REDEFINE: %{first} = canonicalize
// RUN: %{run}
// REDEFINE: %{first} = convert-gpu-to-xwave{chip=gfx942}
// RUN: %{run}

// Threads 63 and 64.
// CHECK:      2415 -37
// CHECK-NEXT: 2415 -31
func.func @host(%results: !llvm.ptr<1>, %threads: index) {
  %one = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)
             threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %one, %sz = %one) {
    %thread = arith.index_cast %tx : index to i32
    %sum = gpu.all_reduce add %thread {} : (i32) -> i32
    %hundred = arith.constant 100 : i32
    %negative = arith.subi %thread, %hundred : i32
    %maximum = gpu.subgroup_reduce maxsi %negative : (i32) -> i32
    %pair = vector.from_elements %sum, %maximum : vector<2xi32>
    %to = llvm.getelementptr %results[%thread] : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>, vector<2xi32>
    llvm.store %pair, %to : vector<2xi32>, !llvm.ptr<1>
    gpu.terminator
  }
  return
}
