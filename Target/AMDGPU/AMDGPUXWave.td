//===- AMDGPUXWave.td - Pseudos for wave operations -----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A pseudo for each kind, operation, format and register width, the patterns
// that select them, and the tables from which the custom inserter learns what
// each one means.
//
//===----------------------------------------------------------------------===//

include "AMDGPUXWaveFormats.td"

// The instructions that apply an operation to two items: a VALU one, the one
// for chips that cannot encode that, and the SALU one. PHI stands for none.
class XWaveCombiner<XWaveOp op, XWaveFormat format, Instruction vector,
                    Instruction fallback = PHI, Instruction scalar = PHI> {
  bits<8> Op = op.Id;
  bits<8> Format = format.Id;
  Instruction VectorOpcode = vector;
  Instruction FallbackOpcode = fallback;
  Instruction ScalarOpcode = scalar;
}

class XWavePseudoInfo<int action, int op = 0, int format = 0> {
  Instruction Opcode = !cast<Instruction>(NAME);
  bits<8> Action = action;
  bits<8> Op = op;
  bits<8> Format = format;
}

// Loops and whole-wave mode write SCC, and carries go through VCC.
class XWavePseudo<dag outs, dag ins> : VPseudoInstSI<outs, ins> {
  let usesCustomInserter = 1;
  let isConvergent = 1;
  let hasSideEffects = 0;
  let mayLoad = 0;
  let mayStore = 0;
  let Defs = [SCC, VCC];
  let hasNoSchedulingInfo = 1;
}

