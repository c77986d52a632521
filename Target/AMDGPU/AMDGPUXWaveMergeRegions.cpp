//===- AMDGPUXWaveMergeRegions.cpp - Let trees share a region -------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each step of a tree waits for the one before, and the scheduler moves
/// nothing across the writes of EXEC around a region. Trees in one region share
/// those writes, and fill each other's waits.
///
/// A region sinks to a later one in its block that does not depend on it. What
/// does depend on it sinks too, in its order. Nothing sinks past a change of
/// EXEC or MODE, so every instruction runs in the same lanes as before.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUXWave.h"
#include "AMDGPUXWaveRegion.h"
#include "GCNSubtarget.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/InitializePasses.h"

#define DEBUG_TYPE "amdgpu-xwave-merge-regions"

using namespace llvm;
using AMDGPU::XWaveRegion;

/// How many instructions a region may sink past. This bounds compile time, and
/// how much longer its inputs live.
constexpr unsigned Reach = 64;

/// A function reserves as many VGPRs as its largest region has temporaries.
constexpr unsigned MaxVectorTemporaries = 12;
/// With the mask of the active lanes, these fill a tuple of eight.
constexpr unsigned MaxScalarTemporaries = 6;

namespace {

/// A region, and the instructions after it that have to stay after it.
class Dependents {
public:
  Dependents(const MachineInstr &Region, AAResults &AA) : AA(AA) {
    addResults(Region);
  }

  bool precede(const MachineInstr &MI) const;
  void add(MachineInstr &MI);
  ArrayRef<MachineInstr *> instructions() const { return Instructions; }

private:
  void addResults(const MachineInstr &MI);

  AAResults &AA;
  SmallDenseSet<Register, 16> Results;
  SmallVector<MachineInstr *, 16> Instructions;
};

} // namespace

void Dependents::addResults(const MachineInstr &MI) {
  for (const MachineOperand &Def : MI.all_defs())
    if (Def.getReg().isVirtual())
      Results.insert(Def.getReg());
}

void Dependents::add(MachineInstr &MI) {
  addResults(MI);
  Instructions.push_back(&MI);
}

/// Whether \p MI has to stay after one of them.
bool Dependents::precede(const MachineInstr &MI) const {
  if (any_of(MI.all_uses(), [&](const MachineOperand &Use) {
        return Results.contains(Use.getReg());
      }))
    return true;
  return MI.mayLoadOrStore() &&
         any_of(Instructions, [&](const MachineInstr *Earlier) {
           return Earlier->mayLoadOrStore() &&
                  (Earlier->hasOrderedMemoryRef() || MI.hasOrderedMemoryRef() ||
                   Earlier->mayAlias(&AA, MI, /*UseTBAA=*/false));
         });
}

/// Whether nothing that reads EXEC or MODE may sink past \p MI.
static bool isBarrier(const MachineInstr &MI, const SIInstrInfo &TII) {
  const SIRegisterInfo *TRI = &TII.getRegisterInfo();
  return MI.isCall() || MI.isInlineAsm() || MI.hasUnmodeledSideEffects() ||
         TII.isSchedulingBoundary(MI, MI.getParent(), *MI.getMF()) ||
         MI.modifiesRegister(AMDGPU::EXEC, TRI) ||
         MI.modifiesRegister(AMDGPU::MODE, TRI);
}

/// Whether the physical registers of \p MI let it sink to just after a region,
/// where SCC and VCC are dead.
static bool canSink(const MachineInstr &MI, const SIRegisterInfo &TRI) {
  return all_of(MI.operands(), [&](const MachineOperand &MO) {
    if (!MO.isReg() || !MO.getReg().isPhysical())
      return true;
    Register Reg = MO.getReg();
    if (MO.isUse())
      return Reg == AMDGPU::MODE || TRI.regsOverlap(Reg, AMDGPU::EXEC);
    return MO.isDead() &&
           (Reg == AMDGPU::SCC || TRI.regsOverlap(Reg, AMDGPU::VCC));
  });
}

/// \p First and \p Second as one region, unless that would be too large.
static std::optional<XWaveRegion> join(const MachineInstr &First,
                                       const MachineInstr &Second) {
  XWaveRegion Both = XWaveRegion::decode(First);
  Both.append(XWaveRegion::decode(Second));
  if (Both.Inputs.size() > AMDGPU::MaxCallWords ||
      Both.VectorResults.size() > XWaveRegion::MaxResults ||
      Both.ScalarResults.size() > XWaveRegion::MaxResults ||
      Both.VectorTemporaries > MaxVectorTemporaries ||
      Both.ScalarTemporaries > MaxScalarTemporaries ||
      Both.countConstantWords(First.getMF()->getRegInfo()) >
          XWaveRegion::MaxConstantWords)
    return std::nullopt;
  return Both;
}

