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

/// The driver would read as many arguments as the kernel has.
static void checkParameters(Driver &CUDA, Handle Kernel, size_t Buffers) {
  size_t Count = 0;
  for (size_t Offset = 0, Size = 0;; ++Count) {
    int Status =
        CUDA.attempt("cuFuncGetParamInfo", Kernel, Count, &Offset, &Size);
    if (Status == ErrorInvalidValue)
      break;
    CUDA.check("cuFuncGetParamInfo", Status);
    if (Size != sizeof(Address))
      fail("parameter " + std::to_string(Count + 1) + " is no pointer");
  }
  if (Count != Buffers)
    fail("the kernel takes " + std::to_string(Count) + " buffers, not " +
         std::to_string(Buffers));
}

static void run(Launch &Request) {
  if (Request.SubgroupSize.value_or(WarpSize) != WarpSize)
    fail("a warp has 32 lanes, not " + std::to_string(*Request.SubgroupSize));
  if (Request.PrintStats)
    fail("--stats needs a simulated module");

  Driver CUDA;
  useFirstDevice(CUDA);
  // The default of 1 KiB holds hardly any recursion.
  CUDA.call("cuCtxSetLimit", /*CU_LIMIT_STACK_SIZE=*/0, size_t(4096));
  Handle Kernel = loadKernel(CUDA, Request);
  checkParameters(CUDA, Kernel, Request.Buffers.size());

  std::vector<Address> Copies(Request.Buffers.size());
  std::vector<void *> Arguments;
  for (size_t I = 0; I < Copies.size(); ++I) {
    const Bytes &Buffer = Request.Buffers[I];
    CUDA.call("cuMemAlloc_v2", &Copies[I], std::max<size_t>(Buffer.size(), 1));
    CUDA.call("cuMemcpyHtoD_v2", Copies[I], Buffer.data(), Buffer.size());
    Arguments.push_back(&Copies[I]);
  }

  CUDA.call("cuLaunchKernel", Kernel, /*Grid=*/1U, 1U, 1U,
            /*Block=*/Request.Threads, 1U, 1U, /*SharedBytes=*/0U,
            /*Stream=*/Handle(), Arguments.data(), /*Extra=*/Handle());
  CUDA.check("the kernel", CUDA.attempt("cuCtxSynchronize"));

  for (size_t I = 0; I < Copies.size(); ++I) {
    Bytes &Buffer = Request.Buffers[I];
    CUDA.call("cuMemcpyDtoH_v2", Buffer.data(), Copies[I], Buffer.size());
  }
}

static bool isPTX(std::string_view Module) {
  return Module.find('\0') == Module.npos &&
         Module.find(".target sm_") != Module.npos;
}

const Launcher xwave::CUDADriver = {"PTX", isPTX, run};
