//===- xwave.h - Wave reductions, scans and shuffles ----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Wave operations for CUDA, HIP and C++17, in namespace xwave. The clang of
/// the xwave toolchain turns them into llvm.xwave intrinsics, and also has the
/// xwave_* macros for C and OpenCL C. Other compilers get the same results from
/// the vendor's shuffles.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_H
#define XWAVE_H

#if !defined(__AMDGPU__) && !defined(__NVPTX__) && !defined(__SPIRV__) &&      \
    !defined(__CUDACC__)
#error                                                                         \
    "xwave.h needs an AMDGPU, NVPTX or SPIR-V target: compile as CUDA, HIP or device code"
#elif defined(__cplusplus) && __cplusplus < 201703L
#error "xwave.h needs C++17 or later"
#else

#include "xwave/compiler.h"

#if XWAVE_HAS_INTRINSICS
#include "xwave/wave.h"
#include "xwave/workgroup.h"
#endif

#if !XWAVE_HAS_INTRINSICS && (!defined(__cplusplus) || defined(__SPIRV__))
#error                                                                         \
    "xwave.h needs the xwave toolchain's clang for C, OpenCL C and SPIR-V. Other compilers can use it from CUDA and HIP."
#elif defined(__cplusplus)
#include "xwave/typed.h"
#endif

#endif
#endif // XWAVE_H
