"""Tests the reference against the host's floats and against worked examples."""

import struct
import unittest
from functools import reduce
from itertools import product
from random import Random

from wavetest.contract import values
from wavetest.contract.allowed import ANY_NAN, ANYTHING, Allowed, exactly
from wavetest.contract.calls import Call
from wavetest.contract.datatypes import Type
from wavetest.contract.floats import BFLOAT, DOUBLE, FLOAT, HALF
from wavetest.contract.reference import Fold, groups, shuffle_source, tree

F32, I8 = Type.parse("f32"), Type.parse("i8")
MINUS_ZERO = FLOAT.sign


def number(value: float) -> Allowed:
    return exactly(FLOAT, FLOAT.encode(value))


def fold(call: Call, lanes: list[int], flushes: bool = False) -> list[Allowed]:
    return list(Fold(call, 64, flushes).results(dict(enumerate(lanes))).values())


class Arithmetic(unittest.TestCase):
    def test_agrees_with_the_host(self) -> None:
        rng = Random(0)
        for name, code in (("f16", "<e"), ("f32", "<f"), ("f64", "<d")):
            type_ = Type.parse(name)
            form, size = type_.format, type_.bits // 8
            assert form
            call = Call("reduce", "fadd", type_)
            pool = [bits for _ in range(25) for bits in values.inputs(rng, call, 2)]
            for a, b in product(pool + values.garbage(rng, type_, 32), repeat=2):
                x, y = (
                    struct.unpack(code, v.to_bytes(size, "little"))[0] for v in (a, b)
                )
                for ours, host in (
                    (form.add(a, b), x + y),
                    (form.multiply(a, b), x * y),
                ):
                    try:
                        bits = int.from_bytes(struct.pack(code, host), "little")
                    except OverflowError:
                        bits = form.infinity | form.sign * (host < 0)
                    self.assertEqual(
                        exactly(form, ours), exactly(form, bits), (name, a, b)
                    )

    def test_ties_go_to_even(self) -> None:
        self.assertEqual([BFLOAT.encode(v) for v in (257, 259)], [0x4380, 0x4382])
        self.assertEqual([HALF.encode(v) for v in (65519, 65520)], [0x7BFF, 0x7C00])
        self.assertEqual([DOUBLE.round(units, 1) for units in (1, 3, 5)], [0, 2, 2])


