; What the CUDA launcher refuses before it needs a GPU. It builds without libLLVM.

; RUN: clang++-22 -std=c++17 -DXWAVE_RUN_CUDA -DXWAVE_VERSION='""' -I %root/tools/xwave-run %root/tools/xwave-run/*.cpp \
; RUN:   %root/tools/xwave-run/CUDA/*.cpp -ldl -o %t.run
; RUN: llc %s -mtriple=nvptx64 -mcpu=sm_70 -verify-machineinstrs -o %t.ptx

; RUN: not %t.run --subgroup-size 64 %t.ptx fill 32 2>&1 | FileCheck %s --check-prefix=SIZE
; SIZE: error: a warp has 32 lanes, not 64

; RUN: not xwave-run --stats %t.ptx fill 32 2>&1 | FileCheck %s --check-prefix=STATS
; STATS: error: --stats needs a simulated module

; RUN: not %t.run %t.run fill 32 2>&1 | FileCheck %s --check-prefix=FORMAT
; FORMAT: error: '{{.*}}' is not PTX

; RUN: %if !nvidia-gpu %{ not xwave-run %t.ptx fill 32 2>&1 | FileCheck %s --check-prefix=NO-GPU %}
; NO-GPU: error: {{PTX needs NVIDIA's driver|cuInit failed}}

define ptx_kernel void @fill(ptr %out) {
  store i32 1, ptr %out
  ret void
}
