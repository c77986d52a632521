// Every op prints as it is written, also after a trip through bytecode.
// RUN: %xwave-opt %s --emit-bytecode | %xwave-opt | FileCheck %s --check-prefix=OP
// library.test checks these calls again, translated with no conversion.
// RUN: %xwave-opt %s --convert-to-llvm | mlir-translate --mlir-to-llvmir \
// RUN:   | opt -S | FileCheck %s --check-prefix=IR

// OP-LABEL: @collectives
// IR:       Function Attrs: convergent
// IR-LABEL: @collectives
llvm.func @collectives(%i: i32, %f: f32, %v: vector<3xbf16>, %wide: i128, %lanes: i64) {
  // OP-NEXT: xwave.reduce add %arg0, %arg4 : i32
  // IR-NEXT: call i32 @llvm.xwave.reduce.add.i32(i32 %0, i64 %4, i32 0, i32 1, i32 0)
  %0 = xwave.reduce add %i, %lanes : i32
  // OP-NEXT: xwave.reduce fadd %arg1, %arg4 cluster(4) stride(2) strategy(tree) : f32
  // IR-NEXT: call float @llvm.xwave.reduce.fadd.f32(float %1, i64 %4, i32 4, i32 2, i32 2)
  %1 = xwave.reduce fadd %f, %lanes strategy(tree) stride(2) cluster(4) : f32
  // OP-NEXT: xwave.reduce fminimum %arg2, %arg4 fastmath<nnan, nsz> : vector<3xbf16>
  // IR-NEXT: call nnan nsz <3 x bfloat> @llvm.xwave.reduce.fminimum.v3bf16(<3 x bfloat> %2, i64 %4, i32 0, i32 1, i32 0)
  %2 = xwave.reduce fminimum %v, %lanes fastmath<nnan, nsz> : vector<3xbf16>
  // OP-NEXT: xwave.scan fsub %arg1, %arg4 strategy(iterative) fastmath<ninf> : f32
  // IR-NEXT: call ninf float @llvm.xwave.scan.fsub.f32(float %1, i64 %4, i32 0, i32 1, i32 1)
  %3 = xwave.scan fsub %f, %lanes strategy(iterative) fastmath<ninf> : f32
  // OP-NEXT: xwave.scan exclusive smax %arg3, %arg4 cluster(64) : i128
  // IR-NEXT: call i128 @llvm.xwave.exscan.smax.i128(i128 %3, i64 %4, i32 64, i32 1, i32 0)
  %4 = xwave.scan exclusive smax %wide, %lanes cluster(64) : i128
  llvm.return
}

// OP-LABEL: @scatters
// IR-LABEL: @scatters
llvm.func @scatters(%v: vector<4xf32>, %lanes: i64) {
  // OP-NEXT: xwave.reduce.scatter fadd %arg0, %arg1 cluster(8) strategy(halving) fastmath<nsz> : vector<4xf32>
  // IR-NEXT: call nsz float @llvm.xwave.reduce.scatter.fadd.v4f32(<4 x float> %0, i64 %1, i32 8, i32 1, i32 3)
  %0 = xwave.reduce.scatter fadd %v, %lanes cluster(8) strategy(halving) fastmath<nsz> : vector<4xf32>
  llvm.return
}

// OP-LABEL: @parts
// IR-LABEL: @parts
llvm.func @parts(%i: i32, %f: f32, %lanes: i64, %head: i1, %peers: i64) {
  // OP-NEXT: xwave.segmented.reduce fadd %arg1, %arg2, %arg3 cluster(8) fastmath<nnan> : f32
  // IR-NEXT: call nnan float @llvm.xwave.segmented.reduce.fadd.f32(float %1, i64 %2, i1 %3, i32 8, i32 1)
  %0 = xwave.segmented.reduce fadd %f, %lanes, %head cluster(8) fastmath<nnan> : f32
  // OP-NEXT: xwave.segmented.scan umax %arg0, %arg2, %arg3 stride(2) : i32
  // IR-NEXT: call i32 @llvm.xwave.segmented.scan.umax.i32(i32 %0, i64 %2, i1 %3, i32 0, i32 2)
  %1 = xwave.segmented.scan umax %i, %lanes, %head stride(2) : i32
  // OP-NEXT: xwave.segmented.scan exclusive add %arg0, %arg2, %arg3 : i32
  // IR-NEXT: call i32 @llvm.xwave.segmented.exscan.add.i32(i32 %0, i64 %2, i1 %3, i32 0, i32 1)
  %2 = xwave.segmented.scan exclusive add %i, %lanes, %head : i32
  // OP-NEXT: xwave.match %arg1, %arg2 cluster(4) stride(2) : f32
  // IR-NEXT: call i64 @llvm.xwave.match.f32(float %1, i64 %2, i32 4, i32 2)
  %3 = xwave.match %f, %lanes cluster(4) stride(2) : f32
  // OP-NEXT: xwave.keyed.reduce xor %arg0, %arg2, %arg4 : i32
  // IR-NEXT: call i32 @llvm.xwave.keyed.reduce.xor.i32(i32 %0, i64 %2, i64 %4, i32 0, i32 1)
  %4 = xwave.keyed.reduce xor %i, %lanes, %peers : i32
  // OP-NEXT: xwave.keyed.scan fmul %arg1, %arg2, %arg4 fastmath<ninf> : f32
  // IR-NEXT: call ninf float @llvm.xwave.keyed.scan.fmul.f32(float %1, i64 %2, i64 %4, i32 0, i32 1)
  %5 = xwave.keyed.scan fmul %f, %lanes, %peers fastmath<ninf> : f32
  // OP-NEXT: xwave.keyed.scan exclusive add %arg0, %arg2, %arg4 cluster(16) : i32
  // IR-NEXT: call i32 @llvm.xwave.keyed.exscan.add.i32(i32 %0, i64 %2, i64 %4, i32 16, i32 1)
  %6 = xwave.keyed.scan exclusive add %i, %lanes, %peers cluster(16) : i32
  llvm.return
}

