//===- NVPTXXWaveSteps.cpp - The steps of reductions and scans ------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A wave pseudo becomes a redux, a loop or a tree, and the last two serve
/// every kind, group and mask.
///
/// The tree doubles a block of each group at every step. Before a step, each
/// calling lane has combined the lanes of its block that contribute to its
/// result, so the block's last calling lane has the block's total. A lane then
/// reads that total from the neighbouring block, unless none of the neighbour's
/// lanes contributes to it. In a scan, no later block does.
///
/// No lane reads an idle one, and all calling lanes run every shuffle.
///
//===----------------------------------------------------------------------===//

#include "NVPTXXWaveBuilder.h"
#include "llvm/CodeGen/XWaveMachineLoops.h"

using namespace llvm;
using namespace llvm::NVPTX;
using xwave::Groups;
using xwave::Kind;

namespace {

/// What a lane reads in a step.
struct Incoming {
  Register Value;
  /// A predicate, or none if the value counts in every lane.
  Register Counts;
};

class Steps {
public:
  explicit Steps(MachineInstr &MI);

  /// Returns the register of the result.
  Register run();

private:
  enum Operand { Input = 1, Lanes, Form, Cluster, Stride, Order };

  xwave::Strategy strategy() const {
    return xwave::Strategy(MI.getOperand(Order).getImm());
  }
  Register callers();
  Register lane();
  Register contributors();
  Register lanesOf(Groups Block);
  Register isNonZero(Register Value);

  Incoming readIf(Register Counts, Register Value, Register Source);
  Incoming readNeighbour(Register Partial, xwave::Step S);
  Register absorb(Register Partial, Incoming Step);

  Register emptyResult();
  Register byTree(Register Value);
  Register byLoop(Register Value);

  MachineInstr &MI;
  const XWavePseudo &Row;
  const Kind Wanted;
  const Groups Shape;
  const bool Full;
  XWaveBuilder B;
  XWaveMoves Moves;
  XWaveCombiner Combiner;

  // Each is emitted when it is first needed.
  Register Callers, OwnLane, Contributors;
};

} // namespace

Steps::Steps(MachineInstr &MI)
    : MI(MI), Row(*getXWavePseudo(MI.getOpcode())),
      Wanted(Kind(MI.getOperand(Form).getImm())),
      Shape{unsigned(MI.getOperand(Cluster).getImm()),
            unsigned(MI.getOperand(Stride).getImm())},
      Full(MI.getOperand(Lanes).isImm()), B(MI), Moves(B), Combiner(B, Row) {}

Register Steps::callers() {
  if (!Callers)
    Callers = Full ? B.emit(MOV_B32_i, MI.getOperand(Lanes).getImm())
                   : MI.getOperand(Lanes).getReg();
  return Callers;
}

Register Steps::lane() {
  if (!OwnLane)
    OwnLane = B.emit(SREG_LANEID);
  return OwnLane;
}

/// The lanes that contribute to this lane's result, if they are in its group.
Register Steps::contributors() {
  if (Wanted == Kind::Reduce)
    return callers();
  if (!Contributors) {
    Register Prefix = B.emit(Wanted == Kind::Scan ? INT_PTX_SREG_LANEMASK_LE
                                                  : INT_PTX_SREG_LANEMASK_LT);
    Contributors = Full ? Prefix : B.emit(AND_b32rr, Prefix, callers());
  }
  return Contributors;
}

/// The lanes that are in the same \p Block as this one.
Register Steps::lanesOf(Groups Block) {
  Register Pattern = B.emit(MOV_B32_i, int32_t(Block.firstGroup()));
  if (Block.Cluster == WarpSize)
    return Pattern;
  Register First = B.emit(AND_b32ri, lane(), int32_t(~Block.positionBits()));
  return B.emit(SHL32_rr, Pattern, First);
}

Register Steps::isNonZero(Register Value) {
  return B.emit(SETP_i32ri, Value, 0, PTXCmpMode::NE);
}

/// A lane that needs nothing reads itself, for \p Source may be idle.
Incoming Steps::readIf(Register Counts, Register Value, Register Source) {
  Source = B.select(Counts, Source, lane());
  return {Moves.read(Value, Source, callers()), Counts};
}

