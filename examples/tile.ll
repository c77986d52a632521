; A TPU's vector register is a tile of 8 sublanes (rows) by 128 lanes (columns). This
; file builds the TPU's cross-lane operations on such a tile of floats.
;
; 32 threads of a wave hold a tile, so a wave of 64 works on two. Thread t has 32
; neighbouring columns of row t / 4:
;
;              columns 0-31  32-63  64-95  96-127
;     row 0    thread  0     1      2      3         a row is cluster 4, stride 1
;     row 1            4     5      6      7         a column is cluster 8, stride 4
;     ...
;     row 7            28    29     30     31
;
; For NVPTX, change amdgpu_kernel to ptx_kernel.

%Part = type <32 x float>

; Each thread gets the sum of its row.
define amdgpu_kernel void @sum_lanes(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.xwave.lane.id()
  %from = getelementptr %Part, ptr addrspace(1) %in, i32 %lane
  %part = load %Part, ptr addrspace(1) %from
  %own = call float @llvm.vector.reduce.fadd.v32f32(float -0.0, %Part %part)
  %result = call float @llvm.xwave.reduce.fadd.f32(float %own, i64 -1, i32 4, i32 1, i32 0)
  %to = getelementptr float, ptr addrspace(1) %out, i32 %lane
  store float %result, ptr addrspace(1) %to
  ret void
}

; Each thread gets the maximum of its row.
define amdgpu_kernel void @max_lanes(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.xwave.lane.id()
  %from = getelementptr %Part, ptr addrspace(1) %in, i32 %lane
  %part = load %Part, ptr addrspace(1) %from
  %own = call float @llvm.vector.reduce.fmax.v32f32(%Part %part)
  %result = call float @llvm.xwave.reduce.fmaximumnum.f32(float %own, i64 -1, i32 4, i32 1, i32 0)
  %to = getelementptr float, ptr addrspace(1) %out, i32 %lane
  store float %result, ptr addrspace(1) %to
  ret void
}

; Each element becomes the sum of its column. A vector is reduced element by element.
define amdgpu_kernel void @sum_sublanes(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.xwave.lane.id()
  %from = getelementptr %Part, ptr addrspace(1) %in, i32 %lane
  %part = load %Part, ptr addrspace(1) %from
  %result = call %Part @llvm.xwave.reduce.fadd.v32f32(%Part %part, i64 -1, i32 8, i32 4, i32 0)
  %to = getelementptr %Part, ptr addrspace(1) %out, i32 %lane
  store %Part %result, ptr addrspace(1) %to
  ret void
}

; Each element becomes the maximum of its column.
define amdgpu_kernel void @max_sublanes(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.xwave.lane.id()
  %from = getelementptr %Part, ptr addrspace(1) %in, i32 %lane
  %part = load %Part, ptr addrspace(1) %from
  %result = call %Part @llvm.xwave.reduce.fmaximumnum.v32f32(%Part %part, i64 -1, i32 8, i32 4, i32 0)
  %to = getelementptr %Part, ptr addrspace(1) %out, i32 %lane
  store %Part %result, ptr addrspace(1) %to
  ret void
}

; Column c takes column (c + 5) mod 128. Five elements come from the row's next thread.
define amdgpu_kernel void @rotate_lanes(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.xwave.lane.id()
  %from = getelementptr %Part, ptr addrspace(1) %in, i32 %lane
  %part = load %Part, ptr addrspace(1) %from
  %next = call %Part @llvm.xwave.shuffle.rotate.v32f32(%Part %part, i64 -1, i32 1, i32 4)
  %result = shufflevector %Part %part, %Part %next, <32 x i32> <
    i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12,
    i32 13, i32 14, i32 15, i32 16, i32 17, i32 18, i32 19, i32 20,
    i32 21, i32 22, i32 23, i32 24, i32 25, i32 26, i32 27, i32 28,
    i32 29, i32 30, i32 31, i32 32, i32 33, i32 34, i32 35, i32 36>
  %to = getelementptr %Part, ptr addrspace(1) %out, i32 %lane
  store %Part %result, ptr addrspace(1) %to
  ret void
}

