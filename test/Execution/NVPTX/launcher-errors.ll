; A launch that fails says why, and leaves its buffer alone.

; REQUIRES: nvidia-gpu
; RUN: llc %s -mtriple=nvptx64 -mcpu=sm_70 -verify-machineinstrs -o %t.ptx
; RUN: echo kept > %t.buffer

; RUN: not xwave-run %t.ptx absent 1 %t.buffer 2>&1 | FileCheck %s --check-prefix=NAME
; NAME: error: the module has no kernel 'absent'

; RUN: not xwave-run %t.ptx traps 1 2>&1 | FileCheck %s --check-prefix=COUNT
; COUNT: error: kernel '{{.*}}' takes 1 argument, not 0

; RUN: not xwave-run %t.ptx scalar 1 %t.buffer 2>&1 | FileCheck %s --check-prefix=SCALAR
; SCALAR: error: argument 1 has 4 bytes, not 8

; RUN: not xwave-run %t.ptx pair 4 2>&1 | FileCheck %s --check-prefix=REQUIRED
; REQUIRED: error: kernel 'pair' does not allow 4 threads
; RUN: xwave-run %t.ptx pair 2,2

; RUN: not xwave-run %t.ptx traps 1 %t.buffer 2>&1 | FileCheck %s --check-prefix=TRAP
; TRAP: error: the kernel failed:

; RUN: sed s/trap\;/nonsense\;/ %t.ptx > %t.bad.ptx
; RUN: not xwave-run %t.bad.ptx traps 1 %t.buffer 2>&1 | FileCheck %s --check-prefix=SYNTAX
; SYNTAX: error: compiling the PTX failed:
; SYNTAX: nonsense

; RUN: grep -x kept %t.buffer

define ptx_kernel void @traps(ptr %out) {
  store volatile i32 1, ptr %out
  call void @llvm.trap()
  unreachable
}

define ptx_kernel void @pair() "nvvm.reqntid"="2,2" {
  ret void
}

define ptx_kernel void @scalar(i32 %number) {
  ret void
}