/// The total of the block next to this lane's.
Incoming Steps::readNeighbour(Register Partial, xwave::Step S) {
  auto [Block, Distance] = S;
  // In a reduction, every lane of a block has its total.
  if (Full && Wanted == Kind::Reduce)
    return {Moves.exchange(Partial, Distance), Register()};

  // In an open order, a window that ends at the lane serves as well as a block,
  // and the shuffle says whether there is one before it.
  if (Full && strategy() == xwave::Strategy::Default) {
    auto [Earlier, Exists] = Moves.shiftUp(Partial, Distance, Shape.span());
    return {Earlier, Exists};
  }

  Groups Pair = S.pair();
  if (Full)
    return {Moves.broadcast(Partial, Pair, Block.positionBits()),
            isNonZero(B.emit(AND_b32ri, lane(), Distance))};

  // One step's pair is the next one's block, so the two share that mask.
  Register Own = lanesOf(Block);
  Register Neighbours = B.emit(XOR_b32rr, Own, lanesOf(Pair));
  Register Sources = B.emit(AND_b32rr, Neighbours, contributors());
  Register Last = Block.Cluster == 1 ? B.emit(XOR_b32ri, lane(), Distance)
                                     : B.emit(BFIND_u32, Sources);
  return readIf(isNonZero(Sources), Partial, Last);
}

Register Steps::absorb(Register Partial, Incoming Step) {
  Register Combined = Combiner.combine(Step.Value, Partial);
  return Step.Counts ? B.select(Step.Counts, Combined, Partial) : Combined;
}

/// A result that no lane has contributed to yet.
Register Steps::emptyResult() {
  Register Padding = Combiner.padding();
  const xwave::OpInfo &Info = xwave::getOpInfo(Row.Operation);
  if (Wanted != Kind::ExScan || Info.Identity == Info.Padding)
    return Padding;
  Register Group = lanesOf(Shape);
  Register Follows = isNonZero(B.emit(AND_b32rr, Group, contributors()));
  return B.select(Follows, Padding, Combiner.identity());
}

Register Steps::byTree(Register Value) {
  // Absorbing each total twice spares an exclusive scan a shuffle at its end.
  Register Exclusive = Wanted == Kind::ExScan ? emptyResult() : Register();
  for (xwave::Step S : Shape.steps(strategy())) {
    Incoming Total = readNeighbour(Value, S);
    Value = absorb(Value, Total);
    if (Exclusive)
      Exclusive = absorb(Exclusive, Total);
  }
  return Exclusive ? Exclusive : Value;
}

/// The loop visits idle positions too. Its trip count is then a constant, so
/// ptxas unrolls it and overlaps the shuffles.
Register Steps::byLoop(Register Value) {
  Register Empty = emptyResult();
  Register Zero = B.emit(MOV_B32_i, 0);
  Register First = B.emit(AND_b32ri, lane(), int32_t(~Shape.positionBits()));
  Register Mask = contributors();

  // The pseudo, and with it the builder, visits the loop.
  MachineBasicBlock *Loop = xwave::insertLoopBefore(MI);
  MachineBasicBlock *Before = Loop->getPrevNode(), *After = MI.getParent();
  Loop->splice(Loop->end(), After, MI);

  auto StartWith = [&](Register Initial) {
    return B.build(TargetOpcode::PHI)
        .addDef(B.MRI.cloneVirtualRegister(Initial))
        .addReg(Initial)
        .addMBB(Before);
  };
  MachineInstrBuilder Offset = StartWith(Zero);
  MachineInstrBuilder Partial = StartWith(Empty);

  Register Source = B.emit(ADD32rr, First, Offset.getReg(0));
  Register Bit = B.emit(AND_b32ri, B.emit(SRL32_rr, Mask, Source), 1);
  Register Combined =
      absorb(Partial.getReg(0), readIf(isNonZero(Bit), Value, Source));
  Register Next = B.emit(ADD32ri, Offset.getReg(0), Shape.Stride);
  Register More = B.emit(SETP_i32ri, Next, Shape.span(), PTXCmpMode::NE);
  B.build(CBranch).addReg(More).addMBB(Loop);
  Offset.addReg(Next).addMBB(Loop);
  Partial.addReg(Combined).addMBB(Loop);

  After->splice(After->begin(), Loop, MI);
  return Combined;
}

Register Steps::run() {
  Register Value = MI.getOperand(Input).getReg();
  if (Wanted == Kind::Reduce && Shape.Cluster == WarpSize)
    if (std::optional<unsigned> Redux = Row.getRedux(B.ST))
      return B.emit(*Redux, Value, callers());

  if (strategy() == xwave::Strategy::Iterative)
    return byLoop(Value);
  return byTree(Value);
}

Register NVPTX::emitCollective(MachineInstr &MI) { return Steps(MI).run(); }