; Row r takes row (r + 3) mod 8, which is 12 threads further on.
define amdgpu_kernel void @rotate_sublanes(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.xwave.lane.id()
  %from = getelementptr %Part, ptr addrspace(1) %in, i32 %lane
  %part = load %Part, ptr addrspace(1) %from
  %result = call %Part @llvm.xwave.shuffle.rotate.v32f32(%Part %part, i64 -1, i32 12, i32 32)
  %to = getelementptr %Part, ptr addrspace(1) %out, i32 %lane
  store %Part %result, ptr addrspace(1) %to
  ret void
}

; Every row takes row 5, which threads 20 to 23 hold.
define amdgpu_kernel void @broadcast_sublane(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.xwave.lane.id()
  %from = getelementptr %Part, ptr addrspace(1) %in, i32 %lane
  %part = load %Part, ptr addrspace(1) %from
  %quarter = and i32 %lane, 3
  %source = add i32 %quarter, 20
  %result = call %Part @llvm.xwave.shuffle.idx.v32f32(%Part %part, i64 -1, i32 %source, i32 32)
  %to = getelementptr %Part, ptr addrspace(1) %out, i32 %lane
  store %Part %result, ptr addrspace(1) %to
  ret void
}

; Row r takes row pattern[r].
define amdgpu_kernel void @shuffle_sublanes(ptr addrspace(1) %in, ptr addrspace(1) %out, ptr addrspace(1) %pattern) {
  %lane = call i32 @llvm.xwave.lane.id()
  %from = getelementptr %Part, ptr addrspace(1) %in, i32 %lane
  %part = load %Part, ptr addrspace(1) %from
  %quarter = and i32 %lane, 3
  %thread = and i32 %lane, 31
  %row = lshr i32 %thread, 2
  %choice = getelementptr i32, ptr addrspace(1) %pattern, i32 %row
  %wanted = load i32, ptr addrspace(1) %choice
  %start = mul i32 %wanted, 4
  %source = add i32 %start, %quarter
  %result = call %Part @llvm.xwave.shuffle.idx.v32f32(%Part %part, i64 -1, i32 %source, i32 32)
  %to = getelementptr %Part, ptr addrspace(1) %out, i32 %lane
  store %Part %result, ptr addrspace(1) %to
  ret void
}

; Column c takes column pattern[c]. A thread cannot index another's registers, so each
; column is broadcast along its row in turn, and the elements that want it take it.
define amdgpu_kernel void @permute_lanes(ptr addrspace(1) %in, ptr addrspace(1) %out, ptr addrspace(1) %pattern) {
entry:
  %lane = call i32 @llvm.xwave.lane.id()
  %from = getelementptr %Part, ptr addrspace(1) %in, i32 %lane
  %part = load %Part, ptr addrspace(1) %from
  %quarter = and i32 %lane, 3
  %choices = getelementptr <32 x i32>, ptr addrspace(1) %pattern, i32 %quarter
  %wanted = load <32 x i32>, ptr addrspace(1) %choices
  br label %offer

offer:
  %column = phi i32 [ 0, %entry ], [ %next, %offer ]
  %gathered = phi %Part [ zeroinitializer, %entry ], [ %result, %offer ]
  %queue = phi %Part [ %part, %entry ], [ %rotated, %offer ]
  %owner = lshr i32 %column, 5
  %own = extractelement %Part %queue, i32 0
  %rotated = shufflevector %Part %queue, %Part poison, <32 x i32> <
    i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8,
    i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15, i32 16,
    i32 17, i32 18, i32 19, i32 20, i32 21, i32 22, i32 23, i32 24,
    i32 25, i32 26, i32 27, i32 28, i32 29, i32 30, i32 31, i32 0>
  %value = call float @llvm.xwave.shuffle.idx.f32(float %own, i64 -1, i32 %owner, i32 4)
  %value.first = insertelement <32 x float> poison, float %value, i32 0
  %value.all = shufflevector <32 x float> %value.first, <32 x float> poison, <32 x i32> zeroinitializer
  %column.first = insertelement <32 x i32> poison, i32 %column, i32 0
  %column.all = shufflevector <32 x i32> %column.first, <32 x i32> poison, <32 x i32> zeroinitializer
  %takes = icmp eq <32 x i32> %wanted, %column.all
  %result = select <32 x i1> %takes, %Part %value.all, %Part %gathered
  %next = add i32 %column, 1
  %more = icmp ult i32 %next, 128
  br i1 %more, label %offer, label %done

done:
  %to = getelementptr %Part, ptr addrspace(1) %out, i32 %lane
  store %Part %result, ptr addrspace(1) %to
  ret void
}
