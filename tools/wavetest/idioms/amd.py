"""AMD's lane moves."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from ..toolchain.targets import Target
from .values import version
from .waves import Move, Sources, Wave, evaluate

ROW_SHL, ROW_SHR, ROW_ROR, WAVE_SHR = 0x100, 0x110, 0x120, 0x138
MIRROR, HALF_MIRROR, BCAST15, BCAST31 = 0x140, 0x141, 0x142, 0x143
ROW_SHARE, ROW_XMASK = 0x150, 0x160


def quad_xor(bits: int) -> int:
    return sum((at ^ bits) << 2 * at for at in range(4))


@dataclass(frozen=True)
class Permute:
    """ds_bpermute, with the address that HIP's shuffle of that mode computes."""

    target: Target
    # Xor, Down, Up, Index, or Raw for the amount itself.
    mode: str
    width: int
    amount: str = "Offset"
    takes_offset = True

    def code(self, value: str) -> str:
        return f"permute({value}, source{self.mode}({self.amount}, {self.width}))"

    def sources(self, wave: Wave, lane: int, offset: int) -> Sources:
        amount = evaluate(self.amount, wave.callers[lane], Offset=offset)
        first, reach = lane & -self.width, self.target.bpermute_reach
        end = first + self.width
        source = {
            "Xor": lane ^ amount if lane ^ amount < end else lane,
            "Down": lane + amount if lane + amount < end else lane,
            "Up": lane - amount if lane - amount >= first else lane,
            "Index": first + amount % self.width,
            "Raw": amount,
        }[self.mode]
        # LLVM turns a permute with one address for all lanes into a readlane.
        is_shared = self.mode == "Raw" or (self.mode, self.width) == (
            "Index",
            wave.size,
        )
        is_readlane = is_shared and (self.amount.isdigit() or self.amount == "Offset")
        return wave.read(lane & -reach | source % reach, None if is_readlane else [])

    def misspelt(self, rng: Random) -> Self:
        return rng.choice(
            (
                replace(self, width=max(self.width // 2, 1)),
                replace(self, amount=f"({self.amount}) ^ (Lane == 5)"),
                replace(self, mode="Raw" if self.mode == "Index" else "Index"),
            )
        )


@dataclass(frozen=True)
class Swizzle:
    """ds_swizzle, which keeps, sets and flips bits of the lane's number."""

    flipped: int
    kept: int = 31
    set: int = 0
    takes_offset = False

    def code(self, value: str) -> str:
        return f"swizzle<{self.flipped << 10 | self.set << 5 | self.kept:#x}>({value})"

    def sources(self, wave: Wave, lane: int, offset: int) -> Sources:
        return wave.read((lane & (self.kept | 32) | self.set) ^ self.flipped, [])

    def misspelt(self, rng: Random) -> Self:
        bit = 1 << rng.randrange(5)
        return rng.choice(
            (
                replace(self, flipped=self.flipped ^ bit),
                replace(self, kept=self.kept ^ bit),
                replace(self, set=self.set ^ bit),
            )
        )


@dataclass(frozen=True)
class DPP:
    target: Target
    control: int
    # What a lane that is not written gets: own, zero, padding, undefined or another move.
    old: str | Move
    bound_ctrl: bool
    rows: int = 15
    banks: int = 15
    takes_offset = False

    def code(self, value: str) -> str:
        fields = f"{self.control:#x}, {self.rows}, {self.banks}, {self.bound_ctrl:d}"
        if self.old == "undefined":
            return f"moveDPP<{fields}>({value})"
        if not isinstance(self.old, str):
            return f"updateDPP<{fields}>({self.old.code(value)}, {value})"
        old = {"own": value, "zero": f"decltype(No{value})()", "padding": f"No{value}"}
        return f"updateDPP<{fields}>({old[self.old]}, {value})"

    def spoiled(self, wave: Wave) -> set[int]:
        """LLVM may fuse the move with a guard's select, whose result is then open too."""
        if not self.bound_ctrl and self.old not in ("zero", "padding"):
            return set()
        return {lane for lane in wave.callers if self.sources(wave, lane, 0) is None}

    def _source(self, lane: int) -> int | None:
        """None is out of range."""
        row, at, count = lane & -16, lane % 16, self.control % 16
        if self.control < ROW_SHL:
            return lane & -4 | self.control >> 2 * (lane % 4) & 3
        return {
            WAVE_SHR: lane - 1 if lane else None,
            MIRROR: lane ^ 15,
            HALF_MIRROR: lane ^ 7,
            BCAST15: row - 1,
            BCAST31: 31,
            ROW_SHL + count: lane + count if at + count < 16 else None,
            ROW_SHR + count: lane - count if at >= count else None,
            ROW_ROR + count: row + (at - count) % 16,
            ROW_SHARE + count: row + count,
            ROW_XMASK + count: lane ^ count,
        }[self.control]

    def sources(self, wave: Wave, lane: int, offset: int) -> Sources:
        if isinstance(self.old, str):
            old = {"own": [lane], "undefined": None}.get(self.old, [])
        else:
            kept = self.old.sources(wave, lane, offset)
            old = None if kept is None else list(kept)
        if not self.rows >> lane // 16 & self.banks >> lane // 4 % 4 & 1:
            return old
        if lane < {BCAST15: 16, BCAST31: 32}.get(self.control, 0):
            return None
        source = self._source(lane)
        if source is None:
            return [] if self.bound_ctrl else old
        # Before gfx11, it is not settled what an idle source gives without bound_ctrl.
        # LLVM drops that bit when it fuses a move that has a row or bank mask.
        if version(self.target) <= 10:
            is_settled = self.bound_ctrl and self.rows == self.banks == 15
            return wave.read(source, [] if is_settled else None)
        return wave.read(source, [] if self.bound_ctrl else old)

    def misspelt(self, rng: Random) -> Self:
        if self.control < ROW_SHL:
            control = self.control ^ 1 << rng.randrange(8)
        elif self.control & -16 in (ROW_SHL, ROW_SHR, ROW_ROR, ROW_SHARE, ROW_XMASK):
            control = self.control & -16 | rng.randint(1, 15)
        else:
            control = self.control ^ (self.control != WAVE_SHR)
        defined = replace(self, old=rng.choice(("own", "zero", "padding")))
        return rng.choice(
            (
                replace(self, control=control),
                replace(defined, rows=self.rows ^ 1 << rng.randrange(2)),
                replace(defined, banks=self.banks ^ 1 << rng.randrange(4)),
                replace(defined, bound_ctrl=not self.bound_ctrl),
            )
        )


@dataclass(frozen=True)
class Permlane:
    """permlane16 or permlanex16. Each lane of a row has four bits of the selectors."""

    crosses: bool
    selectors: int
    fetches_idle: bool
    bound_ctrl: bool
    takes_offset = False

    def code(self, value: str) -> str:
        flags = f"{self.crosses:d}, {self.fetches_idle:d}, {self.bound_ctrl:d}"
        return f"permlane16<{flags}>({value}, {self.selectors:#x}ULL)"

    def sources(self, wave: Wave, lane: int, offset: int) -> Sources:
        row = lane & -16 ^ 16 * self.crosses
        if_idle = None if self.fetches_idle else [] if self.bound_ctrl else [lane]
        return wave.read(row | self.selectors >> lane % 16 * 4 & 15, if_idle)

    def misspelt(self, rng: Random) -> Self:
        if rng.random() < 0.3:
            return replace(self, crosses=not self.crosses)
        return replace(self, selectors=self.selectors ^ 1 << rng.randrange(64))


@dataclass(frozen=True)
class Read:
    """readlane, or without a lane permlane64. Both read a lane even if it is idle."""

    source: int | None = None
    takes_offset = False

    def code(self, value: str) -> str:
        if self.source is None:
            return f"permlane64({value})"
        return f"readLane({value}, {self.source})"

    def sources(self, wave: Wave, lane: int, offset: int) -> Sources:
        return wave.read(lane ^ 32 if self.source is None else self.source, None)

    def misspelt(self, rng: Random) -> Self:
        return replace(self, source=(self.source or 0) ^ 1 << rng.randrange(5))


@dataclass(frozen=True)
class Relay:
    """One move of the result of another."""

    first: Move
    second: DPP
    takes_offset = False

    def code(self, value: str) -> str:
        return f"({{ auto R = {self.first.code(value)}; [[maybe_unused]] auto NoR = No{value}; {self.second.code('R')}; }})"

    def sources(self, wave: Wave, lane: int, offset: int) -> Sources:
        relays = self.second.sources(wave, lane, offset)
        return relays and self.first.sources(wave, relays[0], offset)

    def misspelt(self, rng: Random) -> Self:
        return replace(self, second=self.second.misspelt(rng))
