; RUN: opt -S -passes=xwave-combine -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 %s | FileCheck %s
; RUN: opt -S -passes=xwave-combine,xwave-combine -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 %s | FileCheck %s
; RUN: opt -S -passes=xwave-combine -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 %s | not grep llvm.xwave
; RUN: opt -disable-output -passes=xwave-combine -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 %s \
; RUN:   -pass-remarks=xwave -pass-remarks-missed=xwave 2>&1 | FileCheck %s --check-prefix=REMARK

; The branches become selects, which run only if the maximum is a NaN or tiny.
; CHECK-LABEL: @argmax(
; CHECK: [[V:%.*]] = freeze float %v0
; CHECK-NEXT: [[BEST:%.*]] = call float @llvm.xwave.reduce.fmaximum.f32(float [[V]], i64 -1, i32 0,
; CHECK-NEXT: [[TIES:%.*]] = fcmp oeq float [[V]], [[BEST]]
; CHECK-NEXT: [[OFFER:%.*]] = select i1 [[TIES]], i32 %i0, i32 2147483647
; CHECK-NEXT: [[LEAST:%.*]] = call i32 @llvm.xwave.reduce.smin.i32(i32 [[OFFER]],
; CHECK-NEXT: [[SIZE:%.*]] = call float @llvm.fabs.f32(float [[BEST]])
; CHECK-NEXT: [[NORMAL:%.*]] = fcmp oge float [[SIZE]], 0x3810000000000000
; CHECK-NEXT: br i1 [[NORMAL]], label %{{.*}}, label %xwave.unordered
; CHECK: xwave.unordered:
; CHECK-NOT: llvm.xwave
; CHECK-COUNT-10: shfl.sync.bfly
; CHECK-DAG: phi float [ [[BEST]],
; CHECK-DAG: phi i32 [ [[LEAST]],
; REMARK: replaced with llvm.xwave.reduce.fmaximum and its index
define ptx_kernel void @argmax(ptr %out) {
  %v0 = load volatile float, ptr %out
  %i0 = load volatile i32, ptr %out
  %w0 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v0, i32 16, i32 31)
  %j0 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %i0, i32 16, i32 31)
  %better0 = fcmp ogt float %w0, %v0
  br i1 %better0, label %take0, label %rest0
rest0:
  %equal0 = fcmp oeq float %w0, %v0
  %first0 = icmp slt i32 %j0, %i0
  %tie0 = and i1 %equal0, %first0
  br i1 %tie0, label %take0, label %join0
take0:
  br label %join0
join0:
  %v1 = phi float [ %w0, %take0 ], [ %v0, %rest0 ]
  %i1 = phi i32 [ %j0, %take0 ], [ %i0, %rest0 ]
  %w1 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v1, i32 8, i32 31)
  %j1 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %i1, i32 8, i32 31)
  %better1 = fcmp ogt float %w1, %v1
  br i1 %better1, label %take1, label %rest1
rest1:
  %equal1 = fcmp oeq float %w1, %v1
  %first1 = icmp slt i32 %j1, %i1
  %tie1 = and i1 %equal1, %first1
  br i1 %tie1, label %take1, label %join1
take1:
  br label %join1
join1:
  %v2 = phi float [ %w1, %take1 ], [ %v1, %rest1 ]
  %i2 = phi i32 [ %j1, %take1 ], [ %i1, %rest1 ]
  %w2 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v2, i32 4, i32 31)
  %j2 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %i2, i32 4, i32 31)
  %better2 = fcmp ogt float %w2, %v2
  br i1 %better2, label %take2, label %rest2
rest2:
  %equal2 = fcmp oeq float %w2, %v2
  %first2 = icmp slt i32 %j2, %i2
  %tie2 = and i1 %equal2, %first2
  br i1 %tie2, label %take2, label %join2
take2:
  br label %join2
join2:
  %v3 = phi float [ %w2, %take2 ], [ %v2, %rest2 ]
  %i3 = phi i32 [ %j2, %take2 ], [ %i2, %rest2 ]
  %w3 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v3, i32 2, i32 31)
  %j3 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %i3, i32 2, i32 31)
  %better3 = fcmp ogt float %w3, %v3
  br i1 %better3, label %take3, label %rest3
rest3:
  %equal3 = fcmp oeq float %w3, %v3
  %first3 = icmp slt i32 %j3, %i3
  %tie3 = and i1 %equal3, %first3
  br i1 %tie3, label %take3, label %join3
take3:
  br label %join3
join3:
  %v4 = phi float [ %w3, %take3 ], [ %v3, %rest3 ]
  %i4 = phi i32 [ %j3, %take3 ], [ %i3, %rest3 ]
  %w4 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v4, i32 1, i32 31)
  %j4 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %i4, i32 1, i32 31)
  %better4 = fcmp ogt float %w4, %v4
  br i1 %better4, label %take4, label %rest4
rest4:
  %equal4 = fcmp oeq float %w4, %v4
  %first4 = icmp slt i32 %j4, %i4
  %tie4 = and i1 %equal4, %first4
  br i1 %tie4, label %take4, label %join4
take4:
  br label %join4
join4:
  %v5 = phi float [ %w4, %take4 ], [ %v4, %rest4 ]
  %i5 = phi i32 [ %j4, %take4 ], [ %i4, %rest4 ]
  store float %v5, ptr %out
  store volatile i32 %i5, ptr %out
  ret void
}

; Integers need no test. Here the last of the least wins.
; CHECK-LABEL: @integers(
; CHECK: @llvm.xwave.reduce.umin.i32
; CHECK: @llvm.xwave.reduce.smax.i32
; CHECK-NOT: shfl
; CHECK: ret void
; REMARK: replaced with llvm.xwave.reduce.umin and its index
define ptx_kernel void @integers(ptr %out) {
  %v0 = load volatile i32, ptr %out
  %i0 = load volatile i32, ptr %out
  %w0 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %v0, i32 1, i32 31)
  %j0 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %i0, i32 1, i32 31)
  %better0 = icmp ult i32 %w0, %v0
  %equal0 = icmp eq i32 %w0, %v0
  %first0 = icmp sgt i32 %j0, %i0
  %tie0 = and i1 %equal0, %first0
  %takes0 = or i1 %better0, %tie0
  %v1 = select i1 %takes0, i32 %w0, i32 %v0
  %i1 = select i1 %takes0, i32 %j0, i32 %i0
  %w1 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %v1, i32 2, i32 31)
  %j1 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %i1, i32 2, i32 31)
  %better1 = icmp ult i32 %w1, %v1
  %equal1 = icmp eq i32 %w1, %v1
  %first1 = icmp sgt i32 %j1, %i1
  %tie1 = and i1 %equal1, %first1
  %takes1 = or i1 %better1, %tie1
  %v2 = select i1 %takes1, i32 %w1, i32 %v1
  %i2 = select i1 %takes1, i32 %j1, i32 %i1
  %w2 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %v2, i32 4, i32 31)
  %j2 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %i2, i32 4, i32 31)
  %better2 = icmp ult i32 %w2, %v2
  %equal2 = icmp eq i32 %w2, %v2
  %first2 = icmp sgt i32 %j2, %i2
  %tie2 = and i1 %equal2, %first2
  %takes2 = or i1 %better2, %tie2
  %v3 = select i1 %takes2, i32 %w2, i32 %v2
  %i3 = select i1 %takes2, i32 %j2, i32 %i2
  %w3 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %v3, i32 8, i32 31)
  %j3 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %i3, i32 8, i32 31)
  %better3 = icmp ult i32 %w3, %v3
  %equal3 = icmp eq i32 %w3, %v3
  %first3 = icmp sgt i32 %j3, %i3
  %tie3 = and i1 %equal3, %first3
  %takes3 = or i1 %better3, %tie3
  %v4 = select i1 %takes3, i32 %w3, i32 %v3
  %i4 = select i1 %takes3, i32 %j3, i32 %i3
  %w4 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %v4, i32 16, i32 31)
  %j4 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %i4, i32 16, i32 31)
  %better4 = icmp ult i32 %w4, %v4
  %equal4 = icmp eq i32 %w4, %v4
  %first4 = icmp sgt i32 %j4, %i4
  %tie4 = and i1 %equal4, %first4
  %takes4 = or i1 %better4, %tie4
  %v5 = select i1 %takes4, i32 %w4, i32 %v4
  %i5 = select i1 %takes4, i32 %j4, i32 %i4
  store i32 %v5, ptr %out
  store volatile i32 %i5, ptr %out
  ret void
}

