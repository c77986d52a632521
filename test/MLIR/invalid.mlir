// RUN: %xwave-opt %s --split-input-file --verify-diagnostics

func.func @f(%x: f32, %lanes: i64) {
  // expected-error @+1 {{add needs integers, but the type is 'f32'}}
  %0 = xwave.reduce add %x, %lanes : f32
  return
}

// -----

func.func @f(%x: vector<2xi32>, %lanes: i64) {
  // expected-error @+1 {{fmaximum needs floats, but the type is 'vector<2xi32>'}}
  %0 = xwave.scan fmaximum %x, %lanes : vector<2xi32>
  return
}

// -----

func.func @f(%x: i32, %lanes: i64) {
  // expected-error @+1 {{fastmath needs floats}}
  %0 = xwave.reduce add %x, %lanes fastmath<nnan> : i32
  return
}

// -----

func.func @f(%x: i129, %lanes: i64) {
  // expected-error @+1 {{operand #0 must be integer of 1 to 128 bits}}
  %0 = xwave.reduce add %x, %lanes : i129
  return
}

// -----

func.func @f(%x: f80, %lanes: i64) {
  // expected-error @+1 {{but got 'f80'}}
  %0 = xwave.reduce fadd %x, %lanes : f80
  return
}

// -----

func.func @f(%x: vector<1025xi8>, %lanes: i64) {
  // expected-error @+1 {{fixed 1-D vector of up to 1024}}
  %0 = xwave.reduce add %x, %lanes : vector<1025xi8>
  return
}

// -----

func.func @f(%x: vector<2x2xi8>, %lanes: i64) {
  // expected-error @+1 {{fixed 1-D vector of up to 1024}}
  %0 = xwave.reduce add %x, %lanes : vector<2x2xi8>
  return
}

// -----

func.func @f(%x: vector<[2]xi8>, %lanes: i64) {
  // expected-error @+1 {{fixed 1-D vector of up to 1024}}
  %0 = xwave.reduce add %x, %lanes : vector<[2]xi8>
  return
}

// -----

func.func @f(%x: !llvm.ptr, %lanes: i64) {
  // expected-error @+1 {{but got '!llvm.ptr'}}
  %0 = xwave.reduce umax %x, %lanes : !llvm.ptr
  return
}

// -----

func.func @f(%x: i32, %lanes: i64) {
  // expected-error @+1 {{cluster is 3, but must be 0 or a power of two up to 64}}
  %0 = xwave.reduce add %x, %lanes cluster(3) : i32
  return
}

// -----

func.func @f(%x: i32, %lanes: i64) {
  // expected-error @+1 {{stride is 0, but must be a power of two up to 64}}
  %0 = xwave.scan add %x, %lanes stride(0) : i32
  return
}

// -----

func.func @f(%x: i32, %lanes: i64) {
  // expected-error @+1 {{cluster and stride are 32 and 4, but their product must be at most 64}}
  %0 = xwave.reduce add %x, %lanes cluster(32) stride(4) : i32
  return
}

// -----

func.func @f(%x: i32, %lanes: i64) {
  // expected-error @+1 {{[default, iterative, tree, halving]}}
  %0 = xwave.reduce add %x, %lanes strategy(fast) : i32
  return
}

// -----

func.func @f(%x: i32, %lanes: i64) {
  // expected-error @+1 {{cluster is 128, but must be}}
  %0 = xwave.shuffle up %x, %lanes, %x cluster(128) : i32
  return
}

// -----

func.func @f(%x: !llvm.ptr<6>) {
  // expected-error @+1 {{element count is 1, but must be a power of two from 2 to 128}}
  %0:2 = xwave.tcgen05.ld.red umin shape_32x32b %x : vector<1xi32>
  return
}

// -----

func.func @f(%x: !llvm.ptr<6>) {
  // expected-error @+1 {{element count is 6}}
  %0:2 = xwave.tcgen05.ld.red umin shape_32x32b %x : vector<6xi32>
  return
}

// -----

func.func @f(%x: !llvm.ptr<6>) {
  // expected-error @+1 {{element count is 256}}
  %0:2 = xwave.tcgen05.ld.red umin shape_32x32b %x : vector<256xi32>
  return
}

// -----

func.func @f(%x: !llvm.ptr<6>) {
  // expected-error @+1 {{32-bit signless integer or 32-bit float}}
  %0:2 = xwave.tcgen05.ld.red fmin shape_32x32b %x : vector<2xf16>
  return
}

// -----

func.func @f(%x: !llvm.ptr<6>) {
  // expected-error @+1 {{[shape_32x32b, shape_16x32bx2]}}
  %0:2 = xwave.tcgen05.ld.red umin shape_16x64b %x : vector<2xi32>
  return
}

// -----

func.func @f(%x: !llvm.ptr<6>) {
  // expected-error @+1 {{shape_32x32b takes no offset}}
  %0:2 = xwave.tcgen05.ld.red umin shape_32x32b %x offset(0) : vector<2xi32>
  return
}

