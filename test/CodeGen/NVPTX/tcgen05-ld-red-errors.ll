; RUN: not llc -mtriple=nvptx64 -mcpu=sm_60 -verify-machineinstrs -filetype=null %s 2>&1 | FileCheck %s --check-prefixes=CHECK,CHIP
; RUN: not llc -mtriple=nvptx64 -mcpu=sm_90a -verify-machineinstrs -filetype=null %s 2>&1 | FileCheck %s --check-prefixes=CHECK,CHIP
; RUN: not llc -mtriple=nvptx64 -mcpu=sm_103 -verify-machineinstrs -filetype=null %s 2>&1 | FileCheck %s --check-prefixes=CHECK,CHIP
; RUN: not llc -mtriple=nvptx64 -mcpu=sm_120a -O0 -verify-machineinstrs -filetype=null %s 2>&1 | FileCheck %s --check-prefixes=CHECK,CHIP
; RUN: %if amdgpu-registered-target %{ not llc -mtriple=amdgcn -mcpu=gfx942 -verify-machineinstrs -filetype=null %s 2>&1 | FileCheck %s --check-prefixes=CHECK,TARGET %}
; RUN: %if spirv-registered-target %{ not llc -mtriple=spirv64 -verify-machineinstrs -o /dev/null %s 2>&1 | FileCheck %s --check-prefixes=CHECK,TARGET %}
; RUN: %if x86-registered-target %{ not llc -mtriple=x86_64 -verify-machineinstrs -filetype=null %s 2>&1 | FileCheck %s --check-prefixes=CHECK,TARGET %}

; CHECK:       error: peak.cu:7:3: in function peak {{.*}}: llvm.xwave.tcgen05.ld.red.32x32b.x2.i32 needs
; CHIP-SAME:   tensor memory: sm_100, sm_103 or sm_110, with the suffix a or f
; TARGET-SAME: an nvptx target with tensor memory
; CHECK-NOT:   {{error|ERROR}}
define i32 @peak() !dbg !3 {
  %pair = call { <2 x i32>, i32 } @llvm.xwave.tcgen05.ld.red.32x32b.x2.i32(ptr addrspace(6) null, i32 1), !dbg !4
  %peak = extractvalue { <2 x i32>, i32 } %pair, 1
  ret i32 %peak
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: NoDebug)
!1 = !DIFile(filename: "peak.cu", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "peak", file: !1, unit: !0, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 7, column: 3, scope: !3)
