; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -global-isel -verify-machineinstrs < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -global-isel -verify-machineinstrs < %s | FileCheck %s

; The counters pass through a divergent exit and back into the outer loop, where
; the reductions read them. No VGPR may be copied to an SGPR on the way.

; CHECK-NOT: illegal copy
; CHECK: s_endpgm
define amdgpu_kernel void @counters(ptr addrspace(1) %cells) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(1) %cells, i32 %id
  %word = load volatile i32, ptr addrspace(1) %own
  %bit = and i32 %word, 1
  %stays = icmp eq i32 %bit, 0
  br label %outer
outer:
  %a = phi i32 [ 0, %entry ], [ %a.next, %again ]
  %b = phi i32 [ 0, %entry ], [ %b.again, %again ]
  %c = phi i32 [ 0, %entry ], [ %c.again, %again ]
  store volatile i32 1, ptr addrspace(1) %cells
  %a.next = add i32 %a, 1
  %a.max = call i32 @llvm.amdgcn.wave.reduce.umax.i32(i32 %a.next, i32 0)
  %a.low = icmp ult i32 %a.max, 3
  br i1 %a.low, label %again, label %split
again:
  %b.again = phi i32 [ %b, %outer ], [ %b.next, %inner ]
  %c.again = phi i32 [ %c, %outer ], [ %c.inner, %inner ]
  br label %outer
split:
  br i1 %stays, label %inner, label %exit
inner:
  %b.inner = phi i32 [ %b.next, %latch ], [ %b, %split ]
  %c.inner = phi i32 [ %c.next, %latch ], [ %c, %split ]
  %b.next = add i32 %b.inner, 1
  %b.max = call i32 @llvm.amdgcn.wave.reduce.umax.i32(i32 %b.next, i32 0)
  %b.low = icmp ult i32 %b.max, 3
  br i1 %b.low, label %again, label %latch
latch:
  %c.next = add i32 %c.inner, 1
  %c.max = call i32 @llvm.amdgcn.wave.reduce.umax.i32(i32 %c.next, i32 0)
  %c.low = icmp ult i32 %c.max, 3
  br i1 %c.low, label %inner, label %exit
exit:
  ret void
}
