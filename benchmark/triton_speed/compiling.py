"""Times triton.compile, from Python source to a binary."""

from time import perf_counter

from triton import knobs

from wavetest.triton.cases import Case

_ROUNDS = 3


def milliseconds(case: Case, chip: str) -> dict[str, float]:
    """The least of some rounds, in which the compilers take turns."""
    knobs.compilation.always_compile = True
    least = {"triton": float("inf"), "xwave": float("inf")}
    for compiler in [*least] * _ROUNDS:
        start = perf_counter()
        case.compile(chip, compiler)
        least[compiler] = min(least[compiler], 1000 * (perf_counter() - start))
    return least
