//===- Convergence.cpp - Mark the functions that run wave ops -------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// MLIR has no notion of convergence. Without the attribute, LLVM may move a
/// call into a branch that only some lanes take.
///
//===----------------------------------------------------------------------===//

#include "Convergence.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "xwave/mlir/XWaveDialect.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::xwave;

constexpr StringLiteral convergent = "convergent";

bool xwave::isConvergentWaveOp(Operation *op) {
  return isa<IntrinsicOpInterface>(op) && !isPure(op);
}

void xwave::setConvergent(Operation *op) {
  op->setAttr(convergent, UnitAttr::get(op->getContext()));
}

void xwave::markConvergentFunctions(Operation *root) {
  SetVector<Operation *> marked;
  DenseMap<Operation *, SmallVector<Operation *>> callers;
  SymbolTableCollection tables;
  root->walk([&](FunctionOpInterface function) {
    bool onDevice = function->getParentOfType<gpu::GPUModuleOp>() != nullptr;
    if (function->hasAttr(convergent) || (onDevice && function.isExternal()))
      marked.insert(function);
    function->walk<WalkOrder::PreOrder>([&](Operation *op) {
      // The host does not run a launch's body.
      if (isa<gpu::LaunchOp>(op))
        return WalkResult::skip();
      if (isConvergentWaveOp(op) ||
          isa<gpu::AllReduceOp, gpu::BarrierOp, gpu::RotateOp, gpu::ShuffleOp,
              gpu::SubgroupBroadcastOp, gpu::SubgroupReduceOp>(op)) {
        marked.insert(function);
      } else if (auto call = dyn_cast<CallOpInterface>(op)) {
        if (Operation *callee = call.resolveCallableInTable(&tables)) {
          callers[callee].push_back(function);
        } else if (onDevice) {
          setConvergent(call);
          marked.insert(function);
        }
      }
      return WalkResult::advance();
    });
  });

  for (size_t next = 0; next != marked.size(); ++next) {
    setConvergent(marked[next]);
    marked.insert_range(callers.lookup(marked[next]));
  }
}
