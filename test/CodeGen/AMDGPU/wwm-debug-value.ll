; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -verify-machineinstrs < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -global-isel -verify-machineinstrs < %s | FileCheck %s
; REQUIRES: amdgpu-registered-target

; CHECK: s_or_saveexec_b64 [[SAVED:s\[[0-9:]+\]]], -1
; CHECK: v_add_u32_dpp
; CHECK: s_mov_b64 exec, [[SAVED]]
; CHECK: global_store_dword
define amdgpu_kernel void @described(ptr addrspace(1) %out) !dbg !3 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
    #dbg_value(i32 %id, !4, !DIExpression(), !5)
  %padded = call i32 @llvm.amdgcn.set.inactive.i32(i32 %id, i32 0)
    #dbg_value(i32 %padded, !4, !DIExpression(), !5)
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %padded, i32 273, i32 15, i32 15, i1 true)
  %sum = add i32 %moved, %padded
    #dbg_value(i32 %sum, !4, !DIExpression(), !5)
  %result = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %sum)
    #dbg_value(i32 %result, !4, !DIExpression(), !5)
  store i32 %result, ptr addrspace(1) %out
  ret void
}

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "sum.c", directory: "")
!3 = distinct !DISubprogram(name: "described", file: !2, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocalVariable(name: "x", scope: !3, type: !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed))
!5 = !DILocation(line: 1, scope: !3)
