"""The Triton kernels. Each program works on ROWS rows of a matrix with `width` columns."""

import triton
import triton.language as tl
from triton.language import constexpr, tensor


@triton.jit
def _rows(ROWS: constexpr) -> tensor:
    return tl.program_id(0) * ROWS + tl.arange(0, ROWS)


@triton.jit
def _tile(width: tensor, ROWS: constexpr, COLUMNS: constexpr) -> tuple[tensor, tensor]:
    """The offsets of a program's elements, and which of them exist. One row is 1-D."""
    column = tl.arange(0, COLUMNS)
    if ROWS == 1:
        return tl.program_id(0) * width + column, column < width
    else:
        return _rows(ROWS)[:, None] * width + column[None, :], column[None, :] < width


@triton.jit
def _store_rows(out: tensor, results: tensor, ROWS: constexpr) -> None:
    if ROWS == 1:
        tl.store(out + tl.program_id(0), results)
    else:
        tl.store(out + _rows(ROWS), results)


@triton.jit
def _store_columns(
    out: tensor, results: tensor, width: tensor, COLUMNS: constexpr
) -> None:
    column = tl.arange(0, COLUMNS)
    tl.store(out + tl.program_id(0) * width + column, results, column < width)


@triton.jit
def softmax(
    x: tensor, out: tensor, width: tensor, ROWS: constexpr, COLUMNS: constexpr
) -> None:
    at, inside = _tile(width, ROWS, COLUMNS)
    logits = tl.load(x + at, inside, -float("inf"))
    weights = tl.exp(logits - tl.max(logits, -1, keep_dims=True))
    tl.store(out + at, weights / tl.sum(weights, -1, keep_dims=True), inside)


@triton.jit
def log_sum_exp(
    x: tensor, out: tensor, width: tensor, ROWS: constexpr, COLUMNS: constexpr
) -> None:
    """Walks along a row that is longer than the tile, with two reductions in each round."""
    peak, total = -float("inf"), 0.0
    for start in range(0, width, COLUMNS):
        column = start + tl.arange(0, COLUMNS)
        at = tl.program_id(0) * width + column
        logits = tl.load(x + at, column < width, -float("inf"))
        higher = tl.maximum(peak, tl.max(logits))
        total = total * tl.exp(peak - higher) + tl.sum(tl.exp(logits - higher))
        peak = higher
    _store_rows(out, peak + tl.log(total), ROWS)


@triton.jit
def layer_norm(
    x: tensor, out: tensor, width: tensor, ROWS: constexpr, COLUMNS: constexpr
) -> None:
    at, inside = _tile(width, ROWS, COLUMNS)
    values = tl.load(x + at, inside, 0).to(tl.float32)
    mean = tl.sum(values, -1, keep_dims=True) / width
    centred = tl.where(inside, values - mean, 0)
    variance = tl.sum(centred * centred, -1, keep_dims=True) / width
    tl.store(out + at, centred * tl.rsqrt(variance + 1e-5), inside)


@triton.jit
def rms_norm(
    x: tensor, out: tensor, width: tensor, ROWS: constexpr, COLUMNS: constexpr
) -> None:
    at, inside = _tile(width, ROWS, COLUMNS)
    values = tl.load(x + at, inside, 0).to(tl.float32)
    power = tl.sum(values * values, -1, keep_dims=True) / width
    tl.store(out + at, values * tl.rsqrt(power + 1e-5), inside)


@triton.jit
def sum_rows(
    x: tensor, out: tensor, width: tensor, ROWS: constexpr, COLUMNS: constexpr
) -> None:
    at, inside = _tile(width, ROWS, COLUMNS)
    _store_rows(out, tl.sum(tl.load(x + at, inside, 0), -1), ROWS)


@triton.jit
def sum_columns(
    x: tensor, out: tensor, width: tensor, ROWS: constexpr, COLUMNS: constexpr
) -> None:
    at, inside = _tile(width, ROWS, COLUMNS)
    _store_columns(out, tl.sum(tl.load(x + at, inside, 0), 0), width, COLUMNS)


@triton.jit
def max_rows(
    x: tensor, out: tensor, width: tensor, ROWS: constexpr, COLUMNS: constexpr
) -> None:
    at, inside = _tile(width, ROWS, COLUMNS)
    _store_rows(out, tl.max(tl.load(x + at, inside, -float("inf")), -1), ROWS)


@triton.jit
def max_columns(
    x: tensor, out: tensor, width: tensor, ROWS: constexpr, COLUMNS: constexpr
) -> None:
    at, inside = _tile(width, ROWS, COLUMNS)
    _store_columns(out, tl.max(tl.load(x + at, inside, 0), 0), width, COLUMNS)


@triton.jit
def _greater_or_nan(first: tensor, second: tensor) -> tensor:
    return tl.where((first > second) | (first != first), first, second)  # noqa: PLR0124


