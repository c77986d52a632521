; gfx10 crosses the halves of a wave64 lane by lane, through scalar registers. With four
; words, the mask of the active lanes has to outlast hundreds of them.

; RUN: %python -m wavetest lanes gfx1030-w64 %s | FileCheck %s
; RUN: %python -m wavetest lanes gfx1030-w64 %s --selector gisel | FileCheck %s
; RUN: %python -m wavetest lanes gfx700 %s --level 0 | FileCheck %s

; CHECK: down[0] = 330;
; CHECK: down[30] = 630;
; CHECK: down[31] = 310;
; CHECK: down[63] = 630;
define amdgpu_kernel void @down(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %first = insertelement <4 x i32> poison, i32 %lane, i32 0
  %splat = shufflevector <4 x i32> %first, <4 x i32> poison, <4 x i32> zeroinitializer
  %words = mul <4 x i32> %splat, <i32 1, i32 2, i32 3, i32 4>
  %lanes = call i64 @llvm.xwave.active.lanes()
  %moved = call <4 x i32> @llvm.xwave.shuffle.down.v4i32(<4 x i32> %words, i64 %lanes, i32 33, i32 0)
  %sum = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %moved)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %sum, ptr addrspace(1) %slot
  ret void
}
