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

#include "Files.h"
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <unistd.h>

using namespace xwave;
namespace fs = std::filesystem;

constexpr uintmax_t MaxFileSize = 1 << 30;

Bytes xwave::readFile(const std::string &Path) {
  std::error_code EC;
  uintmax_t Size = fs::file_size(Path, EC);
  if (EC)
    fail("cannot read '" + Path + "': " + EC.message());
  if (Size > MaxFileSize)
    fail("'" + Path + "' is larger than 1 GiB");
  Bytes Contents(Size);
  std::ifstream In(Path, std::ios::binary);
  if (!In.read(reinterpret_cast<char *>(Contents.data()), Size))
    fail("cannot read '" + Path + "': " + std::strerror(errno));
  return Contents;
}

std::vector<Bytes> xwave::readBuffers(const std::vector<std::string> &Paths) {
  std::vector<Bytes> Buffers;
  for (const std::string &Path : Paths) {
    std::error_code EC;
    for (size_t I = 0; I != Buffers.size(); ++I)
      if (fs::equivalent(Paths[I], Path, EC))
        fail("buffers '" + Paths[I] + "' and '" + Path + "' are the same file");
    Buffers.push_back(readFile(Path));
  }
  return Buffers;
}

/// Returns how many of the first \p Size bytes of \p Contents were written.
static size_t overwrite(int File, const Bytes &Contents, size_t Size) {
  size_t Done = 0;
  while (Done != Size) {
    ssize_t Count = pwrite(File, &Contents[Done], Size - Done, Done);
    if (Count <= 0)
      break;
    Done += Count;
  }
  return Done;
}

void xwave::writeBuffers(const std::vector<std::string> &Paths,
                         const std::vector<Bytes> &Before,
                         const std::vector<Bytes *> &After) {
  struct Change {
    size_t Index;
    int File;
    size_t Written = 0;
  };
  std::vector<Change> Changes;
  auto Undo = [&](size_t Failed) {
    int Cause = errno;
    std::string Damaged;
    for (const Change &C : Changes)
      if (overwrite(C.File, Before[C.Index], C.Written) != C.Written)
        Damaged += "\n  '" + Paths[C.Index] + "' could not be restored";
    fail("cannot write '" + Paths[Failed] + "': " + std::strerror(Cause) +
         Damaged);
  };

  for (size_t I = 0; I != Paths.size(); ++I) {
    if (Before[I] == *After[I])
      continue;
    Changes.push_back({I, open(Paths[I].c_str(), O_WRONLY)});
    if (Changes.back().File < 0)
      Undo(I);
  }

  sigset_t All, Previous;
  sigfillset(&All);
  sigprocmask(SIG_BLOCK, &All, &Previous);
  for (Change &C : Changes) {
    const Bytes &Contents = *After[C.Index];
    C.Written = overwrite(C.File, Contents, Contents.size());
    // A network file system reports a failed write when a descriptor is closed.
    if (C.Written != Contents.size() || close(dup(C.File)) != 0)
      Undo(C.Index);
  }
  sigprocmask(SIG_SETMASK, &Previous, nullptr);
}
