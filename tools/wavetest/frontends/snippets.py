"""Uses of the header's C++ algorithms, each with a plain model of one group's results."""

import math
import struct
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

# A thread has this many words of input, `In`, and of results, `Out`.
WORDS = 16
Row = Sequence[int]
# The results of the calling lanes, in order, from their inputs. A row may be short.
Model = Callable[[list[Row]], Sequence[Row]]
_WRAP = 2**32
_QUIET_NAN = 0x7FC00000

PRELUDE = """
using xwave::op;
// X * Scale + Offset. Composing two does not commute, and there is no default.
struct Affine {
  unsigned Scale, Offset;
  XWAVE_DETAIL_INLINE Affine(unsigned A, unsigned B) : Scale(A), Offset(B) {}
};
struct Compose {
  template <typename T> XWAVE_DETAIL_INLINE T operator()(T Earlier, T Later) const {
    return {Earlier.Scale * Later.Scale, Earlier.Offset * Later.Scale + Later.Offset};
  }
};
struct Plain { unsigned Scale, Offset; };
template <typename To, typename From> XWAVE_DETAIL_INLINE To as(From Bits) {
  return xwave::detail::bits_as<To>(Bits);
}
[[maybe_unused]] static XWAVE_DETAIL_INLINE unsigned quiet(float X) {
  return X != X ? 0x7fc00000 : as<unsigned>(X);
}
"""


class Snippet(NamedTuple):
    """`body` uses the group `G`, or for a workgroup `Scratch` of type `scratch`."""

    body: str
    model: Model
    draw: Callable[[Random], int] = lambda rng: rng.getrandbits(32) | 1
    whole: bool = False
    scratch: str = ""


def _float(bits: int) -> float:
    number: float = struct.unpack("f", struct.pack("I", bits))[0]
    return number


def _signed(bits: int, width: int = 32) -> int:
    half = 1 << (width - 1)
    return (bits + half) % (2 * half) - half


def _score(rng: Random) -> int:
    """Floats that often tie, with NaNs, zeros and infinities of both signs."""
    sizes = (0, 0, 1, 0x3F800000, 0x7F800000, 0x7F800001, 0x7FFFFFFF)
    size = rng.choice((rng.choice(sizes), rng.randrange(0x7F800000)))
    return rng.getrandbits(1) << 31 | size


def _low_score(rng: Random) -> int:
    """Mostly at or below zero, so that zeros and NaNs are among the best."""
    return (
        rng.choice((0, 1 << 31, 0x7FC00001, 0xFFC00000, 0xBF800000, 0xFF800000))
        if rng.random() < 0.97
        else _score(rng)
    )


def _compose(earlier: Row, later: Row) -> Row:
    return (earlier[0] * later[0] % _WRAP, (earlier[1] * later[0] + later[1]) % _WRAP)


def _composed(rows: list[Row]) -> list[Row]:
    return list(accumulate((row[:2] for row in rows), _compose))


def _started(rows: list[Row]) -> list[Row]:
    return _composed([rows[0][2:4], *rows[:-1]])


def _suffixes(rows: list[Row]) -> list[Row]:
    return [
        (
            sum(row[0] for row in rows[at:]) % _WRAP,
            -sum(row[0] for row in rows[at + 1 :]) % _WRAP,
            max((_signed(row[1]) for row in rows[at + 1 :]), default=-(2**31)) % _WRAP,
        )
        for at in range(len(rows))
    ]


def _votes(rows: list[Row]) -> list[Row]:
    rare = [row[0] % 16 == 1 for row in rows]
    return [(any(rare), not any(rare), sum(rare))] * len(rows)


def _float_order(bits: int) -> tuple[bool, float, bool]:
    nan = math.isnan(_float(bits))
    return nan, 0 if nan else _float(bits), nan or bits >> 31 == 0


def _quiet(bits: int) -> int:
    return _QUIET_NAN if math.isnan(_float(bits)) else bits


def _rank(bits: int) -> tuple[bool, float]:
    nan = math.isnan(_float(bits))
    return nan, 0 if nan else -_float(bits)


def _sort(count: int, type_: str) -> Snippet:
    def model(rows: list[Row]) -> list[Row]:
        words = [word for row in rows for word in row[:count]]
        if type_ == "float":
            ranks = [_quiet(word) for word in sorted(words, key=_float_order)]
        else:
            ranks = [key % _WRAP for key in sorted(_signed(word, 16) for word in words)]
        return [ranks[at : at + count] for at in range(0, len(ranks), count)]

    each = f"for (unsigned I = 0; I < {count}; ++I)"
    sort = (
        "Keys[0] = xwave::sort(Keys[0], G);" if count == 1 else "xwave::sort(Keys, G);"
    )
    store = "quiet(Keys[I])" if type_ == "float" else "unsigned(Keys[I])"
    body = f"{type_} Keys[{count}]; {each} Keys[I] = as<{type_}>(In[I]); {sort} {each} Out[I] = {store};"
    return Snippet(body, model, _score, whole=True)


def _sort_items(rows: list[Row]) -> list[Row]:
    """The items of equal keys have any order, so each lane checks a sum of them."""
    pairs = sorted((row[at] % 8, row[at]) for row in rows for at in (0, 1))
    keys = [key for key, _ in pairs]
    total = sum(item * item for _, item in pairs) % _WRAP
    return [(*keys[at : at + 2] * 2, total) for at in range(0, len(keys), 2)]


