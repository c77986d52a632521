; RUN: not llc < %s -mtriple=nvptx64 -mcpu=sm_62 -verify-machineinstrs -filetype=null 2>&1 | FileCheck %s --check-prefixes=OLD,CHECK --implicit-check-not=error
; RUN: not llc < %s -mtriple=nvptx64 -O0 -verify-machineinstrs -filetype=null 2>&1 | FileCheck %s --check-prefixes=OLD,CHECK --implicit-check-not=error
; RUN: not llc < %s -mtriple=nvptx64 -mcpu=sm_70 -verify-machineinstrs -filetype=null 2>&1 | FileCheck %s --implicit-check-not=error

; CHECK: error: {{.*}} in function foreign {{.*}}: llvm.xwave.amdgcn.gather.i32 needs an amdgcn target
define i32 @foreign(i32 %x) {
  %r = call i32 @llvm.xwave.amdgcn.gather(i32 %x, i32 %x, i32 32, i32 1)
  ret i32 %r
}

; OLD: error: sum.cu:7:12: in function sum {{.*}}: llvm.xwave.reduce.fadd.f32 needs sm_70 or newer
define float @sum(float %x) !dbg !3 {
  %r = call float @llvm.xwave.reduce.fadd(float %x, i64 -1, i32 0, i32 1, i32 0), !dbg !5
  ret float %r
}

; OLD: error: {{.*}} in function lane {{.*}}: llvm.xwave.lane.id needs sm_70 or newer
define i32 @lane() {
  %r = call i32 @llvm.xwave.lane.id()
  ret i32 %r
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "sum.cu", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "sum", file: !1, line: 6, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocation(line: 7, column: 12, scope: !3)
