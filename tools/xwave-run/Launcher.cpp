//===- Launcher.cpp - What all launchers share ----------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Launcher.h"
#include <cstdio>
#include <cstdlib>

using namespace xwave;

void xwave::fail(std::string_view Message) {
  std::fprintf(stderr, "xwave-run: error: %.*s\n", int(Message.size()),
               Message.data());
  std::exit(EXIT_FAILURE);
}

void xwave::failForMemory() { fail("out of memory"); }

std::string xwave::describe(const Extent &Size) {
  std::string Text = std::to_string(Size[0]);
  if (Size[1] != 1 || Size[2] != 1)
    Text += "," + std::to_string(Size[1]);
  if (Size[2] != 1)
    Text += "," + std::to_string(Size[2]);
  return Text;
}

unsigned Launch::dimensions() const {
  unsigned Count = Grid.size();
  while (Count > 1 && Grid[Count - 1] == 1 && Threads[Count - 1] == 1)
    --Count;
  return Count;
}

std::vector<Bytes *> Launch::buffers() {
  std::vector<Bytes *> Buffers;
  for (Argument &Given : Arguments)
    if (Given.Kind == Argument::Buffer)
      Buffers.push_back(&Given.Contents);
  return Buffers;
}

void Launch::requireArguments(size_t Count) const {
  if (Count != Arguments.size())
    fail("kernel '" + Kernel + "' takes " + std::to_string(Count) +
         (Count == 1 ? " argument" : " arguments") + ", not " +
         std::to_string(Arguments.size()));
}

void Launch::requireThreads(const Extent &Required) const {
  if (Required != Threads)
    fail("kernel '" + Kernel + "' requires " + describe(Required) +
         " threads, not " + describe(Threads));
}

void Launch::refuseSimulatorOptions() const {
  if (PrintStats || PrintTrace || Strict)
    fail(std::string(PrintStats   ? "--stats"
                     : PrintTrace ? "--trace"
                                  : "--strict") +
         " needs a simulated module");
}
