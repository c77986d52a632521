//===- XWaveOps.td - The xwave dialect ------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef XWAVE_MLIR_XWAVEOPS_TD
#define XWAVE_MLIR_XWAVEOPS_TD

include "mlir/Dialect/LLVMIR/LLVMEnums.td"
include "mlir/Dialect/LLVMIR/LLVMOpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "xwave/mlir/XWaveEnums.td"
include "xwave/mlir/XWaveInterfaces.td"

def XWave_Dialect : Dialect {
  let name = "xwave";
  let cppNamespace = "::mlir::xwave";
  let summary = "Wave reductions, scans and shuffles for every GPU target";
  let description = [{
    Each op stands for a call of an `llvm.xwave` intrinsic, and means what that
    does. MLIR has no notion of convergence, so the ops that lanes run together
    declare no effects, which keeps passes from merging or moving them.
  }];
  let dependentDialects = ["LLVM::LLVMDialect"];
}

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

def XWave_Integer
    : ConfinedType<AnyInteger,
                   [CPred<"$_self.getIntOrFloatBitWidth() >= 1">,
                    CPred<"$_self.getIntOrFloatBitWidth() <= 128">],
                   "integer of 1 to 128 bits">;

class XWave_ScalarOrVectorOf<list<Type> elements> : AnyTypeOf<
    !listconcat(elements, [ConfinedType<
        FixedVectorOfRankAndType<[1], elements>,
        [CPred<"::llvm::cast<::mlir::VectorType>($_self).getDimSize(0) <= 1024">],
        "fixed 1-D vector of up to 1024 of them">])>;

defvar XWave_Numbers = [XWave_Integer, F16, BF16, F32, F64];
defvar XWave_Bits = XWave_ScalarOrVectorOf<XWave_Numbers # [LLVM_AnyPointer]>;

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

class XWave_Op<string mnemonic, list<Trait> traits = []>
    : Op<XWave_Dialect, mnemonic, traits>;

// An op whose attributes choose the intrinsic and its constant operands.
class XWave_ConfiguredOp<string mnemonic, list<Trait> traits,
                         list<string> methods = []>
    : XWave_Op<mnemonic, traits # [
          DeclareOpInterfaceMethods<XWave_IntrinsicOpInterface,
              ["getIntrinsicName", "getImmediates"] # methods>]> {
  let hasVerifier = 1;
}

defvar XWave_Groups = (ins DefaultValuedAttr<I32Attr, "0">:$cluster,
                           DefaultValuedAttr<I32Attr, "1">:$stride);
defvar XWave_Flags =
    (ins DefaultValuedAttr<LLVM_FastmathFlagsAttr, "{}">:$fastmath);
defvar XWave_Exclusive = (ins UnitAttr:$exclusive);
defvar XWave_ExclusiveClause = "(`exclusive` $exclusive^)?";

// An op that combines values in the order of a strategy.
class XWave_OrderedOp<string mnemonic, Trait typing, Type operand,
                      dag extra = (ins), string prefix = "">
    : XWave_ConfiguredOp<mnemonic, [typing], ["getCallFlags"]> {
  let arguments = !con(
      (ins XWave_CombiningKind:$kind, operand:$value, I64:$lanes), XWave_Groups,
      (ins DefaultValuedAttr<XWave_Strategy, "Strategy::DEFAULT">:$strategy),
      XWave_Flags, extra);
  let results = (outs AnyType:$result);
  let assemblyFormat = prefix # [{
    $kind $value `,` $lanes
    oilist(`cluster` `(` $cluster `)` | `stride` `(` $stride `)` |
           `strategy` `(` $strategy `)` | `fastmath` `` $fastmath)
    attr-dict `:` type($value)
  }];
}

class XWave_CollectiveOp<string mnemonic, dag extra = (ins), string prefix = "">
    : XWave_OrderedOp<mnemonic, AllTypesMatch<["value", "result"]>,
                      XWave_ScalarOrVectorOf<XWave_Numbers>, extra, prefix>;

