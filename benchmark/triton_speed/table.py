"""Prints figures by kernel, with a summary of their ratios."""

from collections.abc import Mapping
from statistics import geometric_mean

Figures = Mapping[str, Mapping[str, float]]


def show(title: str, figures: Figures, decimals: int = 0, speed: bool = False) -> None:
    """Each kernel has a figure for each compiler, and less is better.

    A ratio is xwave's figure over a peer's, or for `speed` the inverse.
    """
    compilers = list(next(iter(figures.values())))
    ratios = {
        peer: {
            name: (row["xwave"] / row[peer]) ** (-1 if speed else 1)
            for name, row in figures.items()
        }
        for peer in compilers
        if peer != "xwave"
    }
    print(f"\n{title}")
    heads = [*compilers, *(f"vs {peer}" for peer in ratios)]
    print(f"{'':16}", *(f"{head:>10}" for head in heads))
    for name, row in figures.items():
        cells = [f"{row[each]:10.{decimals}f}" for each in compilers]
        print(
            f"{name:16}", *cells, *(f"{each[name]:10.3f}" for each in ratios.values())
        )
    for peer, column in ratios.items():
        ranked = sorted(column, key=column.__getitem__, reverse=speed)
        best, worst = ranked[0], ranked[-1]
        print(
            f"against {peer}: geometric mean {geometric_mean(column.values()):.3f}, "
            f"best {column[best]:.3f} ({best}), worst {column[worst]:.3f} ({worst})",
            flush=True,
        )
