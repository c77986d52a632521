// What the generated idioms are written in. Nothing here has a source location
// of its own, so that a remark names the idiom's line.

#define DEVICE static __attribute__((device, always_inline, nodebug))
#define KERNEL(ATTRIBUTES)                                                     \
  extern "C" __attribute__((global)) __attribute__(ATTRIBUTES)
#define LAMBDA __attribute__((always_inline, nodebug))

using Slot = unsigned long long;
using Halves = _Float16 __attribute__((ext_vector_type(2)));

#define PARAMETERS                                                             \
  const Slot *__restrict In, Slot *Out, const char *__restrict Flags,          \
      const unsigned *__restrict Limits
#define START(FLAT, THREADS, ROUNDS, SLOTS)                                    \
  unsigned Flat = FLAT, Block = IDIOM * ROUNDS + ROUND;                        \
  unsigned Thread = Block * THREADS + Flat;                                    \
  In += Thread * SLOTS, Out += Thread * SLOTS;
#define Limit Limits[Block]
#define Calls (Flags[Thread] & 1)
#define Chosen (Flags[Thread] & 2)

template <typename T, typename From> DEVICE T load(From Bits) {
  T Value{};
  __builtin_memcpy(&Value, &Bits,
                   sizeof(T) < sizeof(From) ? sizeof(T) : sizeof(From));
  return Value;
}

template <typename T> DEVICE Slot store(T Value) { return load<Slot>(Value); }

/// Moves each word of a value. Integers are split by shifts, and the others in
/// memory.
template <typename T, typename Fn> DEVICE T byWords(T Old, T Value, Fn Move) {
  if constexpr (sizeof(T) <= 4) {
    return load<T>(Move(load<int>(Old), load<int>(Value)));
  } else if constexpr (__is_unsigned(T)) {
    unsigned Low = Move(int(Old), int(Value));
    return T(Move(int(Old >> 32), int(Value >> 32))) << 32 | Low;
  } else {
    struct Words {
      int Low, High;
    } Olds = load<Words>(Old), Own = load<Words>(Value);
    return load<T>(Words{Move(Olds.Low, Own.Low), Move(Olds.High, Own.High)});
  }
}

#define EACH_WORD(OLD, VALUE, ...)                                             \
  byWords(OLD, VALUE, [&](int Old, int Word) LAMBDA -> int { __VA_ARGS__; })

#ifdef __NVPTX__

#define X unsigned(__nvvm_read_ptx_sreg_tid_x())
#define Y unsigned(__nvvm_read_ptx_sreg_tid_y())
#define COLUMNS unsigned(__nvvm_read_ptx_sreg_ntid_x())
#define ROWS unsigned(__nvvm_read_ptx_sreg_ntid_y())
#define LAYERS unsigned(__nvvm_read_ptx_sreg_ntid_z())
#define IDIOM __nvvm_read_ptx_sreg_ctaid_x()
#define ROUND __nvvm_read_ptx_sreg_ctaid_y()
#define Lane __nvvm_read_ptx_sreg_laneid()
#define LaneByPTX readLaneInPTX()

DEVICE int readLaneInPTX() {
  int Own;
  asm("mov.u32 %0, %%laneid;" : "=r"(Own));
  return Own;
}

/// CUDA's headers move a 16-bit float as a pair of copies.
template <typename T> DEVICE unsigned pack(T Value) {
  unsigned Pair = Value;
  if constexpr (sizeof(T) == 2)
    asm("{  mov.b32 %0, {%1,%2};}\n" : "=r"(Pair) : "h"(Value), "h"(Value));
  return Pair;
}

template <typename T> DEVICE T unpack(unsigned Pair) {
  T Value = Pair;
  if constexpr (sizeof(T) == 2)
    asm("{.reg .b16 kept,other;\n mov.b32 {kept,other}, %1;\n"
        " mov.b16 %0, kept;}"
        : "=h"(Value)
        : "r"(Pair));
  return Value;
}

#define SHUFFLE(NAME)                                                          \
  template <int Clamp, typename T>                                             \
  DEVICE T NAME(unsigned Mask, T Value, int Amount)
#define IN_PTX(TEXT)                                                           \
  EACH_WORD(Value, Value, int Got;                                             \
            asm volatile(TEXT : "=r"(Got) : "r"(Word), "r"(Amount),            \
                         "r"(Clamp), "r"(Mask));                               \
            return Got)

