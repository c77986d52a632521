"""Executes a seeded sample of uses of xwave.h, in one language, against the reference."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import cycle
from pathlib import Path
from random import Random

from ..contract.calls import PARTS
from ..toolchain.languages import LANGUAGES, Clang
from ..toolchain.tools import Tools
from .uses import BITWISE, FLOAT_OPS, INTEGER_OPS, SCALARS, SHUFFLES, Use

_TILE = 4
# The bytes of the largest value.
_SLOT = 32
# By kernel: how its uses name their lanes.
_KERNELS = {
    "divergent": ("default", "active", "ballot"),
    "whole": ("full",),
    "tiled": ("tile",),
    "workgroup": ("workgroup",),
    # Enough whole waves that a second reduction combines their totals.
    "large": ("workgroup",),
}
_KINDS = ("reduce", "scan", "exscan", "total")
_CUDA_VECTORS = {
    **{name: name for name in ("short", "int", "long", "float", "double")},
    "unsigned char": "uchar",
    "unsigned": "uint",
    "_Float16": "__half",
    "__bf16": "__nv_bfloat16",
}
_BUILTINS = (
    *((op, "unsigned") for op in INTEGER_OPS if op != "mul"),
    *((op, "float") for op in ("add", "sub", "min", "max")),
    ("min", "int"),
    ("max", "long"),
    ("add", "unsigned long"),
)


def _scalars(clang: Clang) -> list[str]:
    missing = ["__int128", "__bf16"] * clang.target.is_spirv
    if clang.language == "cl":
        missing += ["__int128", "__bf16", "long long"]
        missing += ["_Float16"] * clang.target.triple.startswith("nvptx")
    return [name for name in SCALARS if not any(word in name for word in missing)]


def _ops(scalar: str) -> tuple[str, ...]:
    if scalar == "bool":
        return BITWISE
    return tuple(FLOAT_OPS) if "f" in SCALARS[scalar] else INTEGER_OPS


def _wave_uses(rng: Random, scalars: list[str]) -> Iterator[Use]:
    """Every type's signedness, every op and every mode, in groups of each sort."""
    callers = cycle(("default", "full", "active", "tile", "ballot"))
    kinds = cycle(("reduce", "scan", "exscan"))

    def use(kind: str, op: str, scalar: str) -> Use:
        who, moves = next(callers), kind in ("shuffle", "broadcast")
        shape = rng.choice(((0, 1), (8, 1)) if moves else ((0, 1), (8, 1), (4, 2)))
        shape = {"default": (0, 1), "tile": (_TILE, 1)}.get(who, shape)
        scalar_only = kind == "arg" or SCALARS[scalar] in ("i1", "i128")
        length = 0 if scalar_only else rng.choice((0, 0, 0, 0, 2, 3))
        if kind == "reduce.scatter":
            length = rng.choice((2, 4))
        strategy = 0 if who == "default" or kind in PARTS else rng.randrange(4)
        return Use(who, kind, op, scalar, length, *shape, strategy)

    for scalar in scalars:
        ops = BITWISE if scalar == "bool" else ("min", "max")
        yield use(next(kinds), rng.choice(ops), scalar)
    for scalar in ("int", "float"):
        for op in _ops(scalar):
            yield use(next(kinds), op, scalar)
    for mode in SHUFFLES:
        yield use("shuffle", mode, rng.choice(scalars))
        yield use("broadcast", "idx", rng.choice(scalars))
    for scalar in ("float", "int", "unsigned char"):
        yield use("arg", "min", scalar)
        yield use("arg", "max", scalar)
    vectors = [name for name in scalars if SCALARS[name] not in ("i1", "i128")]
    for kind in (*PARTS, *["reduce.scatter"] * 2):
        yield use(kind, "add", "float")
        scalar = rng.choice(vectors)
        yield use(kind, rng.choice(_ops(scalar)), scalar)
    for op in ("minimum", "maximum"):
        yield use(
            "arg", op, rng.choice([each for each in scalars if "f" in SCALARS[each]])
        )
        yield use("match", "bits", rng.choice(scalars))