class XWaveWords<int count> {
  string Suffix = "_B" # !mul(count, 32);
  ValueType VT = !cast<ValueType>(!if(!eq(count, 1), "", "v" # count) # "i32");
  DAGOperand RC = !cast<DAGOperand>(
      !if(!eq(count, 1), "VGPR_32",
          "VReg_" # !mul(count, 32) # "_AlignTarget"));
}

multiclass XWaveCollectivePseudo<int kind, XWaveOp op, XWaveFormat format,
                                 XWaveWords words> {
  def "" : XWavePseudo<(outs words.RC:$vdst),
                       (ins words.RC:$src, i32imm:$cluster, i32imm:$stride,
                            i32imm:$strategy, i32imm:$full)>,
           XWavePseudoInfo<kind, op.Id, format.Id>;

  foreach name = !listconcat([XWaveKinds[kind]],
                             !if(!eq(kind, 0), ["total"], []<string>)) in
    def : GCNPat<
      (words.VT (!cast<Intrinsic>("int_xwave_amdgcn_" # name)
          words.VT:$src, (i32 op.Id), (i32 format.Id), timm:$cluster,
          timm:$stride, timm:$strategy, timm:$full)),
      (!cast<Instruction>(NAME) $src, timm:$cluster, timm:$stride,
          timm:$strategy, timm:$full)>;
}

// One row of the combiner table, and the pseudos that use it.
multiclass XWaveRow<XWaveOp op, XWaveFormat format, Instruction vector,
                    Instruction fallback = PHI, Instruction scalar = PHI> {
  def : XWaveCombiner<op, format, vector, fallback, scalar>;

  defvar type = !toupper(format.Name);
  foreach kind = !range(XWaveKinds) in
    foreach count = !range(format.ItemWords, 5, format.ItemWords) in
      defm NAME # !toupper(XWaveKinds[kind] # "_" # op.Name) # "_" # type #
           XWaveWords<count>.Suffix
          : XWaveCollectivePseudo<kind, op, format, XWaveWords<count>>;
}

// An instruction narrower than its item is chained: an add through its carry, a
// multiply by partial products. A compare picks one of the two items.
multiclass XWaveRows {
  defm "" : XWaveRow<XWaveAdd,  XWaveI32, V_ADD_U32_e64, V_ADD_CO_U32_e64, S_ADD_I32>;
  defm "" : XWaveRow<XWaveMul,  XWaveI32, V_MUL_LO_U32_e64, PHI, S_MUL_I32>;
  defm "" : XWaveRow<XWaveAnd,  XWaveI32, V_AND_B32_e64, PHI, S_AND_B32>;
  defm "" : XWaveRow<XWaveOr,   XWaveI32, V_OR_B32_e64,  PHI, S_OR_B32>;
  defm "" : XWaveRow<XWaveXor,  XWaveI32, V_XOR_B32_e64, PHI, S_XOR_B32>;
  defm "" : XWaveRow<XWaveUMin, XWaveI32, V_MIN_U32_e64, PHI, S_MIN_U32>;
  defm "" : XWaveRow<XWaveUMax, XWaveI32, V_MAX_U32_e64, PHI, S_MAX_U32>;
  defm "" : XWaveRow<XWaveSMin, XWaveI32, V_MIN_I32_e64, PHI, S_MIN_I32>;
  defm "" : XWaveRow<XWaveSMax, XWaveI32, V_MAX_I32_e64, PHI, S_MAX_I32>;

  defm "" : XWaveRow<XWaveAdd,  XWaveI64, V_ADD_CO_U32_e64, PHI, S_ADD_U32>;
  defm "" : XWaveRow<XWaveMul,  XWaveI64, V_MUL_U64_e64, V_MUL_LO_U32_e64>;
  defm "" : XWaveRow<XWaveUMin, XWaveI64, V_MIN_U64_e64, V_CMP_LT_U64_e64>;
  defm "" : XWaveRow<XWaveUMax, XWaveI64, V_MAX_U64_e64, V_CMP_GT_U64_e64>;
  defm "" : XWaveRow<XWaveSMin, XWaveI64, V_MIN_I64_e64, V_CMP_LT_I64_e64>;
  defm "" : XWaveRow<XWaveSMax, XWaveI64, V_MAX_I64_e64, V_CMP_GT_I64_e64>;

  // Legalization makes a signed comparison of this width an unsigned one.
  defm "" : XWaveRow<XWaveAdd,  XWaveI128, V_ADD_CO_U32_e64, PHI, S_ADD_U32>;
  defm "" : XWaveRow<XWaveMul,  XWaveI128, V_MUL_LO_U32_e64>;
  defm "" : XWaveRow<XWaveUMin, XWaveI128, V_CMP_LT_U64_e64>;
  defm "" : XWaveRow<XWaveUMax, XWaveI128, V_CMP_GT_U64_e64>;

  defm "" : XWaveRow<XWaveAdd,  XWaveV2I16, V_PK_ADD_U16>;
  defm "" : XWaveRow<XWaveMul,  XWaveV2I16, V_PK_MUL_LO_U16>;
  defm "" : XWaveRow<XWaveUMin, XWaveV2I16, V_PK_MIN_U16>;
  defm "" : XWaveRow<XWaveUMax, XWaveV2I16, V_PK_MAX_U16>;
  defm "" : XWaveRow<XWaveSMin, XWaveV2I16, V_PK_MIN_I16>;
  defm "" : XWaveRow<XWaveSMax, XWaveV2I16, V_PK_MAX_I16>;

  defm "" : XWaveRow<XWaveFAdd,        XWaveF16, V_ADD_F16_e64>;
  defm "" : XWaveRow<XWaveFMul,        XWaveF16, V_MUL_F16_e64>;
  defm "" : XWaveRow<XWaveFMinimumNum, XWaveF16, V_MIN_F16_e64>;
  defm "" : XWaveRow<XWaveFMaximumNum, XWaveF16, V_MAX_F16_e64>;

  defm "" : XWaveRow<XWaveFAdd,        XWaveV2F16, V_PK_ADD_F16>;
  defm "" : XWaveRow<XWaveFMul,        XWaveV2F16, V_PK_MUL_F16>;
  defm "" : XWaveRow<XWaveFMinimumNum, XWaveV2F16, V_PK_MIN_F16>;
  defm "" : XWaveRow<XWaveFMaximumNum, XWaveV2F16, V_PK_MAX_F16>;
  defm "" : XWaveRow<XWaveFMinimum,    XWaveV2F16, V_PK_MINIMUM_F16>;
  defm "" : XWaveRow<XWaveFMaximum,    XWaveV2F16, V_PK_MAXIMUM_F16>;

  defm "" : XWaveRow<XWaveFAdd,        XWaveF32, V_ADD_F32_e64>;
  defm "" : XWaveRow<XWaveFMul,        XWaveF32, V_MUL_F32_e64>;
  defm "" : XWaveRow<XWaveFMinimumNum, XWaveF32, V_MIN_F32_e64>;
  defm "" : XWaveRow<XWaveFMaximumNum, XWaveF32, V_MAX_F32_e64>;
  defm "" : XWaveRow<XWaveFMinimum,    XWaveF32, V_MINIMUM_F32_e64>;
  defm "" : XWaveRow<XWaveFMaximum,    XWaveF32, V_MAXIMUM_F32_e64>;

  defm "" : XWaveRow<XWaveFAdd,        XWaveF64, V_ADD_F64_pseudo_e64, V_ADD_F64_e64>;
  defm "" : XWaveRow<XWaveFMul,        XWaveF64, V_MUL_F64_pseudo_e64, V_MUL_F64_e64>;
  defm "" : XWaveRow<XWaveFMinimumNum, XWaveF64, V_MIN_NUM_F64_e64, V_MIN_F64_e64>;
  defm "" : XWaveRow<XWaveFMaximumNum, XWaveF64, V_MAX_NUM_F64_e64, V_MAX_F64_e64>;
  defm "" : XWaveRow<XWaveFMinimum,    XWaveF64, V_MINIMUM_F64_e64>;
  defm "" : XWaveRow<XWaveFMaximum,    XWaveF64, V_MAXIMUM_F64_e64>;

  foreach format = [XWaveRoundedF16, XWaveRoundedBF16] in {
    defm "" : XWaveRow<XWaveFAdd, format, V_ADD_F32_e64>;
    defm "" : XWaveRow<XWaveFMul, format, V_MUL_F32_e64>;
  }
}

defm XWAVE_ : XWaveRows;

multiclass XWaveShufflePseudos<XWaveWords words> {
  def _PERMUTE # words.Suffix
      : XWavePseudo<(outs words.RC:$vdst),
                    (ins words.RC:$src, i32imm:$mode, i32imm:$amount,
                         i32imm:$cluster, i32imm:$full)>,
        XWavePseudoInfo<XWavePermute.Id>;

  def : GCNPat<
    (words.VT (int_xwave_amdgcn_permute words.VT:$src, timm:$mode, timm:$amount,
        timm:$cluster, timm:$full)),
    (!cast<Instruction>(NAME # "_PERMUTE" # words.Suffix) $src, timm:$mode,
        timm:$amount, timm:$cluster, timm:$full)>;

  def _GATHER # words.Suffix
      : XWavePseudo<(outs words.RC:$vdst),
                    (ins words.RC:$src, VGPR_32:$lane, i32imm:$cluster,
                         i32imm:$full)>,
        XWavePseudoInfo<XWaveGather.Id>;

  def : GCNPat<
    (words.VT (int_xwave_amdgcn_gather words.VT:$src, i32:$lane, timm:$cluster,
        timm:$full)),
    (!cast<Instruction>(NAME # "_GATHER" # words.Suffix) $src, $lane,
        timm:$cluster, timm:$full)>;
}

foreach count = 1...4 in
  defm XWAVE : XWaveShufflePseudos<XWaveWords<count>>;

def XWAVE_ACTIVE_LANES
    : SPseudoInstSI<(outs SReg_64:$sdst), (ins),
                    [(set i64:$sdst, (int_xwave_active_lanes))]>,
      XWavePseudoInfo<XWaveActiveLanes.Id> {
  let usesCustomInserter = 1;
  let isConvergent = 1;
  let hasSideEffects = 1;
  let mayLoad = 1;
  let mayStore = 1;
  let Uses = [EXEC];
  let hasNoSchedulingInfo = 1;
}

class XWaveOperands<dag empty, RegisterClass rc, string name, int count> {
  dag List = !foldl(empty, !range(count), done, index,
                    !con(done, !dag(!getdagop(empty), [rc], [name # index])));
}

// Steps that run with all lanes on, as one instruction until registers are
// assigned. AMDGPUXWaveRegion.h describes the operands.
class XWaveRegion<int vectors, int scalars> : PseudoInstSI<
    !con(XWaveOperands<(outs), VGPR_32, "vector", vectors>.List,
         XWaveOperands<(outs), SReg_32_XM0, "scalar", scalars>.List,
         (outs unknown:$vtmp, unknown:$stmp)),
    !con(XWaveOperands<(ins), VGPR_32, "input", 5>.List, (ins variable_ops))> {
  Instruction Opcode = !cast<Instruction>(NAME);
  bits<8> VectorResults = vectors;
  bits<8> ScalarResults = scalars;

  let Constraints = !foldl("@earlyclobber $vtmp,@earlyclobber $stmp",
                           !range(scalars), text, index,
                           text # ",@earlyclobber $scalar" # index);
  let isConvergent = 1;
  let hasSideEffects = 0;
  let mayLoad = 0;
  let mayStore = 0;
  let Uses = [EXEC, MODE];
  let Defs = [SCC, VCC];
  // The scheduling model is complete, so each output needs a write.
  let SchedRW = !listsplat(Write32Bit, !size(OutOperandList));
}

foreach vectors = 0...4 in
  foreach scalars = 0...4 in
    def XWAVE_REGION_V # vectors # _S # scalars : XWaveRegion<vectors, scalars>;

def XWaveRegionTable : GenericTable {
  let FilterClass = "XWaveRegion";
  let CppTypeName = "XWaveRegionInfo";
  let Fields = ["Opcode", "VectorResults", "ScalarResults"];
  let PrimaryKey = ["Opcode"];
  let PrimaryKeyName = "getXWaveRegionInfo";
  let PrimaryKeyEarlyOut = 1;
}

def getXWaveRegionByResults : SearchIndex {
  let Table = XWaveRegionTable;
  let Key = ["VectorResults", "ScalarResults"];
}

def XWavePseudoTable : GenericTable {
  let FilterClass = "XWavePseudoInfo";
  let Fields = ["Opcode", "Action", "Op", "Format"];
  let PrimaryKey = ["Opcode"];
  let PrimaryKeyName = "getXWavePseudoInfo";
  let PrimaryKeyEarlyOut = 1;
}

def XWaveCombinerTable : GenericTable {
  let FilterClass = "XWaveCombiner";
  let CppTypeName = "XWaveCombinerInfo";
  let Fields = ["Op", "Format", "VectorOpcode", "FallbackOpcode",
                "ScalarOpcode"];
  let PrimaryKey = ["Op", "Format"];
  let PrimaryKeyName = "getXWaveCombinerInfo";
}

foreach name = ["amdgcn_total", "active_lanes"] in
  def : AlwaysUniform<!cast<Intrinsic>("int_xwave_" # name)>;

foreach name = !listconcat(XWaveKinds, ["permute", "gather"]) in
  def : SourceOfDivergence<!cast<Intrinsic>("int_xwave_amdgcn_" # name)>;
