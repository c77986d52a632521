"""Chooses which lanes of each wave make a region's calls, and with which masks."""

from collections.abc import Callable, Sequence
from random import Random

from ..contract.calls import Call
from .kernels import ROLES, Region

Pattern = Callable[[Random, int], int]


def _run_of_lanes(rng: Random, wave: int) -> int:
    first, end = sorted(rng.sample(range(wave + 1), 2))
    return (1 << end) - (1 << first)


def _whole_blocks(rng: Random, wave: int) -> int:
    """Leaves out aligned blocks: lane pairs, banks, rows or halves."""
    size = min(rng.choice((2, 4, 8, 16, wave // 2)), wave)
    chosen = rng.randrange(1, 1 << wave // size)
    return sum(1 << lane for lane in range(wave) if chosen >> lane // size & 1)


def _edge_lane(rng: Random, wave: int) -> int:
    return rng.choice((0, 15, 16, 31, wave // 2, wave - 1, rng.randrange(wave))) % wave


_FIRST_PATTERNS: tuple[Pattern, ...] = (
    lambda rng, wave: rng.getrandbits(wave),
    lambda rng, wave: -1,
)
_OTHER_PATTERNS: tuple[Pattern, ...] = (
    _run_of_lanes,
    _whole_blocks,
    lambda rng, wave: 1 << _edge_lane(rng, wave),
    lambda rng, wave: ~(1 << _edge_lane(rng, wave)),
    lambda rng, wave: (1 << rng.randrange(1, wave)) - 1,
    lambda rng, wave: (
        rng.getrandbits(wave) & rng.getrandbits(wave) & rng.getrandbits(wave)
    ),
    lambda rng, wave: int(rng.choice(("5", "a", "1", "8", "6")) * 16, 16),
)


def _roles(rng: Random, context: str, source: str, wave: int, waves: int) -> list[int]:
    count = ROLES[context]
    if source == "full":
        # Whole waves take one path, though the compiler cannot know it.
        return [index * (index < count) for index in range(waves) for _ in range(wave)]
    others = rng.sample(_OTHER_PATTERNS, len(_OTHER_PATTERNS))
    patterns = [*_FIRST_PATTERNS, *others]
    if source == "constant":
        patterns = [rng.choice(patterns)]
    masks = [pattern(rng, wave) for pattern in patterns]
    roles = []
    for index in range(waves):
        chosen = masks[index % len(masks)]
        for lane in range(wave):
            if count == 3:  # The chosen lanes stay to the end of the loop.
                roles.append(2 if chosen >> lane & 1 else rng.randrange(2))
            else:
                roles.append(0 if chosen >> lane & 1 else count - 1)
    return roles


def _tiles(rng: Random, calls: Sequence[Call], wave: int, waves: int) -> list[int]:
    """Deals lanes into tiles. Half of the time, these split no group of any call."""
    grouped = [call for call in calls if call.kind not in ("ballot", "query")]
    span = max((call.span(wave) for call in grouped), default=1)
    stride = min((call.stride for call in grouped), default=1)
    keys = [(lane // span, lane % span % stride) for lane in range(wave)]
    # The older intrinsics have no mask, and take all active lanes.
    if rng.random() < 0.5 and all(call.kind != "legacy" for call in calls):
        keys = [(lane, 0) for lane in range(wave)]
    tiles = []
    for _ in range(waves):
        count = rng.choice((2, 3, 1 << 16))
        dealt = {key: rng.randrange(count) for key in dict.fromkeys(keys)}
        tiles += [dealt[key] for key in keys]
    return tiles


def tile_sizes(wave: int, threads: int) -> list[int]:
    """Those of which a workgroup has only whole tiles."""
    return [n for n in (2, 4, 8, 16, 32) if n <= wave and threads % n == 0]


def region(
    rng: Random,
    context: str,
    mask_source: str,
    calls: Sequence[Call],
    wave: int,
    threads: int,
) -> Region:
    waves = -(-threads // wave)
    tiled = mask_source in ("ballot", "loaded") and rng.random() < 0.7
    tiles = _tiles(rng, calls, wave, waves) if tiled else [0] * threads
    roles = _roles(rng, context, mask_source, wave, waves)
    if mask_source == "tile":
        size = rng.choice(tile_sizes(wave, threads))
        tiles = [thread // size for thread in range(threads)]
        roles = [roles[tile * size] for tile in tiles]
    return Region(
        context=context,
        mask_source=mask_source,
        calls=tuple(calls),
        wave=wave,
        roles=tuple(roles[:threads]),
        tiles=tuple(tiles[:threads]),
        stray_bits=rng.choice((0, -1, rng.getrandbits(64))) % (1 << 64) >> wave << wave,
        echoes=context not in ("loop", "after-loop", "pressure") and rng.random() < 0.3,
    )
