//===- NVPTXXWaveInserter.cpp - Expand the wave pseudos -------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NVPTX.h"
#include "NVPTXSubtarget.h"
#include "NVPTXXWaveBuilder.h"

using namespace llvm;
using namespace llvm::NVPTX;

namespace {

struct XWaveRedux {
  unsigned Pseudo;
  unsigned Redux;
};

} // namespace

namespace llvm::NVPTX {

#define GET_XWaveReduxes_DECL
#define GET_XWaveReduxes_IMPL
#define GET_XWavePseudos_IMPL
#include "NVPTXGenSearchableTables.inc"

} // namespace llvm::NVPTX

std::optional<unsigned> XWavePseudo::getRedux(const NVPTXSubtarget &ST) const {
  const XWaveRedux *Row = getXWaveRedux(Pseudo);
  bool Exists =
      Type == MVT::f32 ? ST.hasReduxSyncF32() : ST.getSmVersion() >= 80;
  if (!Row || !Exists)
    return std::nullopt;
  return Row->Redux;
}

const XWavePseudo *NVPTX::findXWavePseudo(xwave::Op Operation, Type *Ty,
                                          const NVPTXSubtarget &ST) {
  EVT Wanted = EVT::getEVT(Ty);
  for (const XWavePseudo &Row : XWavePseudos)
    if (Row.Operation == Operation && Wanted == Row.Type &&
        ST.getSmVersion() >= Row.MinSM)
      return &Row;
  return nullptr;
}

MachineBasicBlock *NVPTX::expandXWavePseudo(MachineInstr &MI) {
  Register Result = emitCollective(MI);
  MachineBasicBlock *Last = MI.getParent();
  Last->getParent()->getRegInfo().replaceRegWith(Result,
                                                 MI.getOperand(0).getReg());
  MI.eraseFromParent();
  return Last;
}
