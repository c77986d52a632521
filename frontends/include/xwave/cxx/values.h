//===- xwave/cxx/values.h - The types that operations take ----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A value is a scalar, or several of one type: an ext_vector_type, a vendor's
/// vector or pair of halves, or an array. Each becomes a pack of scalars, which
/// is all that the back ends see.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_CXX_VALUES_H
#define XWAVE_CXX_VALUES_H

#include "../target.h"

// Their headers are slow to compile, so it is for the user to include them.
#if defined(__CUDACC__) || defined(__CUDA__) || defined(__HIP__)
// NOLINTBEGIN: These are the vendors' names.
struct __half;
struct __half2;
struct __nv_bfloat16;
struct __nv_bfloat162;
struct __hip_bfloat16;
struct __hip_bfloat162;
struct hip_bfloat16;
template <typename T, unsigned Rank> struct HIP_vector_type;
// NOLINTEND
#define XWAVE_DETAIL_VENDOR_TYPES
#endif

namespace xwave::detail {

template <bool Condition, typename Then, typename Else> struct choice {
  using type = Then;
};
template <typename Then, typename Else> struct choice<false, Then, Else> {
  using type = Else;
};
template <bool Condition, typename Then, typename Else>
using choose = typename choice<Condition, Then, Else>::type;

template <typename A, typename B> constexpr bool Same = false;
template <typename A> inline constexpr bool Same<A, A> = true;

/// Copy the bytes that both objects have.
template <typename To, typename From>
XWAVE_DETAIL_INLINE void copy_bits(To &Target, const From &Source) {
  XWAVE_DETAIL_COPY(static_cast<void *>(__builtin_addressof(Target)),
                    __builtin_addressof(Source),
                    sizeof(To) < sizeof(From) ? sizeof(To) : sizeof(From));
}

template <typename To, typename From>
XWAVE_DETAIL_INLINE To bits_as(From Source) {
  To Target{};
  copy_bits(Target, Source);
  return Target;
}

#ifdef XWAVE_DETAIL_NVCC
struct f16 {
  unsigned short bits;
};
struct bf16 {
  unsigned short bits;
};
#else
using f16 = _Float16;
using bf16 = __bf16;
#endif

enum class family { none, boolean, integer, floating };

/// A scalar's family, the unsigned integer of its size, and for a float the
/// length of its fraction.
template <family Family, typename Bits, unsigned Fraction = 0> struct layout {
  using bits = Bits;
  static constexpr family Kind = Family;
  static constexpr Bits Sign = Bits(Bits(1) << (8 * sizeof(Bits) - 1));
  static constexpr Bits Fractions = Bits((Bits(1) << Fraction) - 1);
  static constexpr Bits Infinity = Bits(Sign - 1 - Fractions);
};
template <typename E> struct scalar : layout<family::none, unsigned> {};
template <> struct scalar<bool> : layout<family::boolean, unsigned char> {};
template <> struct scalar<char> : layout<family::integer, unsigned char> {};
template <>
struct scalar<signed char> : layout<family::integer, unsigned char> {};
template <>
struct scalar<unsigned char> : layout<family::integer, unsigned char> {};
template <> struct scalar<short> : layout<family::integer, unsigned short> {};
template <>
struct scalar<unsigned short> : layout<family::integer, unsigned short> {};
template <> struct scalar<int> : layout<family::integer, unsigned> {};
template <> struct scalar<unsigned> : layout<family::integer, unsigned> {};
template <> struct scalar<long> : layout<family::integer, unsigned long> {};
template <>
struct scalar<unsigned long> : layout<family::integer, unsigned long> {};
template <>
struct scalar<long long> : layout<family::integer, unsigned long long> {};
template <>
struct scalar<unsigned long long>
    : layout<family::integer, unsigned long long> {};
#ifdef __SIZEOF_INT128__
template <> struct scalar<__int128_t> : layout<family::integer, __uint128_t> {};
template <>
struct scalar<__uint128_t> : layout<family::integer, __uint128_t> {};
#endif
template <>
struct scalar<f16> : layout<family::floating, unsigned short, 10> {};
template <>
struct scalar<bf16> : layout<family::floating, unsigned short, 7> {};
template <> struct scalar<float> : layout<family::floating, unsigned, 23> {};
template <>
struct scalar<double> : layout<family::floating, unsigned long long, 52> {};

template <typename E>
constexpr bool IsFloat = scalar<E>::Kind == family::floating;
template <typename E>
constexpr bool IsInteger = scalar<E>::Kind == family::integer;

/// The least and the greatest value of an integer.
template <typename E>
constexpr E Lowest = E(-1) < E(1) ? E(scalar<E>::Sign) : E(0);
template <typename E> constexpr E Highest = E(~Lowest<E>);

template <typename E, unsigned N> struct pack {
  using element = E;
  static constexpr unsigned Count = N;
  E at[N];
};

/// The pack that holds a T.
template <typename T> struct shape {
  using type = pack<T, 1>;
};
template <typename T> using pack_of = typename shape<T>::type;
template <typename T> using element_of = typename pack_of<T>::element;
template <typename T, unsigned N> struct repeated {
  using type = pack<element_of<T>, N * pack_of<T>::Count>;
};
template <typename T> struct shape<const T> : shape<T> {};
template <typename T, unsigned N> struct shape<T[N]> : repeated<T, N> {};
template <typename T, unsigned N> struct shape<const T[N]> : repeated<T, N> {};

#ifndef XWAVE_DETAIL_NVCC
template <typename E, unsigned N>
using vector = E __attribute__((ext_vector_type(N)));
template <typename E, int N>
struct shape<E __attribute__((ext_vector_type(N)))> : repeated<E, N> {};
#endif

#ifdef XWAVE_DETAIL_VENDOR_TYPES
template <> struct shape<__half> : repeated<f16, 1> {};
template <> struct shape<__half2> : repeated<f16, 2> {};
template <> struct shape<__nv_bfloat16> : repeated<bf16, 1> {};
template <> struct shape<__nv_bfloat162> : repeated<bf16, 2> {};
template <> struct shape<__hip_bfloat16> : repeated<bf16, 1> {};
template <> struct shape<__hip_bfloat162> : repeated<bf16, 2> {};
template <> struct shape<hip_bfloat16> : repeated<bf16, 1> {};
template <typename E, unsigned N>
struct shape<HIP_vector_type<E, N>> : repeated<E, N> {};
#endif

#if defined(__VECTOR_TYPES_H__) || defined(__CUDACC_RTC__)
#define XWAVE_DETAIL_CUDA_VECTORS(NAME, E)                                     \
  template <> struct shape<::NAME##1> : repeated<E, 1> {};                     \
  template <> struct shape<::NAME##2> : repeated<E, 2> {};                     \
  template <> struct shape<::NAME##3> : repeated<E, 3> {};                     \
  template <> struct shape<::NAME##4> : repeated<E, 4> {};
XWAVE_DETAIL_CUDA_VECTORS(char, signed char)
XWAVE_DETAIL_CUDA_VECTORS(uchar, unsigned char)
XWAVE_DETAIL_CUDA_VECTORS(short, short)
XWAVE_DETAIL_CUDA_VECTORS(ushort, unsigned short)
XWAVE_DETAIL_CUDA_VECTORS(int, int)
XWAVE_DETAIL_CUDA_VECTORS(uint, unsigned)
XWAVE_DETAIL_CUDA_VECTORS(float, float)
// CUDA 13 warns of the names of the longest of these.
#define XWAVE_DETAIL_CUDA_PAIRS(NAME, E)                                       \
  template <> struct shape<::NAME##2> : repeated<E, 2> {};                     \
  template <> struct shape<::NAME##3> : repeated<E, 3> {};
XWAVE_DETAIL_CUDA_PAIRS(long, long)
XWAVE_DETAIL_CUDA_PAIRS(ulong, unsigned long)
XWAVE_DETAIL_CUDA_PAIRS(longlong, long long)
XWAVE_DETAIL_CUDA_PAIRS(ulonglong, unsigned long long)
XWAVE_DETAIL_CUDA_PAIRS(double, double)
#endif

template <typename T> constexpr bool IsArray = false;
template <typename T, unsigned N> inline constexpr bool IsArray<T[N]> = true;

/// Whether a copy of the bits of a T is a copy of it. The vendors' pairs have
/// constructors that say otherwise.
template <typename T>
constexpr bool IsPlainData =
    __is_trivially_copyable(T) || scalar<element_of<T>>::Kind != family::none;

template <typename T> XWAVE_DETAIL_INLINE pack_of<T> to_pack(const T &Value) {
  pack_of<T> Pack;
  if constexpr (Same<T, element_of<T>>) {
    Pack.at[0] = Value;
  } else if constexpr (IsArray<T>) {
    // An element may have padding.
    constexpr unsigned Length = sizeof(T) / sizeof(Value[0]),
                       Each = pack_of<T>::Count / Length;
    XWAVE_DETAIL_UNROLL for (unsigned I = 0; I < pack_of<T>::Count; ++I)
        Pack.at[I] = to_pack(Value[I / Each]).at[I % Each];
  } else if constexpr (__is_class(T)) {
    copy_bits(Pack, Value);
  } else {
    XWAVE_DETAIL_UNROLL for (unsigned I = 0; I < pack_of<T>::Count; ++I)
        Pack.at[I] = Value[I];
  }
  return Pack;
}

/// Set \p Value to the elements of \p Pack from \p First on.
template <typename T, typename E, unsigned N>
XWAVE_DETAIL_INLINE void unpack(T &Value, const pack<E, N> &Pack,
                                unsigned First = 0) {
  constexpr unsigned Count = pack_of<T>::Count;
  if constexpr (Same<T, E>) {
    Value = Pack.at[First];
  } else if constexpr (IsArray<T>) {
    constexpr unsigned Length = sizeof(T) / sizeof(Value[0]);
    XWAVE_DETAIL_UNROLL for (unsigned I = 0; I < Length; ++I)
        unpack(Value[I], Pack, First + I * (Count / Length));
  } else if constexpr (__is_class(T)) {
    pack<E, Count> Part;
    unpack(Part.at, Pack, First);
    copy_bits(Value, Part);
  } else {
    XWAVE_DETAIL_UNROLL for (unsigned I = 0; I < Count; ++I) Value[I] =
        Pack.at[First + I];
  }
}

template <typename T, typename E, unsigned N>
XWAVE_DETAIL_INLINE T from_pack(const pack<E, N> &Pack) {
  T Value{};
  unpack(Value, Pack);
  return Value;
}

} // namespace xwave::detail

#endif // XWAVE_CXX_VALUES_H