; One step breaks ties the other way.
; CHECK-LABEL: @other_tie_rule(
; CHECK-NOT: llvm.xwave
; CHECK: ret void
; REMARK: not replaced: its steps do not cover a group by one rule
define ptx_kernel void @other_tie_rule(ptr %out) {
  %v0 = load volatile float, ptr %out
  %i0 = load volatile i32, ptr %out
  %w0 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v0, i32 16, i32 31)
  %j0 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %i0, i32 16, i32 31)
  %better0 = fcmp ogt float %w0, %v0
  %equal0 = fcmp oeq float %w0, %v0
  %first0 = icmp slt i32 %j0, %i0
  %tie0 = and i1 %equal0, %first0
  %takes0 = or i1 %better0, %tie0
  %v1 = select i1 %takes0, float %w0, float %v0
  %i1 = select i1 %takes0, i32 %j0, i32 %i0
  %w1 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v1, i32 8, i32 31)
  %j1 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %i1, i32 8, i32 31)
  %better1 = fcmp ogt float %w1, %v1
  %equal1 = fcmp oeq float %w1, %v1
  %first1 = icmp slt i32 %j1, %i1
  %tie1 = and i1 %equal1, %first1
  %takes1 = or i1 %better1, %tie1
  %v2 = select i1 %takes1, float %w1, float %v1
  %i2 = select i1 %takes1, i32 %j1, i32 %i1
  %w2 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v2, i32 4, i32 31)
  %j2 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %i2, i32 4, i32 31)
  %better2 = fcmp ogt float %w2, %v2
  %equal2 = fcmp oeq float %w2, %v2
  %first2 = icmp sgt i32 %j2, %i2
  %tie2 = and i1 %equal2, %first2
  %takes2 = or i1 %better2, %tie2
  %v3 = select i1 %takes2, float %w2, float %v2
  %i3 = select i1 %takes2, i32 %j2, i32 %i2
  %w3 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v3, i32 2, i32 31)
  %j3 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %i3, i32 2, i32 31)
  %better3 = fcmp ogt float %w3, %v3
  %equal3 = fcmp oeq float %w3, %v3
  %first3 = icmp slt i32 %j3, %i3
  %tie3 = and i1 %equal3, %first3
  %takes3 = or i1 %better3, %tie3
  %v4 = select i1 %takes3, float %w3, float %v3
  %i4 = select i1 %takes3, i32 %j3, i32 %i3
  %w4 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v4, i32 1, i32 31)
  %j4 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %i4, i32 1, i32 31)
  %better4 = fcmp ogt float %w4, %v4
  %equal4 = fcmp oeq float %w4, %v4
  %first4 = icmp slt i32 %j4, %i4
  %tie4 = and i1 %equal4, %first4
  %takes4 = or i1 %better4, %tie4
  %v5 = select i1 %takes4, float %w4, float %v4
  %i5 = select i1 %takes4, i32 %j4, i32 %i4
  store float %v5, ptr %out
  store volatile i32 %i5, ptr %out
  ret void
}

; Of equal values, each lane takes its partner's index.
; CHECK-LABEL: @ties_by_lane(
; CHECK-NOT: llvm.xwave
; CHECK: ret void
define ptx_kernel void @ties_by_lane(ptr %out) {
  %v0 = load volatile float, ptr %out
  %i0 = load volatile i32, ptr %out
  %w0 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v0, i32 16, i32 31)
  %j0 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %i0, i32 16, i32 31)
  %better0 = fcmp oge float %w0, %v0
  %equal0 = fcmp oeq float %w0, %v0
  %first0 = icmp slt i32 %j0, %i0
  %tie0 = and i1 %equal0, %first0
  %takes0 = or i1 %better0, %tie0
  %v1 = select i1 %takes0, float %w0, float %v0
  %i1 = select i1 %takes0, i32 %j0, i32 %i0
  %w1 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v1, i32 8, i32 31)
  %j1 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %i1, i32 8, i32 31)
  %better1 = fcmp oge float %w1, %v1
  %equal1 = fcmp oeq float %w1, %v1
  %first1 = icmp slt i32 %j1, %i1
  %tie1 = and i1 %equal1, %first1
  %takes1 = or i1 %better1, %tie1
  %v2 = select i1 %takes1, float %w1, float %v1
  %i2 = select i1 %takes1, i32 %j1, i32 %i1
  %w2 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v2, i32 4, i32 31)
  %j2 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %i2, i32 4, i32 31)
  %better2 = fcmp oge float %w2, %v2
  %equal2 = fcmp oeq float %w2, %v2
  %first2 = icmp slt i32 %j2, %i2
  %tie2 = and i1 %equal2, %first2
  %takes2 = or i1 %better2, %tie2
  %v3 = select i1 %takes2, float %w2, float %v2
  %i3 = select i1 %takes2, i32 %j2, i32 %i2
  %w3 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v3, i32 2, i32 31)
  %j3 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %i3, i32 2, i32 31)
  %better3 = fcmp oge float %w3, %v3
  %equal3 = fcmp oeq float %w3, %v3
  %first3 = icmp slt i32 %j3, %i3
  %tie3 = and i1 %equal3, %first3
  %takes3 = or i1 %better3, %tie3
  %v4 = select i1 %takes3, float %w3, float %v3
  %i4 = select i1 %takes3, i32 %j3, i32 %i3
  %w4 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v4, i32 1, i32 31)
  %j4 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %i4, i32 1, i32 31)
  %better4 = fcmp oge float %w4, %v4
  %equal4 = fcmp oeq float %w4, %v4
  %first4 = icmp slt i32 %j4, %i4
  %tie4 = and i1 %equal4, %first4
  %takes4 = or i1 %better4, %tie4
  %v5 = select i1 %takes4, float %w4, float %v4
  %i5 = select i1 %takes4, i32 %j4, i32 %i4
  store float %v5, ptr %out
  store volatile i32 %i5, ptr %out
  ret void
}