// OP-LABEL: @args
// IR-LABEL: @args
llvm.func @args(%f: f32, %index: i16, %lanes: i64) {
  // OP-NEXT: xwave.arg fmaximum %arg0, %arg1, %arg2 : f32, i16
  // IR-NEXT: call i16 @llvm.xwave.arg.fmaximum.i16.f32(float %0, i16 %1, i64 %2, i32 0, i32 1, i1 false)
  %0 = xwave.arg fmaximum %f, %index, %lanes : f32, i16
  // OP-NEXT: xwave.arg umin %arg1, %arg2, %arg2 cluster(4) stride(2) signed : i16, i64
  // IR-NEXT: call i64 @llvm.xwave.arg.umin.i64.i16(i16 %1, i64 %2, i64 %2, i32 4, i32 2, i1 true)
  %1 = xwave.arg umin %index, %lanes, %lanes cluster(4) stride(2) signed : i16, i64
  llvm.return
}

// OP-LABEL: @shuffles
// IR-LABEL: @shuffles
llvm.func @shuffles(%d: f64, %p: !llvm.ptr<3>, %lanes: i64, %amount: i32) {
  // OP-NEXT: xwave.shuffle rotate %arg0, %arg2, %arg3 cluster(8) : f64
  // IR-NEXT: call double @llvm.xwave.shuffle.rotate.f64(double %0, i64 %2, i32 %3, i32 8)
  %0 = xwave.shuffle rotate %d, %lanes, %amount cluster(8) : f64
  // OP-NEXT: xwave.shuffle idx %arg1, %arg2, %arg3 : !llvm.ptr<3>
  // IR-NEXT: call ptr addrspace(3) @llvm.xwave.shuffle.idx.p3(ptr addrspace(3) %1, i64 %2, i32 %3, i32 0)
  %1 = xwave.shuffle idx %p, %lanes, %amount : !llvm.ptr<3>
  llvm.return
}

// OP-LABEL: @lanes
// IR-LABEL: @lanes
llvm.func @lanes(%predicate: i1) {
  // OP-NEXT: %0 = xwave.active.lanes
  // IR-NEXT: [[ACTIVE:%.*]] = call i64 @llvm.xwave.active.lanes()
  %0 = xwave.active.lanes
  // OP-NEXT: xwave.ballot %arg0, %0
  // IR-NEXT: call i64 @llvm.xwave.ballot(i1 %0, i64 [[ACTIVE]])
  %1 = xwave.ballot %predicate, %0
  // OP-NEXT: xwave.lane.id
  // IR-NEXT: call i32 @llvm.xwave.lane.id()
  %2 = xwave.lane.id
  // OP-NEXT: xwave.size
  // IR-NEXT: call i32 @llvm.xwave.size()
  %3 = xwave.size
  llvm.return
}

// OP-LABEL: @loads
// IR-LABEL: @loads
llvm.func @loads(%address: !llvm.ptr<6>) -> f32 {
  // OP-NEXT: xwave.tcgen05.ld.red umax shape_32x32b %arg0 : vector<2xi32>
  // IR: call { <2 x i32>, i32 } @llvm.xwave.tcgen05.ld.red.32x32b.x2.i32(ptr addrspace(6) %0, i32 1)
  %0:2 = xwave.tcgen05.ld.red umax shape_32x32b %address : vector<2xi32>
  // OP-NEXT: xwave.tcgen05.ld.red smin shape_16x32bx2 %arg0 offset(16) : vector<128xi32>
  // IR: @llvm.xwave.tcgen05.ld.red.16x32bx2.x128.i32(ptr addrspace(6) %0, i64 16, i32 2)
  %1:2 = xwave.tcgen05.ld.red smin shape_16x32bx2 %address offset(16) : vector<128xi32>
  // OP-NEXT: xwave.tcgen05.ld.red fmin shape_32x32b %arg0 abs : vector<4xf32>
  // IR: @llvm.xwave.tcgen05.ld.red.32x32b.x4.f32(ptr addrspace(6) %0, i32 0, i1 true, i1 false)
  %2:2 = xwave.tcgen05.ld.red fmin shape_32x32b %address abs : vector<4xf32>
  // OP-NEXT: xwave.tcgen05.ld.red fmax shape_16x32bx2 %arg0 offset(0) nan : vector<8xf32>
  // IR: [[PAIR:%.*]] = call {{.*}} @llvm.xwave.tcgen05.ld.red.16x32bx2.x8.f32(ptr addrspace(6) %0, i64 0, i32 1, i1 false, i1 true)
  // IR: [[PEAK:%.*]] = extractvalue { <8 x float>, float } [[PAIR]], 1
  // IR: ret float [[PEAK]]
  %3:2 = xwave.tcgen05.ld.red fmax shape_16x32bx2 %address offset(0) nan : vector<8xf32>
  llvm.return %3#1 : f32
}
