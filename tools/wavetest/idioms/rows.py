"""Butterflies, trees and scans of DPP moves, which work in rows of 16 lanes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from . import amd
from .amd import DPP, Permlane, Permute, Read, Relay, Swizzle, quad_xor
from .chains import Chain, Setting, Step
from .shuffles import draw_users
from .values import version
from .waves import Move

_SAME_PLACES, _LAST_PLACE = 0xFEDCBA9876543210, 2**64 - 1


@dataclass(frozen=True)
class _Writer:
    """One idiom's way to write a DPP move."""

    rng: Random
    setting: Setting
    old: str
    bound_ctrl: bool

    @property
    def generation(self) -> int:
        return version(self.setting.launch.target)

    def dpp(self, control: int, rows: int = 15, banks: int = 15) -> DPP:
        target = self.setting.launch.target
        return DPP(target, control, self.old, self.bound_ctrl, rows, banks)

    def permlane(self, selectors: int, crosses: bool = True) -> Permlane:
        return Permlane(crosses, selectors, self.rng.random() < 0.4, self.bound_ctrl)

    def shifts(self, distance: int) -> DPP:
        """Exchanges banks with a shift each way."""
        upper = {4: 0b1010, 8: 0b1100}[distance]
        first = replace(self.dpp(amd.ROW_SHR + distance, banks=upper), old="own")
        return replace(self.dpp(amd.ROW_SHL + distance, banks=15 - upper), old=first)

    def exchange(self, distance: int) -> Move:
        """Reads the lane whose number differs in that bit."""
        target = self.setting.launch.target
        moves: list[Move] = []
        if distance < 4:
            moves += [self.dpp(quad_xor(distance))] * 3
        elif distance == 4:
            relay = Relay(self.dpp(amd.HALF_MIRROR), self.dpp(quad_xor(3)))
            moves += [self.shifts(4), relay]
        elif distance == 8:
            moves += [self.shifts(8), self.dpp(amd.ROW_ROR + 8)]
        elif distance == 16:
            moves.append(Swizzle(16))
            moves += [self.permlane(_SAME_PLACES)] * 3 * (self.generation > 9)
        else:
            moves += [Permute(target, "Raw", 64, "Lane ^ 32")]
            moves += [Read()] * 3 * (self.generation > 10)
        if distance < 16 and self.generation > 9:
            selectors = _SAME_PLACES ^ distance * 0x1111111111111111
            moves += [self.dpp(amd.ROW_XMASK + distance)] * 2
            moves += [self.permlane(selectors, crosses=False)]
        return self.rng.choice(moves)

    def across_rows(self, is_guarded: bool) -> list[Step]:
        """Gives a row the last value of the row before, and a half that of the half before."""
        setting, is_old = self.setting, self.generation < 10
        place, steps = setting.position, []
        if setting.width > 16:
            move: Move = self.rng.choice(
                (Swizzle(0, 0, 15), self.permlane(_LAST_PLACE))
            )
            move = (
                self.dpp(amd.BCAST15, 15 if is_guarded else 0b1010) if is_old else move
            )
            steps += [Step(move, setting.combiner, guard=f"({place} & 16) != 0")]
        if setting.width > 32:
            move = (
                self.dpp(amd.BCAST31, 15 if is_guarded else 0b1100)
                if is_old
                else Read(31)
            )
            steps += [Step(move, setting.combiner, guard=f"{place} >= 32")]
        return (
            [replace(each, guard="") for each in steps]
            if is_old and not is_guarded
            else steps
        )

    def broadcast(self) -> Step:
        """Of the group's last lane."""
        target, width = self.setting.launch.target, self.setting.width
        moves: list[Move] = [Permute(target, "Index", width, str(width - 1))]
        moves += [Read(width - 1)] * 2 * (width == target.wave)
        moves += [Swizzle(0, -width % 32, width - 1)] if width <= 32 else []
        moves += [self.dpp(amd.ROW_SHARE + 15)] * (width == 16 and self.generation > 9)
        return Step(self.rng.choice(moves), self.setting.replacer)


def _butterfly(writer: _Writer) -> Chain:
    rng, setting = writer.rng, writer.setting
    moves = [writer.exchange(each) for each in setting.rising]
    form = rng.choice(("rising", "falling", "mirrors", "rotations"))
    if form == "mirrors":
        mirrors = [writer.dpp(amd.HALF_MIRROR), writer.dpp(amd.MIRROR)]
        moves[2:4] = mirrors[: len(moves[2:4])]
    elif form == "rotations" and setting.width >= 16:
        distances = (8, 4, 2, 1)[:: rng.choice((1, -1))]
        moves[:4] = [writer.dpp(amd.ROW_ROR + each) for each in distances]
    elif form == "falling":
        moves.reverse()
    steps = [Step(move, setting.combiner) for move in moves]
    return Chain("DPP butterfly", tuple(steps), draw_users(rng, setting))


def _tree(writer: _Writer) -> Chain:
    """The group's last lane gets the result."""
    rng, setting = writer.rng, writer.setting
    shifts = [amd.ROW_SHR + each for each in setting.rising[:4]]
    quads = [quad_xor(1), quad_xor(2), *shifts[2:]]
    steps = [
        Step(writer.dpp(control), setting.combiner)
        for control in rng.choice((quads, quads, shifts, shifts[::-1]))
    ]
    steps += [
        replace(each, guard="") for each in writer.across_rows(rng.random() < 0.5)
    ]
    if rng.random() < 0.6:
        return Chain("DPP tree", (*steps, writer.broadcast()))
    return Chain("DPP tree", tuple(steps), f"{setting.position} == {setting.width - 1}")


def _scan(writer: _Writer) -> Chain:
    """Either guards or old values keep a lane from what is not before it."""
    rng, setting = writer.rng, writer.setting
    is_guarded = setting.width < 16 or rng.random() < 0.6
    if not is_guarded:
        writer = replace(writer, old="padding", bound_ctrl=rng.random() < 0.2)
    guard = f"({setting.position} & 15) >= Offset" * is_guarded
    steps = [
        Step(writer.dpp(amd.ROW_SHR + each), setting.combiner, each, guard)
        for each in setting.rising[:4]
    ]
    steps += writer.across_rows(is_guarded)
    shift = replace(writer.dpp(amd.WAVE_SHR), old="padding")
    ends = [[], [], [writer.broadcast()]]
    ends += [[Step(shift, setting.replacer)]] * (writer.generation < 10)
    return Chain("DPP scan", (*steps, *rng.choice(ends)))


def draw_chain(rng: Random, setting: Setting) -> Chain:
    old = rng.choice(("undefined", "undefined", "own", "zero", "padding"))
    kinds: tuple[Callable[[_Writer], Chain], ...] = (_butterfly, _tree, _scan)
    return rng.choice(kinds)(_Writer(rng, setting, old, rng.random() < 0.5))
