//===- NVPTXXWave.td - Pseudos for the wave intrinsics --------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A pseudo for each operation and register type that legalization leaves of the
// reductions and scans. NVPTXXWaveSteps.cpp expands them.
//
//===----------------------------------------------------------------------===//

include "llvm/TableGen/SearchableTable.td"

// The lanes are a register, or the immediate -1 for a full warp. The instruction
// `combine` joins two values, on chips from `sm` on.
class XWavePseudo<XWaveOp op, RegTyInfo t, NVPTXInst combine, int sm>
    : NVPTXInst<(outs t.RC:$dst),
                (ins t.RC:$src, RI32:$lanes, i32imm:$kind, i32imm:$cluster,
                     i32imm:$stride, i32imm:$strategy), ""> {
  let isPseudo = true;
  let isConvergent = true;
  let hasSideEffects = false;
  let usesCustomInserter = true;

  Instruction Pseudo = !cast<Instruction>(NAME);
  string Operation = "xwave::Op(" # op.Id # ")";
  string Type = "MVT::" # t.Ty;
  Instruction Combine = combine;
  bits<8> MinSM = sm;
}

// An instruction that does all of a pseudo's reduction over the whole warp.
class XWaveRedux<string pseudo, NVPTXInst redux> {
  Instruction Pseudo = !cast<Instruction>(pseudo);
  Instruction Redux = redux;
}

multiclass XWaveCollective<XWaveOp op, RegTyInfo t, string combine,
                           int sm = 70> {
  def "" : XWavePseudo<op, t, !cast<NVPTXInst>(combine), sm>;

  defvar pseudo = !cast<NVPTXInst>(NAME);
  foreach kind = !range(XWaveKinds) in {
    defvar form = XWaveKinds[kind];
    defvar intrinsic = !cast<Intrinsic>("int_xwave_" # form # "_" # op.Name);
    def : Pat<(t.Ty (intrinsic t.Ty:$src, -1, timm:$cluster, timm:$stride,
                               timm:$strategy)),
              (pseudo $src, (i32 -1), kind, $cluster, $stride, $strategy)>;
    def : Pat<(t.Ty (intrinsic t.Ty:$src, i64:$lanes, timm:$cluster,
                               timm:$stride, timm:$strategy)),
              (pseudo $src, (CVT_u32_u64 $lanes, CvtNONE), kind, $cluster,
                      $stride, $strategy)>;
  }
}

// Legalization cuts bitwise operations into words.
multiclass XWaveBitwise<XWaveOp op, string stem, NVPTXInst redux> {
  defm _i32 : XWaveCollective<op, I32RT, stem # "_b32rr">;
  def : XWaveRedux<NAME # "_i32", redux>;
}

multiclass XWaveInteger<XWaveOp op, string stem, list<NVPTXInst> redux = []> {
  foreach t = [I32RT, I64RT] in
    defm _ # t.Ty : XWaveCollective<op, t, stem # t.Size # "rr">;
  foreach instruction = redux in
    def : XWaveRedux<NAME # "_i32", instruction>;
}

// The .rn keeps ptxas from fusing a step with the code around it. A pair of
// bfloats names the float instruction, which chips without their own apply to
// each half.
multiclass XWaveRounding<XWaveOp op, string stem> {
  foreach t = [F32RT, F64RT, F16X2RT] in
    defm _ # t.Ty : XWaveCollective<op, t, stem # "_rn" # t.PtxType # "rr">;
  defm _v2bf16 : XWaveCollective<op, BF16X2RT, stem # "_rnf32rr">;
}

// Doubles have no row: they compare faster as integers.
multiclass XWaveExtremum<XWaveOp op, string stem, NVPTXInst redux, int sm> {
  defm _f32 : XWaveCollective<op, F32RT, stem # "_f32_rr", sm>;
  def : XWaveRedux<NAME # "_f32", redux>;
  foreach t = [F16X2RT, BF16X2RT] in
    defm _ # t.Ty : XWaveCollective<op, t, stem # "_" # t.PtxType # "_rr", 80>;
}

defm XWAVE_AND  : XWaveBitwise<XWaveAnd, "AND", REDUX_SYNC_AND>;
defm XWAVE_OR   : XWaveBitwise<XWaveOr, "OR", REDUX_SYNC_OR>;
defm XWAVE_XOR  : XWaveBitwise<XWaveXor, "XOR", REDUX_SYNC_XOR>;
defm XWAVE_ADD  : XWaveInteger<XWaveAdd, "ADD", [REDUX_SYNC_ADD]>;
defm XWAVE_MUL  : XWaveInteger<XWaveMul, "MULT">;
defm XWAVE_UMIN : XWaveInteger<XWaveUMin, "UMIN", [REDUX_SYNC_UMIN]>;
defm XWAVE_UMAX : XWaveInteger<XWaveUMax, "UMAX", [REDUX_SYNC_UMAX]>;
defm XWAVE_SMIN : XWaveInteger<XWaveSMin, "SMIN", [REDUX_SYNC_MIN]>;
defm XWAVE_SMAX : XWaveInteger<XWaveSMax, "SMAX", [REDUX_SYNC_MAX]>;
defm XWAVE_FADD : XWaveRounding<XWaveFAdd, "FADD">;
defm XWAVE_FMUL : XWaveRounding<XWaveFMul, "FMUL">;
defm XWAVE_FMINIMUMNUM
    : XWaveExtremum<XWaveFMinimumNum, "MIN", REDUX_SYNC_FMIN, 70>;
defm XWAVE_FMAXIMUMNUM
    : XWaveExtremum<XWaveFMaximumNum, "MAX", REDUX_SYNC_FMAX, 70>;
defm XWAVE_FMINIMUM
    : XWaveExtremum<XWaveFMinimum, "MIN_NAN", REDUX_SYNC_FMIN_NAN, 80>;
defm XWAVE_FMAXIMUM
    : XWaveExtremum<XWaveFMaximum, "MAX_NAN", REDUX_SYNC_FMAX_NAN, 80>;

def XWavePseudos : GenericTable {
  let FilterClass = "XWavePseudo";
  let CppTypeName = "XWavePseudo";
  let Fields = ["Pseudo", "Operation", "Type", "Combine", "MinSM"];
  string TypeOf_Operation = "code";
  string TypeOf_Type = "code";
  let PrimaryKey = ["Pseudo"];
  let PrimaryKeyName = "getXWavePseudo";
}

def XWaveReduxes : GenericTable {
  let FilterClass = "XWaveRedux";
  let CppTypeName = "XWaveRedux";
  let Fields = ["Pseudo", "Redux"];
  let PrimaryKey = ["Pseudo"];
  let PrimaryKeyName = "getXWaveRedux";
}
