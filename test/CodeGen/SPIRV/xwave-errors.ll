; RUN: not llc %s -mtriple=spirv64v1.2 -verify-machineinstrs -filetype=null 2>&1 | FileCheck %s --check-prefix=OLD
; RUN: not llc %s -mtriple=spirv64-amd-amdhsa -verify-machineinstrs -filetype=null 2>&1 | FileCheck %s --check-prefix=AMD
; RUN: not llc %s -mtriple=spirv64 -verify-machineinstrs -filetype=null 2>&1 | FileCheck %s --implicit-check-not=error:
; RUN: not llc %s -mtriple=spirv64v1.3-unknown-vulkan1.1-library -verify-machineinstrs -filetype=null 2>&1 \
; RUN:   | FileCheck %s --check-prefixes=CHECK,VULKAN --implicit-check-not=error:

; CHECK: error: {{.*}} in function foreign {{.*}}: llvm.xwave.amdgcn.gather.i32 needs an amdgcn target
define i32 @foreign(i32 %value) {
  %read = call i32 @llvm.xwave.amdgcn.gather(i32 %value, i32 0, i32 32, i32 1)
  ret i32 %read
}

; OLD: error: sum.cl:3:7: in function sum {{.*}}: llvm.xwave.reduce.fadd.f32 needs SPIR-V 1.3 or newer
; AMD: error: sum.cl:3:7: in function sum {{.*}}: llvm.xwave.reduce.fadd.f32 needs a SPIR-V triple whose vendor is not amd
; VULKAN: error: sum.cl:3:7: in function sum {{.*}}: llvm.xwave.reduce.fadd.f32 needs SPIR-V 1.4 or SPV_KHR_float_controls
define float @sum(float %value) !dbg !3 {
  %sum = call float @llvm.xwave.reduce.fadd(float %value, i64 -1, i32 0, i32 1, i32 0), !dbg !4
  ret float %sum
}

; VULKAN: error: {{.*}} in function pointer {{.*}}: llvm.xwave.shuffle.xor.p0 needs physical addressing
define void @pointer(ptr %own) {
  %other = call ptr @llvm.xwave.shuffle.xor(ptr %own, i64 -1, i32 1, i32 0)
  ret void
}

; CHECK: error: {{.*}} in function wide {{.*}}: llvm.xwave.size needs a subgroup size of 4, 8, 16, 32 or 64
define i32 @wide() "hlsl.wavesize"="32,128,0" {
  %size = call i32 @llvm.xwave.size()
  ret i32 %size
}

; CHECK: error: {{.*}} in function odd {{.*}}: llvm.xwave.size needs a subgroup size of 4, 8, 16, 32 or 64
define i32 @odd() !intel_reqd_sub_group_size !{i32 12} {
  %size = call i32 @llvm.xwave.size()
  ret i32 %size
}

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !2, emissionKind: LineTablesOnly)
!2 = !DIFile(filename: "sum.cl", directory: "")
!3 = distinct !DISubprogram(name: "sum", file: !2, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocation(line: 3, column: 7, scope: !3)
