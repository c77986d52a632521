; Stream compaction: one full wave copies the positive numbers among 256 to the front
; of %out, in order, and writes how many there are to %count.
; For NVPTX, change amdgpu_kernel to ptx_kernel.

define amdgpu_kernel void @compact(ptr addrspace(1) %in, ptr addrspace(1) %out, ptr addrspace(1) %count) {
entry:
  %lane = call i32 @llvm.xwave.lane.id()
  %size = call i32 @llvm.xwave.size()
  br label %chunk

chunk:
  %first = phi i32 [ 0, %entry ], [ %next, %advance ]
  %written = phi i32 [ 0, %entry ], [ %total, %advance ]
  %index = add i32 %first, %lane
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %index
  %value = load i32, ptr addrspace(1) %from
  %keep = icmp sgt i32 %value, 0
  %one = zext i1 %keep to i32

  ; How many lower lanes keep their value, and how many lanes in all.
  %before = call i32 @llvm.xwave.exscan.add.i32(i32 %one, i64 -1, i32 0, i32 1, i32 0)
  %kept = call i32 @llvm.xwave.reduce.add.i32(i32 %one, i64 -1, i32 0, i32 1, i32 0)
  br i1 %keep, label %write, label %advance

write:
  %place = add i32 %written, %before
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %place
  store i32 %value, ptr addrspace(1) %to
  br label %advance

advance:
  %total = add i32 %written, %kept
  %next = add i32 %first, %size
  %more = icmp ult i32 %next, 256
  br i1 %more, label %chunk, label %done

done:
  store i32 %total, ptr addrspace(1) %count
  ret void
}