class Folds(unittest.TestCase):
    def test_groups(self) -> None:
        strided = [list(each) for each in groups(Call("reduce", "add", I8, 4, 2), 32)]
        self.assertEqual(strided[:3], [[0, 2, 4, 6], [1, 3, 5, 7], [8, 10, 12, 14]])
        for cluster, stride, size in ((0, 1, 32), (64, 1, 32), (4, 16, 2), (0, 64, 1)):
            found = list(groups(Call("reduce", "add", I8, cluster, stride), 32))
            self.assertEqual({len(each) for each in found}, {size})
            self.assertEqual(
                sorted(lane for each in found for lane in each), [*range(32)]
            )

    def test_integer_exclusive_scans(self) -> None:
        for op, expected in {
            "add": [0, 200, 44],
            "sub": [0, 56, 212],
            "mul": [1, 200, 32],
            "and": [255, 200, 64],
            "or": [0, 200, 236],
            "xor": [0, 200, 172],
            "umin": [255, 200, 100],
            "umax": [0, 200, 200],
            "smin": [127, 200, 200],
            "smax": [128, 200, 100],
        }.items():
            results = fold(Call("exscan", op, I8), [200, 100, 7])
            self.assertEqual(results, [exactly(None, each) for each in expected], op)

    def test_order(self) -> None:
        lanes = [FLOAT.encode(value) for value in (2**24, 1, 1, 1)]
        self.assertEqual(
            fold(Call("reduce", "fadd", F32, strategy=1), lanes)[0], number(2**24)
        )
        paired = Call("reduce", "fadd", F32, strategy=2)
        self.assertEqual(fold(paired, lanes)[0], number(2**24 + 2))
        # The tree pairs positions, not callers: in lanes 1 to 4, no 1 meets another first.
        moved = Fold(paired, 64).results(
            {1: lanes[1], 2: lanes[0], 3: lanes[1], 4: lanes[1]}
        )
        self.assertEqual(moved[1], number(2**24))

    def test_zeros(self) -> None:
        zeros = [MINUS_ZERO] * 2
        for strategy in (1, 2):
            results = fold(Call("exscan", "fadd", F32, strategy=strategy), zeros * 2)
            self.assertEqual(results, [number(0)] + [exactly(FLOAT, MINUS_ZERO)] * 3)
            subtracted = Call("scan", "fsub", F32, strategy=strategy)
            self.assertEqual(fold(subtracted, [MINUS_ZERO, 0]), [number(0)] * 2)
        self.assertEqual(fold(Call("reduce", "fadd", F32), zeros)[0], Allowed(-1, 0))

    def test_minima(self) -> None:
        lanes = [FLOAT.infinity + 1, 0, MINUS_ZERO, 0]
        infinity = exactly(FLOAT, FLOAT.infinity)
        self.assertEqual(
            fold(Call("exscan", "fminimumnum", F32), lanes),
            [infinity, ANY_NAN, number(0), exactly(FLOAT, MINUS_ZERO)],
        )
        self.assertEqual(fold(Call("scan", "fmaximum", F32), lanes), [ANY_NAN] * 4)
        promised = Call("exscan", "fminimum", F32, flags=("ninf",))
        self.assertEqual(fold(promised, [FLOAT.nan, 0]), [ANYTHING, ANY_NAN])

    def test_denormals(self) -> None:
        call, halves = (
            Call("reduce", "fadd", F32, strategy=1),
            [FLOAT.smallest_normal // 2] * 2,
        )
        for flushes in (False, True):
            allowed = fold(call, halves, flushes)[0]
            self.assertEqual(allowed.admits(FLOAT, 0), flushes)
            self.assertEqual(allowed.admits(FLOAT, FLOAT.smallest_normal), not flushes)


class OpenOrders(unittest.TestCase):
    def test_every_order_is_allowed(self) -> None:
        rng = Random(1)
        for name, op, flushes in product(
            ("f16", "bf16", "f32"), ("fadd", "fmul"), (False, True)
        ):
            call = Call("reduce", op, Type.parse(name))
            model = Fold(call, 64, flushes)
            assert model.form
            for _ in range(60):
                lanes = values.inputs(rng, call, rng.choice((2, 4, 64)), flushes)
                allowed = fold(call, lanes, flushes)[0]
                lanes = [model.form.flush(bits) if flushes else bits for bits in lanes]
                rng.shuffle(lanes)
                for total in (reduce(model.combine, lanes), tree(model.combine, lanes)):
                    self.assertTrue(allowed.admits(model.form, total), (call, lanes))

    def test_exact_data_allow_one_result(self) -> None:
        rng = Random(2)
        for name, op in product(("f16", "bf16", "f32", "f64"), ("fadd", "fmul")):
            call = Call("scan", op, Type.parse(name), strategy=2)
            assert call.type.format
            for allowed in fold(
                call, values.exact_floats(rng, op, call.type.format, 64)
            ):
                self.assertEqual(allowed, Allowed(allowed.low, allowed.low), call)

    def test_the_bound_is_tight_enough_to_miss_a_lane(self) -> None:
        lanes = [FLOAT.encode(1.001)] * 64
        for op, combine in (("fadd", FLOAT.add), ("fmul", FLOAT.multiply)):
            allowed = fold(Call("reduce", op, F32), lanes)[0]
            self.assertFalse(allowed.admits(FLOAT, reduce(combine, lanes[1:])))


class Shuffles(unittest.TestCase):
    def test_sources(self) -> None:
        for op, amount, expected in (
            ("idx", 6, [6, 6, 6, 6]),
            ("xor", 5, [5, 4, 7, 6]),
            ("rotate", 7, [7, 4, 5, 6]),
            ("up", 1, [4, 4, 5, 6]),
            ("down", 2, [6, 7, 6, 7]),
            ("down", 2**32 - 1, [4, 5, 6, 7]),
        ):
            call = Call("shuffle", op, I8, cluster=4)
            sources = [shuffle_source(call, 32, lane, amount) for lane in range(4, 8)]
            self.assertEqual(sources, expected, op)


if __name__ == "__main__":
    unittest.main()
