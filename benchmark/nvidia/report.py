"""The measured figures as Markdown tables, and as a chart."""

from collections.abc import Iterator, Mapping
from statistics import geometric_mean
from typing import NamedTuple

from .measure import Speed
from .rows import Side

# By the row's name.
Table = Mapping[str, Mapping[Side, Speed]]

_COLUMNS: dict[Side, str] = {
    "xwave": "xwave",
    "header": "The header under nvcc",
    "cub": "CUB",
    "cg": "Cooperative groups",
    "clang": "Stock clang",
    "nvcc": "nvcc",
}


class Gain(NamedTuple):
    """How many times as fast as the better peer, taken for each figure by itself."""

    latency: float
    throughput: float


def _gain(speeds: Mapping[Side, Speed]) -> Gain:
    ours = speeds["xwave"]
    peers = [speed for side, speed in speeds.items() if side not in ("xwave", "header")]
    return Gain(
        min(peer.cycles for peer in peers) / ours.cycles,
        ours.throughput / max(peer.throughput for peer in peers),
    )


def markdown(title: str, table: Table) -> Iterator[str]:
    sides = [side for side in _COLUMNS if side in next(iter(table.values()))]
    names = " | ".join(_COLUMNS[side] for side in sides)
    yield f"## {title}\n"
    yield f"| Cycles, throughput | {names} | Latency gain | Throughput gain |"
    yield "|---" + "|--:" * (len(sides) + 2) + "|"
    for name, speeds in table.items():
        cells = [f"{speeds[s].cycles:.0f}, {speeds[s].throughput:.1f}" for s in sides]
        cells += [f"{ratio:.2f}" for ratio in _gain(speeds)]
        yield f"| {name} | {' | '.join(cells)} |"
    gains = zip(*map(_gain, table.values()), strict=True)
    means = " | ".join(f"**{geometric_mean(each):.2f}**" for each in gains)
    yield f"| Geometric mean {'| ' * len(sides)}| {means} |\n"


def chart(title: str, table: Table) -> Iterator[str]:
    """An SVG with a pair of bars for each row."""
    left, top, pitch, unit = 140, 56, 28, 130
    colours = {"latency": "#e69f00", "throughput": "#0072b2"}
    gains = {name: _gain(speeds) for name, speeds in table.items()}
    ticks = range(int(max(map(max, gains.values()))) + 2)
    width, bottom = left + unit * ticks[-1] + 20, top + pitch * len(gains)

    def text(x: float, y: float, words: str, anchor: str = "start") -> str:
        return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{words}</text>'

    def bar(x: float, y: float, length: float, colour: str) -> str:
        return (
            f'<rect x="{x}" y="{y}" width="{length:.0f}" height="10" fill="{colour}"/>'
        )

    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" '
        f'height="{bottom + 24}" font-family="sans-serif" font-size="12">'
    )
    yield '<rect width="100%" height="100%" fill="white"/>'
    yield text(
        10, 20, f"{title}: times as fast as the better of CUB and cooperative groups"
    )
    for index, (figure, colour) in enumerate(colours.items()):
        yield bar(left + 100 * index, 32, 10, colour)
        yield text(left + 100 * index + 14, 41, figure)
    for index, (name, gain) in enumerate(gains.items()):
        y = top + pitch * index
        yield text(left - 8, y + 15, name, "end")
        yield bar(left, y, unit * gain.latency, colours["latency"])
        yield bar(left, y + 11, unit * gain.throughput, colours["throughput"])
    for tick in ticks:
        x, colour = left + unit * tick, "#000" if tick == 1 else "#ccc"
        yield f'<path d="M{x} {top - 4}V{bottom}" stroke="{colour}"/>'
        yield text(x, bottom + 15, str(tick), "middle")
    yield "</svg>"
