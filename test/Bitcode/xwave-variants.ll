; Strategy 3, scatters, segments, keys, indices and matches survive a round trip.

; RUN: llvm-as %s -o - | llvm-dis | grep " = call" > %t.text
; RUN: grep "^  %%" %s > %t.expected
; RUN: diff %t.expected %t.text

define void @each_family(i32 %word, float %real, <4 x half> %halves, ptr %key, i1 %head, i64 %lanes) {
  %halving = call float @llvm.xwave.reduce.fadd.f32(float %real, i64 %lanes, i32 4, i32 2, i32 3)
  %scatter = call nnan half @llvm.xwave.reduce.scatter.fadd.v4f16(<4 x half> %halves, i64 %lanes, i32 4, i32 2, i32 3)
  %peers = call i64 @llvm.xwave.match.p0(ptr %key, i64 %lanes, i32 4, i32 2)
  %segmented.reduce = call i32 @llvm.xwave.segmented.reduce.add.i32(i32 %word, i64 %lanes, i1 %head, i32 4, i32 2)
  %segmented.scan = call float @llvm.xwave.segmented.scan.fmul.f32(float %real, i64 %lanes, i1 %head, i32 4, i32 2)
  %segmented.exscan = call i32 @llvm.xwave.segmented.exscan.umin.i32(i32 %word, i64 %lanes, i1 %head, i32 4, i32 2)
  %keyed.reduce = call i32 @llvm.xwave.keyed.reduce.add.i32(i32 %word, i64 %lanes, i64 %peers, i32 4, i32 2)
  %keyed.scan = call float @llvm.xwave.keyed.scan.fmul.f32(float %real, i64 %lanes, i64 %peers, i32 4, i32 2)
  %keyed.exscan = call i32 @llvm.xwave.keyed.exscan.umin.i32(i32 %word, i64 %lanes, i64 %peers, i32 4, i32 2)
  %arg.umin = call i32 @llvm.xwave.arg.umin.i32.i32(i32 %word, i32 %word, i64 %lanes, i32 4, i32 2, i1 false)
  %arg.umax = call i32 @llvm.xwave.arg.umax.i32.i32(i32 %word, i32 %word, i64 %lanes, i32 4, i32 2, i1 false)
  %arg.smin = call i32 @llvm.xwave.arg.smin.i32.i32(i32 %word, i32 %word, i64 %lanes, i32 4, i32 2, i1 true)
  %arg.smax = call i32 @llvm.xwave.arg.smax.i32.i32(i32 %word, i32 %word, i64 %lanes, i32 4, i32 2, i1 true)
  %arg.fminimumnum = call i32 @llvm.xwave.arg.fminimumnum.i32.f32(float %real, i32 %word, i64 %lanes, i32 4, i32 2, i1 false)
  %arg.fmaximumnum = call i32 @llvm.xwave.arg.fmaximumnum.i32.f32(float %real, i32 %word, i64 %lanes, i32 4, i32 2, i1 false)
  %arg.fminimum = call i32 @llvm.xwave.arg.fminimum.i32.f32(float %real, i32 %word, i64 %lanes, i32 4, i32 2, i1 false)
  %arg.fmaximum = call i32 @llvm.xwave.arg.fmaximum.i32.f32(float %real, i32 %word, i64 %lanes, i32 4, i32 2, i1 false)
  ret void
}
