"""Each case fills a kernel, and says what the optimizer has to make of it."""

import operator
from collections.abc import Callable, Iterable
from functools import partial
from itertools import product

from ..contract.calls import FLOAT_OPS, FOLDS, INTEGER_OPS
from ..contract.datatypes import Type
from ..contract.floats import FLOAT
from ..contract.reference import scalar_op
from .kernel import Kernel, Value

Case = Callable[[Kernel], None]
CASES: dict[str, Case] = {}

_FOLD = r"xwave\.(reduce|scan|exscan)\."
_MOVES = r"xwave\.shuffle|ds\.bpermute|ds\.swizzle|shfl\.sync"


def case(**choices: Iterable[object]) -> Callable[[Callable[..., None]], None]:
    """Registers a function once for each combination of its keywords' values."""

    def register(fill: Callable[..., None]) -> None:
        for values in product(*choices.values()):
            name = "_".join(map(str, (fill.__name__, *values))).replace(".", "_")
            CASES[name] = partial(fill, **dict(zip(choices, values, strict=True)))

    return register


def _knows_size(k: Kernel) -> bool:
    return not k.target.is_spirv or k.target.name.endswith("-fixed")


def _extend(k: Kernel, value: Value, name: str, signed: bool = False) -> Value:
    compute = value.type.signed if signed else int
    return k.each(f"{'zs'[signed]}ext {value} to {name}", name, compute, value)


def _truncate(k: Kernel, value: Value, name: str) -> Value:
    return k.each(f"trunc {value} to {name}", name, int, value)


def _bit(k: Kernel) -> Value:
    return _truncate(k, k.input("i32"), "i1")


@case(op=INTEGER_OPS)
def uniform_integer(k: Kernel, op: str) -> None:
    for value in (k.input("i32", uniform=True), k.constant("i64", -3)):
        for kind in FOLDS:
            k.output(k.fold(f"{kind}.{op}", value), k.fold(f"{kind}.{op}", value, 2, 2))
    k.loses(_FOLD + op + r"\.i64", op != "mul")
    k.loses(_FOLD, op != "mul" and not k.target.is_vulkan)
    k.loses(r"reduce\.mul\.i64", k.mask == "full" and _knows_size(k))


@case(op=FLOAT_OPS, strategy=(0, 1, 2))
def uniform_float(k: Kernel, op: str, strategy: int) -> None:
    for value in (k.input("v2f32", uniform=True), k.constant("f32", 1.1)):
        k.output(*(k.fold(f"{kind}.{op}", value, strategy=strategy) for kind in FOLDS))
    k.loses(rf"{_FOLD}{op}\.f32", op != "fmul" and not strategy)
    if k.mask == "full" and _knows_size(k) and not k.target.is_vulkan:
        k.loses(rf"reduce\.{op}\.f32")
        k.loses(r"reduce\.", not strategy)


@case()
def uniform_move(k: Kernel) -> None:
    bit = _truncate(k, k.input("i32", uniform=True), "i1")
    k.output(
        k.ballot(bit), k.ballot(k.constant("i1", 1)), k.ballot(k.constant("i1", 0))
    )
    k.loses(r"ballot\(i1 (true|false)")
    if k.full:
        k.output(k.shuffle("rotate", k.input("i64", uniform=True), 3))
        k.loses("xwave.(shuffle|ballot)", not k.target.is_vulkan)


@case()
def nothing_to_do(k: Kernel) -> None:
    value, number = k.input("i64"), k.input("f32")
    for kind in FOLDS:
        k.output(k.fold(f"{kind}.sub", value, 1), k.fold(f"{kind}.smin", value, 1))
        k.output(k.fold(f"{kind}.fsub", number, 1, 4, 1))
    k.output(*(k.shuffle(mode, value, 0) for mode in ("xor", "up", "down", "rotate")))
    k.output(k.shuffle("idx", value, 3, 1), k.shuffle("down", value, 4, 4))
    k.fold("reduce.mul", value)
    k.loses(f"{_FOLD}|{_MOVES}|active.lanes")


