//===- XWaveInterfaces.td - From an op to its intrinsic -------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef XWAVE_MLIR_XWAVEINTERFACES_TD
#define XWAVE_MLIR_XWAVEINTERFACES_TD

include "mlir/IR/Interfaces.td"

def XWave_IntrinsicOpInterface : OpInterface<"IntrinsicOpInterface"> {
  let cppNamespace = "::mlir::xwave";
  let description = [{
    An op that is one call of an LLVM intrinsic. The call takes the op's operands
    and then its immediates, and returns several results as a struct.
  }];
  let methods = [
    InterfaceMethod<"The name, without the suffix of an overloaded type.",
                    "std::string", "getIntrinsicName", (ins), "",
                    [{ return ("llvm." + $_op.getOperationName()).str(); }]>,
    InterfaceMethod<"The constant operands.",
                    "::llvm::SmallVector<::mlir::IntegerAttr>", "getImmediates",
                    (ins), "", "return {};">,
    InterfaceMethod<"The fast-math flags of the call.",
                    "::mlir::LLVM::FastmathFlags", "getCallFlags", (ins), "",
                    "return ::mlir::LLVM::FastmathFlags::none;">
  ];
}

#endif // XWAVE_MLIR_XWAVEINTERFACES_TD