// -----

func.func @f(%x: !llvm.ptr<6>) {
  // expected-error @+1 {{shape_16x32bx2 needs an offset}}
  %0:2 = xwave.tcgen05.ld.red umin shape_16x32bx2 %x : vector<2xi32>
  return
}

// -----

func.func @f(%x: !llvm.ptr<6>) {
  // expected-error @+1 {{abs needs floats}}
  %0:2 = xwave.tcgen05.ld.red smax shape_32x32b %x abs : vector<2xi32>
  return
}

// -----

func.func @f(%x: !llvm.ptr<6>) {
  // expected-error @+1 {{nan needs floats}}
  %0:2 = xwave.tcgen05.ld.red smax shape_32x32b %x nan : vector<2xi32>
  return
}

// -----

func.func @f(%x: !llvm.ptr<6>) {
  // expected-error @+1 {{smax needs integers}}
  %0:2 = xwave.tcgen05.ld.red smax shape_32x32b %x : vector<2xf32>
  return
}

// -----

func.func @f(%x: !llvm.ptr<6>) {
  // expected-error @+1 {{fmax needs floats}}
  %0:2 = xwave.tcgen05.ld.red fmax shape_32x32b %x : vector<2xi32>
  return
}

// -----

func.func @f(%x: vector<3xi32>, %lanes: i64) {
  // expected-error @+1 {{element count is 3, but must be a power of two up to the group's size, 64}}
  %0 = xwave.reduce.scatter add %x, %lanes : vector<3xi32>
  return
}

// -----

func.func @f(%x: vector<8xi32>, %lanes: i64) {
  // expected-error @+1 {{element count is 8, but must be a power of two up to the group's size, 4}}
  %0 = xwave.reduce.scatter add %x, %lanes cluster(4) : vector<8xi32>
  return
}

// -----

func.func @f(%x: vector<8xi32>, %lanes: i64) {
  // expected-error @+1 {{up to the group's size, 4}}
  %0 = xwave.reduce.scatter add %x, %lanes stride(16) : vector<8xi32>
  return
}

// -----

func.func @f(%x: vector<2xi32>, %lanes: i64) {
  // expected-error @+1 {{stride is 0}}
  %0 = xwave.reduce.scatter add %x, %lanes stride(0) : vector<2xi32>
  return
}

// -----

func.func @f(%x: i32, %lanes: i64) {
  // expected-error @+1 {{invalid kind of type specified}}
  %0 = xwave.reduce.scatter add %x, %lanes : i32
  return
}

// -----

func.func @f(%x: f32, %head: i1, %lanes: i64) {
  // expected-error @+1 {{add needs integers}}
  %0 = xwave.segmented.reduce add %x, %lanes, %head : f32
  return
}

// -----

func.func @f(%x: i32, %head: i1, %lanes: i64) {
  // expected-error @+1 {{cluster is 5}}
  %0 = xwave.segmented.scan add %x, %lanes, %head cluster(5) : i32
  return
}

// -----

func.func @f(%x: i32, %lanes: i64) {
  // expected-error @+1 {{fastmath needs floats}}
  %0 = xwave.keyed.reduce add %x, %lanes, %lanes fastmath<nsz> : i32
  return
}

// -----

func.func @f(%x: i32, %lanes: i64) {
  // expected-error @+1 {{fmul needs floats}}
  %0 = xwave.keyed.scan exclusive fmul %x, %lanes, %lanes : i32
  return
}

// -----

func.func @f(%x: i32, %lanes: i64) {
  // expected-error @+1 {{operation is add, but must be a minimum or maximum}}
  %0 = xwave.arg add %x, %x, %lanes : i32, i32
  return
}

// -----

func.func @f(%x: i32, %lanes: i64) {
  // expected-error @+1 {{fmaximum needs floats}}
  %0 = xwave.arg fmaximum %x, %x, %lanes : i32, i32
  return
}

// -----

func.func @f(%x: vector<2xi32>, %lanes: i64) {
  // expected-error @+1 {{but got 'vector<2xi32>'}}
  %0 = xwave.arg umin %x, %lanes, %lanes : vector<2xi32>, i64
  return
}

// -----

func.func @f(%x: i32, %index: i129, %lanes: i64) {
  // expected-error @+1 {{operand #1 must be integer of 1 to 128 bits}}
  %0 = xwave.arg umin %x, %index, %lanes : i32, i129
  return
}

// -----

func.func @f(%x: i32, %lanes: i64) {
  // expected-error @+1 {{their product must be at most 64}}
  %0 = xwave.arg umin %x, %x, %lanes cluster(16) stride(8) : i32, i32
  return
}

// -----

func.func @f(%x: f80, %lanes: i64) {
  // expected-error @+1 {{but got 'f80'}}
  %0 = xwave.match %x, %lanes : f80
  return
}

// -----

func.func @f(%x: i32, %lanes: i64) {
  // expected-error @+1 {{stride is 3}}
  %0 = xwave.match %x, %lanes stride(3) : i32
  return
}
