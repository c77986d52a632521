; The shuffles and reductions have names that C++ and MIR can use.

; RUN: llc -mtriple=nvptx64 -mcpu=sm_100a -mattr=+ptx86 -verify-machineinstrs -stop-after=finalize-isel < %s | FileCheck %s

; CHECK-LABEL: name: shuffles
; CHECK: = SHFL_SYNC_bfly_i32_iii
; CHECK: = SHFL_SYNC_idx_i32_rir
; CHECK: = SHFL_SYNC_up_i32p_irr
define i32 @shuffles(i32 %value, i32 %operand) {
  %a = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %value, i32 1, i32 31)
  %b = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 %operand, i32 %a, i32 %operand, i32 31)
  %pair = call {i32, i1} @llvm.nvvm.shfl.sync.up.i32p(i32 %operand, i32 %b, i32 1, i32 %operand)
  %c = extractvalue {i32, i1} %pair, 0
  ret i32 %c
}

; CHECK-LABEL: name: reductions
; CHECK: = REDUX_SYNC_ADD
; CHECK: = REDUX_SYNC_FMIN_ABS_NAN
define float @reductions(i32 %value, i32 %lanes) {
  %sum = call i32 @llvm.nvvm.redux.sync.add(i32 %value, i32 %lanes)
  %real = bitcast i32 %sum to float
  %least = call float @llvm.nvvm.redux.sync.fmin.abs.NaN(float %real, i32 %lanes)
  ret float %least
}
