//===- CommandLine.cpp - xwave-run's arguments ----------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandLine.h"
#include "Files.h"
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <map>

using namespace xwave;

constexpr unsigned MaxThreads = 1024;
constexpr unsigned MaxSubgroupSize = 64;
constexpr unsigned MaxSharedBytes = 1 << 20;
constexpr Extent MaxGrid = {std::numeric_limits<int32_t>::max(),
                            std::numeric_limits<uint16_t>::max(),
                            std::numeric_limits<uint16_t>::max()};

static const char Usage[] =
    R"(usage: xwave-run [OPTION...] MODULE KERNEL THREADS ARGUMENT...

Runs a kernel in workgroups of THREADS threads, given as X, X,Y or X,Y,Z.
Each ARGUMENT is one of the kernel's, in order:

  FILE                  a global pointer to its bytes, written back on success
  --i8 N to --i64 N     an integer, such as -5 or 0x3c00
  --f32 X, --f64 X      a float
  --bytes FILE          a struct or a vector, by value
  --null                a null pointer
  --local N             a pointer to N bytes of shared memory (OpenCL)

Options:

  --grid X[,Y[,Z]]      how many workgroups run (1 by default)
  --shared-memory N     bytes of shared memory beyond what the kernel declares
  --subgroup-size N     require waves of N lanes
  --stats               print how often each mnemonic was executed (AMDGPU)
  --trace               print each instruction as it is executed (AMDGPU)
  --strict              fail on what AMD's manuals leave unpredictable (AMDGPU)
  --step-limit N        fail if a wave executes over N instructions (AMDGPU)
  --time-limit N        fail if a driver takes over N seconds (PTX, SPIR-V)
  --                    take what follows as names, and not as options
  --help, --version     print this text, or the version)";

/// Whether all of \p Text is a number that \p Number can hold.
template <typename T, typename... Ts>
static bool parseNumber(std::string_view Text, T &Number, Ts... Base) {
  const char *End = Text.data() + Text.size();
  auto [Stop, EC] = std::from_chars(Text.data(), End, Number, Base...);
  return EC == std::errc() && Stop == End;
}

static uint64_t parseCount(const std::string &Name, const std::string &Text,
                           uint64_t Max, uint64_t Min = 1) {
  uint64_t Count = 0;
  if (!parseNumber(Text, Count) || Count < Min || Count > Max)
    fail(Name + " must be a number from " + std::to_string(Min) + " to " +
         std::to_string(Max) + ", not '" + Text + "'");
  return Count;
}

static Extent parseExtent(const std::string &Name, const std::string &Text,
                          const Extent &Max) {
  Extent Size = {1, 1, 1};
  size_t Start = 0;
  for (size_t Axis = 0; Axis != Size.size(); ++Axis) {
    size_t Comma = Text.find(',', Start);
    Size[Axis] = parseCount(Name, Text.substr(Start, Comma - Start), Max[Axis]);
    if (Comma == Text.npos)
      return Size;
    Start = Comma + 1;
  }
  fail(Name + " has at most three dimensions, unlike '" + Text + "'");
}

template <typename T> static Bytes getBytes(T Number) {
  Bytes Contents(sizeof(Number));
  std::memcpy(Contents.data(), &Number, sizeof(Number));
  return Contents;
}

/// Takes a signed or an unsigned number as wide as \p T.
template <typename T>
static std::optional<Bytes> parseInteger(const std::string &Text) {
  T Bits = 0;
  std::make_signed_t<T> Signed = 0;
  if (Text.rfind("0x", 0) == 0 ? parseNumber(Text.substr(2), Bits, /*Base=*/16)
                               : parseNumber(Text, Bits))
    return getBytes(Bits);
  if (parseNumber(Text, Signed))
    return getBytes(Signed);
  return std::nullopt;
}

template <typename T>
static std::optional<Bytes> parseFloat(const std::string &Text) {
  if (T Number = 0; parseNumber(Text, Number))
    return getBytes(Number);
  return std::nullopt;
}

[[noreturn]] static void printAndExit(const char *Text) {
  if (std::puts(Text) == EOF || std::fflush(stdout) != 0)
    fail("cannot write to standard output");
  std::exit(EXIT_SUCCESS);
}

