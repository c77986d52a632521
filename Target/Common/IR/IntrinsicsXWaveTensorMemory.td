//===- IntrinsicsXWaveTensorMemory.td - Reducing loads --------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Loads from NVIDIA's tensor memory that also return the minimum or maximum of
// what each lane loaded.
//
//===----------------------------------------------------------------------===//

// (address, [offset], op, [abs, nan]) -> (data, extremum)
//
// The load stays in flight until llvm.nvvm.tcgen05.wait.ld, which accesses only
// inaccessible memory. Writing that memory keeps the two in order.
class XWaveReducingLoad<string shape, int count, ValueType element> {
  string Shape = shape;
  int Count = count;
  bit HasOffset = !eq(shape, "16x32bx2");
  bit IsFloat = element.isFP;

  list<LLVMType> Results = [LLVMType<!cast<ValueType>("v" # count # element)>,
                            LLVMType<element>];
  list<LLVMType> Constants =
      !listconcat(!if(HasOffset, [llvm_i64_ty], []), [llvm_i32_ty],
                  !if(IsFloat, [llvm_i1_ty, llvm_i1_ty], []));
  list<IntrinsicProperty> Effects = !listconcat(
      [IntrConvergent, IntrInaccessibleMemOrArgMemOnly, IntrNoCallback,
       IntrNoFree, ReadOnly<ArgIndex<0>>, NoCapture<ArgIndex<0>>],
      !foreach(i, !range(Constants), ImmArg<ArgIndex<!add(i, 1)>>));
}

class XWaveReducingLoadIntrinsic<XWaveReducingLoad load>
    : Intrinsic<load.Results, !listconcat([llvm_tmem_ptr_ty], load.Constants),
                load.Effects> {
  let TargetPrefix = "xwave";
  XWaveReducingLoad Load = load;
}

foreach shape = ["32x32b", "16x32bx2"] in
  foreach count = [2, 4, 8, 16, 32, 64, 128] in
    foreach element = [i32, f32] in
      def int_xwave_tcgen05_ld_red_ # shape # _x # count # _ # element
          : XWaveReducingLoadIntrinsic<
                XWaveReducingLoad<shape, count, element>>;
