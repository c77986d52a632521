"""The inputs of each kernel, and the results that NumPy gets from them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Array = NDArray[Any]
_F32, _I32 = np.float32, np.int32


class Job(NamedTuple):
    """A kernel takes the inputs, then a zeroed buffer for each result, then the numbers."""

    inputs: Sequence[Array]
    results: Sequence[Array]
    blocks: int
    threads: int
    numbers: Sequence[int] = ()
    # Of a float, as a share of the largest result.
    tolerance: float = 1e-5
    # The plain kernel's, if the port has another number.
    plain_blocks: int = 0

    def differences(self, got: Sequence[bytes]) -> Iterator[str]:
        for index, (wanted, raw) in enumerate(zip(self.results, got, strict=True)):
            actual = np.frombuffer(raw, wanted.dtype).astype(float)
            # A byte is a quotient, which may be rounded from either side of a tie.
            slack = float(wanted.dtype == np.int8)
            if wanted.dtype == _F32:
                slack = self.tolerance * float(np.abs(wanted).max())
            for at in np.flatnonzero(~(np.abs(actual - wanted.ravel()) <= slack))[:1]:
                yield f"element {at} of result {index} is {actual[at]}, not {wanted.ravel()[at]}"


class Case(NamedTuple):
    file: str
    kernel: str
    title: str
    make: Callable[[Generator, int], Job]
    # The size that is timed, and one that a simulator gets through.
    size: int
    small: int


def _normal(rng: Generator, *shape: int) -> Array:
    return rng.standard_normal(shape, _F32)


def _distinct(rng: Generator, rows: int, columns: int) -> Array:
    """No two in a row are close, so that rounding cannot change their order."""
    return (rng.random((rows, columns)).argsort() * (8 / columns) - 4).astype(_F32)


def _softmax_of(rows: Array) -> Array:
    powers = np.exp(rows.astype(float) - rows.max(1, keepdims=True))
    shares: Array = (powers / powers.sum(1, keepdims=True)).astype(_F32)
    return shares


def _router(experts: int, rng: Generator, tokens: int) -> Job:
    logits = _distinct(rng, tokens, experts)
    chosen = (-logits).argsort()[:, :8]
    weights = np.take_along_axis(_softmax_of(logits), chosen, 1)
    return Job([logits], [weights, chosen.astype(_I32)], -(-tokens // 4), 128, [tokens])


def _attention(rng: Generator, length: int) -> Job:
    queries, keys = _normal(rng, 8, 4, 128), _normal(rng, 8, length, 128).astype("f2")
    scores = (queries @ keys.astype(float).transpose(0, 2, 1)).astype(_F32)
    results = [scores, scores.reshape(-1, 32).max(1)]
    return Job([queries, keys], results, 32 * length // 128, 128, [length])


def _matvec(rng: Generator, rows: int) -> Job:
    columns, inputs, exact = 2048, [], []
    for count in (rows, 8):
        quants = rng.integers(-127, 128, (count, columns), np.int8)
        scales = _normal(rng, count, columns // 32)
        inputs += [quants, scales]
        exact.append(quants * scales.astype(float).repeat(32, 1))
    return Job(inputs, [(exact[0] @ exact[1].T).astype(_F32)], rows // 2, 64, [columns])


def _quantize(rng: Generator, count: int) -> Job:
    values = _normal(rng, count // 32, 32)
    scales = np.abs(values).max(1, keepdims=True) / _F32(127)
    kept = np.hstack([scales, values.sum(1, keepdims=True)])
    return Job(
        [values], [np.rint(values / scales).astype(np.int8), kept], count // 256, 256
    )


def _softmax(rng: Generator, rows: int) -> Job:
    values = 3 * _normal(rng, rows, 128) + 100 * _normal(rng, rows, 1)
    return Job([values], [_softmax_of(values)], rows // 8, 256)


def _layernorm(rng: Generator, rows: int) -> Job:
    values, gains, biases = (
        _normal(rng, rows, 256) + 2,
        _normal(rng, 256),
        _normal(rng, 256),
    )
    centred = values - values.mean(1, float, keepdims=True)
    results = centred / np.sqrt(centred.var(1, keepdims=True) + 1e-5) * gains + biases
    return Job([values, gains, biases], [results.astype(_F32)], rows // 4, 128)


def _sparse(rng: Generator, count: int) -> Job:
    rows = np.arange(count, dtype=_I32).repeat(rng.integers(1, 6, count))[:count]
    size = int(rows[-1]) + 1
    columns = ((rows + rng.integers(-64, 64, count)) % size).astype(_I32)
    entries, vector = _normal(rng, count), _normal(rng, size)
    product = np.bincount(rows, entries * vector[columns]).astype(_F32)
    return Job([rows, columns, entries, vector], [product], count // 256, 256)


def _scatteradd(rng: Generator, count: int) -> Job:
    """Each run of 32 draws its keys from 4 of the 4,096 bins."""
    near = rng.integers(0, 4096, (count // 32, 4), _I32)
    keys = np.take_along_axis(near, rng.integers(0, 4, (count // 32, 32)), 1).ravel()
    values = _normal(rng, count)
    bins = np.bincount(keys, values, 4096).astype(_F32)
    return Job([keys, values], [bins], count // 256, 256)


def _splat(rng: Generator, tiles: int) -> Job:
    low = [-4, -4, 0.02, -0.01, 0.02, 0, 0, 0, 0.02]
    high = [20, 20, 0.2, 0.01, 0.2, 1, 1, 1, 0.2]
    gaussians = rng.uniform(low, high, (tiles, 64, 9)).astype(_F32)
    slopes, gradients = _normal(rng, tiles, 256, 3), np.zeros_like(gaussians)
    rows, columns = np.divmod(np.arange(256), 16)
    light, behind = np.full((tiles, 256), 0.01), np.zeros(slopes.shape)
    for index in range(64):
        x, y, a, b, d, *_, opacity = gaussians[:, index].T[..., None].astype(float)
        colour, x, y = gaussians[:, index, None, 5:8], x - columns, y - rows
        visible = np.exp(-0.5 * (a * x * x + d * y * y) - b * x * y)
        visible *= opacity * visible >= 1 / 255
        alpha = opacity * visible
        light /= 1 - alpha
        by_alpha = (
            (colour * light[..., None] - behind / (1 - alpha[..., None])) * slopes
        ).sum(2)
        behind += colour * (alpha * light)[..., None]
        shape = (a * x + b * y, b * x + d * y, x * x / 2, x * y, y * y / 2)
        parts = [-alpha * by_alpha * each for each in shape]
        parts += [*(alpha * light * slopes.transpose(2, 0, 1)), visible * by_alpha]
        gradients[:, index] = np.sum(parts, 2).T
    # A pixel at the threshold may or may not count.
    return Job([gaussians, slopes], [gradients], tiles, 256, tolerance=5e-3)


def _selective(rng: Generator, channels: int) -> Job:
    inputs, steps = _normal(rng, channels, 128), rng.random((channels, 128), _F32) / 8
    decays = -rng.random((channels, 16), _F32)
    # By state, a lane's step, and lane.
    writes, reads = _normal(rng, 16, 4, 32), _normal(rng, 16, 4, 32)
    states, outputs = np.zeros(decays.shape), np.zeros_like(inputs)
    for time in range(128):
        step, at = steps[:, time, None], (slice(None), time % 4, time // 4)
        states = (
            states * np.exp(step * decays) + inputs[:, time, None] * step * writes[at]
        )
        outputs[:, time] = states @ reads[at]
    return Job(
        [inputs, steps, decays, writes, reads],
        [outputs],
        channels // 4,
        128,
        tolerance=1e-4,
    )


def _argsort(rng: Generator, rows: int) -> Job:
    values = _distinct(rng, rows, 128)
    return Job(
        [values], [values.argsort().astype(_I32)], rows // 4, 128, plain_blocks=rows
    )


CASES = [
    *(
        Case(
            "router",
            f"router{experts}",
            f"Router, top 8 of {experts}, {tokens:,} token{'s' * (tokens > 1)}",
            partial(_router, experts),
            tokens,
            min(tokens, 7),
        )
        for experts in (64, 128, 256)
        for tokens in (1, 16384)
    ),
    *(
        Case(name, name, title, make, size, small)
        for name, title, make, size, small in (
            (
                "attention",
                "Attention scores, 32 heads, 4,096 keys",
                _attention,
                4096,
                128,
            ),
            ("matvec", "Quantized 4,096 x 2,048 matrix, 8 vectors", _matvec, 4096, 4),
            ("quantize", "Absmax quantization of 2 Mi floats", _quantize, 1 << 21, 512),
            ("softmax", "Online softmax, 16,384 x 128", _softmax, 16384, 16),
            ("layernorm", "Welford layer norm, 8,192 x 256", _layernorm, 8192, 8),
            (
                "sparse",
                "Sparse product, 1 Mi entries in rows of 3",
                _sparse,
                1 << 20,
                512,
            ),
            (
                "scatteradd",
                "Scatter-add of 1 Mi values, 4 keys a warp",
                _scatteradd,
                1 << 20,
                512,
            ),
            ("splat", "Splatting gradients, 1,024 tiles", _splat, 1024, 1),
            (
                "selective",
                "Selective scan, 8,192 x 128, 16 states",
                _selective,
                8192,
                8,
            ),
            ("argsort", "Argsort, 16,384 x 128", _argsort, 16384, 8),
        )
    ),
]
