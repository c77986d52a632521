; Only every third lane calls, and the others still hold their value afterwards.

; RUN: %python -m wavetest lanes gfx90a %s | FileCheck %s
; RUN: %python -m wavetest lanes gfx90a %s --selector gisel | FileCheck %s

; CHECK: thirds[0] = 4873;
; CHECK: thirds[1] = 8;
; CHECK: thirds[2] = 15;
; CHECK: thirds[3] = 4873;
; CHECK: thirds[31] = 218;
; CHECK: thirds[32] = 225;
; CHECK: thirds[62] = 435;
; CHECK: thirds[63] = 4873;
define amdgpu_kernel void @thirds(ptr addrspace(1) %out) {
entry:
  %lane = call i32 @llvm.xwave.lane.id()
  %sevens = mul i32 %lane, 7
  %value = add i32 %sevens, 1
  %rest = urem i32 %lane, 3
  %idle = icmp ne i32 %rest, 0
  br i1 %idle, label %join, label %call
call:
  %total = call i32 @llvm.xwave.reduce.add.i32(i32 %value, i64 u0x9249249249249249, i32 0, i32 1, i32 2)
  br label %join
join:
  %result = phi i32 [ %value, %entry ], [ %total, %call ]
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %result, ptr addrspace(1) %slot
  ret void
}
