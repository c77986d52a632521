//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Keeps a driver's crash or hang from becoming xwave-run's.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_RUN_ISOLATION_H
#define XWAVE_RUN_ISOLATION_H

#include "Launcher.h"

namespace xwave {

/// Calls \p Run in a child process, and takes over the buffers that it leaves.
/// Fails if the child dies, or exceeds the time limit of \p Request.
void runInChild(void (*Run)(Launch &), Launch &Request);

} // namespace xwave

#endif // XWAVE_RUN_ISOLATION_H