; The slow path would always have to run.
; CHECK-LABEL: @partial_result(
; CHECK-NOT: llvm.xwave
; CHECK: ret void
; REMARK: not replaced: a partial result is used
define ptx_kernel void @partial_result(ptr %out) {
  %v0 = load volatile float, ptr %out
  %i0 = load volatile i32, ptr %out
  %w0 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v0, i32 16, i32 31)
  %j0 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %i0, i32 16, i32 31)
  %better0 = fcmp ogt float %w0, %v0
  %equal0 = fcmp oeq float %w0, %v0
  %first0 = icmp slt i32 %j0, %i0
  %tie0 = and i1 %equal0, %first0
  %takes0 = or i1 %better0, %tie0
  %v1 = select i1 %takes0, float %w0, float %v0
  %i1 = select i1 %takes0, i32 %j0, i32 %i0
  %w1 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v1, i32 8, i32 31)
  %j1 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %i1, i32 8, i32 31)
  %better1 = fcmp ogt float %w1, %v1
  %equal1 = fcmp oeq float %w1, %v1
  %first1 = icmp slt i32 %j1, %i1
  %tie1 = and i1 %equal1, %first1
  %takes1 = or i1 %better1, %tie1
  %v2 = select i1 %takes1, float %w1, float %v1
  %i2 = select i1 %takes1, i32 %j1, i32 %i1
  store i32 %i2, ptr %out
  %w2 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v2, i32 4, i32 31)
  %j2 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %i2, i32 4, i32 31)
  %better2 = fcmp ogt float %w2, %v2
  %equal2 = fcmp oeq float %w2, %v2
  %first2 = icmp slt i32 %j2, %i2
  %tie2 = and i1 %equal2, %first2
  %takes2 = or i1 %better2, %tie2
  %v3 = select i1 %takes2, float %w2, float %v2
  %i3 = select i1 %takes2, i32 %j2, i32 %i2
  %w3 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v3, i32 2, i32 31)
  %j3 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %i3, i32 2, i32 31)
  %better3 = fcmp ogt float %w3, %v3
  %equal3 = fcmp oeq float %w3, %v3
  %first3 = icmp slt i32 %j3, %i3
  %tie3 = and i1 %equal3, %first3
  %takes3 = or i1 %better3, %tie3
  %v4 = select i1 %takes3, float %w3, float %v3
  %i4 = select i1 %takes3, i32 %j3, i32 %i3
  %w4 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v4, i32 1, i32 31)
  %j4 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %i4, i32 1, i32 31)
  %better4 = fcmp ogt float %w4, %v4
  %equal4 = fcmp oeq float %w4, %v4
  %first4 = icmp slt i32 %j4, %i4
  %tie4 = and i1 %equal4, %first4
  %takes4 = or i1 %better4, %tie4
  %v5 = select i1 %takes4, float %w4, float %v4
  %i5 = select i1 %takes4, i32 %j4, i32 %i4
  store float %v5, ptr %out
  store volatile i32 %i5, ptr %out
  ret void
}

; No step crosses bit 2.
; CHECK-LABEL: @step_left_out(
; CHECK-NOT: llvm.xwave
; CHECK: ret void
define ptx_kernel void @step_left_out(ptr %out) {
  %v0 = load volatile float, ptr %out
  %i0 = load volatile i32, ptr %out
  %w0 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v0, i32 16, i32 31)
  %j0 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %i0, i32 16, i32 31)
  %better0 = fcmp ogt float %w0, %v0
  %equal0 = fcmp oeq float %w0, %v0
  %first0 = icmp slt i32 %j0, %i0
  %tie0 = and i1 %equal0, %first0
  %takes0 = or i1 %better0, %tie0
  %v1 = select i1 %takes0, float %w0, float %v0
  %i1 = select i1 %takes0, i32 %j0, i32 %i0
  %w1 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v1, i32 8, i32 31)
  %j1 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %i1, i32 8, i32 31)
  %better1 = fcmp ogt float %w1, %v1
  %equal1 = fcmp oeq float %w1, %v1
  %first1 = icmp slt i32 %j1, %i1
  %tie1 = and i1 %equal1, %first1
  %takes1 = or i1 %better1, %tie1
  %v2 = select i1 %takes1, float %w1, float %v1
  %i2 = select i1 %takes1, i32 %j1, i32 %i1
  %w2 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v2, i32 2, i32 31)
  %j2 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %i2, i32 2, i32 31)
  %better2 = fcmp ogt float %w2, %v2
  %equal2 = fcmp oeq float %w2, %v2
  %first2 = icmp slt i32 %j2, %i2
  %tie2 = and i1 %equal2, %first2
  %takes2 = or i1 %better2, %tie2
  %v3 = select i1 %takes2, float %w2, float %v2
  %i3 = select i1 %takes2, i32 %j2, i32 %i2
  %w3 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v3, i32 1, i32 31)
  %j3 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %i3, i32 1, i32 31)
  %better3 = fcmp ogt float %w3, %v3
  %equal3 = fcmp oeq float %w3, %v3
  %first3 = icmp slt i32 %j3, %i3
  %tie3 = and i1 %equal3, %first3
  %takes3 = or i1 %better3, %tie3
  %v4 = select i1 %takes3, float %w3, float %v3
  %i4 = select i1 %takes3, i32 %j3, i32 %i3
  store float %v4, ptr %out
  store volatile i32 %i4, ptr %out
  ret void
}
