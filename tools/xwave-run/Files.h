//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads xwave-run's input files and writes its buffers back.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_RUN_FILES_H
#define XWAVE_RUN_FILES_H

#include "Launcher.h"

namespace xwave {

Bytes readFile(const std::string &Path);

/// Reads the files of \p Paths, which must all be different files.
std::vector<Bytes> readBuffers(const std::vector<std::string> &Paths);

/// Overwrites the files whose buffers changed, in place, so that they keep
/// their owners and links. If one write fails, all get back what they held \p
/// Before. A signal waits until the files are written.
void writeBuffers(const std::vector<std::string> &Paths,
                  const std::vector<Bytes> &Before,
                  const std::vector<Bytes *> &After);

} // namespace xwave

#endif // XWAVE_RUN_FILES_H