@case(kind=FOLDS, op=INTEGER_OPS)
def one_bit(k: Kernel, kind: str, op: str) -> None:
    bit, name = _bit(k), f"{kind}.{op}"
    for signed in (False, True):
        k.output(k.fold(name, _extend(k, bit, "i32", signed)))
        k.output(
            k.fold(name, _extend(k, bit, "i64", signed), 4, 2 if k.wave > 4 else 1)
        )
    weight = k.each(f"select {bit}, i32 12, i32 0", "i32", lambda b: 12 * b, bit)
    k.output(k.fold(name, weight))
    k.loses(rf"{_FOLD}\w+\.v?\d?i32\(.*i32 0, i32 1, i32 0\)", op in ("add", "sub"))
    k.has(r"\.(or|umax)\.i1\(", op in ("or", "umax"))


@case(kind=FOLDS, op=INTEGER_OPS, signed=(0, 1))
def narrow(k: Kernel, kind: str, op: str, signed: int) -> None:
    """The widest values that fit, and values that are one bit wider."""
    steps = (k.wave if _knows_size(k) else 64).bit_length() - 1
    fits = 32 - steps if op in ("add", "sub") else 16 if op == "mul" else 32
    for bits, strategy in ((fits, 0), (fits + 1, 2)):
        # With every lane at the limit, a sum needs all of its bits.
        for make in (lambda: 1 << 63 if signed else (1 << 64) - 1, None):
            value = k.input("i64", make)
            shift = "ashr" if signed else "lshr"
            read = value.type.signed if signed else int
            value = k.each(
                f"{shift} {value}, {64 - bits}",
                "i64",
                lambda each, read=read, bits=bits: read(each) >> 64 - bits,
                value,
            )
            k.output(k.fold(f"{kind}.{op}", value, 2 * (op == "mul"), 1, strategy))
    # The identity of these is no extension of a narrower one.
    starts_wide = kind == "exscan" and (
        op in ("smin", "smax") or (op in ("and", "umin") and not signed)
    )
    k.loses(r"i64\(.*, i32 0\)", not starts_wide)
    k.has(r"i64\(.*, i32 2\)")


@case(op=("add", "sub", "mul", "xor", "umax"))
def low_half(k: Kernel, op: str) -> None:
    k.output(_truncate(k, k.fold(f"scan.{op}", k.input("i64")), "i32"))
    (k.has if op == "umax" else k.loses)(r"scan\.\w+\.i64")


@case(signed=(False, True))
def narrow_shuffle(k: Kernel, signed: bool) -> None:
    if k.full:
        k.output(k.shuffle("up", _extend(k, k.input("i32"), "i64", signed), 1))
        k.loses(r"shuffle\.up\.i64")


@case(used=("2", "3.0", "1.3.1"))
def elements(k: Kernel, used: str) -> None:
    picks = [*map(int, used.split("."))]
    total = k.fold("scan.umin", k.input("v4i32"))
    if len(picks) == 1:
        text, name = f"extractelement {total}, i32 {used}", "i32"
    else:
        mask = ", ".join(f"i32 {pick}" for pick in picks)
        text = f"shufflevector {total}, <4 x i32> poison, <{len(picks)} x i32> <{mask}>"
        name = f"v{len(picks)}i32"
    k.output(k.each(text, name, lambda *all: [all[pick] for pick in picks], total))
    k.loses(r"umin\.v4i32")


@case(name=("reduce.fadd", "scan.fmul", "exscan.fminimum"), strategy=(0, 1, 2))
def merge_floats(k: Kernel, name: str, strategy: int) -> None:
    """Each result is stored before the next call, as in an unrolled loop."""
    for type_ in ("f32", "f32", "v2f32", "f32", "f32"):
        k.output(k.fold(name, k.input(type_), strategy=strategy))
    loops = strategy == 1 and name != "exscan.fminimum"
    if k.target.is_nvptx:
        merges = name == "reduce.fadd" and not loops
    else:
        merges = loops or (not k.full and not k.target.is_spirv)
    k.has(r"\.v4f32\(|\.v6f32\(", merges)


