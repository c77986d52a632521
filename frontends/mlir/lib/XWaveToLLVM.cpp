//===- XWaveToLLVM.cpp - From the ops to their intrinsics -----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// An op reaches its intrinsic in one of two ways. Conversion makes it an
/// llvm.call_intrinsic, for tools that cannot load the dialect, such as
/// mlir-translate. Those that have it can also translate the op itself.
///
//===----------------------------------------------------------------------===//

#include "Convergence.h"
#include "mlir/Conversion/ConvertToLLVM/ToLLVMInterface.h"
#include "mlir/Conversion/LLVMCommon/Pattern.h"
#include "mlir/Target/LLVMIR/LLVMTranslationInterface.h"
#include "mlir/Target/LLVMIR/ModuleTranslation.h"
#include "xwave/mlir/XWaveDialect.h"
#include "llvm/IR/IRBuilder.h"

using namespace mlir;
using namespace mlir::xwave;

/// The type that the intrinsic of \p op returns.
static Type getCallType(Operation *op) {
  if (op->getNumResults() == 1)
    return op->getResult(0).getType();
  return LLVM::LLVMStructType::getLiteral(
      op->getContext(), llvm::to_vector(op->getResultTypes()));
}

/// Those of \p flags that the intrinsics may use.
static llvm::FastMathFlags translateFlags(LLVM::FastmathFlags flags) {
  llvm::FastMathFlags translated;
  translated.setNoNaNs(bitEnumContainsAll(flags, LLVM::FastmathFlags::nnan));
  translated.setNoInfs(bitEnumContainsAll(flags, LLVM::FastmathFlags::ninf));
  translated.setNoSignedZeros(
      bitEnumContainsAll(flags, LLVM::FastmathFlags::nsz));
  return translated;
}

namespace {

struct IntrinsicLowering final
    : ConvertOpInterfaceToLLVMPattern<IntrinsicOpInterface> {
  using ConvertOpInterfaceToLLVMPattern::ConvertOpInterfaceToLLVMPattern;

  LogicalResult
  matchAndRewrite(IntrinsicOpInterface op, ArrayRef<Value> operands,
                  ConversionPatternRewriter &rewriter) const final {
    auto function = op->getParentOfType<FunctionOpInterface>();
    if (function && isConvergentWaveOp(op))
      rewriter.modifyOpInPlace(function, [&] { setConvergent(function); });

    Location loc = op.getLoc();
    SmallVector<Value> arguments(operands);
    for (IntegerAttr immediate : op.getImmediates())
      arguments.push_back(LLVM::ConstantOp::create(rewriter, loc, immediate));
    auto call = LLVM::CallIntrinsicOp::create(
        rewriter, loc, getTypeConverter()->convertType(getCallType(op)),
        rewriter.getStringAttr(op.getIntrinsicName()), arguments);
    call.setFastmathFlags(op.getCallFlags());

    SmallVector<Value> results(op->getNumResults(), call.getResult(0));
    if (results.size() > 1)
      for (auto [index, result] : llvm::enumerate(results))
        result = LLVM::ExtractValueOp::create(rewriter, loc, result, index);
    rewriter.replaceOp(op, results);
    return success();
  }
};

struct Conversion final : ConvertToLLVMPatternInterface {
  using ConvertToLLVMPatternInterface::ConvertToLLVMPatternInterface;

  void populateConvertToLLVMConversionPatterns(
      ConversionTarget &target, LLVMTypeConverter &converter,
      RewritePatternSet &patterns) const final {
    target.addIllegalDialect<XWaveDialect>();
    patterns.add<IntrinsicLowering>(converter);
  }
};

struct Translation final : LLVMTranslationDialectInterface {
  using LLVMTranslationDialectInterface::LLVMTranslationDialectInterface;

  LogicalResult
  convertOperation(Operation *operation, llvm::IRBuilderBase &builder,
                   LLVM::ModuleTranslation &translation) const final {
    auto op = cast<IntrinsicOpInterface>(operation);
    std::string name = op.getIntrinsicName();
    llvm::Intrinsic::ID id = llvm::Intrinsic::lookupIntrinsicID(name);
    if (!id)
      return op.emitOpError("needs xwave's libLLVM, but the loaded one has no ")
             << name;
    if (isConvergentWaveOp(op))
      builder.GetInsertBlock()->getParent()->setConvergent();

    SmallVector<llvm::Value *> arguments =
        translation.lookupValues(op->getOperands());
    for (IntegerAttr immediate : op.getImmediates())
      arguments.push_back(builder.getInt(immediate.getValue()));
    llvm::Value *call =
        builder.CreateIntrinsic(translation.convertType(getCallType(op)), id,
                                arguments, translateFlags(op.getCallFlags()));

    for (OpResult result : op->getResults())
      translation.mapValue(result, op->getNumResults() == 1
                                       ? call
                                       : builder.CreateExtractValue(
                                             call, result.getResultNumber()));
    return success();
  }
};

} // namespace

void xwave::registerXWaveDialect(DialectRegistry &registry) {
  registry.insert<XWaveDialect>();
  registry.addExtension(+[](MLIRContext *, XWaveDialect *dialect) {
    dialect->addInterfaces<Conversion, Translation>();
  });
}