/// The spellings of one mode of shfl.sync.
#define SHUFFLES(MODE)                                                         \
  SHUFFLE(MODE##Builtin) {                                                     \
    if constexpr (__is_same(T, float))                                         \
      return __nvvm_shfl_sync_##MODE##_f32(Mask, Value, Amount, Clamp);        \
    else                                                                       \
      return EACH_WORD(                                                        \
          Value, Value,                                                        \
          return __nvvm_shfl_sync_##MODE##_i32(Mask, Word, Amount, Clamp));    \
  }                                                                            \
  SHUFFLE(MODE##Bare) {                                                        \
    return IN_PTX("shfl.sync." #MODE ".b32 %0, %1, %2, %3, %4;");              \
  }                                                                            \
  SHUFFLE(MODE##Braced) {                                                      \
    return IN_PTX("{shfl.sync." #MODE ".b32 %0,%1,%2,%3,%4;\n}");              \
  }                                                                            \
  SHUFFLE(MODE##InPlace) {                                                     \
    return EACH_WORD(                                                          \
        Value, Value, float Real = load<float>(Word);                          \
        asm volatile("shfl.sync." #MODE                                        \
                     ".b32\t%0, %0, %1, %2, %3;" : "+f"(Real) : "r"(Amount),   \
                     "n"(Clamp), "r"(Mask));                                   \
        return load<int>(Real));                                               \
  }                                                                            \
  SHUFFLE(MODE##Packed) {                                                      \
    return unpack<T>(MODE##Braced<Clamp>(Mask, pack(Value), Amount));          \
  }

SHUFFLES(bfly)
SHUFFLES(down)
SHUFFLES(up)
SHUFFLES(idx)

#else

#define X __builtin_amdgcn_workitem_id_x()
#define Y __builtin_amdgcn_workitem_id_y()
#define COLUMNS unsigned(__builtin_amdgcn_workgroup_size_x())
#define ROWS unsigned(__builtin_amdgcn_workgroup_size_y())
#define LAYERS unsigned(__builtin_amdgcn_workgroup_size_z())
#define __syncthreads __builtin_amdgcn_s_barrier
#define IDIOM __builtin_amdgcn_workgroup_id_x()
#define ROUND __builtin_amdgcn_workgroup_id_y()
#define Lane                                                                   \
  int(__builtin_amdgcn_mbcnt_hi(~0U, __builtin_amdgcn_mbcnt_lo(~0U, 0)))

// HIP's shuffles compute their source from the lane's number, and check the
// width.
DEVICE int sourceXor(int Bits, int Width) {
  int Source = Lane ^ Bits;
  return Source >= ((Lane + Width) & -Width) ? Lane : Source;
}

DEVICE int sourceDown(unsigned Distance, int Width) {
  return int((Lane & (Width - 1)) + Distance) >= Width ? Lane : Lane + Distance;
}

DEVICE int sourceUp(unsigned Distance, int Width) {
  int Source = Lane - Distance;
  return Source < (Lane & -Width) ? Lane : Source;
}

DEVICE int sourceIndex(int Position, int Width) {
  return (Position & (Width - 1)) + (Lane & -Width);
}

DEVICE int sourceRaw(int Source, int) { return Source; }

template <typename T> DEVICE T permute(T Value, unsigned Source) {
  return EACH_WORD(Value, Value,
                   return __builtin_amdgcn_ds_bpermute(Source << 2, Word));
}

template <int Pattern, typename T> DEVICE T swizzle(T Value) {
  return EACH_WORD(Value, Value,
                   return __builtin_amdgcn_ds_swizzle(Word, Pattern));
}

template <int Control, int Rows, int Banks, bool Bound, typename T>
DEVICE T moveDPP(T Value) {
  return EACH_WORD(
      Value, Value,
      return __builtin_amdgcn_mov_dpp(Word, Control, Rows, Banks, Bound));
}

template <int Control, int Rows, int Banks, bool Bound, typename T>
DEVICE T updateDPP(T Kept, T Value) {
  if constexpr (__is_same(T, float) || __is_same(T, long long))
    return __builtin_amdgcn_update_dpp(Kept, Value, Control, Rows, Banks,
                                       Bound);
  else
    return EACH_WORD(Kept, Value,
                     return __builtin_amdgcn_update_dpp(Old, Word, Control,
                                                        Rows, Banks, Bound));
}

template <bool Crosses, bool FetchesIdle, bool Bound, typename T>
DEVICE T permlane16(T Value, Slot Selectors) {
  unsigned Low = Selectors, High = Selectors >> 32;
  if constexpr (Crosses)
    return EACH_WORD(Value, Value,
                     return __builtin_amdgcn_permlanex16(Old, Word, Low, High,
                                                         FetchesIdle, Bound));
  else
    return EACH_WORD(Value, Value,
                     return __builtin_amdgcn_permlane16(Old, Word, Low, High,
                                                        FetchesIdle, Bound));
}

template <typename T> DEVICE T permlane64(T Value) {
  return EACH_WORD(Value, Value, return __builtin_amdgcn_permlane64(Word));
}

template <typename T> DEVICE T readLane(T Value, int Source) {
  return EACH_WORD(Value, Value,
                   return __builtin_amdgcn_readlane(Word, Source));
}

#endif
