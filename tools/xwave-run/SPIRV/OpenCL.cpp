//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs a SPIR-V kernel on the first device of the first OpenCL platform. The
/// process ends after one launch, so nothing is released.
///
//===----------------------------------------------------------------------===//

#include "SPIRV/Module.h"
#include <CL/cl.h>

using namespace xwave;

static void check(const std::string &What, cl_int Status) {
  if (Status != CL_SUCCESS)
    fail(What + " failed with OpenCL error " + std::to_string(Status));
}

/// Calls a function that returns an object, and its status through a pointer.
template <typename Function, typename... Ts>
static auto create(const char *What, Function *Create, Ts... Arguments) {
  cl_int Status = CL_SUCCESS;
  auto Object = Create(Arguments..., &Status);
  check(What, Status);
  return Object;
}

static cl_device_id findDevice() {
  cl_platform_id Platform = nullptr;
  if (clGetPlatformIDs(1, &Platform, nullptr) != CL_SUCCESS)
    fail("there is no OpenCL platform: name one in OCL_ICD_VENDORS");
  cl_device_id Device = nullptr;
  check("finding a device",
        clGetDeviceIDs(Platform, CL_DEVICE_TYPE_ALL, 1, &Device, nullptr));
  return Device;
}

/// OpenCL's host cannot choose the size, so the module is made to require it.
static void requireSize(SPIRVModule &Module, uint32_t Entry, unsigned Size) {
  for (const auto &Own :
       Module.findModes(Entry, spv::ExecutionModeSubgroupSize))
    if (Own != SPIRVModule::Words{Size})
      fail("the kernel requires another subgroup size than " +
           std::to_string(Size));
  Module.addCapability(spv::CapabilitySubgroupDispatch);
  Module.setMode(Entry, spv::ExecutionModeSubgroupSize, {Size});
}

static cl_kernel buildKernel(cl_context Context, cl_device_id Device,
                             const Launch &Request) {
  SPIRVModule Module(Request.Module);
  uint32_t Entry = Module.findEntryPoint(Request.Kernel);
  for (const auto &Size : Module.findModes(Entry, spv::ExecutionModeLocalSize))
    if (Size.size() == 3)
      Request.requireThreads({Size[0], Size[1], Size[2]});
  // The driver would compile every kernel.
  Module.keepOnly(Entry);
  if (Request.SubgroupSize)
    requireSize(Module, Entry, *Request.SubgroupSize);
  SPIRVModule::Words Code = Module.encode();
  cl_program Program =
      create("loading the module", clCreateProgramWithIL, Context, Code.data(),
             Code.size() * sizeof(Code[0]));

  if (clBuildProgram(Program, 1, &Device, "", nullptr, nullptr) != CL_SUCCESS) {
    size_t Size = 0;
    clGetProgramBuildInfo(Program, Device, CL_PROGRAM_BUILD_LOG, 0, nullptr,
                          &Size);
    std::string Log(Size, '\0');
    clGetProgramBuildInfo(Program, Device, CL_PROGRAM_BUILD_LOG, Size,
                          Log.data(), nullptr);
    fail("building the module failed\n" + Log);
  }
  return create("creating the kernel", clCreateKernel, Program,
                Request.Kernel.c_str());
}

/// Returns the device's copy, if \p Given is a buffer.
static cl_mem passArgument(cl_context Context, cl_kernel Kernel, cl_uint Index,
                           Argument &Given) {
  // OpenCL has no empty buffers, and takes a null one instead.
  cl_mem Copy = nullptr;
  Bytes &Contents = Given.Contents;
  if (Given.Kind == Argument::Buffer && !Contents.empty())
    Copy = create("creating a buffer", clCreateBuffer, Context,
                  CL_MEM_COPY_HOST_PTR, Contents.size(), Contents.data());
  check("passing argument " + std::to_string(Index + 1),
        Given.Kind == Argument::Local
            ? clSetKernelArg(Kernel, Index, Given.LocalSize, nullptr)
        : Given.Kind == Argument::Value
            ? clSetKernelArg(Kernel, Index, Contents.size(), Contents.data())
            : clSetKernelArg(Kernel, Index, sizeof(cl_mem), &Copy));
  return Copy;
}

static void run(Launch &Request) {
  Request.refuseSimulatorOptions();
  if (Request.SharedBytes)
    fail("OpenCL sizes shared memory by an argument: use --local");
  cl_device_id Device = findDevice();
  cl_context Context = create("creating a context", clCreateContext, nullptr, 1,
                              &Device, nullptr, nullptr);
  cl_command_queue Queue =
      create("creating a queue", clCreateCommandQueueWithProperties, Context,
             Device, nullptr);
  cl_kernel Kernel = buildKernel(Context, Device, Request);

  cl_uint Count = 0;
  check("counting the parameters",
        clGetKernelInfo(Kernel, CL_KERNEL_NUM_ARGS, sizeof(Count), &Count,
                        nullptr));
  Request.requireArguments(Count);
  std::vector<cl_mem> Copies(Count);
  for (cl_uint I = 0; I < Count; ++I)
    Copies[I] = passArgument(Context, Kernel, I, Request.Arguments[I]);

  std::array<size_t, 3> Local, Global;
  for (size_t Axis = 0; Axis != Local.size(); ++Axis) {
    Local[Axis] = Request.Threads[Axis];
    Global[Axis] = Local[Axis] * Request.Grid[Axis];
  }
  check("the launch", clEnqueueNDRangeKernel(
                          Queue, Kernel, Request.dimensions(), nullptr,
                          Global.data(), Local.data(), 0, nullptr, nullptr));
  check("the kernel", clFinish(Queue));
  for (cl_uint I = 0; I < Count; ++I)
    if (Bytes &Buffer = Request.Arguments[I].Contents; Copies[I])
      check("reading a buffer",
            clEnqueueReadBuffer(Queue, Copies[I], CL_TRUE, 0, Buffer.size(),
                                Buffer.data(), 0, nullptr, nullptr));
}

static bool isKernelModule(std::string_view Module) {
  return SPIRVModule::declares(Module, spv::CapabilityKernel);
}

const Launcher xwave::OpenCLDriver = {"a SPIR-V kernel", isKernelModule, run};
