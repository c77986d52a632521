"""What each function gives a lane, and where stock's header gives something else."""

import struct
from collections.abc import Callable, Sequence

from ..toolchain.targets import Target
from .cases import Lane, members, to_single

_TYPES = ("u32", "u64", "f32", "f64")
FUNCTIONS = (
    *(f"{job}_{type_}" for job in ("sum", "scan", "shuffle") for type_ in _TYPES),
    *("shuffle_constant", "shuffle_narrow"),
    *(f"{job}_{type_}" for job in ("any", "all") for type_ in _TYPES[:2]),
)
_WORD = (1 << 32) - 1


def _single_bits(value: float) -> int:
    return int.from_bytes(struct.pack("<f", value), "little")


def _double_bits(value: float) -> int:
    return int.from_bytes(struct.pack("<d", value), "little")


def _gaps(mask: int) -> int:
    """Zero if the lanes are one run."""
    shifted = mask >> members(mask)[0]
    return shifted & shifted + 1


def _tree(values: list[float], mask: int, rounded: Callable[[float], float]) -> float:
    """Adds neighbours, from the first lane of a run or else from lane 0."""
    start = 0 if _gaps(mask) else members(mask)[0]
    level = [
        values[lane] if mask >> lane & 1 else 0.0
        for lane in range(start, start + len(values))
    ]
    while len(level) > 1:
        level = [rounded(a + b) for a, b in zip(level[::2], level[1::2], strict=True)]
    return level[0]


def _shuffles(target: Target, wave: Sequence[Lane], lane: int) -> list[int | None]:
    own = wave[lane]

    def read(index: int, base: int = 0) -> Lane:
        # AMDGPU reads any active lane. NVPTX looks the index itself up in the mask.
        if own.mask >> index & 1 if target.is_nvptx else wave[base + index].mask:
            return wave[base + index]
        return Lane(0, 0, 0, 0.0, 0.0, 0)

    other, index, base = read(own.source), own.source % 8, lane & ~7
    # So on NVPTX a narrow shuffle may read a lane that is not there.
    unspecified = target.is_nvptx and own.mask >> index & ~own.mask >> base + index & 1
    return [
        other.integer & _WORD,
        other.integer,
        _single_bits(other.single),
        _double_bits(other.double),
        read(3).integer & _WORD,
        None if unspecified else read(index, base).integer & _WORD,
    ]


def results(target: Target, wave: Sequence[Lane], lane: int) -> list[int | None]:
    """The bits that FUNCTIONS give a calling lane. None stands for any."""
    own = wave[lane]
    callers = members(own.mask)
    total = sum(wave[each].integer for each in callers)
    earlier = [wave[each].integer for each in callers if each <= lane]
    peers = [
        sum(1 << each for each in callers if not (wave[each].key ^ own.key) & bits)
        for bits in (_WORD, -1)
    ]
    return [
        total & _WORD,
        total % (1 << 64),
        _single_bits(_tree([each.single for each in wave], own.mask, to_single)),
        _double_bits(_tree([each.double for each in wave], own.mask, float)),
        *[sum(earlier) & _WORD] * 2,
        *[sum(value & 0xFFFF for value in earlier)] * 2,
        *_shuffles(target, wave, lane),
        *peers,
        *(mask * (mask == own.mask) for mask in peers),
    ]


def stock_is_wrong(target: Target, function: str, mask: int, shared: bool) -> bool:
    """`shared` says that lanes with another mask are active too."""
    job, _, type_ = function.partition("_")
    moves = job in ("sum", "scan", "shuffle")
    if moves and target.assembles and target.bpermute_reach < target.wave:
        return True
    if shared and target.lockstep and job != "shuffle":
        return True
    if job == "sum" and type_ != "u32" and _gaps(mask):
        return True
    # The test for a gap is cut to 32 bits.
    return moves and type_ == "u32" and bool(_gaps(mask)) and not _gaps(mask) & _WORD


def ours_is_wrong(target: Target, function: str, shared: bool) -> bool:
    """These are stock's code, which takes all of AMDGPU's active lanes for the mask."""
    return shared and target.lockstep and function in ("scan_f32", "all_u32", "all_u64")
