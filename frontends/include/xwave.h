//===- xwave.h - Wave reductions, scans and shuffles ----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The llvm.xwave intrinsics for C, C++17, HIP, CUDA and OpenCL C. All of them
/// get the xwave_* macros, and C++, HIP and CUDA also namespace xwave.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_H
#define XWAVE_H

#if !defined(__clang__) || __clang_major__ < 22
#error "xwave.h needs the clang of the xwave toolchain"
#elif !defined(__AMDGPU__) && !defined(__NVPTX__) && !defined(__SPIRV__)
#error "xwave.h needs an AMDGPU, NVPTX or SPIR-V target"
#elif defined(__cplusplus) && __cplusplus < 201703L
#error "xwave.h needs C++17 or later"
#else

#include "xwave/wave.h"
#include "xwave/workgroup.h"

#ifdef __cplusplus
#include "xwave/typed.h"
#endif

#endif
#endif // XWAVE_H