// An op whose operand `divider` cuts each group into parts.
class XWave_PartsOp<string mnemonic, dag divider, dag extra = (ins),
                    string prefix = "">
    : XWave_ConfiguredOp<mnemonic, [AllTypesMatch<["value", "result"]>],
                         ["getCallFlags"]> {
  let arguments = !con(
      (ins XWave_CombiningKind:$kind,
           XWave_ScalarOrVectorOf<XWave_Numbers>:$value, I64:$lanes),
      divider, XWave_Groups, XWave_Flags, extra);
  let results = (outs AnyType:$result);
  let assemblyFormat =
      prefix # " $kind $value `,` $lanes `,` $" # !getdagname(divider, 0) # [{
    oilist(`cluster` `(` $cluster `)` | `stride` `(` $stride `)` |
           `fastmath` `` $fastmath)
    attr-dict `:` type($value)
  }];
}

def XWave_ReduceOp : XWave_CollectiveOp<"reduce"> {
  let summary = "Combine a value over each group of lanes";
  let description = [{
    `cluster` lanes, `stride` apart, form a group, and cluster 0 is as many as
    the wave holds. `lanes` names the calling lanes. Each of them gets the result
    for the calling lanes of its group.

    ```mlir
    %sum = xwave.reduce fadd %x, %lanes cluster(4) stride(2) : f32
    ```
  }];
}

def XWave_ScanOp
    : XWave_CollectiveOp<"scan", XWave_Exclusive, XWave_ExclusiveClause> {
  let summary = "Combine a value over the earlier lanes of a group";
  let description = [{
    As `xwave.reduce`, but a lane gets the result for the lanes up to itself, or
    with `exclusive` for those before it.

    ```mlir
    %offset = xwave.scan exclusive add %count, %lanes : i32
    ```
  }];
}

def XWave_ScatterOp : XWave_OrderedOp<"reduce.scatter",
    TypesMatchWith<"the result has the value's element type", "value", "result",
                   "::mlir::getElementTypeOrSelf($_self)">,
    FixedVectorOfRankAndType<[1], XWave_Numbers>> {
  let summary = "Reduce a vector, and give each lane one element";
  let description = [{
    The lane at position `p` of its group gets the reduction of element `p` mod
    the vector's length, which is a power of two up to the group's size.

    ```mlir
    %own = xwave.reduce.scatter fadd %sums, %lanes cluster(8) : vector<4xf32>
    ```
  }];
}

def XWave_SegmentedReduceOp
    : XWave_PartsOp<"segmented.reduce", (ins I1:$head)> {
  let summary = "Combine a value over each segment of a group";
  let description = [{
    A segment starts at the group's first calling lane, and at each whose `head`
    is true.

    ```mlir
    %sum = xwave.segmented.reduce fadd %x, %lanes, %head : f32
    ```
  }];
}

def XWave_SegmentedScanOp : XWave_PartsOp<"segmented.scan", (ins I1:$head),
                                          XWave_Exclusive,
                                          XWave_ExclusiveClause> {
  let summary = "Combine a value over the earlier lanes of a segment";
  let description = [{
    As `xwave.scan`, in the segments of `xwave.segmented.reduce`.
  }];
}

def XWave_KeyedReduceOp : XWave_PartsOp<"keyed.reduce", (ins I64:$peers)> {
  let summary = "Combine a value over the lanes with the same key";
  let description = [{
    `peers` is the result of an `xwave.match` of the same lanes and groups.

    ```mlir
    %peers = xwave.match %key, %lanes : i32
    %sum = xwave.keyed.reduce fadd %x, %lanes, %peers : f32
    ```
  }];
}

def XWave_KeyedScanOp : XWave_PartsOp<"keyed.scan", (ins I64:$peers),
                                      XWave_Exclusive, XWave_ExclusiveClause> {
  let summary = "Combine a value over the earlier lanes with the same key";
  let description = [{
    As `xwave.scan`, among the peers of `xwave.keyed.reduce`.
  }];
}

