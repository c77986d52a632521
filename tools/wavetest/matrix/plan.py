"""Chooses the kernels of one seeded run on one target.

The exhaustive part has every whole-wave reduction of the main types, every group
shape, every old name and every constant shuffle amount. The targets of a family
divide it among them. The rest is drawn at random for each target.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, product
from random import Random

from ..contract.calls import (
    FLOAT_OPS,
    FOLDS,
    INTEGER_OPS,
    OPS,
    ROUNDING_OPS,
    STRATEGIES,
    Call,
)
from ..contract.datatypes import Type
from ..toolchain.targets import Target
from ..toolchain.tools import Build
from . import masks
from .kernels import MASK_SOURCES, Kernel, Region
from .sampling import SHAPES, TYPE_NAMES, Filters, draw_call, narrowed, pick

_MAIN_INTEGERS = ("i16", "i32", "i64")
_MAIN_FLOATS = ("f16", "bf16", "f32", "f64")
_PARTIAL_MASKS = ("constant", "active", "ballot", "loaded")
_PRESSURE_CALLS = 104
_CALLS_PER_KERNEL = 30
_CALLS_PER_REGION = 4
# -O0 code is several times as long to compile and to run.
_LEVELS = ("2", "0", "3", "1", "2", "3")
# What LLVM's -new-reg-bank-select can compile around the calls, by wave size. It has
# no 64-bit phi, no divergent branch in wave64, and neither the 64-bit multiply nor the
# 64-bit count that the sum of a uniform value can need.
_STRAIGHT = {
    "context": ["straight"],
    "type": ["i32", "i64", "f32", "f64"],
    "source": ["divergent"],
}
_NARROW_STRAIGHT = {"context": ["straight"], "type": ["i32", "f32", "f64"]}
_NARROW_BRANCH = {
    "context": ["branch"],
    "type": ["i32", "f32"],
    "mask": ["full", "constant", "loaded"],
}
_NEW_REG_BANK_CALLS = {
    "kind": [*FOLDS, "shuffle", "legacy", "ballot", "query"],
    "mask": [source for source in MASK_SOURCES if source != "tile"],
}
_NEW_REG_BANK_SELECT = {
    32: [_STRAIGHT, _NARROW_STRAIGHT, _NARROW_BRANCH],
    64: [_STRAIGHT],
}


class _Planner:
    def __init__(
        self, target: Target, seed: int, scale: float, filters: Filters
    ) -> None:
        self.target = target
        self.seed = seed
        self.scale = scale
        self.rng = Random(f"{seed} {target.name}")
        kinds = [
            each for each in OPS if target.has_legacy_intrinsics or each != "legacy"
        ]
        self.filters = narrowed(filters, kind=kinds, selector=target.selectors)
        if target.is_vulkan:
            wanted = filters.get("type", TYPE_NAMES)
            plain = [name for name in wanted if not Type.parse(name).is_pointer]
            self.filters = narrowed(self.filters, type=plain)
        levels = list(filters.get("level", _LEVELS))
        # The new register bank selection gets only kernels of its own.
        self.selectors = [
            each for each in self.filters["selector"] if each != "gisel-new"
        ]
        builds = list(product(self.selectors or ["gisel-new"], levels))
        self.builds = cycle(self.rng.sample(builds, len(builds)))

    def _draw(self, filters: Filters, count: int) -> list[Call]:
        wanted = range(max(1, round(count * self.scale)))
        drawn = (draw_call(self.rng, filters, self.target.wave) for _ in wanted)
        return [call for call in drawn if call]

    def _share(
        self, rows: Sequence[dict[str, str]]
    ) -> Iterator[tuple[Call, dict[str, str]]]:
        """Draws a call for each row that falls to this target."""
        family = self.target.family
        dealt = Random(f"{self.seed} {family}").sample(rows, len(rows))
        mine = dealt[family.index(self.target.name) :: len(family)]
        for row in mine[: round(len(mine) * self.scale)]:
            filters = narrowed(
                self.filters, **{key: [value] for key, value in row.items()}
            )
            if call := draw_call(self.rng, filters, self.target.wave):
                yield call, row

    def _exhaustive_folds(self) -> list[Call]:
        typed = [
            *product(INTEGER_OPS, _MAIN_INTEGERS),
            *product(FLOAT_OPS, _MAIN_FLOATS),
        ]
        plain = {"source": "divergent", "flags": "none"}
        rows = [
            {
                "kind": "reduce",
                "shape": "0x1",
                "op": op,
                "type": type_,
                "strategy": order,
            }
            | plain
            for (op, type_), order in product(typed, STRATEGIES)
            if order != "3" or op in ROUNDING_OPS
        ]
        rows += [
            {"kind": kind, "shape": shape, "strategy": self.rng.choice("02")} | plain
            for kind, shape in product(FOLDS, SHAPES)
            if shape.split("x")[0] != "1"
        ]
        rows += [
            {"kind": kind, "op": "fadd", "strategy": order, "source": "product"}
            for kind, order in product(FOLDS, STRATEGIES)
        ]
        rows += [
            {"kind": kind, "op": "fadd", "shape": shape, "strategy": "3"} | plain
            for kind, shape in product(("reduce", "reduce.scatter"), SHAPES)
            if kind == "reduce" or shape.endswith("x1")
        ]
        rows += [{"kind": "legacy", "op": op} for op in OPS["legacy"]]
        return [call for call, _ in self._share(rows)]

    def _constant_shuffles(self, ops: Sequence[str]) -> list[Call]:
        common = {
            "kind": "shuffle",
            "type": "i32",
            "shape": "0x1",
            "source": "divergent",
        }
        rows = [
            common | {"amount": "constant", "op": op, "by": str(amount)}
            for op, amount in product(ops, range(self.target.wave))
        ]
        return [replace(call, amount=int(row["by"])) for call, row in self._share(rows)]

    def _region(
        self, filters: Filters, calls: Sequence[Call], threads: int
    ) -> Region | None:
        wave = self.target.wave
        # A constant has to be right in every wave and in every round.
        unusable = set()
        if threads % wave:
            unusable |= {"full"} if threads < wave else {"full", "constant"}
        if not masks.tile_sizes(wave, threads) or any(
            call.kind == "legacy" for call in calls
        ):
            unusable.add("tile")
        loops = any(call.strategy == 1 and call.op in ROUNDING_OPS for call in calls)
        loops |= any(call.kind.startswith(("match", "keyed")) for call in calls)
        # A cluster that may exceed the subgroup branches on its size, to the same effect.
        loops |= any(call.kind == "arg" and call.cluster > wave for call in calls)
        for _ in range(20):
            context = pick(self.rng, filters, "context")
            if context == "diamond" and loops and self.target.is_opencl:
                continue  # See SPIRV/runtime-bugs.ll.
            in_loop = {"constant"} if self.target.lockstep else {"constant", "active"}
            barred = unusable | in_loop if context == "loop" else unusable
            usable = narrowed(
                filters, mask=[m for m in MASK_SOURCES if m not in barred]
            )
            if usable["mask"]:
                source = pick(self.rng, usable, "mask")
                return masks.region(self.rng, context, source, calls, wave, threads)
        return None

    def _threads(self, filters: Filters, waves: int) -> int:
        wave = self.target.wave
        sources = set(filters.get("mask", MASK_SOURCES))
        if sources & {"ballot", "loaded", "tile"} and self.rng.random() < 0.3:
            missing = self.rng.choice(
                (wave // 2, wave // 4, self.rng.randrange(1, wave))
            )
            return waves * wave - missing
        return waves * wave

    def _build(self, selector: str | None) -> Build:
        usual, level = next(self.builds)
        direct = self.target.assembles and self.rng.random() < 0.08
        debug = self.target.assembles and self.rng.random() < 0.3
        return Build(self.target, selector or usual, int(level), direct, debug=debug)

    def _takes_tokens(self, filters: Filters) -> bool:
        if "tokens" in filters:
            return self.rng.choice(filters["tokens"]) == "yes"
        return self.rng.random() < 0.3

    def _kernels(
        self,
        calls: Sequence[Call],
        filters: Filters,
        waves: int = 5,
        per_region: int = _CALLS_PER_REGION,
        per_kernel: int = _CALLS_PER_KERNEL,
        denormals: str = "keep",
        selector: str | None = None,
    ) -> Iterator[Kernel]:
        if self.target.is_spirv:
            # A module cannot make OpenCL flush, and lavapipe lets it choose neither way.
            if denormals != "keep":
                return
            denormals = "dynamic" if self.target.is_vulkan else "keep"
        if not all(filters.values()) or denormals not in filters.get(
            "denormals", [denormals]
        ):
            return
        for start in range(0, len(calls), per_kernel):
            # With neighbours of like span, a region's lanes can be dealt into tiles.
            batch = sorted(
                calls[start : start + per_kernel], key=lambda call: call.span(64)
            )
            threads = self._threads(filters, waves)
            build = self._build(selector)
            tokens = self._takes_tokens(filters)
            regions = [
                self._region(filters, batch[first : first + per_region], threads)
                for first in range(0, len(batch), per_region)
            ]
            if any(regions):
                yield Kernel(
                    build, threads, tuple(filter(None, regions)), denormals, tokens
                )

    def kernels(self) -> Iterator[Kernel]:
        if self.selectors:
            yield from self._usual_kernels()
        if "gisel-new" in self.filters["selector"]:
            for limits in _NEW_REG_BANK_SELECT[self.target.wave]:
                new = narrowed(narrowed(self.filters, **_NEW_REG_BANK_CALLS), **limits)
                yield from self._kernels(self._draw(new, 12), new, selector="gisel-new")

    def _usual_kernels(self) -> Iterator[Kernel]:
        filters = self.filters
        general = self._exhaustive_folds() + self._draw(filters, 230)
        self.rng.shuffle(general)
        yield from self._kernels(general, filters)

        # A partial wave matters most to xor, whose chained moves cross a third lane.
        whole = narrowed(filters, mask=["full"], context=["straight"])
        partial = narrowed(filters, mask=_PARTIAL_MASKS, context=["branch"])
        for ops, setting, waves in ((OPS["shuffle"], whole, 1), (["xor"], partial, 3)):
            yield from self._kernels(
                self._constant_shuffles(ops), setting, waves, 16, 160
            )

        for mode, types in (
            ("flush-f32", ("f32", "f64")),
            ("flush", self.target.flushable),
        ):
            floats = narrowed(
                filters,
                type=types,
                op=FLOAT_OPS,
                source=("divergent", "uniform", "constant"),
            )
            yield from self._kernels(self._draw(floats, 12), floats, denormals=mode)

        if self.target.assembles:
            # A call needs scalar registers of its own.
            inline = narrowed(filters, context=("branch", "diamond", "loop"))
            drawn_inline = self._draw(inline, 2 * _CALLS_PER_KERNEL)
            for kernel in self._kernels(drawn_inline, inline):
                # At -O0, the steps of 128-bit values may not fit in so few.
                made = (call for region in kernel.regions for call in region.calls)
                is_wide = any(call.type.bits > 64 for call in made)
                yield replace(
                    kernel, few_scalars=bool(kernel.build.level) or not is_wide
                )

        if not self.target.few_registers:
            return
        crowded = narrowed(
            filters, context=["pressure"], kind=FOLDS, type=("i32", "f32")
        )
        for _ in range(max(1, round(self.scale))):
            drawn = [
                draw_call(self.rng, crowded, self.target.wave)
                for _ in range(_PRESSURE_CALLS)
            ]
            calls = [call for call in drawn if call]
            yield from self._kernels(
                calls, crowded, 3, _PRESSURE_CALLS, _PRESSURE_CALLS
            )


def plan(target: Target, seed: int, scale: float, filters: Filters) -> list[Kernel]:
    return list(_Planner(target, seed, scale, filters).kernels())
