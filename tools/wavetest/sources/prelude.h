// What every random kernel's file starts with.

#ifndef XWAVE_TEST_PRELUDE_H
#define XWAVE_TEST_PRELUDE_H

#if defined(__CUDA__) || defined(__HIP__)
#define DEVICE __attribute__((device))
#define KERNEL extern "C" __attribute__((global))
#define GLOBAL
#define SHARED static __attribute__((shared))
#else
#include <gpuintrin.h>
#define DEVICE
#define KERNEL extern "C" __gpu_kernel
#define GLOBAL __gpu_global
#define SHARED static __attribute__((loader_uninitialized)) __gpu_local
#endif
#define HELPER static inline DEVICE

typedef unsigned long long Mask;

// The threads' hashes follow these words. Then come the numbers of the masks
// that each has loaded.
enum { Total, Lock, Counter, Hashes, MaxThreads = 128 };

#ifdef __NVPTX__
HELPER unsigned thread() { return __nvvm_read_ptx_sreg_tid_x(); }
HELPER void barrier() { __nvvm_bar_sync(0); }
#else
HELPER unsigned thread() { return __builtin_amdgcn_workitem_id_x(); }
HELPER void barrier() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
#endif

HELPER unsigned pick(unsigned Choice, unsigned One, unsigned Other) {
  return Choice ? One : Other;
}

HELPER unsigned atomic(GLOBAL unsigned *Words, unsigned Index) {
  return __atomic_load_n(Words + Index, __ATOMIC_RELAXED);
}

HELPER void record(GLOBAL unsigned *Out, unsigned Value) {
  Out[Hashes + thread()] = Out[Hashes + thread()] * 31 + Value;
}

HELPER Mask loaded(GLOBAL Mask *Masks, GLOBAL unsigned *Out) {
  return Masks[Out[Hashes + MaxThreads + thread()]++ * MaxThreads + thread()];
}

HELPER unsigned digest(Mask Votes) {
  return Votes + (Votes >> 32) * 3 + (Votes == 0);
}

template <typename ActionT> struct AtExit {
  ActionT Action;
  DEVICE ~AtExit() { Action(); }
};

enum class Op { Add, Xor, Max };

template <Op Operation> HELPER unsigned combine(unsigned Left, unsigned Right) {
  if (Operation == Op::Max)
    return Left > Right ? Left : Right;
  return Operation == Op::Add ? Left + Right : Left ^ Right;
}

template <Op Operation, int Width, bool Rising, typename MoveT>
HELPER unsigned butterfly(unsigned Value, MoveT Move) {
#pragma unroll
  for (int Step = 1; Step < Width; Step *= 2)
    Value = combine<Operation>(Value,
                               Move(Value, Rising ? Step : Width / 2 / Step));
  return Value;
}

#ifdef __NVPTX__
struct Shuffle {
  DEVICE unsigned operator()(unsigned Value, int Distance) const {
    return __nvvm_shfl_sync_bfly_i32(~0U, Value, Distance, 31);
  }
};

HELPER unsigned warpSum(unsigned Value) {
  return butterfly<Op::Add, 32, false>(Value, Shuffle());
}

HELPER __attribute__((noinline)) unsigned farSum(unsigned Value) {
  return warpSum(Value);
}

HELPER unsigned first(unsigned Value, unsigned Lanes) {
  return __nvvm_shfl_sync_idx_i32(Lanes, Value, __builtin_ctz(Lanes), 31);
}

// What a butterfly gives, for a warp that is not full.
template <Op Operation, int Width>
HELPER unsigned oneByOne(unsigned Value, unsigned Lanes) {
  unsigned Result = 0;
  for (unsigned Left = Lanes; Left; Left &= Left - 1) {
    unsigned Lane = __builtin_ctz(Left);
    unsigned Other = __nvvm_shfl_sync_idx_i32(Lanes, Value, Lane, 31);
    if (Lane / Width == thread() % 32 / Width)
      Result = combine<Operation>(Result, Other);
  }
  return Result;
}

HELPER unsigned ticket(GLOBAL unsigned *Out) {
  while (__atomic_exchange_n(Out + Lock, 1, __ATOMIC_RELAXED))
    continue;
  __nvvm_membar_gl();
  unsigned Ticket = Out[Counter]++;
  __nvvm_membar_gl();
  __atomic_store_n(Out + Lock, 0, __ATOMIC_RELAXED);
  return Ticket;
}
#else
// LLVM folds a ds_bpermute of a uniform value, though idle lanes would give 0.
HELPER unsigned hidden(unsigned Value) {
  asm("" : "+v"(Value));
  return Value;
}

// As HIP's __shfl_xor.
struct Permute {
  DEVICE unsigned operator()(unsigned Value, int Distance) const {
    unsigned Lane = __builtin_amdgcn_mbcnt_lo(~0U, 0);
    if (__builtin_amdgcn_wavefrontsize() == 64)
      Lane = __builtin_amdgcn_mbcnt_hi(~0U, Lane);
    return __builtin_amdgcn_ds_bpermute((Lane ^ Distance) * 4, Value);
  }
};

struct PermuteByThread {
  DEVICE unsigned operator()(unsigned Value, int Distance) const {
    unsigned Lane = thread() % __builtin_amdgcn_wavefrontsize();
    return __builtin_amdgcn_ds_bpermute((Lane ^ Distance) * 4, Value);
  }
};

template <int Distance = 16> struct Swizzle {
  DEVICE unsigned operator()(unsigned Value, int Wanted) const {
    if constexpr (Distance > 1)
      if (Wanted != Distance)
        return Swizzle<Distance / 2>()(Value, Wanted);
    return __builtin_amdgcn_ds_swizzle(Value, Distance << 10 | 31);
  }
};
#endif

#ifdef XWAVE_WAVE_H
struct HeaderShuffle {
  DEVICE unsigned operator()(unsigned Value, int Distance) const {
    return xwave::shuffle_xor(Value, Distance, xwave::full_wave());
  }
};
#endif

#ifdef __EXCEPTIONS
// Nothing throws, but code that would catch has to link.
// NOLINTBEGIN(readability-identifier-naming, misc-definitions-in-headers)
extern "C" __attribute__((weak)) void *__cxa_begin_catch(void *) noexcept {
  __builtin_trap();
}
extern "C" __attribute__((weak)) void __cxa_end_catch() {}
namespace std {
__attribute__((weak, noreturn)) void terminate() noexcept { __builtin_trap(); }
} // namespace std
// NOLINTEND(readability-identifier-naming, misc-definitions-in-headers)
#endif

#endif // XWAVE_TEST_PRELUDE_H
