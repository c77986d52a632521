//===- xwave/cxx/ops.h - The ops on two values ----------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The ops and strategies, and how one thread combines two packs with the
/// results of the intrinsics.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_CXX_OPS_H
#define XWAVE_CXX_OPS_H

#include "values.h"

#ifndef XWAVE_DETAIL_NVCC
#include "../combine.h"
#endif

namespace xwave {

/// On floats, a NaN loses to a number in min and max, and wins in minimum and
/// maximum.
enum class op {
  add,
  sub,
  mul,
  bit_and,
  bit_or,
  bit_xor,
  min,
  max,
  minimum,
  maximum
};

/// The order of a floating-point add, sub or mul.
enum class strategy {
  fastest = XWAVE_FASTEST,
  iterative = XWAVE_ITERATIVE,
  tree = XWAVE_TREE,
  halving = XWAVE_HALVING
};

namespace detail {

template <op Op>
constexpr bool IsBitwise = Op >= op::bit_and && Op <= op::bit_xor;
template <op Op>
constexpr bool NaNWins = Op == op::minimum || Op == op::maximum;
template <op Op> constexpr bool PicksLeast = Op == op::min || Op == op::minimum;
template <op Op, typename E>
constexpr bool Rounds = IsFloat<E> && Op <= op::mul;

template <op Op, typename T>
constexpr bool OpTakes =
    IsBitwise<Op> ? IsInteger<element_of<T>> || Same<T, bool>
    : NaNWins<Op> ? IsFloat<element_of<T>>
                  : IsFloat<element_of<T>> || IsInteger<element_of<T>>;

/// Fails unless the op takes a T. A caller goes no further then, so that the
/// message is the only one.
template <op Op, typename T> struct check {
  static constexpr bool Takes = OpTakes<Op, T>;
  static_assert(OpTakes<Op, T> || !IsBitwise<Op>,
                "xwave: bit_and, bit_or and bit_xor take bool, an integer, or "
                "a vector or array of integers");
  static_assert(OpTakes<Op, T> || !NaNWins<Op>,
                "xwave: minimum and maximum take a half, bfloat, float or "
                "double, or a vector or array of them");
  static_assert(
      OpTakes<Op, T> || IsBitwise<Op> || NaNWins<Op>,
      "xwave: add, sub, mul, min and max take an integer, half, bfloat, float "
      "or double, or a vector or array of them. For bool, use count, any or "
      "all. For other types, pass a combiner.");
};

/// What an exclusive scan starts with.
template <op Op, typename E> XWAVE_DETAIL_INLINE E identity() {
  using bits = typename scalar<E>::bits;
  constexpr bits Infinity = scalar<E>::Infinity;
  if constexpr (IsFloat<E>)
    return bits_as<E>(bits(Op == op::mul    ? (Infinity >> 1) & Infinity
                           : Op < op::mul   ? 0
                           : PicksLeast<Op> ? Infinity
                                            : Infinity | scalar<E>::Sign));
  else if constexpr (Op == op::min || Op == op::max)
    return Op == op::min ? Highest<E> : Lowest<E>;
  else
    return Op == op::mul ? E(1) : Op == op::bit_and ? E(-1) : E(0);
}

/// A value that changes no result.
template <op Op, typename E> XWAVE_DETAIL_INLINE E padding() {
  using bits = typename scalar<E>::bits;
  if constexpr (IsFloat<E> && Op < op::mul)
    return bits_as<E>(scalar<E>::Sign);
  else if constexpr (IsFloat<E> && (Op == op::min || Op == op::max))
    return bits_as<E>(bits(scalar<E>::Sign - 1));
  else
    return identity<Op, E>();
}

#ifdef XWAVE_DETAIL_NVCC

XWAVE_DETAIL_INLINE float widen(bf16 Value) {
  return bits_as<float>(unsigned(Value.bits) << 16);
}
XWAVE_DETAIL_INLINE float widen(f16 Value) {
  float Wide;
  asm("cvt.f32.f16 %0, %1;" : "=f"(Wide) : "h"(Value.bits));
  return Wide;
}
XWAVE_DETAIL_INLINE void narrow(f16 &Value, float Wide) {
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(Value.bits) : "f"(Wide));
}
XWAVE_DETAIL_INLINE void narrow(bf16 &Value, float Wide) {
#if __CUDA_ARCH__ >= 800
  asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(Value.bits) : "f"(Wide));
#else
  // To nearest, ties to even. A NaN would carry.
  unsigned Bits = bits_as<unsigned>(Wide);
  Value.bits =
      (Wide != Wide ? Bits : Bits + (Bits >> 16 & 1) + Highest<short>) >> 16;
#endif
}

