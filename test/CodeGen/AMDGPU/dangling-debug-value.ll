; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -O0 -global-isel -verify-machineinstrs < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -global-isel -verify-machineinstrs < %s | FileCheck %s
; REQUIRES: amdgpu-registered-target

; CHECK: DEBUG_VALUE: described:x <- undef
define void @described(ptr addrspace(5) %own) !dbg !3 {
  %unused = addrspacecast ptr addrspace(5) %own to ptr, !dbg !5
    #dbg_value(ptr %unused, !4, !DIExpression(), !5)
  ret void, !dbg !5
}

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "sum.c", directory: "")
!3 = distinct !DISubprogram(name: "described", file: !2, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocalVariable(name: "x", scope: !3, type: !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed))
!5 = !DILocation(line: 1, scope: !3)
