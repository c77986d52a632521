"""Draws the masks and operands of a workgroup."""

import struct
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

KERNELS = ("constant", "loaded", "active")


class Lane(NamedTuple):
    # Zero in a lane that makes no call.
    mask: int
    integer: int
    key: int
    double: float
    single: float
    source: int

    def pack(self) -> bytes:
        return struct.pack("<QQQdfI", *self)


def members(mask: int) -> list[int]:
    return [lane for lane in range(mask.bit_length()) if mask >> lane & 1]


def to_single(value: float) -> float:
    return float(struct.unpack("f", struct.pack("f", value))[0])


def _masks(rng: Random, kernel: str, width: int) -> list[Sequence[int]]:
    """For each wave, the masks with which its lanes call."""
    full = (1 << width) - 1
    if kernel == "constant":
        return [[full]] * 4
    first, end = sorted(rng.sample(range(1, width), 2))
    drawn = [rng.randrange(1, full) for _ in range(4)]
    runs = [full, full >> first, full >> first << first, (1 << end) - (1 << first)]
    singles = [1, 1 << first, 1 << width - 1]
    far_gap = full ^ 1 << width - 8
    waves: list[Sequence[int]] = [[mask] for mask in (*runs, *singles, far_gap, *drawn)]
    if kernel == "loaded":
        waves += [[mask, full ^ mask] for mask in (full >> first, full // 3, drawn[0])]
    return waves


def _wave(rng: Random, masks: Sequence[int], width: int) -> list[Lane]:
    # Keys that differ only in their upper words tell the two matches apart.
    keys = rng.choice(([7], [7, 7 | 1 << 40], [1, 2, 3, 1 | 1 << 63]))
    scale = rng.choice((1, 1, 1, 0))
    return [
        Lane(
            mask=next((mask for mask in masks if mask >> lane & 1), 0),
            integer=rng.getrandbits(64),
            key=rng.choice(keys),
            double=rng.uniform(-1e3, 1e3) if scale else -0.0,
            single=to_single(rng.uniform(-1e3, 1e3)) if scale else -0.0,
            source=rng.randrange(width),
        )
        for lane in range(width)
    ]


def draw(seed: int, kernel: str, width: int) -> list[list[Lane]]:
    """The waves of one launch."""
    rng = Random(f"{seed} {kernel}")
    return [_wave(rng, masks, width) for masks in _masks(rng, kernel, width)]