#define XWAVE_DETAIL_EXTREMUM(OP, LOSES, NAME)                                 \
  template <typename E>                                                        \
  XWAVE_DETAIL_INLINE E xwave_detail_combine_##OP(E A, E B) {                  \
    return !(LOSES) && (A != A || B != B) ? A + B : NAME(A, B);                \
  }
XWAVE_DETAIL_EXTREMUM(min, true, fmin)
XWAVE_DETAIL_EXTREMUM(max, true, fmax)
XWAVE_DETAIL_EXTREMUM(minimum, false, fmin)
XWAVE_DETAIL_EXTREMUM(maximum, false, fmax)

#else

template <typename E> XWAVE_DETAIL_INLINE float widen(E Value) {
  return float(Value);
}
template <typename E> XWAVE_DETAIL_INLINE void narrow(E &Value, float Wide) {
  Value = E(Wide);
}

#endif

/// A sum or product that fuses with nothing.
template <op Op, typename E> XWAVE_DETAIL_INLINE E round_step(E A, E B) {
#if defined(XWAVE_DETAIL_NVCC)
  if constexpr (Same<E, float>)
    return Op == op::mul ? __fmul_rn(A, B) : __fadd_rn(A, B);
  else
    return Op == op::mul ? __dmul_rn(A, B) : __dadd_rn(A, B);
#elif defined(XWAVE_DETAIL_NVIDIA) && !XWAVE_HAS_INTRINSICS
  // clang's default for CUDA ignores the pragma.
  if constexpr (Same<E, float>)
    return Op == op::mul ? __nvvm_mul_rn_f(A, B) : __nvvm_add_rn_f(A, B);
  else
    return Op == op::mul ? __nvvm_mul_rn_d(A, B) : __nvvm_add_rn_d(A, B);
#else
#pragma clang fp contract(off) reassociate(off)
  return Op == op::mul ? A * B : A + B;
#endif
}

/// One step of the op. That of sub is a sum.
template <op Op, typename E> XWAVE_DETAIL_INLINE E combine(E A, E B) {
  // Unsigned values wrap, unless they are promoted.
  using wrapping = decltype(typename scalar<E>::bits() + 0U);
  if constexpr (IsFloat<E> && sizeof(E) < sizeof(float) &&
                !XWAVE_HAS_INTRINSICS) {
    // A float has over twice the digits, so rounding twice does no harm.
    narrow(A, combine<Op>(widen(A), widen(B)));
    return A;
  } else if constexpr (Rounds<Op, E>) {
    return round_step<Op>(A, B);
  } else if constexpr (NaNWins<Op>) {
    return PicksLeast<Op> ? xwave_detail_combine_minimum(A, B)
                          : xwave_detail_combine_maximum(A, B);
  } else if constexpr (IsFloat<E>) {
    return PicksLeast<Op> ? xwave_detail_combine_min(A, B)
                          : xwave_detail_combine_max(A, B);
  } else if constexpr (IsBitwise<Op>) {
    return E(Op == op::bit_and ? A & B : Op == op::bit_or ? A | B : A ^ B);
  } else if constexpr (Op <= op::mul) {
    return E(Op == op::mul ? wrapping(A) * wrapping(B)
                           : wrapping(A) + wrapping(B));
  } else {
    return (PicksLeast<Op> ? B < A : A < B) ? B : A;
  }
}

/// Whether \p Value is as good as \p Best, a minimum or maximum that it went
/// into.
template <op Op, typename E> XWAVE_DETAIL_INLINE bool ties(E Value, E Best) {
  if constexpr (IsFloat<E> && sizeof(E) < sizeof(float)) {
    return ties<Op>(widen(Value), widen(Best));
  } else if constexpr (IsFloat<E>) {
    // Where NaNs lose, the best is one only if all values are.
    E Decides = NaNWins<Op> ? Value : Best;
    // NOLINTNEXTLINE(misc-redundant-expression): This tests for a NaN.
    return Value == Best || Decides != Decides;
  } else {
    return Value == Best;
  }
}

#if !XWAVE_HAS_INTRINSICS && defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800

/// Whether one instruction takes a step for two elements.
template <op Op, typename E>
constexpr bool TakesPairs = IsFloat<E> && sizeof(E) < sizeof(float);

