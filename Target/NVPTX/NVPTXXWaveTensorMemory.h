//===- NVPTXXWaveTensorMemory.h - Lower the reducing loads ----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The lowering of llvm.xwave.tcgen05.ld.red: an IR pass for the chips without
/// the instruction, and its selection on those that have it.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXXWAVETENSORMEMORY_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXXWAVETENSORMEMORY_H

namespace llvm {

class FunctionPass;
class PassRegistry;
class SDNode;
class SDValue;
class SelectionDAG;
template <typename T> class SmallVectorImpl;

FunctionPass *createNVPTXXWaveExpandLoadsPass();
void initializeNVPTXXWaveExpandLoadsPass(PassRegistry &);

namespace NVPTX {

/// If the intrinsic node \p N is a reducing load, select it, append its data,
/// extremum and chain to \p Results, and return true.
bool lowerReducingLoad(SDNode *N, SelectionDAG &DAG,
                       SmallVectorImpl<SDValue> &Results);

} // namespace NVPTX
} // namespace llvm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXXWAVETENSORMEMORY_H
