//===- XWaveEnums.td - Enums of the xwave dialect -------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef XWAVE_MLIR_XWAVEENUMS_TD
#define XWAVE_MLIR_XWAVEENUMS_TD

include "mlir/IR/EnumAttr.td"
include "xwave/mlir/XWaveOperations.td"

// Numbers `names` in order. C++ spells a case in capitals.
class XWave_Enum<string name, string summary, list<string> names>
    : I32EnumAttr<name, summary,
                  !foreach(i, !range(names),
                           I32EnumAttrCase<!toupper(!subst(".", "_", names[i])),
                                           i, names[i]>)> {
  let cppNamespace = "::mlir::xwave";
}

// As in the names of the intrinsics. Those for floats start with an f.
defvar XWave_Ops = !instances<XWaveOp>();
def XWave_CombiningKind : XWave_Enum<"CombiningKind", "operation",
    !foreach(id, !range(XWave_Ops),
             !subst("_", ".",
                    !head(!filter(op, XWave_Ops, !eq(op.Id, id))).Name))>;
def XWave_ShuffleMode : XWave_Enum<"ShuffleMode", "shuffle mode",
                                   XWaveShuffleModes>;
def XWave_LoadShape : XWave_Enum<"LoadShape", "shape of a reducing load",
                                 ["shape_32x32b", "shape_16x32bx2"]>;

// As the operands of the intrinsics number them. There, fmin and fmax share the
// numbers of umin and umax.
def XWave_Strategy
    : XWave_Enum<"Strategy", "strategy", 
                 !foreach(name, XWaveStrategyMembers, !tolower(name))>;
def XWave_Extremum : XWave_Enum<"Extremum", "minimum or maximum",
                                ["umin", "umax", "smin", "smax", "fmin", "fmax"]>;

#endif // XWAVE_MLIR_XWAVEENUMS_TD