@triton.jit
def max_or_nan(
    x: tensor, out: tensor, width: tensor, ROWS: constexpr, COLUMNS: constexpr
) -> None:
    """The maximum that PyTorch means: a NaN wins."""
    at, inside = _tile(width, ROWS, COLUMNS)
    values = tl.load(x + at, inside, -float("inf"))
    _store_rows(out, tl.reduce(values, -1, _greater_or_nan), ROWS)


@triton.jit
def argmax(
    x: tensor, out: tensor, width: tensor, ROWS: constexpr, COLUMNS: constexpr
) -> None:
    at, inside = _tile(width, ROWS, COLUMNS)
    _store_rows(out, tl.argmax(tl.load(x + at, inside, -float("inf")), -1), ROWS)


@triton.jit
def cumsum(
    x: tensor, out: tensor, width: tensor, ROWS: constexpr, COLUMNS: constexpr
) -> None:
    at, inside = _tile(width, ROWS, COLUMNS)
    tl.store(out + at, tl.cumsum(tl.load(x + at, inside, 0), -1), inside)


@triton.jit
def sort(
    x: tensor, out: tensor, width: tensor, ROWS: constexpr, COLUMNS: constexpr
) -> None:
    at, inside = _tile(width, ROWS, COLUMNS)
    tl.store(out + at, tl.sort(tl.load(x + at, inside, float("inf"))), inside)


@triton.jit
def top_4(
    x: tensor, out: tensor, width: tensor, ROWS: constexpr, COLUMNS: constexpr
) -> None:
    """The columns of a row's four best scores, as a router of experts picks them."""
    at, inside = _tile(width, ROWS, COLUMNS)
    scores = tl.load(x + at, inside, -float("inf"))
    for rank in tl.static_range(4):
        best = tl.argmax(scores, 1)
        tl.store(out + _rows(ROWS) * 4 + rank, best)
        taken = tl.arange(0, COLUMNS)[None, :] == best[:, None]
        scores = tl.where(taken, -float("inf"), scores)


@triton.jit
def _pool(
    count: tensor,
    mean: tensor,
    spread: tensor,
    other_count: tensor,
    other_mean: tensor,
    other_spread: tensor,
) -> tuple[tensor, ...]:
    both = count + other_count
    share = tl.where(both > 0, other_count / both, 0)
    gap = other_mean - mean
    return both, mean + gap * share, spread + other_spread + gap * gap * count * share


@triton.jit
def welford(
    x: tensor, out: tensor, width: tensor, ROWS: constexpr, COLUMNS: constexpr
) -> None:
    """A row's mean and variance."""
    at, inside = _tile(width, ROWS, COLUMNS)
    values = tl.load(x + at, inside, 0)
    samples = (inside.to(tl.float32), values, tl.zeros_like(values))
    count, mean, spread = tl.reduce(samples, 0, _pool)
    tl.store(out + tl.program_id(0) * 2, mean)
    tl.store(out + tl.program_id(0) * 2 + 1, spread / count)


@triton.jit
def quantize(
    x: tensor,
    out: tensor,
    scales: tensor,
    width: tensor,
    ROWS: constexpr,
    COLUMNS: constexpr,
) -> None:
    """Scales each row to the range of a signed byte."""
    at, inside = _tile(width, ROWS, COLUMNS)
    values = tl.load(x + at, inside, 0).to(tl.float32)
    scale = tl.maximum(tl.max(tl.abs(values), 1), 1e-6) / 127
    tl.store(out + at, tl.floor(values / scale[:, None] + 0.5).to(tl.int8), inside)
    _store_rows(scales, scale, ROWS)


@triton.jit
def attention(
    x: tensor, out: tensor, width: tensor, ROWS: constexpr, COLUMNS: constexpr
) -> None:
    """Each row attends to the 256 rows of its sequence, which are both keys and values."""
    at, inside = _tile(width, ROWS, COLUMNS)
    queries = tl.load(x + at, inside, 0)
    first = tl.program_id(0) * ROWS // 256 * 256
    peak = tl.full([ROWS], -float("inf"), tl.float32)
    total = tl.zeros([ROWS], tl.float32)
    mixed = tl.zeros([ROWS, COLUMNS], tl.float32)
    for start in range(first, first + 256, ROWS):
        row = start + tl.arange(0, ROWS)
        keys = tl.load(x + row[:, None] * width + tl.arange(0, COLUMNS), inside, 0)
        scores = tl.dot(queries, tl.trans(keys)) * (1 / COLUMNS)
        higher = tl.maximum(peak, tl.max(scores, 1))
        weights = tl.exp(scores - higher[:, None])
        fade = tl.exp(peak - higher)
        total = total * fade + tl.sum(weights, 1)
        mixed = tl.dot(weights.to(keys.dtype), keys, mixed * fade[:, None])
        peak = higher
    tl.store(out + at, mixed / total[:, None], inside)
