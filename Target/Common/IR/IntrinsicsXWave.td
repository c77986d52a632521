//===- IntrinsicsXWave.td - Wave intrinsics -------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Reductions, scans and shuffles over the lanes of a wave, with one meaning on
// every GPU target. See llvm/docs/XWave.md.
//
//===----------------------------------------------------------------------===//

include "llvm/IR/XWaveOperations.td"

// A call that the lanes of a wave make together. Its last immargs operands are
// constants.
class XWaveIntrinsic<LLVMType result, list<LLVMType> operands, int immargs = 0>
    : DefaultAttrsIntrinsic<
          [result], operands,
          !listconcat(
              [IntrNoMem, IntrConvergent],
              !foreach(i, !range(!sub(!size(operands), immargs),
                                 !size(operands)),
                       ImmArg<ArgIndex<i>>))>;

// (value, lanes, cluster, stride, strategy)
multiclass XWaveCollectives {
  foreach op = !instances<XWaveOp>() in
    def _ # op.Name
        : XWaveIntrinsic<llvm_any_ty, [LLVMMatchType<0>, llvm_i64_ty,
                                       llvm_i32_ty, llvm_i32_ty, llvm_i32_ty],
                         3>;
}

// (value, lanes, divider, cluster, stride), where the divider cuts each group
// into parts.
multiclass XWaveParts<LLVMType divider> {
  foreach kind = XWaveKinds in
    foreach op = !instances<XWaveOp>() in
      def _ # kind # "_" # op.Name
          : XWaveIntrinsic<llvm_any_ty, [LLVMMatchType<0>, llvm_i64_ty, divider,
                                         llvm_i32_ty, llvm_i32_ty], 2>;
}

// (values, lanes, cluster, stride, strategy)
multiclass XWaveScatters {
  foreach op = !instances<XWaveOp>() in
    def _ # op.Name
        : XWaveIntrinsic<LLVMVectorElementType<0>,
                         [llvm_anyvector_ty, llvm_i64_ty, llvm_i32_ty,
                          llvm_i32_ty, llvm_i32_ty], 3>;
}

// (value, index, lanes, cluster, stride, whether the index is signed)
multiclass XWaveArgs {
  foreach op = !filter(op, !instances<XWaveOp>(), op.Picks) in
    def _ # op.Name
        : XWaveIntrinsic<llvm_anyint_ty,
                         [llvm_any_ty, LLVMMatchType<0>, llvm_i64_ty,
                          llvm_i32_ty, llvm_i32_ty, llvm_i1_ty], 3>;
}

// (value, lanes, amount, cluster)
multiclass XWaveShuffles {
  foreach mode = XWaveShuffleModes in
    def _ # mode
        : XWaveIntrinsic<llvm_any_ty, [LLVMMatchType<0>, llvm_i64_ty,
                                       llvm_i32_ty, llvm_i32_ty], 1>;
}

let TargetPrefix = "xwave" in {

foreach kind = XWaveKinds in
  defm int_xwave_ # kind : XWaveCollectives;

defm int_xwave_segmented : XWaveParts</*head*/ llvm_i1_ty>;
defm int_xwave_keyed : XWaveParts</*peers*/ llvm_i64_ty>;
defm int_xwave_reduce_scatter : XWaveScatters;
defm int_xwave_arg : XWaveArgs;
defm int_xwave_shuffle : XWaveShuffles;

// (key, lanes, cluster, stride)
def int_xwave_match
    : XWaveIntrinsic<llvm_i64_ty,
                     [llvm_any_ty, llvm_i64_ty, llvm_i32_ty, llvm_i32_ty], 2>;

// (predicate, lanes)
def int_xwave_ballot : XWaveIntrinsic<llvm_i64_ty, [llvm_i1_ty, llvm_i64_ty]>;

// The side effects keep two calls from merging, and one from moving.
def int_xwave_active_lanes
    : DefaultAttrsIntrinsic<[llvm_i64_ty], [],
                            [IntrInaccessibleMemOnly, IntrConvergent,
                             IntrHasSideEffects]>;

foreach query = ["lane_id", "size"] in
  def int_xwave_ # query
      : DefaultAttrsIntrinsic<[llvm_i32_ty], [],
                              [IntrNoMem, IntrSpeculatable, NoUndef<RetIndex>]>;

// (value, lanes): what -xwave-check leaves of a fact that a rewrite has used.
// It traps unless all of the lanes call, with the same value and the same mask.
def int_xwave_check
    : DefaultAttrsIntrinsic<[], [llvm_any_ty, llvm_i64_ty],
                            [IntrInaccessibleMemOnly, IntrConvergent,
                             IntrHasSideEffects]>;

//===----------------------------------------------------------------------===//
// What AMDGPU's legalization leaves for instruction selection. These are
// internal to the backend. They act on one to four i32 words, over the lanes in
// EXEC; `full` promises that those are all of the wave.
//===----------------------------------------------------------------------===//

// (words, op, format, cluster, stride, strategy, full). A `total` is a
// reduction of the whole wave, whose result is uniform.
foreach kind = !listconcat(XWaveKinds, ["total"]) in
  def int_xwave_amdgcn_ # kind
      : XWaveIntrinsic<llvm_anyint_ty, [LLVMMatchType<0>, llvm_i32_ty,
                                        llvm_i32_ty, llvm_i32_ty, llvm_i32_ty,
                                        llvm_i32_ty, llvm_i32_ty], 6>;

// A shuffle by a constant: (words, mode, amount, cluster, full)
def int_xwave_amdgcn_permute
    : XWaveIntrinsic<llvm_anyint_ty, [LLVMMatchType<0>, llvm_i32_ty,
                                      llvm_i32_ty, llvm_i32_ty, llvm_i32_ty],
                     4>;

// Each lane reads a lane of its own cluster: (words, lane, cluster, full)
def int_xwave_amdgcn_gather
    : XWaveIntrinsic<llvm_anyint_ty, [LLVMMatchType<0>, llvm_i32_ty,
                                      llvm_i32_ty, llvm_i32_ty], 2>;

} // TargetPrefix = "xwave"
