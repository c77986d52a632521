//===- XWaveOperations.td - What a wave can compute -----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The operations of reductions and scans, with every fact about them that a
// rewrite relies on. A fact that a record leaves out allows no rewrite.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_IR_XWAVEOPERATIONS_TD
#define LLVM_IR_XWAVEOPERATIONS_TD

// An associative and commutative operation. Id is its number in xwave::Op and
// in MLIR's bytecode, so it never changes. An underscore in the name is a dot
// in the intrinsics.
class XWaveOp<string name, int id> {
  string Name = name;
  int Id = id;

  // The scalar operation: a binary operator, or else an intrinsic.
  string Opcode = "";
  string ScalarIntrinsic = "not_intrinsic";

  // What the first calling lane of an exclusive scan gets, and a value that
  // changes no result. They name functions in XWaveOperations.cpp.
  string Identity = "zero";
  string Padding = Identity;

  // Members of xwave::OpInfo::Property.
  list<string> Properties = [];

  // The binary operator that takes an operand out of a result, exactly.
  string Inverse = "";

  // What a value gives when it is combined with itself: xwave::Repetition.
  string Repeated = "Unknown";

  // How wide the result of narrow operands is: xwave::Growth.
  string Grows = "Unknown";

  // The bitwise operation that this one is on i1.
  XWaveOp OnBooleans = ?;

  // The operation whose result this one subtracts from zero.
  XWaveOp Negates = ?;

  // Whether the result is one of the operands, so that it has an index.
  bit Picks = !not(!empty(!filter(
      name, Properties, !or(!eq(name, "Least"), !eq(name, "Greatest")))));
}

class XWaveBitwiseOp<string name, int id, string opcode> : XWaveOp<name, id> {
  let Opcode = opcode;
  let Properties = ["Bitwise", "Wraps"];
  let Repeated = "Itself";
  let Grows = "Never";
}

def XWaveAnd : XWaveBitwiseOp<"and", 3, "And"> { let Identity = "UnsignedMax"; }
def XWaveOr  : XWaveBitwiseOp<"or", 4, "Or">;
def XWaveXor : XWaveBitwiseOp<"xor", 5, "Xor"> {
  let Inverse = "Xor";
  let Repeated = "Parity";
}

def XWaveAdd : XWaveOp<"add", 0> {
  let Opcode = "Add";
  let Properties = ["Wraps"];
  let Inverse = "Sub";
  let Repeated = "Multiple";
  let Grows = "AsSum";
  let OnBooleans = XWaveXor;
}

def XWaveSub : XWaveOp<"sub", 1> {
  let Negates = XWaveAdd;
  let Inverse = "Add";
  let OnBooleans = XWaveXor;
}

def XWaveMul : XWaveOp<"mul", 2> {
  let Opcode = "Mul";
  let Identity = "one";
  let Properties = ["Wraps"];
  let Grows = "AsProduct";
  let OnBooleans = XWaveAnd;
}

class XWaveIntegerExtremum<string name, int id, string identity,
                           list<string> properties, XWaveOp onBooleans>
    : XWaveOp<name, id> {
  let ScalarIntrinsic = name;
  let Identity = identity;
  let Properties = properties;
  let Repeated = "Itself";
  let Grows = "Never";
  let OnBooleans = onBooleans;
}

// As a signed value, true is the smaller one.
def XWaveUMin : XWaveIntegerExtremum<"umin", 6, "UnsignedMax", ["Least"], XWaveAnd>;
def XWaveUMax : XWaveIntegerExtremum<"umax", 7, "zero", ["Greatest"], XWaveOr>;
def XWaveSMin : XWaveIntegerExtremum<"smin", 8, "SignedMax", ["Least", "Signed"], XWaveOr>;
def XWaveSMax : XWaveIntegerExtremum<"smax", 9, "SignedMin", ["Greatest", "Signed"], XWaveAnd>;

let Properties = ["Float", "Rounds"] in {

def XWaveFAdd : XWaveOp<"fadd", 10> {
  let Opcode = "FAdd";
  let Padding = "MinusZero";
  let Repeated = "Multiple";
}

def XWaveFSub : XWaveOp<"fsub", 11> {
  let Negates = XWaveFAdd;
  let Padding = "MinusZero";
}

def XWaveFMul : XWaveOp<"fmul", 12> {
  let Opcode = "FMul";
  let Identity = "one";
}

} // Properties = ["Float", "Rounds"]

class XWaveFloatExtremum<string name, int id, string end, bit nanWins>
    : XWaveOp<"f" # name, id> {
  let ScalarIntrinsic = name;
  let Identity = !if(!eq(end, "Least"), "PlusInfinity", "MinusInfinity");
  let Padding = !if(nanWins, Identity, "quietNaN");
  let Properties = ["Float", end, !if(nanWins, "NaNWins", "NaNLoses")];
  let Repeated = "Itself";
}

def XWaveFMinimumNum : XWaveFloatExtremum<"minimumnum", 13, "Least", false>;
def XWaveFMaximumNum : XWaveFloatExtremum<"maximumnum", 14, "Greatest", false>;
def XWaveFMinimum    : XWaveFloatExtremum<"minimum", 15, "Least", true>;
def XWaveFMaximum    : XWaveFloatExtremum<"maximum", 16, "Greatest", true>;

// The members of xwave::Kind, ShuffleMode and Strategy. A member's place in its
// list is its number, so a new one goes last.
defvar XWaveKindMembers = ["Reduce", "Scan", "ExScan"];
defvar XWaveShuffleModeMembers = ["Idx", "Xor", "Up", "Down", "Rotate"];
defvar XWaveStrategyMembers = ["Default", "Iterative", "Tree", "Halving"];

defvar XWaveKinds = !foreach(name, XWaveKindMembers, !tolower(name));
defvar XWaveShuffleModes =
    !foreach(name, XWaveShuffleModeMembers, !tolower(name));

#endif // LLVM_IR_XWAVEOPERATIONS_TD
