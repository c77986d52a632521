; REQUIRES: x86-registered-target, amdgpu-registered-target
; RUN: not llc -verify-machineinstrs -mtriple=x86_64 -filetype=null %s 2>&1 | FileCheck %s
; RUN: not llc -verify-machineinstrs -mtriple=x86_64 -O0 -global-isel -filetype=null %s 2>&1 | FileCheck %s
; RUN: not llc -verify-machineinstrs -mtriple=r600 -mcpu=redwood -filetype=null %s 2>&1 | FileCheck %s

; CHECK-DAG: error: sum.c:3:12: in function sum i32 (i32): llvm.xwave.reduce.add.i32 needs an amdgcn
; CHECK-DAG: error: sum.c:2:5: in function sum i32 (i32): llvm.xwave.active.lanes needs an amdgcn
define i32 @sum(i32 %value) !dbg !3 {
  %lanes = call i64 @llvm.xwave.active.lanes(), !dbg !4
  %sum = call i32 @llvm.xwave.reduce.add.i32(i32 %value, i64 %lanes, i32 0, i32 1, i32 0), !dbg !5
  ret i32 %sum
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "sum.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "sum", file: !1, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 2, column: 5, scope: !3)
!5 = !DILocation(line: 3, column: 12, scope: !3)