template <op Op, typename E>
XWAVE_DETAIL_INLINE pack<E, 2> combine_pairs(pack<E, 2> Left,
                                             pack<E, 2> Right) {
  unsigned A = bits_as<unsigned>(Left), B = bits_as<unsigned>(Right);
  // Before sm_90, bfloats have fma but neither add nor mul.
  constexpr op Unused = Op == op::mul ? op::add : op::mul;
  [[maybe_unused]] unsigned Neutral = bits_as<unsigned>(
      pack<E, 2>{{padding<Unused, E>(), padding<Unused, E>()}});
#define XWAVE_DETAIL_PAIRS(NAME, OPERANDS)                                     \
  if constexpr (Same<E, f16>)                                                  \
    asm(NAME ".f16x2 %0, " OPERANDS ";"                                        \
        : "=r"(A)                                                              \
        : "r"(A), "r"(B), "r"(Neutral));                                       \
  else                                                                         \
    asm(NAME ".bf16x2 %0, " OPERANDS ";"                                       \
        : "=r"(A)                                                              \
        : "r"(A), "r"(B), "r"(Neutral))
  if constexpr (Op == op::mul) {
    XWAVE_DETAIL_PAIRS("fma.rn", "%1, %2, %3");
  } else if constexpr (Op < op::mul) {
    XWAVE_DETAIL_PAIRS("fma.rn", "%1, %3, %2");
  } else if constexpr (Op == op::min) {
    XWAVE_DETAIL_PAIRS("min", "%1, %2");
  } else if constexpr (Op == op::max) {
    XWAVE_DETAIL_PAIRS("max", "%1, %2");
  } else if constexpr (Op == op::minimum) {
    XWAVE_DETAIL_PAIRS("min.NaN", "%1, %2");
  } else {
    XWAVE_DETAIL_PAIRS("max.NaN", "%1, %2");
  }
  return bits_as<pack<E, 2>>(A);
}

#elif !XWAVE_HAS_INTRINSICS && defined(__AMDGPU__)

template <op Op, typename E>
constexpr bool TakesPairs = Same<E, f16> && Rounds<Op, E>;

template <op Op, typename E>
XWAVE_DETAIL_INLINE pack<E, 2> combine_pairs(pack<E, 2> Left,
                                             pack<E, 2> Right) {
  return to_pack(round_step<Op>(from_pack<vector<E, 2>>(Left),
                                from_pack<vector<E, 2>>(Right)));
}

#else

template <op Op, typename E> constexpr bool TakesPairs = false;
template <op Op, typename E>
XWAVE_DETAIL_DEVICE pack<E, 2> combine_pairs(pack<E, 2>, pack<E, 2>);

#endif

/// The op as a combiner of packs.
template <op Op> struct combiner {
  template <typename E, unsigned N>
  XWAVE_DETAIL_INLINE pack<E, N> operator()(pack<E, N> A, pack<E, N> B) const {
    if constexpr (TakesPairs<Op, E>) {
      XWAVE_DETAIL_UNROLL for (unsigned I = 0; I < N; I += 2) {
        unsigned J = I + 1 < N ? I + 1 : I;
        pack<E, 2> Both =
            combine_pairs<Op, E>({{A.at[I], A.at[J]}}, {{B.at[I], B.at[J]}});
        A.at[J] = Both.at[1];
        A.at[I] = Both.at[0];
      }
    } else {
      XWAVE_DETAIL_UNROLL for (unsigned I = 0; I < N; ++I) A.at[I] =
          combine<Op>(A.at[I], B.at[I]);
    }
    return A;
  }
};

template <unsigned N, typename E>
XWAVE_DETAIL_INLINE pack<E, N> splat(E Element) {
  pack<E, N> Pack;
  XWAVE_DETAIL_UNROLL for (E &Each : Pack.at) Each = Element;
  return Pack;
}

/// The result of the op, from that of its steps.
template <op Op, typename E, unsigned N>
XWAVE_DETAIL_INLINE pack<E, N> finish(pack<E, N> Pack) {
  using bits = typename scalar<E>::bits;
  if constexpr (Op == op::sub) {
    XWAVE_DETAIL_UNROLL for (E &Each : Pack.at) {
      if constexpr (IsFloat<E>)
        Each = combine<op::add>(
            identity<Op, E>(),
            bits_as<E>(bits(bits_as<bits>(Each) ^ scalar<E>::Sign)));
      else
        Each = E(bits(0) - bits(Each));
    }
  }
  return Pack;
}

} // namespace detail

} // namespace xwave

#endif // XWAVE_CXX_OPS_H
