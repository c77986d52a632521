; RUN: llvm-as < %s | llvm-dis | FileCheck %s --implicit-check-not=llvm.nvvm

declare { <2 x i32>, i32 } @llvm.nvvm.tcgen05.ld.red.32x32b.x2.i32(ptr addrspace(6), i32)

define void @declared_and_not(ptr addrspace(6) %address) {
  ; CHECK: %old = call { <2 x i32>, i32 } @llvm.xwave.tcgen05.ld.red.32x32b.x2.i32(ptr addrspace(6) %address, i32 1)
  %old = call { <2 x i32>, i32 } @llvm.nvvm.tcgen05.ld.red.32x32b.x2.i32(ptr addrspace(6) %address, i32 1)
  ; CHECK: %new = call { <2 x i32>, i32 } @llvm.xwave.tcgen05.ld.red.32x32b.x2.i32(ptr addrspace(6) %address, i32 3)
  %new = call { <2 x i32>, i32 } @llvm.xwave.tcgen05.ld.red.32x32b.x2.i32(ptr addrspace(6) %address, i32 3)
  ; CHECK: %floats = call { <128 x float>, float } @llvm.xwave.tcgen05.ld.red.16x32bx2.x128.f32(ptr addrspace(6) %address, i64 16, i32 0, i1 true, i1 false)
  %floats = call { <128 x float>, float } @llvm.nvvm.tcgen05.ld.red.16x32bx2.x128.f32(ptr addrspace(6) %address, i64 16, i32 0, i1 true, i1 false)
  ret void
}

; CHECK: declare { <128 x float>, float } @llvm.xwave.{{.*}}(ptr addrspace(6) readonly captures(none), i64 immarg, i32 immarg, i1 immarg, i1 immarg) [[EFFECTS:#[0-9]+]]
; CHECK: attributes [[EFFECTS]] = { convergent nocallback nofree nounwind memory(argmem: readwrite, inaccessiblemem: readwrite) }
