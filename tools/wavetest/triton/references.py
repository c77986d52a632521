"""What each kernel computes, in NumPy, from the tiles of all programs.

The tiles have the shape (programs, rows, width), and floats come as float64.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def softmax(tiles: Array) -> list[Array]:
    weights = np.exp(tiles - tiles.max(-1, keepdims=True))
    return [weights / weights.sum(-1, keepdims=True)]


def log_sum_exp(tiles: Array) -> list[Array]:
    return [np.log(np.exp(tiles).sum(-1))]


def layer_norm(tiles: Array) -> list[Array]:
    return rms_norm(tiles - tiles.mean(-1, keepdims=True))


def rms_norm(tiles: Array) -> list[Array]:
    return [tiles / np.sqrt((tiles * tiles).mean(-1, keepdims=True) + 1e-5)]


def sum_rows(tiles: Array) -> list[Array]:
    return [tiles.sum(-1)]


def sum_columns(tiles: Array) -> list[Array]:
    return [tiles.sum(1)]


def max_rows(tiles: Array) -> list[Array]:
    return [np.fmax.reduce(tiles, -1)]


def max_columns(tiles: Array) -> list[Array]:
    return [np.fmax.reduce(tiles, 1)]


def max_or_nan(tiles: Array) -> list[Array]:
    return [tiles.max(-1)]


def argmax(tiles: Array) -> list[Array]:
    return [tiles.argmax(-1)]


def cumsum(tiles: Array) -> list[Array]:
    return [tiles.cumsum(-1)]


def sort(tiles: Array) -> list[Array]:
    return [np.sort(tiles)]


def top_4(tiles: Array) -> list[Array]:
    return [np.argsort(-tiles, stable=True)[..., :4]]


def welford(tiles: Array) -> list[Array]:
    return [np.stack([tiles.mean(-1), tiles.var(-1)], -1)]


def quantize(tiles: Array) -> list[Array]:
    scales = np.maximum(np.abs(tiles).max(-1, keepdims=True), 1e-6) / 127
    return [np.floor(tiles / scales + 0.5), scales]


def attention(tiles: Array) -> list[Array]:
    width = tiles.shape[-1]
    sequences = tiles.reshape(-1, 256, width)
    (weights,) = softmax(sequences @ sequences.transpose(0, 2, 1) / width)
    return [weights @ sequences]