@case(op=("add", "xor", "smax"), type_=("i8", "i16", "i64"))
def merge_integers(k: Kernel, op: str, type_: str) -> None:
    """The third depends on the first, and so stays apart."""
    values = [k.input("i64") for _ in range(2)]
    if type_ != "i64":
        values = [_truncate(k, value, type_) for value in values]
    first, second = (k.fold(f"reduce.{op}", value, 4) for value in values)
    text = f"xor {first}, {values[1].name}"
    third = k.fold(
        f"reduce.{op}", k.each(text, type_, operator.xor, first, values[1]), 4
    )
    for total in (first, second, third):
        k.output(total if type_ == "i64" else _extend(k, total, "i32"))
    k.has(rf"xor\.v2{type_}", op == "xor" and type_ != "i64")
    k.loses(r"\.v3i")


@case(op=INTEGER_OPS + FLOAT_OPS, kinds=("reduce.scan", "exscan.reduce", "scan.exscan"))
def share(k: Kernel, op: str, kinds: str) -> None:
    is_float = op in FLOAT_OPS
    shapes = ((0, 1, 0), (0, 1, 1), (0, 1, 2), (4, 1, 0), (0, 2, 1))
    for shape in shapes:
        value = k.input("f32" if is_float else "i32")
        k.output(*(k.fold(f"{kind}.{op}", value, *shape) for kind in kinds.split(".")))
    whole = r"\(.*, i32 0, i32 1, i32 0\)"
    by_redux = k.target.is_nvptx and op not in ("mul", "fadd", "fsub", "fmul")
    needs_full = k.target.is_spirv or (is_float and "exscan" in kinds)
    k.loses(
        rf"reduce\.{op}\.\w+{whole}",
        not by_redux and (k.mask == "full" or not needs_full),
    )
    if op in ("fadd", "fsub", "fmul") and "reduce" in kinds:
        k.has(rf"reduce\.{op}\.\w+\(.*, i32 2\)")


@case(type_=("i32", "i64", "v2i32"))
def one_mask(k: Kernel, type_: str) -> None:
    """Dependent calls, which on NVPTX share one test for a full warp."""
    value = k.input(type_)
    results = []
    for name, strategy in (("scan.mul", 0), ("exscan.umax", 1), ("scan.add", 2)):
        value = k.fold(name, value, strategy=strategy)
        results += [value, k.fold("reduce.xor", value, 4)]
    k.output(*results, k.fold("reduce.mul", results[0]))


@case()
def active_lanes(k: Kernel) -> None:
    if k.mask in ("required", "active"):
        k.output(k.active_lanes(), k.fold("scan.add", k.input("i32")))
        if k.target.has_legacy_intrinsics:
            k.output(k.fold("legacy.max", k.input("i32")))
        (k.loses if k.full else k.has)(r"active\.lanes|amdgcn\.wave\.reduce")


def _native_move(k: Kernel, word: Value, bit: int) -> Value:
    """As HIP's __shfl_xor and CUDA's __shfl_xor_sync do it."""
    if k.target.is_nvptx:
        text = (
            f"call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, {word}, i32 {bit}, i32 31)"
        )
        return k.moved(text, word, lambda lane: lane ^ bit)
    if bit == 2 or not k.target.bpermute_reach:
        text = f"call i32 @llvm.amdgcn.ds.swizzle({word}, i32 {bit % 32 << 10 | 31})"
        return k.moved(text, word, lambda lane: lane ^ bit % 32)

    def lane(thread: int) -> int:
        return thread % k.wave

    low = k.per_lane("call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)", "i32", lane)
    own = k.per_lane(f"call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, {low})", "i32", lane)
    other = k.per_lane(f"xor {own}, {bit}", "i32", lane)
    address = k.per_lane(f"shl {other}, 2", "i32", lane)
    text = f"call i32 @llvm.amdgcn.ds.bpermute({address}, {word})"
    return k.moved(text, word, lambda lane: lane ^ bit % k.target.bpermute_reach)


