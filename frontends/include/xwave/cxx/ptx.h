//===- xwave/cxx/ptx.h - Sequences that llc generated ---------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// On NVIDIA's chips, some reductions and scans have much faster code than a
/// tree of shuffles. For other compilers, ptx.inc has that code as inline PTX.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_CXX_PTX_H
#define XWAVE_CXX_PTX_H

#include "ops.h"
#include "trees.h"

namespace xwave::detail {

/// The sequence for N elements, in groups of \p Span consecutive lanes.
template <kind, op, typename E, unsigned N, unsigned Span> struct ptx {
  static constexpr bool Exists = false;
};

/// Only a minimum or maximum has sequences for signed integers.
template <op Op, typename E> constexpr bool NeedsSign = false;
template <typename E>
inline constexpr bool NeedsSign<op::min, E> =
    scalar<E>::Kind == family::integer && !Same<E, typename scalar<E>::bits>;
template <typename E>
inline constexpr bool NeedsSign<op::max, E> = NeedsSign<op::min, E>;

template <op Op, typename E>
using ptx_element = choose<
    !IsInteger<E> ||
        (sizeof(E) != sizeof(int) && sizeof(E) != sizeof(long long)),
    E,
    choose<sizeof(E) == sizeof(int), choose<NeedsSign<Op, E>, int, unsigned>,
           choose<NeedsSign<Op, E>, long long, unsigned long long>>>;

#if defined(XWAVE_DETAIL_NVIDIA) && defined(__CUDA_ARCH__)

// The operands of a sequence are its words, and then the mask.
#define XWAVE_DETAIL_WORDS_1 "+r"(Words.all[0])
#define XWAVE_DETAIL_WORDS_2 XWAVE_DETAIL_WORDS_1, "+r"(Words.all[1])
#define XWAVE_DETAIL_WORDS_4                                                   \
  XWAVE_DETAIL_WORDS_2, "+r"(Words.all[2]), "+r"(Words.all[3])
#define XWAVE_DETAIL_PTX(KIND, OP, E, N, SPAN, ANY_MASK, WORDS, TEXT)          \
  template <> struct ptx<kind::KIND, op::OP, E, N, SPAN> {                     \
    static constexpr bool Exists = true, TakesAnyMask = ANY_MASK;              \
    template <typename T>                                                      \
    static XWAVE_DETAIL_INLINE T run(T Value, lane_mask Lanes) {               \
      words<T> Words = to_words(Value);                                        \
      asm volatile(TEXT : XWAVE_DETAIL_WORDS_##WORDS : "r"(unsigned(Lanes)));  \
      copy_bits(Value, Words);                                                 \
      return Value;                                                            \
    }                                                                          \
  };
#include "ptx.inc"

#endif

} // namespace xwave::detail

#endif // XWAVE_CXX_PTX_H