def _top(best: int, count: int, type_: str, draw: Callable[[Random], int]) -> Snippet:
    """Indices repeat, so that two lanes can have the very same entry."""
    is_float = type_ == "float"

    def model(rows: list[Row]) -> list[Row]:
        entries = [
            (row[at], (_signed(row[at + count]) % 64 - 32) * 2 + (row[at] >> 31))
            for row in rows
            for at in range(count)
        ]
        entries.sort(key=lambda e: (_rank(e[0]) if is_float else (False, -e[0]), e[1]))
        ranks: list[Row] = [
            (_quiet(score) if is_float else score, index % _WRAP)
            for score, index in entries[:best]
        ]
        return ranks + [()] * (len(rows) - best)

    body = f"""{type_} Scores[{count}]; int Indices[{count}];
    for (unsigned I = 0; I < {count}; ++I) {{
      Scores[I] = as<{type_}>(In[I]);
      Indices[I] = (int(In[I + {count}] % 64) - 32) * 2 + int(In[I] >> 31);
    }}
    auto Best = xwave::top_k<{best}>(Scores, Indices, G);
    Out[0] = {"quiet" * is_float}(Best.value); Out[1] = unsigned(Best.index);"""
    return Snippet(body, model, draw, whole=True)


def _sums(rows: list[Row]) -> list[Row]:
    return [[sum(row[at] for row in rows) % _WRAP for at in range(5)]] * len(rows)


def _best(rows: list[Row]) -> list[Row]:
    return [(min((_rank(row[0]), row[1]) for row in rows)[1],)] * len(rows)


def _affine(call: str, model: Model, scratch: str = "") -> Snippet:
    name = scratch or "Affine"
    operands = f"{name} Own = {{In[0], In[1]}}; [[maybe_unused]] {name} First = {{In[2], In[3]}};"
    body = f"{operands} Own = xwave::{call}; Out[0] = Own.Scale; Out[1] = Own.Offset;"
    return Snippet(body, model, scratch=scratch)


def in_waves() -> Iterator[Snippet]:
    yield _affine(
        "reduce(Own, Compose(), G)", lambda rows: _composed(rows)[-1:] * len(rows)
    )
    yield _affine("scan(Own, Compose(), G)", _composed)
    yield _affine("exscan(Own, First, Compose(), G)", _started)
    yield Snippet(
        """Out[0] = xwave::suffix_scan<op::add>(In[0], G);
    Out[1] = xwave::suffix_exscan<op::sub>(In[0], G);
    Out[2] = unsigned(xwave::suffix_exscan<op::max>(int(In[1]), G));""",
        _suffixes,
    )
    yield Snippet(
        """Out[0] = xwave::any(In[0] % 16 == 1, G); Out[1] = xwave::all(In[0] % 16 != 1, G);
    Out[2] = xwave::count(In[0] % 16 == 1, G);""",
        _votes,
    )
    yield Snippet(
        """unsigned Sums[] = {In[0], In[1], In[2], In[3], In[4]}; xwave::reduce<op::add>(Sums, G);
    for (unsigned I = 0; I < 5; ++I) Out[I] = Sums[I];""",
        _sums,
    )
    yield from (
        _sort(1, "float"),
        _sort(3, "float"),
        _sort(4, "float"),
        _sort(2, "short"),
    )
    yield Snippet(
        """double Keys[] = {double(In[0] % 8), double(In[1] % 8)}; unsigned Items[] = {In[0], In[1]};
    xwave::sort(Keys, Items, G);
    for (unsigned I = 0; I < 2; ++I) { Out[I] = unsigned(Keys[I]); Out[I + 2] = Items[I] % 8; }
    Out[4] = xwave::reduce<op::add>(Items[0] * Items[0] + Items[1] * Items[1], G);""",
        _sort_items,
        whole=True,
    )
    yield _top(4, 1, "float", _low_score)
    yield _top(3, 5, "float", _score)
    yield _top(4, 2, "unsigned", lambda rng: rng.choice((0, 0, 0, 1, 2**32 - 1)))


def in_workgroups() -> Iterator[Snippet]:
    """`SIZE` is a number of threads, or xwave::LaunchSize."""
    yield _affine(
        "workgroup_reduce<SIZE>(Own, Compose(), Scratch)",
        lambda rows: _composed(rows)[-1:] * len(rows),
        "Plain",
    )
    yield _affine("workgroup_scan<SIZE>(Own, Compose(), Scratch)", _composed, "Plain")
    yield _affine(
        "workgroup_exscan<SIZE>(Own, First, Compose(), Scratch)", _started, "Plain"
    )
    yield Snippet(
        "Out[0] = xwave::workgroup_argmax<SIZE>(as<float>(In[0]), In[1], Scratch).index;",
        _best,
        _low_score,
        scratch="xwave::extremum<float, unsigned>",
    )
    yield Snippet(
        """Out[0] = xwave::workgroup_scan<op::add, SIZE>(In[0], Scratch);
    Out[1] = xwave::workgroup_total<op::add, SIZE>(&Scratch[0]);""",
        lambda rows: [
            (total % _WRAP, sum(row[0] for row in rows) % _WRAP)
            for total in accumulate(row[0] for row in rows)
        ],
        scratch="unsigned",
    )
