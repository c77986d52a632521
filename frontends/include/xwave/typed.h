//===- xwave/typed.h - The C++ interface ----------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Namespace xwave. It uses no standard library, because GPU targets may have
/// none. The files of cxx/ build on one of two back ends: cxx/native.h calls
/// the intrinsics, and cxx/portable.h does without them.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_TYPED_H
#define XWAVE_TYPED_H

#include "cxx/operations.h"
#include "cxx/sorting.h"
#include "cxx/workgroups.h"

#endif // XWAVE_TYPED_H