def _cast(k: Kernel, value: Value, name: str) -> Value:
    ir = Type.parse(name).ir
    return k.each(f"bitcast {value} to {ir}", name, int, value)


def _native_exchange(k: Kernel, value: Value, bit: int) -> Value:
    whole = _cast(k, value, f"i{value.type.bits}")
    if value.type.bits == 32:
        return _cast(k, _native_move(k, whole, bit), str(value.type))
    upper = k.each(f"lshr {whole}, 32", "i64", lambda each: each >> 32, whole)
    low, high = (
        _extend(k, _native_move(k, _truncate(k, word, "i32"), bit), "i64")
        for word in (whole, upper)
    )
    high = k.each(f"shl {high}, 32", "i64", lambda each: each << 32, high)
    both = k.each(f"or {high}, {low.name}", "i64", operator.or_, high, low)
    return _cast(k, both, str(value.type))


def _butterfly(
    k: Kernel, op: str, value: Value, bits: list[int], native: bool, flags: str = ""
) -> Value:
    combine, _ = scalar_op(op, value.type)
    for bit in bits:
        other = (
            _native_exchange(k, value, bit) if native else k.shuffle("xor", value, bit)
        )
        if op in ("add", "mul", "and", "or", "xor", "fadd", "fmul"):
            text = f"{op} {flags} {other}, {value.name}"
        else:
            name = op.removeprefix("f").replace("imumnum", "num")
            text = f"call {value.type.ir} @llvm.{name}({value}, {other})"
        value = k.each(text, str(value.type), combine, value, other)
    return value


def _takes_butterflies(k: Kernel, native: bool) -> bool:
    if native:
        return not k.target.is_spirv and k.mask == "required"
    return k.mask == "full" and _knows_size(k)


_BUTTERFLY_OPS = [op for op in INTEGER_OPS + FLOAT_OPS if not op.endswith("sub")]


@case(op=_BUTTERFLY_OPS, bits=(32, 64), native=(False, True))
def butterfly(k: Kernel, op: str, bits: int, native: bool) -> None:
    if not _takes_butterflies(k, native):
        return
    # On chips whose moves stay in a half, the last step is none of a butterfly.
    span = min(k.wave, max(k.target.bpermute_reach, 32)) if native else k.wave
    ascending = [1 << step for step in range(span.bit_length() - 1)]
    type_ = f"{'f' if op in FLOAT_OPS else 'i'}{bits}"
    k.output(_butterfly(k, op, k.input(type_), ascending, native))
    k.output(_butterfly(k, op, k.input(type_), ascending[1:3], native))
    k.output(_butterfly(k, op, k.input(type_), ascending[::-1], native))
    k.loses(_MOVES)


@case(flags=("", "reassoc"), native=(False, True))
def descending_sum(k: Kernel, flags: str, native: bool) -> None:
    if _takes_butterflies(k, native):
        # Small integers have one sum in any order.
        make = (lambda: FLOAT.encode(k.rng.randrange(-99, 99))) if flags else None
        k.output(_butterfly(k, "fadd", k.input("f32", make), [2, 1], native, flags))
        k.loses(_MOVES)
        k.loses(r"ds\.(bpermute|swizzle)", bool(k.target.bpermute_reach))


@case(steps=("1.4", "1.1.2", "1.3", "32.16.8.4.2.1"), native=(False, True))
def near_butterfly(k: Kernel, steps: str, native: bool) -> None:
    """A gap, a repeat, two bits at once, and a step that some chips cannot take."""
    bits = [*map(int, steps.split("."))]
    if _takes_butterflies(k, native) and (max(bits) < k.wave or not native):
        k.output(_butterfly(k, "add", k.input("i32"), bits, native))
