// For each thread: the maximum of its four lanes, its neighbour's number, the sum
// of the numbers before it in those lanes, and its own. docs/mlir.md runs this.
gpu.module @example {
  gpu.func @quads(%numbers: !llvm.ptr<1>, %results: !llvm.ptr<1>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    %index = gpu.thread_id x
    %thread = arith.index_cast %index : index to i32
    %from = llvm.getelementptr %numbers[%thread] : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>, i32
    %number = llvm.load %from : !llvm.ptr<1> -> i32

    %maximum = gpu.subgroup_reduce maxsi %number cluster(size = 4) : (i32) -> i32

    %one = arith.constant 1 : i32
    %width = xwave.size
    %neighbour, %valid = gpu.shuffle xor %number, %one, %width : i32

    // The gpu dialect has no scan.
    %all = arith.constant -1 : i64
    %earlier = xwave.scan exclusive add %number, %all cluster(4) : i32

    %row = vector.from_elements %maximum, %neighbour, %earlier, %number : vector<4xi32>
    %to = llvm.getelementptr %results[%thread] : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>, vector<4xi32>
    llvm.store %row, %to : vector<4xi32>, !llvm.ptr<1>
    gpu.return
  }
}
