"""Compares the code of the atomic optimizer with stock LLVM's."""

from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from wavetest.checks.atomics import Comparison, Length, Ruler, atomics_for
from wavetest.toolchain.targets import Target
from wavetest.toolchain.tools import Tools

STRATEGIES = ("default", "DPP", "Iterative")
LEGEND = """\
Each cell is a kernel's instructions, with xwave / with stock, as the mean over the atomics
on a divergent value and over both selectors. Under the table are all kernels, uniform ones
too, in which xwave executes more, or has more code under the same strategy.
"""


def means(comparisons: Sequence[Comparison], strategy: str, measure: str) -> str:
    lengths = [
        (getattr(each.ours, measure), getattr(each.stock, measure))
        for each in comparisons
        if each.strategy == strategy and not each.atomic.uniform
    ]
    return " / ".join(f"{mean(side):.0f}" for side in zip(*lengths, strict=True))


def print_table(targets: Sequence[Target], tools: Tools, folder: Path) -> None:
    columns = [(name, measure) for measure in Length._fields for name in STRATEGIES]
    print(LEGEND)
    print(f"| Chip | {' | '.join(f'{name}, {measure}' for name, measure in columns)} |")
    print(f"|---|{'--:|' * len(columns)}")
    every: list[Comparison] = []
    for target in targets:
        ruler = Ruler(atomics_for(target), target, tools, folder)
        comparisons = [
            comparison
            for strategy in STRATEGIES
            for selector in ("dag", "gisel")
            for comparison in ruler.compare(strategy, selector)
        ]
        cells = (means(comparisons, *column) for column in columns)
        print(f"| {target.name} | {' | '.join(cells)} |", flush=True)
        every += comparisons
    longer = [each for each in every if each.is_longer]
    print(f"\nLonger: {len(longer)} of {len(every)}.", *longer, sep="\n")
