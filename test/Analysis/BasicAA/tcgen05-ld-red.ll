; A reducing load keeps its order with its wait and with stores to tensor memory,
; and leaves other memory alone.
; RUN: opt -passes=aa-eval -print-all-alias-modref-info -disable-output %s 2>&1 | FileCheck %s

; CHECK-DAG: NoModRef: Ptr: i32* %other <-> %pair = call
; CHECK-DAG: Both ModRef: %pair = call {{.*}} <-> call void @llvm.nvvm.tcgen05.wait.ld()
; CHECK-DAG: Both ModRef: call void @llvm.nvvm.tcgen05.wait.ld() <-> %pair = call
; CHECK-DAG: Just Ref: %pair = call {{.*}} <-> call void @llvm.nvvm.tcgen05.st.
define void @ordered(ptr addrspace(6) %address, ptr noalias %other) {
  store i32 0, ptr %other
  %pair = call { <2 x i32>, i32 } @llvm.xwave.tcgen05.ld.red.32x32b.x2.i32(ptr addrspace(6) %address, i32 0)
  call void @llvm.nvvm.tcgen05.wait.ld()
  call void @llvm.nvvm.tcgen05.st.32x32b.x1(ptr addrspace(6) %address, i32 0, i1 false)
  ret void
}