def XWave_ArgOp
    : XWave_ConfiguredOp<"arg", [AllTypesMatch<["index", "result"]>]> {
  let summary = "The index of a group's minimum or maximum";
  let description = [{
    Each lane gets the least `index` of the lanes whose value is the result of
    `xwave.reduce`. Indices compare as unsigned numbers, unless `signed` is set.

    ```mlir
    %best = xwave.arg fmaximum %score, %expert, %lanes cluster(8) : f32, i32
    ```
  }];
  let arguments = !con(
      (ins XWave_CombiningKind:$kind, AnyTypeOf<XWave_Numbers>:$value,
           XWave_Integer:$index, I64:$lanes),
      XWave_Groups, (ins UnitAttr:$signedIndex));
  let results = (outs AnyType:$result);
  let assemblyFormat = [{
    $kind $value `,` $index `,` $lanes
    oilist(`cluster` `(` $cluster `)` | `stride` `(` $stride `)` |
           `signed` $signedIndex)
    attr-dict `:` type($value) `,` type($index)
  }];
}

def XWave_MatchOp : XWave_Op<"match", [
    DeclareOpInterfaceMethods<XWave_IntrinsicOpInterface, ["getImmediates"]>]> {
  let summary = "The mask of the group's calling lanes whose key has these bits";
  let arguments = !con((ins XWave_Bits:$key, I64:$lanes), XWave_Groups);
  let results = (outs I64:$result);
  let assemblyFormat = [{
    $key `,` $lanes
    oilist(`cluster` `(` $cluster `)` | `stride` `(` $stride `)`)
    attr-dict `:` type($key)
  }];
  let hasVerifier = 1;
}

def XWave_ShuffleOp
    : XWave_ConfiguredOp<"shuffle", [AllTypesMatch<["value", "result"]>]> {
  let summary = "Read a value from another lane of a cluster";
  let description = [{
    ```mlir
    %next = xwave.shuffle rotate %x, %lanes, %one cluster(8) : vector<2xf16>
    ```
  }];
  let arguments = (ins
      XWave_ShuffleMode:$mode, XWave_Bits:$value, I64:$lanes, I32:$amount,
      DefaultValuedAttr<I32Attr, "0">:$cluster);
  let results = (outs AnyType:$result);
  let assemblyFormat = [{
    $mode $value `,` $lanes `,` $amount (`cluster` `(` $cluster^ `)`)?
    attr-dict `:` type($value)
  }];
}

def XWave_BallotOp : XWave_Op<"ballot", [XWave_IntrinsicOpInterface]> {
  let summary = "The mask of the calling lanes whose predicate holds";
  let arguments = (ins I1:$predicate, I64:$lanes);
  let results = (outs I64:$result);
  let assemblyFormat = "$predicate `,` $lanes attr-dict";
}

class XWave_QueryOp<string mnemonic, Type type, string what,
                    list<Trait> traits = []>
    : XWave_Op<mnemonic, traits # [XWave_IntrinsicOpInterface]> {
  let summary = what;
  let results = (outs type:$result);
  let assemblyFormat = "attr-dict";
}

def XWave_ActiveLanesOp
    : XWave_QueryOp<"active.lanes", I64, "The lanes that run together here">;
def XWave_LaneIdOp
    : XWave_QueryOp<"lane.id", I32, "The number of this lane", [Pure]>;
def XWave_SizeOp
    : XWave_QueryOp<"size", I32, "The number of lanes in a wave", [Pure]>;

def XWave_ReducingLoadOp : XWave_ConfiguredOp<"tcgen05.ld.red", [
    TypesMatchWith<"the extremum has the data's element type", "data",
                   "extremum", "::mlir::getElementTypeOrSelf($_self)">]> {
  let summary = "Load from tensor memory, with the minimum or maximum";
  let description = [{
    A whole warp loads from one address, and each lane also gets the extremum of
    its own elements. Both results are ready after `nvvm.tcgen05.wait <load>`.

    ```mlir
    %row, %peak = xwave.tcgen05.ld.red fmax shape_32x32b %address abs
        : vector<64xf32>
    ```
  }];
  let arguments = (ins XWave_Extremum:$kind, XWave_LoadShape:$shape,
                       LLVM_PointerInAddressSpace<6>:$address,
                       OptionalAttr<I32Attr>:$offset, UnitAttr:$abs,
                       UnitAttr:$nan);
  let results = (outs FixedVectorOfRankAndType<[1], [I32, F32]>:$data,
                      AnyType:$extremum);
  let assemblyFormat = [{
    $kind $shape $address
    oilist(`offset` `(` $offset `)` | `abs` $abs | `nan` $nan)
    attr-dict `:` type($data)
  }];
}

#endif // XWAVE_MLIR_XWAVEOPS_TD
