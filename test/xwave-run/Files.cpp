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
#include <cstring>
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

/// Writes \p Contents to \p Draft, which is to replace \p Target.
static std::error_code writeDraft(const fs::path &Draft, const fs::path &Target,
                                  const Bytes &Contents) {
  if (access(Target.c_str(), W_OK) != 0)
    return {errno, std::generic_category()};
  std::ofstream Out(Draft, std::ios::binary);
  Out.write(reinterpret_cast<const char *>(Contents.data()), Contents.size());
  Out.close();
  if (!Out)
    return {errno, std::generic_category()};
  std::error_code EC;
  fs::permissions(Draft, fs::status(Target, EC).permissions(), EC);
  return EC;
}

void xwave::writeBuffers(const std::vector<std::string> &Paths,
                         const std::vector<Bytes> &Before,
                         const std::vector<Bytes> &After) {
  std::vector<std::pair<fs::path, fs::path>> Drafts;
  auto Check = [&](std::error_code EC, const std::string &Path) {
    if (!EC)
      return;
    std::error_code Ignored;
    for (const auto &[Draft, Target] : Drafts)
      fs::remove(Draft, Ignored);
    fail("cannot write '" + Path + "': " + EC.message());
  };

  std::error_code EC;
  for (size_t I = 0; I != Paths.size(); ++I) {
    if (Before[I] == After[I])
      continue;
    fs::path Target = fs::canonical(Paths[I], EC);
    Check(EC, Paths[I]);
    fs::path Draft = Target.string() + ".tmp" + std::to_string(getpid());
    Drafts.emplace_back(Draft, Target);
    Check(writeDraft(Draft, Target, After[I]), Paths[I]);
  }
  for (const auto &[Draft, Target] : Drafts) {
    fs::rename(Draft, Target, EC);
    Check(EC, Target);
  }
}
