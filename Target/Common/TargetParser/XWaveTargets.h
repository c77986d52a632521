//===- XWaveTargets.h - Which targets have wave intrinsics ----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_TARGETPARSER_XWAVETARGETS_H
#define LLVM_TARGETPARSER_XWAVETARGETS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Compiler.h"
#include <optional>

namespace llvm {

class Triple;

namespace xwave {

/// If \p Name is a wave intrinsic that \p Target does not have, words for the
/// targets that do.
LLVM_ABI std::optional<StringRef> findMissingTarget(StringRef Name,
                                                    const Triple &Target);

} // namespace xwave
} // namespace llvm

#endif // LLVM_TARGETPARSER_XWAVETARGETS_H
