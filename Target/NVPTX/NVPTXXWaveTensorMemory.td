//===- NVPTXXWaveTensorMemory.td - tcgen05.ld.red -------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An instruction for each llvm.xwave.tcgen05.ld.red intrinsic and each value of
// its op, abs and nan operands, in a table that those index.
//
//===----------------------------------------------------------------------===//

// Bit 0 of the op operand asks for the maximum, and bit 1 for signed integers.
class XWaveReducingLoadInst<XWaveReducingLoadIntrinsic intrinsic, bits<2> op,
                            bit abs = false, bit nan = false>
    : NVPTXInst<(outs), (ins), "?"> {
  defvar load = intrinsic.Load;
  defvar data = TCGEN05_LDST_REGINFO<load.Count>;

  let OutOperandList = !con(data.Outs, (outs B32:$extremum));
  let InOperandList = !con((ins B32:$address),
                           !if(load.HasOffset, (ins i64imm:$offset), (ins)));
  let AsmString = "tcgen05.ld.red.sync.aligned." # load.Shape # ".x" #
                  load.Count # !if(op{0}, ".max", ".min") #
                  !if(abs, ".abs", "") # !if(nan, ".NaN", "") #
                  !cond(load.IsFloat : ".f32 ", op{1} : ".s32 ",
                        true : ".u32 ") #
                  data.regstring # ", $extremum, [$address]" #
                  !if(load.HasOffset, ", $offset;", ";");
  let isConvergent = true;
  let mayLoad = true;
  let hasSideEffects = true;

  Intrinsic ID = intrinsic;
  bits<2> Operation = op;
  bit Abs = abs;
  bit NaN = nan;
  Instruction Opcode = !cast<Instruction>(NAME);
}

foreach intrinsic = !instances<XWaveReducingLoadIntrinsic>() in {
  defvar stem = !toupper(!subst("int_", "", !cast<string>(intrinsic)));
  foreach op = !range(!if(intrinsic.Load.IsFloat, 2, 4)) in {
    defvar name = stem # ["_MIN", "_MAX", "_SMIN", "_SMAX"][op];
    defvar choices = !if(intrinsic.Load.IsFloat, [0, 1], [0]);
    foreach abs = choices in
      foreach nan = choices in
        def name # !if(abs, "_ABS", "") # !if(nan, "_NAN", "")
            : XWaveReducingLoadInst<intrinsic, op, abs, nan>;
  }
}

def XWaveReducingLoads : GenericTable {
  let FilterClass = "XWaveReducingLoadInst";
  let CppTypeName = "XWaveReducingLoad";
  let Fields = ["ID", "Operation", "Abs", "NaN", "Opcode"];
  let PrimaryKey = ["ID", "Operation", "Abs", "NaN"];
  let PrimaryKeyName = "getXWaveReducingLoad";
}