def _workgroup_uses(rng: Random, scalars: list[str]) -> Iterator[Use]:
    kinds = rng.sample(_KINDS, len(_KINDS))
    integers = [name for name in scalars if _ops(name) == INTEGER_OPS]
    pairs = [(op, rng.choice(integers)) for op in INTEGER_OPS]
    pairs += [(op, "float") for op in FLOAT_OPS]
    for kind, (op, scalar) in zip(cycle(kinds), pairs):
        if op != "sub":
            yield Use("workgroup", kind, op, scalar)
    yield Use("workgroup", "exscan", "min", "double")
    yield Use("workgroup", "scan", "max", "float", 2)
    yield Use("workgroup", "exscan", "add", "short", 2)


def _element_bytes(use: Use) -> int:
    return (use.type.bits + 7) // 8


def _size(use: Use) -> int:
    """A vector of three has the size of four."""
    return _element_bytes(use) << (use.type.elements - 1).bit_length()


@dataclass(frozen=True)
class HeaderProgram:
    clang: Clang
    seed: int
    kernels: tuple[str, ...] = tuple(_KERNELS)

    def split(self) -> list["HeaderProgram"]:
        """OpenCL compiles a whole module at each launch, so each kernel gets its own."""
        if not self.clang.target.is_spirv:
            return [self]
        return [replace(self, kernels=(kernel,)) for kernel in self.kernels]

    def _random(self, purpose: str) -> Random:
        return Random(f"{self.clang.target.name} {self.clang} {self.seed} {purpose}")

    def _uses(self, kernel: str) -> list[Use]:
        rng, scalars = self._random("uses"), _scalars(self.clang)
        uses = [*_wave_uses(rng, scalars), *_workgroup_uses(rng, scalars)]
        if self.clang.target.has_legacy_intrinsics and self.clang.compiler == "xwave":
            for op, scalar in rng.sample(_BUILTINS, 6):
                uses.append(
                    Use("default", "builtin", op, scalar, strategy=rng.randrange(3))
                )
        if kernel == "large":
            ops = rng.sample([op for op in INTEGER_OPS if op != "sub"], len(_KINDS))
            words = ("int", "unsigned", "short", "unsigned char")
            uses = [
                Use("workgroup", kind, op, rng.choice(words))
                for kind, op in zip(_KINDS, ops, strict=True)
            ]
        if self.clang.compiler == "nvcc":
            uses = [use for use in uses if not use.length or self._cuda_vector(use)]
        return [use for use in uses if use.who in _KERNELS[kernel]]

    def _threads(self, kernel: str) -> int:
        wave = max(self.clang.target.wave, 16)
        if kernel == "large":
            return 10 * wave
        rests = {"whole": (0,), "tiled": (0, _TILE)}.get(kernel, (1, 7))
        return 3 * wave + self._random(kernel).choice(rests)

    @staticmethod
    def _cuda_vector(use: Use) -> str | None:
        """CUDA's name for the vector of a use, if it has one of the same layout."""
        stem = _CUDA_VECTORS.get(use.scalar)
        fits = use.length == 2 or (use.length == 4 and use.type.bits == 32)
        return f"{stem}{use.length}" if stem and fits else None

    def _spelling(self, use: Use) -> str:
        if self.clang.compiler == "nvcc":
            halves = {"_Float16": "__half", "__bf16": "__nv_bfloat16"}
            return self._cuda_vector(use) or halves.get(use.scalar, use.scalar)
        renamed = {"c": {"bool": "_Bool"}, "cl": {"_Float16": "half"}}
        scalar = renamed.get(self.clang.language, {}).get(use.scalar, use.scalar)
        return scalar + f" __attribute__((ext_vector_type({use.length})))" * bool(
            use.length
        )

    def _kernel(self, kernel: str) -> Iterator[str]:
        """Each use has a slot of the inputs and of the results."""
        threads, uses = self._threads(kernel), self._uses(kernel)
        typed = self.clang.typed
        if self.clang.language == "cl":
            yield f"__attribute__((reqd_work_group_size({threads}, 1, 1)))"
        yield f"KERNEL void {kernel}(GLOBAL char *In, GLOBAL char *Out, GLOBAL char *Calls) {{"
        yield "  unsigned Thread = xwave_thread_id();"
        yield "  __attribute__((unused)) int Index = (int)Thread * 37 % 101 - 50;"
        yield "  __attribute__((unused)) unsigned Key = Thread * Thread / 7 % 5;"
        for at, use in enumerate(uses):
            yield f"  typedef {self._spelling(use)} Value{at};"
            yield f"  typedef {self._spelling(use.result)} Result{at};"
            if use.who == "workgroup":
                yield f"  XWAVE_SHARED Value{at} Scratch{at}[XWAVE_SCRATCH_SIZE({threads})];"
        if kernel == "divergent" and typed:
            yield "  xwave_lanes Voters = xwave::ballot(Calls[Thread]).lanes;"
        elif kernel == "divergent":
            yield "  xwave_lanes Voters = xwave_ballot(Calls[Thread], xwave_active_lanes());"
        yield "  if (!Calls[Thread])\n    return;"
        for at, use in enumerate(uses):
            slot = at * threads * _SLOT
            call = use.in_cxx(threads) if typed else use.in_c(threads)
            yield f"  {{\n    Value{at} Value = ((GLOBAL Value{at} *)(In + {slot}))[Thread];"
            yield f"    ((GLOBAL Result{at} *)(Out + {slot}))[Thread] ="
            yield f"        {call.replace('Scratch', f'Scratch{at}')};\n  }}"
        yield "}"

    def compile(self, tools: Tools, folder: Path) -> Path:
        lines = [LANGUAGES[self.clang.language], "#include <xwave.h>"]
        if self.clang.compiler == "nvcc":
            lines += ["#include <cuda_bf16.h>", "#include <cuda_fp16.h>"]
        lines += [line for kernel in self.kernels for line in self._kernel(kernel)]
        name = "all" if len(self.kernels) > 1 else self.kernels[0]
        source = folder / f"{self.clang}-{name}.src"
        source.write_text("\n".join(lines) + "\n")
        return self.clang.compile(source, folder)

    def _callers(self, kernel: str, rng: Random) -> list[bool]:
        threads = self._threads(kernel)
        if kernel not in ("divergent", "tiled"):
            return [True] * threads
        run = _TILE if kernel == "tiled" else 1
        flags = [rng.random() < 0.6 for _ in range(threads)]
        return [flags[thread // run] for thread in range(threads)]

    def _failures(self, tools: Tools, module: Path, kernel: str) -> Iterator[str]:
        rng, uses = self._random("inputs"), self._uses(kernel)
        calls = self._callers(kernel, rng)
        threads = len(calls)

        def place(at: int, use: Use, thread: int, element: int) -> slice:
            width = _element_bytes(use)
            start = at * threads * _SLOT + thread * _size(use) + element * width
            return slice(start, start + width)

        inputs, wanted = bytearray(len(uses) * threads * _SLOT), {}
        for at, use in enumerate(uses):
            columns = []
            for element in range(use.type.elements):
                values = use.draw(rng, threads)
                for thread, bits in enumerate(values):
                    stored = bits.to_bytes(_element_bytes(use), "little")
                    inputs[place(at, use, thread, element)] = stored
                columns.append({t: bits for t, bits in enumerate(values) if calls[t]})
            for element in range(use.result.type.elements):
                wanted[at, element] = use.expected(
                    columns, element, self.clang.target.wave
                )

        buffers = [bytes(inputs), b"\xa5" * len(inputs), bytes(calls)]
        results = tools.launch(module, kernel, threads, buffers).buffers[1]
        for (at, element), by_thread in wanted.items():
            result = uses[at].result
            for thread, allowed in by_thread.items():
                got = int.from_bytes(
                    results[place(at, result, thread, element)], "little"
                )
                if not allowed.admits(result.type.format, got):
                    yield (
                        f"{self.clang}, {uses[at]}: element {element} of thread {thread} is "
                        f"{result.type.show(got)}, expected {allowed.describe(result.type)}"
                    )
                    break

    def check(self, tools: Tools, module: Path) -> list[str]:
        return [
            failure
            for kernel in self.kernels
            for failure in self._failures(tools, module, kernel)
        ]
