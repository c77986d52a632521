"""Butterflies as people spell them, and near misses, against a stock clang's bits."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from ..contract.floats import FLOAT
from ..toolchain.languages import LANGUAGES, Clang
from ..toolchain.tools import Tools

_WAVES, _IDIOMS, _WORDS = 16, 12, 8
_ONE, _INFINITY, _SIGN = 0x3F800000, 0x7F800000, 1 << 31

# HIP's shuffle computes its source from the lane's number, and checks the width.
_PRELUDE = """
#pragma clang diagnostic ignored "-Wtautological-compare"
#define DEVICE static __attribute__((device, always_inline))
DEVICE int moveWord(int Word, int Offset, int Width) {
#ifdef __NVPTX__
  return __nvvm_shfl_sync_bfly_i32(~0U, Word, Offset, (32 - Width) << 8 | 31);
#else
  int Own = __builtin_amdgcn_mbcnt_hi(~0U, __builtin_amdgcn_mbcnt_lo(~0U, 0));
  int Source = Own ^ Offset;
  Source = Source >= ((Own + Width) & ~(Width - 1)) ? Own : Source;
  return __builtin_amdgcn_ds_bpermute(Source << 2, Word);
#endif
}
template <typename T> DEVICE T move(T Value, int Offset, int Width) {
  int Words[sizeof(T) / 4];
  __builtin_memcpy(Words, &Value, sizeof(T));
  for (int &Word : Words)
    Word = moveWord(Word, Offset, Width);
  __builtin_memcpy(&Value, Words, sizeof(T));
  return Value;
}
#define AS(T, VALUE) __builtin_bit_cast(T, VALUE)
"""

# V and I are the lane's own, and W and J its partner's. {0} and {1} say which is better.
_PAIR_STEPS = (
    "if (W {0} V || (W == V && J {1} I)) V = W, I = J;",
    "bool Takes = (W {0} V) | ((W == V) & (J {1} I)); V = Takes ? W : V; I = Takes ? J : I;",
    "if (!(V {0} W || (V == W && I {1} J))) V = W, I = J;",
    "if (W {0} V) V = W, I = J; else if (W == V) I = J {1} I ? J : I;",
    "if (W == V ? J {1} I : W {0} V) V = W, I = J;",
    "if (W {0} V || W != W || (W == V && J {1} I)) V = W, I = J;",
    # Here ties go by the lane, or the index follows another value.
    "if (W {0} V) V = W, I = J;",
    "if (W {0}= V) V = W, I = J;",
    "if (W {0} V || J {1} I) V = W, I = J;",
    "if (V {0} W || (W == V && J {1} I)) I = J; V = W {0} V ? W : V;",
)
_VALUE_STEPS = (
    "V = W {0} V ? W : V;",
    "V = V {0} W ? V : W;",
    "V = V {0}= W ? V : W;",
    "V = V {0} W || V != V ? V : W;",
    "V = W != V ? W : V;",
)


def _offsets(rng: Random, width: int) -> list[int]:
    offsets = [width >> step for step in range(1, width.bit_length())]
    at = rng.randrange(len(offsets))
    return rng.choice(
        [offsets] * 8
        + [offsets[::-1]] * 3
        + [
            rng.sample(offsets, len(offsets)),
            offsets[:at] + offsets[at + 1 :],
            [*offsets[:at], rng.randrange(1, width), *offsets[at + 1 :]],
        ]
    )


def _pick(rng: Random, width: int) -> Iterator[str]:
    value = rng.choice(("float", "float", "float", "int", "unsigned"))
    index, is_pair = rng.choice(("int", "unsigned")), rng.random() < 0.7
    spellings = _PAIR_STEPS if is_pair else _VALUE_STEPS
    offsets = _offsets(rng, width)
    steps = [rng.choice(spellings).format(*rng.choices("<>", k=2))] * len(offsets)
    if rng.random() < 0.2:
        odd = rng.choice(spellings).format(*rng.choices("<>", k=2))
        steps[rng.randrange(len(steps))] = odd
    yield f"{value} V = AS({value}, In[0]); {index} I = In[1];"
    for offset, step in zip(offsets, steps, strict=True):
        partner = f"[[maybe_unused]] {index} J = move(I, {offset}, {width});" * is_pair
        yield f"{{ {value} W = move(V, {offset}, {width}); {partner} {step} }}"
        if rng.random() < 0.02:
            yield "Out[2] = AS(unsigned, V) + I;"
    yield rng.choice(
        (
            "Out[0] = AS(unsigned, V); Out[1] = I;",
            "Out[0] = AS(unsigned, V); Out[1] = I;",
            "Out[1] = I; if (Thread % 3) Out[0] = AS(unsigned, V);",
            "Out[0] = I ? I : AS(unsigned, V);",
        )
    )


def _sums(rng: Random, width: int) -> Iterator[str]:
    value = rng.choice(("float", "float", "float", "int", "double", "long long"))
    offsets = _offsets(rng, width)
    guard = rng.choice(("1", "Thread % 32 == {0}", "Thread % 32 < 2", "In[1] & 1"))
    for at in range(rng.choice((1, 2, 5, 8))):
        # A sum may start from what the one before it has stored.
        own = f"In[{2 + at % 6}]" if rng.random() < 0.9 else f"Out[{at - (at > 0)}]"
        real = value in ("float", "double")
        start = (
            f"AS(float, ({own} & 0x80ffffff) | 0x3f000000)" if real else f"{own} >> 9"
        )
        yield f"{{ {value} V = {start};"
        yield " ".join(f"V += move(V, {offset}, {width});" for offset in offsets)
        yield f"if ({guard.format(at)}) Out[{at}] = AS(unsigned, float(V)); }}"


def _draw_keys(rng: Random, count: int) -> list[int]:
    """A wave's keys tie often. Some waves have a few that no order holds for."""
    common = rng.choice(
        (
            [FLOAT.encode(rng.uniform(-9, 9)) for _ in range(count)],
            [_ONE, _ONE + 1, _SIGN | _ONE],
            [_SIGN | _ONE, 0, _SIGN],
            [_ONE, 0, _SIGN],
            [0, 1, 2, _SIGN | 1],
            [_INFINITY, _SIGN | _INFINITY, _ONE],
        )
    )
    nans, odds = (_INFINITY | 1 << 22, 2**32 - 1), rng.choice((0, 0, 0, 0.04, 0.9))
    return [rng.choice(nans if rng.random() < odds else common) for _ in range(count)]


