//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs PTX on the first NVIDIA GPU. The driver is loaded only then, and its
/// few functions are declared here, so that neither building nor starting
/// xwave-run needs CUDA.
///
//===----------------------------------------------------------------------===//

#include "Launcher.h"
#include <algorithm>
#include <array>
#include <dlfcn.h>

using namespace xwave;

constexpr unsigned WarpSize = 32;

// The values of cuda.h's enumerators.
constexpr int ErrorInvalidValue = 1;
constexpr int ErrorNotFound = 500;
constexpr int JitErrorLog = 5;
constexpr int JitErrorLogSize = 6;
constexpr int MaxDynamicSharedSize = 8;

namespace {

using Handle = void *;
using Address = uint64_t;

class Driver {
public:
  Driver() : Library(dlopen("libcuda.so.1", RTLD_NOW)) {
    if (!Library)
      fail(std::string("PTX needs NVIDIA's driver: ") + dlerror());
  }

  /// Returns the status. \p Arguments must have the parameters' exact types.
  template <typename... Ts> int attempt(const char *Name, Ts... Arguments) {
    void *Function = dlsym(Library, Name);
    if (!Function)
      fail(std::string("the CUDA driver is too old: it lacks ") + Name);
    return reinterpret_cast<int (*)(Ts...)>(Function)(Arguments...);
  }

  template <typename... Ts> void call(const char *Name, Ts... Arguments) {
    check(Name, attempt(Name, Arguments...));
  }

  void check(const std::string &What, int Status, const std::string &Log = "") {
    if (!Status)
      return;
    const char *Text = nullptr;
    attempt("cuGetErrorString", Status, &Text);
    fail(What + " failed: " + (Text ? Text : std::to_string(Status)) +
         (Log.empty() ? "" : "\n" + Log));
  }

private:
  Handle Library;
};

} // namespace

static void useFirstDevice(Driver &CUDA) {
  int Device = 0;
  Handle Context = nullptr;
  CUDA.call("cuInit", 0U);
  CUDA.call("cuDeviceGet", &Device, 0);
  CUDA.call("cuDevicePrimaryCtxRetain", &Context, Device);
  CUDA.call("cuCtxSetCurrent", Context);
}

static Handle loadKernel(Driver &CUDA, const Launch &Request) {
  std::array<char, 4096> Log = {};
  int Options[] = {JitErrorLog, JitErrorLogSize};
  uintptr_t Values[] = {reinterpret_cast<uintptr_t>(Log.data()), Log.size()};
  Handle Module = nullptr;
  int Status =
      CUDA.attempt("cuModuleLoadDataEx", &Module, Request.Module.c_str(),
                   unsigned(std::size(Options)), Options, Values);
  CUDA.check("compiling the PTX", Status, Log.data());

  Handle Kernel = nullptr;
  Status = CUDA.attempt("cuModuleGetFunction", &Kernel, Module,
                        Request.Kernel.c_str());
  if (Status == ErrorNotFound)
    fail("the module has no kernel '" + Request.Kernel + "'");
  CUDA.check("cuModuleGetFunction", Status);
  return Kernel;
}

/// The driver would read as many arguments as the kernel has, and as many bytes
/// as each has.
static void checkParameters(Driver &CUDA, Handle Kernel,
                            const Launch &Request) {
  std::vector<size_t> Sizes;
  for (size_t Offset = 0, Size = 0;; Sizes.push_back(Size)) {
    int Status = CUDA.attempt("cuFuncGetParamInfo", Kernel, Sizes.size(),
                              &Offset, &Size);
    if (Status == ErrorInvalidValue)
      break;
    CUDA.check("cuFuncGetParamInfo", Status);
  }
  Request.requireArguments(Sizes.size());
  for (size_t I = 0; I != Sizes.size(); ++I) {
    const Argument &Given = Request.Arguments[I];
    if (Given.Kind == Argument::Local)
      fail("PTX has no arguments in shared memory: use --shared-memory");
    size_t Size =
        Given.Kind == Argument::Value ? Given.Contents.size() : sizeof(Address);
    if (Size != Sizes[I])
      fail("argument " + std::to_string(I + 1) + " has " +
           std::to_string(Sizes[I]) + " bytes, not " + std::to_string(Size));
  }
}

static void run(Launch &Request) {
  if (Request.SubgroupSize.value_or(WarpSize) != WarpSize)
    fail("a warp has 32 lanes, not " + std::to_string(*Request.SubgroupSize));
  Request.refuseSimulatorOptions();

  Driver CUDA;
  useFirstDevice(CUDA);
  // The default of 1 KiB holds hardly any recursion.
  CUDA.call("cuCtxSetLimit", /*CU_LIMIT_STACK_SIZE=*/0, size_t(4096));
  Handle Kernel = loadKernel(CUDA, Request);
  checkParameters(CUDA, Kernel, Request);
  CUDA.check("reserving the shared memory",
             CUDA.attempt("cuFuncSetAttribute", Kernel, MaxDynamicSharedSize,
                          int(Request.SharedBytes)));

  std::vector<Address> Copies(Request.Arguments.size());
  std::vector<void *> Arguments;
  for (size_t I = 0; I < Copies.size(); ++I) {
    auto &[Kind, Contents, LocalSize] = Request.Arguments[I];
    if (Kind == Argument::Buffer) {
      CUDA.call("cuMemAlloc_v2", &Copies[I],
                std::max<size_t>(Contents.size(), 1));
      CUDA.call("cuMemcpyHtoD_v2", Copies[I], Contents.data(), Contents.size());
    }
    Arguments.push_back(Kind == Argument::Value
                            ? static_cast<void *>(Contents.data())
                            : &Copies[I]);
  }

  const Extent &Grid = Request.Grid, &Block = Request.Threads;
  int Status = CUDA.attempt("cuLaunchKernel", Kernel, Grid[0], Grid[1], Grid[2],
                            Block[0], Block[1], Block[2], Request.SharedBytes,
                            /*Stream=*/Handle(), Arguments.data(),
                            /*Extra=*/Handle());
  if (Status == ErrorInvalidValue)
    fail("kernel '" + Request.Kernel + "' does not allow " + describe(Block) +
         " threads");
  CUDA.check("the launch", Status);
  CUDA.check("the kernel", CUDA.attempt("cuCtxSynchronize"));

  for (size_t I = 0; I < Copies.size(); ++I)
    if (Bytes &Contents = Request.Arguments[I].Contents; Copies[I])
      CUDA.call("cuMemcpyDtoH_v2", Contents.data(), Copies[I], Contents.size());
}

static bool isPTX(std::string_view Module) {
  return Module.find('\0') == Module.npos &&
         Module.find(".target sm_") != Module.npos;
}

const Launcher xwave::CUDADriver = {"PTX", isPTX, run};
