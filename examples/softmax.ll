; The softmax of each row of an 8 x 128 matrix, computed by one full wave.
;
; A cluster of 32 lanes holds a row, four columns to a lane, so a wave of 64 does two
; rows at once. For NVPTX, change amdgpu_kernel to ptx_kernel.

define amdgpu_kernel void @softmax(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %lane = call i32 @llvm.xwave.lane.id()
  %size = call i32 @llvm.xwave.size()
  br label %rows

rows:
  %first = phi i32 [ 0, %entry ], [ %next, %rows ]
  %quad = add i32 %first, %lane
  %from = getelementptr <4 x float>, ptr addrspace(1) %in, i32 %quad
  %x = load <4 x float>, ptr addrspace(1) %from

  ; Subtracting the row's maximum keeps exp in range. Reduce within the lane first,
  ; so that only one value crosses lanes.
  %own.max = call float @llvm.vector.reduce.fmax.v4f32(<4 x float> %x)
  %max = call float @llvm.xwave.reduce.fmaximumnum.f32(float %own.max, i64 -1, i32 32, i32 1, i32 0)
  %max.first = insertelement <4 x float> poison, float %max, i32 0
  %max.all = shufflevector <4 x float> %max.first, <4 x float> poison, <4 x i32> zeroinitializer
  %shifted = fsub <4 x float> %x, %max.all

  ; exp(x) is exp2(x * log2(e)), and GPUs have exp2.
  %scaled = fmul <4 x float> %shifted, splat (float 0x3FF7154760000000)
  %exp = call afn <4 x float> @llvm.exp2.v4f32(<4 x float> %scaled)

  %own.sum = call float @llvm.vector.reduce.fadd.v4f32(float -0.0, <4 x float> %exp)
  %sum = call float @llvm.xwave.reduce.fadd.f32(float %own.sum, i64 -1, i32 32, i32 1, i32 0)
  %inverse = fdiv afn float 1.0, %sum
  %inverse.first = insertelement <4 x float> poison, float %inverse, i32 0
  %inverse.all = shufflevector <4 x float> %inverse.first, <4 x float> poison, <4 x i32> zeroinitializer
  %y = fmul <4 x float> %exp, %inverse.all

  %to = getelementptr <4 x float>, ptr addrspace(1) %out, i32 %quad
  store <4 x float> %y, ptr addrspace(1) %to
  %next = add i32 %first, %size
  %more = icmp ult i32 %next, 256
  br i1 %more, label %rows, label %done

done:
  ret void
}
