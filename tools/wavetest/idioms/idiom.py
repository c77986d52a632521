"""A random idiom: some chains behind a guard."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from . import rows, shuffles
from .chains import (
    INDEX_SLOT,
    LAST_SLOT,
    PARTIAL_SLOT,
    Chain,
    Setting,
    Style,
    print_steps,
)
from .combiners import draw_combiners
from .flaws import draw_flaw
from .launches import Launch
from .values import value_types, version
from .waves import Wave


@dataclass(frozen=True)
class Idiom:
    setting: Setting
    style: Style
    chains: tuple[Chain, ...]
    # The threads that run the chains.
    guard: str
    # Whether the others end at once, and do not go on to what follows the chains.
    returns: bool
    # Where a chain's value comes from: input, magnitude, or result for the last one's.
    start: str
    # The declaration of a pair's index.
    index: str
    # How a result is kept: branch, select, or own for one variable that all chains share.
    keeps: str
    # Whether a barrier stands between a chain and the use of its result.
    waits: bool
    # How the chains are written: apart, or if all are the same, loop or interleaved.
    layout: str
    flaw: str = ""

    def __str__(self) -> str:
        setting, count = self.setting, f" x{len(self.chains)}" * (len(self.chains) > 1)
        what = f"{self.chains[0].kind}{count} of {setting.width}"
        flaw = f", with {self.flaw}" * bool(self.flaw)
        return f"{what}, {setting.combiner.name} of {setting.value}{flaw}"

    @property
    def computes(self) -> bool:
        """Whether arithmetic makes its NaNs, which may then have any bits."""
        steps = (step for chain in self.chains for step in chain.steps)
        return self.setting.combiner.computes or any(
            each.combiner.computes for each in steps
        )

    def _load(self, at: str) -> str:
        follows = self.start == "result" and at != "0"
        start = self.setting.value.load(f"Out[{at} - 1]" if follows else f"In[{at}]")
        return (
            f"__builtin_elementwise_abs({start})"
            if self.start == "magnitude"
            else start
        )

    def _use(self, at: str, chain: Chain) -> str:
        users = chain.users.format(at) or "1"
        index = f" Out[{INDEX_SLOT}] = store(I);" * self.setting.has_index
        return (
            "__syncthreads(); " * self.waits
            + {
                "branch": f"if ({users}) {{ Out[{at}] = store(V);{index} }}",
                "select": f"Out[{at}] = store({users} ? V : NoV);",
                "own": f"if ({users}) Own = V;",
                "index": f"if ({users}) {{{index} }}",
            }[self.keeps]
        )

    def _print_chain(self, at: str, chain: Chain) -> Iterator[str]:
        yield f"{{ {self.setting.value.name} V = {self._load(at)};"
        if self.setting.has_index:
            yield f"{self.index}, NoI = -1;"
        yield from print_steps(chain, self.style, self.setting.has_index, "{}")
        yield f"{self._use(at, chain)} }}"

    def _print_chains(self) -> Iterator[str]:
        chain, count = self.chains[0], len(self.chains)
        loop = f"for (int Row = 0; Row < {count}; ++Row)"
        if self.layout == "apart":
            for at, each in enumerate(self.chains):
                yield from self._print_chain(str(at), each)
        elif self.layout == "loop":
            yield f"{self.style.pragma or ''}{loop}"
            yield from self._print_chain("Row", chain)
        else:
            around = f'_Pragma("unroll") {loop} {{ auto &V = Values[Row]; {{}} }}'
            yield f"{self.setting.value.name} Values[{count}];"
            yield around.replace("{}", f"V = {self._load('Row')};")
            yield from print_steps(chain, self.style, False, around)
            yield around.replace("{}", self._use("Row", chain))

    def print(self) -> Iterator[str]:
        yield f"// {self}"
        if self.guard:
            yield (
                f"if (!({self.guard})) return;"
                if self.returns
                else f"if ({self.guard})"
            )
        own = ", Own = 0" * (self.keeps == "own")
        yield f"{{ {self.setting.value.name} NoV = {self.setting.combiner.padding}{own};"
        yield from self._print_chains()
        yield "Out[0] = store(Own); " * bool(own) + "}"
        if not self.returns:
            yield f"Out[{LAST_SLOT}] = Flat;"

    def open_results(self, wave: Wave) -> set[tuple[int, int]]:
        """The lanes and slots that are stored, but that the vendor leaves open."""
        found: set[tuple[int, int]] = set()
        stored: set[int] = set()
        for at, chain in enumerate(self.chains):
            history = list(
                chain.follow(wave, stored if self.start == "result" else set())
            )
            for step, lanes in zip(chain.steps, history, strict=True):
                if step.leak is not None:
                    found |= {
                        (lane, PARTIAL_SLOT) for lane in lanes & wave.where(step.leak)
                    }
            stored = history[-1] & wave.where(chain.users.format(at))
            slots = (0 if self.keeps == "own" else at, INDEX_SLOT)
            found |= {(lane, slot) for lane in stored for slot in slots}
        return found


def draw_idiom(seed: str, launch: Launch, may_miss: bool) -> Idiom:
    """Without may_miss, the same idiom but for its flaw."""
    rng, target = Random(seed), launch.target
    value = rng.choice(value_types(target))
    combiner, *rivals = draw_combiners(rng, value, target)
    width = rng.choice([target.wave] * 5 + [32, 16, 8, 4])
    setting = Setting(launch, value, combiner, width, launch.draw_position(rng, width))
    has_rows = target.lockstep and version(target) >= 8 and rng.random() < 0.4
    chain = (rows if has_rows else shuffles).draw_chain(rng, setting)
    count = 1 if setting.has_index else rng.choice([1] * 16 + [2, 2, 3, 4, 5, 8])
    count = 16 if count == 8 and rng.random() < 0.3 else count
    layout = (
        rng.choice(("apart", "apart", "loop", "interleaved")) if count > 1 else "apart"
    )
    starts = ["input"] * 5 + ["result"] * (layout == "apart" and not value.is_signed)
    starts += ["magnitude"] * (bool(value.format) and not value.assembly)
    index = rng.choice(("int", "int", "unsigned", "long long"))
    first = rng.choice((f"load<{index}>(In[{INDEX_SLOT}])",) * 3 + ("Lane", "X"))
    keeps = ["branch"] * 3 + (["index"] if setting.has_index else ["select"])
    keeps += ["own"] * 2 * (count > 1 and "{0}" in chain.users)
    guard = launch.draw_guard(rng, width)
    idiom = Idiom(
        setting,
        Style.draw(rng),
        (chain,) * count,
        guard,
        returns=rng.random() < 0.7,
        start=rng.choice(starts),
        index=f"{index} I = {first}",
        keeps=rng.choice(keeps),
        waits=not guard and rng.random() < 0.3,
        layout=layout,
    )
    if not may_miss or rng.random() < 0.6:
        return idiom
    flaw, flawed = draw_flaw(rng, chain, setting, rivals)
    chains = [chain if layout == "apart" else flawed] * count
    chains[rng.randrange(count)] = flawed
    return replace(idiom, chains=tuple(chains), flaw=flaw)
