//===- XWaveTables.td - Wave operations for C++ ---------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Turns the records of XWaveOperations.td into enums and tables.
//
//===----------------------------------------------------------------------===//

include "llvm/IR/XWaveOperations.td"
include "llvm/TableGen/SearchableTable.td"

class Member<string name, int id> {
  string Name = name;
  bits<8> Id = id;
  int Number = id;
}

class EnumOf<string members> : GenericEnum {
  let FilterClass = members;
  let NameField = "Name";
  let ValueField = "Number";
}

class KindMember<int id> : Member<XWaveKindMembers[id], id>;
class StrategyMember<int id> : Member<XWaveStrategyMembers[id], id>;
class ShuffleModeInfo<int id> : Member<XWaveShuffleModeMembers[id], id> {
  string Intrinsic = "Intrinsic::xwave_shuffle_" # !tolower(Name);
}

// The intrinsic of each kind.
class EachKind<string prefix, XWaveOp op> {
  string List = "{" # !interleave(
      !foreach(kind, XWaveKinds, "Intrinsic::" # prefix # kind # "_" # op.Name),
      ", ") # "}";
}

class OpInfo<XWaveOp op>
    : Member<!substr(!cast<string>(op), !size("XWave")), op.Id> {
  string Spelling = !subst("_", ".", op.Name);
  string Intrinsics = EachKind<"xwave_", op>.List;
  string Segmented = EachKind<"xwave_segmented_", op>.List;
  string Keyed = EachKind<"xwave_keyed_", op>.List;
  string Scatter = "Intrinsic::xwave_reduce_scatter_" # op.Name;
  string Arg =
      "Intrinsic::" # !if(op.Picks, "xwave_arg_" # op.Name, "not_intrinsic");
  string Opcode = !if(!empty(op.Opcode), "0", "Instruction::" # op.Opcode);
  string ScalarIntrinsic = "Intrinsic::" # op.ScalarIntrinsic;
  string Identity = op.Identity;
  string Padding = op.Padding;
  string Properties = !foldl("0", op.Properties, text, name,
                             text # " | OpInfo::" # name);
  string Inverse = !if(!empty(op.Inverse), "{}", "Instruction::" # op.Inverse);
  string Repeated = "Repetition::" # op.Repeated;
  string Grows = "Growth::" # op.Grows;
  string OnBooleans =
      !if(!initialized(op.OnBooleans), "Op(" # op.OnBooleans.Id # ")", "{}");
  string Negates =
      !if(!initialized(op.Negates), "Op(" # op.Negates.Id # ")", "{}");
}

foreach id = !range(XWaveKindMembers) in
  def : KindMember<id>;
foreach id = !range(XWaveStrategyMembers) in
  def : StrategyMember<id>;
foreach id = !range(XWaveShuffleModeMembers) in
  def : ShuffleModeInfo<id>;
foreach op = !instances<XWaveOp>() in
  def : OpInfo<op>;

def Kind : EnumOf<"KindMember">;
def Strategy : EnumOf<"StrategyMember">;
def ShuffleMode : EnumOf<"ShuffleModeInfo">;
def Op : EnumOf<"OpInfo">;

def ShuffleModes : GenericTable {
  let FilterClass = "ShuffleModeInfo";
  let Fields = ["Id", "Intrinsic"];
  let PrimaryKey = ["Id"];
  let PrimaryKeyName = "lookupShuffleMode";
  string TypeOf_Intrinsic = "code";
}

def Ops : GenericTable {
  let FilterClass = "OpInfo";
  let Fields = ["Id", "Spelling", "Intrinsics", "Segmented", "Keyed", "Scatter",
                "Arg", "Opcode", "ScalarIntrinsic", "Identity", "Padding",
                "Properties", "Inverse", "Repeated", "Grows", "OnBooleans",
                "Negates"];
  let PrimaryKey = ["Id"];
  let PrimaryKeyName = "lookupOp";
  string TypeOf_Intrinsics = "code";
  string TypeOf_Segmented = "code";
  string TypeOf_Keyed = "code";
  string TypeOf_Scatter = "code";
  string TypeOf_Arg = "code";
  string TypeOf_Opcode = "code";
  string TypeOf_ScalarIntrinsic = "code";
  string TypeOf_Identity = "code";
  string TypeOf_Padding = "code";
  string TypeOf_Properties = "code";
  string TypeOf_Inverse = "code";
  string TypeOf_Repeated = "code";
  string TypeOf_Grows = "code";
  string TypeOf_OnBooleans = "code";
  string TypeOf_Negates = "code";
}