/// Merge \p First into a later region, if one is independent of it.
static bool mergeDown(MachineInstr &First, AAResults &AA) {
  MachineBasicBlock &MBB = *First.getParent();
  const SIInstrInfo &TII =
      *MBB.getParent()->getSubtarget<GCNSubtarget>().getInstrInfo();
  Dependents Sinking(First, AA);
  unsigned Passed = 0;
  for (MachineInstr &MI :
       make_range(std::next(MachineBasicBlock::iterator(First)), MBB.end())) {
    if (!MI.isDebugInstr() && (++Passed > Reach || isBarrier(MI, TII)))
      return false;
    if (Sinking.precede(MI)) {
      if (!MI.isDebugInstr() && !canSink(MI, TII.getRegisterInfo()))
        return false;
      Sinking.add(MI);
      continue;
    }
    if (!XWaveRegion::isRegion(MI))
      continue;
    std::optional<XWaveRegion> Both = join(First, MI);
    if (!Both)
      continue;

    MachineBasicBlock::iterator Second = MI;
    for (MachineInstr &Between :
         make_range(MachineBasicBlock::iterator(First), Second))
      Between.clearKillInfo();
    Both->encode(
        MBB, Second,
        DebugLoc::getMergedLocation(First.getDebugLoc(), MI.getDebugLoc()));
    for (MachineInstr *Dependent : Sinking.instructions())
      Dependent->moveBefore(&MI);
    First.eraseFromParent();
    MI.eraseFromParent();
    return true;
  }
  return false;
}

static bool mergeRegions(MachineFunction &MF, AAResults &AA) {
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF) {
    for (auto At = MBB.begin(); At != MBB.end();) {
      // A merge leaves only the instructions before the region in place.
      MachineInstr *Before = At->getPrevNode();
      if (!XWaveRegion::isRegion(*At) || !mergeDown(*At, AA)) {
        ++At;
        continue;
      }
      At = Before ? MachineBasicBlock::iterator(Before->getNextNode())
                  : MBB.begin();
      Changed = true;
    }
  }
  return Changed;
}

PreservedAnalyses
AMDGPUXWaveMergeRegionsPass::run(MachineFunction &MF,
                                 MachineFunctionAnalysisManager &MFAM) {
  FunctionAnalysisManager &FAM =
      MFAM.getResult<FunctionAnalysisManagerMachineFunctionProxy>(MF)
          .getManager();
  if (MF.getFunction().hasOptNone() ||
      !mergeRegions(MF, FAM.getResult<AAManager>(MF.getFunction())))
    return PreservedAnalyses::all();
  return getMachineFunctionPassPreservedAnalyses().preserveSet<CFGAnalyses>();
}

namespace {

class AMDGPUXWaveMergeRegionsLegacy : public MachineFunctionPass {
public:
  static char ID;

  AMDGPUXWaveMergeRegionsLegacy() : MachineFunctionPass(ID) {}

protected:
  bool runOnMachineFunction(MachineFunction &MF) override {
    return !skipFunction(MF.getFunction()) &&
           mergeRegions(MF, getAnalysis<AAResultsWrapperPass>().getAAResults());
  }

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    AU.addRequired<AAResultsWrapperPass>();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

  MachineFunctionProperties getRequiredProperties() const override {
    return MachineFunctionProperties().setIsSSA();
  }
};

} // namespace

char AMDGPUXWaveMergeRegionsLegacy::ID = 0;
char &llvm::AMDGPUXWaveMergeRegionsLegacyID = AMDGPUXWaveMergeRegionsLegacy::ID;

INITIALIZE_PASS_BEGIN(AMDGPUXWaveMergeRegionsLegacy, DEBUG_TYPE,
                      "AMDGPU merge whole-wave regions", false, false)
INITIALIZE_PASS_DEPENDENCY(AAResultsWrapperPass)
INITIALIZE_PASS_END(AMDGPUXWaveMergeRegionsLegacy, DEBUG_TYPE,
                    "AMDGPU merge whole-wave regions", false, false)