/// Applies the option at \p Next, and moves past its value if it has one.
static void takeOption(std::vector<std::string>::iterator &Next,
                       std::vector<std::string>::iterator End,
                       Launch &Request) {
  static const std::map<std::string,
                        std::optional<Bytes> (*)(const std::string &)>
      Numbers = {
          {"--i8", parseInteger<uint8_t>},   {"--i16", parseInteger<uint16_t>},
          {"--i32", parseInteger<uint32_t>}, {"--i64", parseInteger<uint64_t>},
          {"--f32", parseFloat<float>},      {"--f64", parseFloat<double>}};

  const std::string &Word = *Next;
  size_t Equals = Word.find('=');
  std::string Name = Word.substr(0, Equals);
  auto TakeValue = [&] {
    if (Equals != Word.npos)
      return Word.substr(Equals + 1);
    if (++Next == End)
      fail(Name + " needs a value");
    return *Next;
  };

  if (auto Number = Numbers.find(Name); Number != Numbers.end()) {
    std::string Text = TakeValue();
    std::optional<Bytes> Contents = Number->second(Text);
    if (!Contents)
      fail(Name + " takes a number of that type, not '" + Text + "'");
    Request.Arguments.push_back({Argument::Value, *Contents});
  } else if (Name == "--bytes") {
    Request.Arguments.push_back({Argument::Value, readFile(TakeValue())});
  } else if (Word == "--null") {
    Request.Arguments.push_back({Argument::Null});
  } else if (Name == "--local") {
    uint32_t Size = parseCount(Name, TakeValue(), MaxSharedBytes);
    Request.Arguments.push_back({Argument::Local, {}, Size});
  } else if (Name == "--grid") {
    Request.Grid = parseExtent(Name, TakeValue(), MaxGrid);
  } else if (Name == "--shared-memory") {
    Request.SharedBytes = parseCount(Name, TakeValue(), MaxSharedBytes, 0);
  } else if (Name == "--subgroup-size") {
    Request.SubgroupSize = parseCount(Name, TakeValue(), MaxSubgroupSize);
  } else if (Name == "--step-limit") {
    Request.StepLimit =
        parseCount(Name, TakeValue(), std::numeric_limits<uint64_t>::max());
  } else if (Name == "--time-limit") {
    Request.TimeLimit =
        parseCount(Name, TakeValue(), std::numeric_limits<int>::max());
  } else if (Word == "--stats") {
    Request.PrintStats = true;
  } else if (Word == "--trace") {
    Request.PrintTrace = true;
  } else if (Word == "--strict") {
    Request.Strict = true;
  } else if (Word == "--help") {
    printAndExit(Usage);
  } else if (Word == "--version") {
    printAndExit("xwave-run " XWAVE_VERSION);
  } else {
    fail("unknown option '" + Word + "'\n" + Usage);
  }
}

CommandLine xwave::parseCommandLine(std::vector<std::string> Words) {
  CommandLine Parsed;
  Launch &Request = Parsed.Request;
  std::vector<std::string> Leading;
  bool OptionsEnded = false;
  for (auto Next = Words.begin(); Next != Words.end(); ++Next) {
    if (!OptionsEnded && *Next == "--") {
      OptionsEnded = true;
    } else if (!OptionsEnded && Next->rfind("--", 0) == 0) {
      takeOption(Next, Words.end(), Request);
    } else if (Leading.size() < 3) {
      Leading.push_back(*Next);
    } else {
      Request.Arguments.push_back({Argument::Buffer});
      Parsed.BufferPaths.push_back(*Next);
    }
  }
  if (Leading.size() < 3)
    fail(std::string("expected a module, a kernel and a thread count\n") +
         Usage);

  Parsed.ModulePath = Leading[0];
  Request.Kernel = Leading[1];
  Request.Threads =
      parseExtent("THREADS", Leading[2], {MaxThreads, MaxThreads, MaxThreads});
  if (volume(Request.Threads) > MaxThreads)
    fail("a workgroup has at most " + std::to_string(MaxThreads) +
         " threads, unlike one of " + Leading[2]);
  for (size_t Axis = 0; Axis != Request.Grid.size(); ++Axis)
    if (uint64_t(Request.Grid[Axis]) * Request.Threads[Axis] >
        std::numeric_limits<uint32_t>::max())
      fail("the grid has 2^32 threads or more along one axis");
  return Parsed;
}
