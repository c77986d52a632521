; The verifier knows no wave size, so the target checks that the elements fit.

; RUN: not llc -mtriple=amdgcn -mcpu=gfx1100 -verify-machineinstrs -filetype=null %s 2>&1 | FileCheck %s
; RUN: not llc -mtriple=amdgcn -mcpu=gfx1100 -global-isel -verify-machineinstrs -filetype=null %s 2>&1 | FileCheck %s
; RUN: llc -mtriple=amdgcn -mcpu=gfx1100 -mattr=+wavefrontsize64 -verify-machineinstrs -filetype=null %s

; CHECK: error: {{.*}} in function scatter {{.*}}: llvm.xwave.reduce.scatter.add.v4i32 needs groups of at least 4 lanes, but here they have 2
define i32 @scatter(<4 x i32> %x) {
  %r = call i32 @llvm.xwave.reduce.scatter.add(<4 x i32> %x, i64 -1, i32 0, i32 16, i32 0)
  ret i32 %r
}
