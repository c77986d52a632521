"""Executes the snippets of C++ under each sort of group, and in workgroups of any shape."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from pathlib import Path
from random import Random

from ..contract.calls import Call
from ..contract.datatypes import Type
from ..contract.reference import groups
from ..toolchain.languages import LANGUAGES, Clang
from ..toolchain.tools import Tools
from .snippets import PRELUDE, WORDS, Snippet, in_waves, in_workgroups

_TILE = 4
# The cluster and the stride.
_SHAPES = ((0, 1), (4, 2), (8, 1))
_BLOCKS = ((32, 4, 1), (7, 5, 3), (192, 1, 1))


def _signature(name: str) -> str:
    return f"KERNEL void {name}(GLOBAL unsigned *Ins, GLOBAL unsigned *Outs, GLOBAL char *Calls) {{"


@dataclass(frozen=True)
class AlgorithmsProgram:
    """One kernel. `who` is full, tile, ballot, workgroup or launch."""

    clang: Clang
    seed: int
    who: str

    def _random(self) -> Random:
        return Random(f"{self.clang.target.name} {self.clang} {self.seed} {self.who}")

    def _block(self) -> tuple[int, int, int]:
        if self.who in ("workgroup", "launch"):
            return self._random().choice(_BLOCKS)
        rest = {"full": 0, "tile": _TILE, "ballot": 3}[self.who]
        return 4 * self.clang.target.wave + rest, 1, 1

    def _uses(self) -> list[tuple[Snippet, int, int]]:
        if self.who in ("workgroup", "launch"):
            return [(each, 0, 1) for each in in_workgroups()]
        rng = self._random()
        shapes = [(_TILE, 1)] if self.who == "tile" else _SHAPES
        return [
            (each, *rng.choice(shapes))
            for each in in_waves()
            if self.who != "ballot" or not each.whole
        ]

    def _lines(self) -> Iterator[str]:
        threads = prod(self._block())
        yield from (LANGUAGES[self.clang.language], "#include <xwave.h>", PRELUDE)
        yield f"#define SIZE {'xwave::LaunchSize' if self.who == 'launch' else threads}"
        yield _signature(self.who)
        yield "  unsigned Thread = xwave::flat_thread_id();"
        yield "  [[maybe_unused]] auto Voters = xwave::ballot(Calls[Thread]).lanes;"
        yield "  if (!Calls[Thread])\n    return;"
        for at, (snippet, cluster, stride) in enumerate(self._uses()):
            setting = {
                "full": f"auto G = xwave::full_wave<{cluster}, {stride}>();",
                "tile": f"auto G = xwave::tile<{cluster}>();",
                "ballot": f"xwave::group<{cluster}, {stride}> G = {{Voters}};",
            }.get(
                self.who,
                f"XWAVE_SHARED {snippet.scratch} Scratch[XWAVE_SCRATCH_SIZE({threads})];",
            )
            first = f"({at * threads} + Thread) * {WORDS}"
            yield f"  {{\n    GLOBAL unsigned *In = Ins + {first}, *Out = Outs + {first};"
            yield f"    {setting}\n    {snippet.body}\n  }}"
        yield "}"

    def compile(self, tools: Tools, folder: Path) -> Path:
        source = folder / f"{self.clang}-{self.who}.src"
        source.write_text("\n".join(self._lines()) + "\n")
        return self.clang.compile(source, folder)

    def _groups(self, cluster: int, stride: int) -> Iterator[list[int]]:
        threads, wave = prod(self._block()), self.clang.target.wave
        if self.who in ("workgroup", "launch"):
            yield list(range(threads))
            return
        call = Call("reduce", "add", Type.parse("i32"), cluster, stride)
        for first, lanes in product(range(0, threads, wave), groups(call, wave)):
            yield [first + lane for lane in lanes if first + lane < threads]

    def check(self, tools: Tools, module: Path) -> list[str]:
        rng, uses, threads = self._random(), self._uses(), prod(self._block())
        flags = [
            self.who not in ("tile", "ballot") or rng.random() < 0.6
            for _ in range(threads)
        ]
        calls = [flags[t // _TILE if self.who == "tile" else t] for t in range(threads)]
        inputs = array(
            "I", (each.draw(rng) for each, *_ in uses for _ in range(threads * WORDS))
        )
        buffers = [inputs.tobytes(), b"\xa5" * 4 * len(inputs), bytes(calls)]
        done = tools.launch(
            module, self.who, ",".join(map(str, self._block())), buffers
        )
        results, failures = array("I", done.buffers[1]), []
        for at, (snippet, cluster, stride) in enumerate(uses):
            for group in self._groups(cluster, stride):
                starts = [(at * threads + t) * WORDS for t in group if calls[t]]
                wanted = (
                    snippet.model([inputs[s : s + WORDS] for s in starts])
                    if starts
                    else []
                )
                got = [
                    list(results[s : s + len(row)])
                    for s, row in zip(starts, wanted, strict=True)
                ]
                if got != list(map(list, wanted)):
                    failures.append(
                        f"{self.clang}, {self.who} {cluster}x{stride}, threads {group}:\n"
                        f"{snippet.body}\nexpected: {wanted}\nactual:   {got}"
                    )
                    break
        return failures


@dataclass(frozen=True)
class SameBitsProgram:
    """Compares another compiler's ordered sums with ours, scans included."""

    clang: Clang

    def _calls(self) -> list[str]:
        shapes = ("0, 1", "8, 1", "4, 4", "16, 2", "2, 16")
        return [
            f"xwave::{kind}<op::add, xwave::strategy::{order}>(Own, xwave::group<{shape}>{{Voters}})"
            for kind, order, shape in product(
                ("reduce", "scan", "exscan"), ("iterative", "tree", "halving"), shapes
            )
            if kind == "reduce" or order == "tree" or shape == shapes[0]
        ]

    def compile(self, tools: Tools, folder: Path) -> Path:
        calls = self._calls()
        lines = [
            *(
                LANGUAGES[self.clang.language],
                "#include <xwave.h>",
                PRELUDE,
                _signature("sums"),
            ),
            "  unsigned Thread = xwave::thread_id();",
            "  auto Voters = xwave::ballot(Calls[Thread]).lanes;",
            "  float Own = as<float>(Ins[Thread]) * 3;",
            "  if (!Calls[Thread])\n    return;",
            *(
                f"  Outs[Thread * {len(calls)} + {at}] = as<unsigned>({call});"
                for at, call in enumerate(calls)
            ),
            "}\n",
        ]
        for clang, stem in (
            (replace(self.clang, compiler="xwave"), "ours"),
            (self.clang, "theirs"),
        ):
            source = folder / f"{stem}.src"
            source.write_text("\n".join(lines))
            module = clang.compile(source, folder)
        return module

    def check(self, tools: Tools, module: Path) -> list[str]:
        rng, wave, calls = Random(0), self.clang.target.wave, self._calls()
        callers = bytes(
            rng.random() < odds for odds in (1, 0.9, 0.5, 0.2) for _ in range(wave)
        )
        inputs = array("f", (rng.uniform(-1, 1) for _ in callers)).tobytes()
        buffers = [inputs, bytes(len(inputs) * len(calls)), callers]
        ours, theirs = (
            array("I", tools.launch(each, "sums", len(callers), buffers).buffers[1])
            for each in (module.with_stem("ours"), module)
        )
        return [
            f"{self.clang} differs from xwave in {call}"
            for at, call in enumerate(calls)
            if ours[at :: len(calls)] != theirs[at :: len(calls)]
        ]


def plan(clang: Clang, seed: int) -> list[AlgorithmsProgram | SameBitsProgram]:
    kernels = ("full", "tile", "ballot", "workgroup", "launch")
    programs = [AlgorithmsProgram(clang, seed, who) for who in kernels]
    return [*programs, *[SameBitsProgram(clang)] * (clang.compiler != "xwave")]