@dataclass(frozen=True)
class IdiomsProgram:
    clang: Clang
    seed: int

    def _idioms(self) -> list[str]:
        rng, wave = Random(f"idioms {self.seed}"), self.clang.target.wave
        kinds: Sequence[Callable[[Random, int], Iterator[str]]] = (_pick, _pick, _sums)
        widths = (wave,) * 6 + (wave // 2, 8)
        return [
            "\n".join(rng.choice(kinds)(rng, rng.choice(widths)))
            for _ in range(_IDIOMS)
        ]

    def compile(self, tools: Tools, folder: Path) -> Path:
        thread = (
            "__builtin_amdgcn_workitem_id_x()"
            if self.clang.language == "hip"
            else "__nvvm_read_ptx_sreg_tid_x()"
        )
        lines = [LANGUAGES[self.clang.language], _PRELUDE]
        for at, idiom in enumerate(self._idioms()):
            lines += [
                f"KERNEL void idiom{at}(const unsigned *__restrict In, unsigned *Out, char *Calls) {{",
                f"unsigned Thread = {thread};",
                "if (!Calls[Thread])\nreturn;",
                f"In += Thread * {_WORDS}; Out += Thread * {_WORDS};",
                f"{idiom}\n}}",
            ]
        for compiler in ("stock", "xwave"):
            source = folder / f"{compiler}-{self.seed}.src"
            source.write_text("\n".join(lines) + "\n")
            module = replace(self.clang, compiler=compiler).compile(source, folder)
        return module

    def _draw_callers(self, rng: Random) -> Iterator[bool]:
        """AMD defines what a read of an idle lane gives, and NVIDIA does not."""
        wave, is_defined = self.clang.target.wave, self.clang.language == "hip"
        for at in range(_WAVES):
            count = {0: 0, 1: 1, 2: wave - 1, 3: wave // 2}.get(at, wave)
            chosen = rng.sample(range(wave), count if is_defined or not count else wave)
            yield from (lane in chosen for lane in range(wave))

    def check(self, tools: Tools, module: Path) -> list[str]:
        rng, wave, failures = Random(self.seed), self.clang.target.wave, []
        for at, idiom in enumerate(self._idioms()):
            keys = [key for _ in range(_WAVES) for key in _draw_keys(rng, wave)]
            inputs = array(
                "I", (rng.getrandbits(32) for _ in range(len(keys) * _WORDS))
            )
            inputs[0::_WORDS] = array("I", keys)
            inputs[1::_WORDS] = array("I", (rng.randint(-20, 20) % 2**32 for _ in keys))
            buffers = [
                inputs.tobytes(),
                inputs.tobytes(),
                bytes(self._draw_callers(rng)),
            ]
            wanted, got = (
                tools.launch(each, f"idiom{at}", len(keys), buffers).buffers[1]
                for each in (module.with_stem(f"stock-{self.seed}"), module)
            )
            if got != wanted:
                failures.append(
                    f"seed {self.seed}: stock's results differ for\n{idiom}"
                )
        return failures
