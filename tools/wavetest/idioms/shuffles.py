"""Butterflies, trees, scans and rotations of shuffles."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from .amd import Permute, Read, Swizzle
from .chains import Chain, Setting, Step
from .combiners import REPLACE
from .nvidia import SPELLINGS, Block, Shuffle
from .waves import Move

_HIP_MODES = {"bfly": "Xor", "down": "Down", "up": "Up", "idx": "Index"}


@dataclass(frozen=True)
class Shuffler:
    """One idiom's way to write a shuffle."""

    setting: Setting
    # What the shuffles are given as their width. People often leave it at the wave's.
    width: int
    spelling: str
    mask: str
    # Whether the idiom computes the lane to read itself.
    by_index: bool

    @staticmethod
    def draw(rng: Random, setting: Setting) -> "Shuffler":
        wave = setting.launch.target.wave
        width = rng.choice((setting.width, setting.width, wave))
        spelling = "Packed" if setting.value.assembly else rng.choice(SPELLINGS)
        tile = f"{(1 << width) - 1:#x}U << (Lane & {wave - width})"
        mask = tile if width < wave and rng.random() < 0.3 else "~0U"
        return Shuffler(setting, width, spelling, mask, rng.random() < 0.15)

    def index(self, source: str) -> Move:
        """Reads the position that an expression gives."""
        target, width = self.setting.launch.target, self.setting.width
        if target.is_nvptx:
            return Shuffle("idx", width, self.spelling, self.mask, source)
        is_raw = self.by_index and width == target.wave
        return Permute(target, "Raw" if is_raw else "Index", width, source)

    def move(self, mode: str) -> Move:
        target = self.setting.launch.target
        if self.by_index:
            sign = {"bfly": "^", "down": "+", "up": "-"}[mode]
            return self.index(f"int{self.setting.position} {sign} Offset")
        if target.is_nvptx:
            return Shuffle(mode, self.width, self.spelling, self.mask)
        return Permute(target, _HIP_MODES[mode], self.width)

    def steps(self, mode: str, offsets: list[int], guard: str = "") -> list[Step]:
        move, combiner = self.move(mode), self.setting.combiner
        return [Step(move, combiner, offset, guard) for offset in offsets]

    def guarded_steps(self, rng: Random, mode: str, offsets: list[int]) -> list[Step]:
        """A lane combines only if its partner is in its group."""
        setting, move = self.setting, self.move(mode)
        op = Block.instruction(setting.value, setting.combiner.name)
        is_plain = not self.by_index and self.width == setting.width
        if isinstance(move, Shuffle) and op and is_plain and rng.random() < 0.4:
            block = Block(move, setting.value, op)
            return [Step(block, REPLACE, offset) for offset in offsets]
        place, width = setting.position, setting.width
        guards = {
            "up": (
                f"{place} >= Offset",
                f"int{place} - Offset >= 0",
                f"Offset <= {place}",
            ),
            "down": (f"{place} + Offset < {width}", f"{place} < {width} - Offset"),
        }
        return self.steps(mode, offsets, rng.choice(guards[mode]))

    def broadcast(self, rng: Random, position: int) -> Step:
        target, move = self.setting.launch.target, self.index(str(position))
        if target.lockstep and self.setting.width == target.wave and rng.random() < 0.4:
            move = Read(position)
        return Step(move, self.setting.replacer)


def draw_users(rng: Random, setting: Setting) -> str:
    """Of a result that every lane has."""
    place = setting.position
    few = (f"{place} == {{0}}", f"{place} == {{0}}", f"{place} < 2", "X == 0", "Chosen")
    return rng.choice(("",) * 4 + few)


def _butterfly(rng: Random, shuffler: Shuffler) -> Chain:
    setting = shuffler.setting
    rising = setting.rising
    orders = [rising[::-1]] * 6 + [rising] * 2 + [rng.sample(rising, len(rising))]
    offsets = rng.choice([*orders, rising[-3:], rising[-2:]])
    return Chain(
        "butterfly", tuple(shuffler.steps("bfly", offsets)), draw_users(rng, setting)
    )


def _swizzled(rng: Random, shuffler: Shuffler) -> Chain:
    setting = shuffler.setting
    offsets = [each for each in setting.rising if each < 32][:: rng.choice((1, -1))]
    steps = [Step(Swizzle(each), setting.combiner) for each in offsets]
    return Chain("butterfly", tuple(steps), draw_users(rng, setting))


def _rotation(rng: Random, shuffler: Shuffler) -> Chain:
    setting = shuffler.setting
    wrap = rng.choice(("", f" % {setting.width}", f" & {setting.width - 1}"))
    move = shuffler.index(f"({setting.position} + Offset){wrap}")
    offsets = setting.rising[:: rng.choice((1, -1))]
    steps = [Step(move, setting.combiner, offset) for offset in offsets]
    return Chain("rotation", tuple(steps), draw_users(rng, setting))


def _tree(rng: Random, shuffler: Shuffler) -> Chain:
    setting = shuffler.setting
    mode, root = rng.choice([("down", 0)] * 7 + [("up", setting.width - 1)])
    offsets = setting.rising[:: rng.choice((1, -1, -1))]
    if rng.random() < 0.35:
        steps = shuffler.guarded_steps(rng, mode, offsets)
    else:
        steps = shuffler.steps(mode, offsets)
    if rng.random() < 0.3:
        return Chain("tree", (*steps, shuffler.broadcast(rng, root)))
    users = [f"{setting.position} == {root}"] * 4 + [f"X == {root}", f"Flat == {root}"]
    return Chain("tree", tuple(steps), rng.choice(users))


def _scan(rng: Random, shuffler: Shuffler) -> Chain:
    setting = shuffler.setting
    mode = rng.choice(["up"] * 7 + ["down"])
    offsets = setting.rising[:: rng.choice([1] * 7 + [-1])]
    steps = shuffler.guarded_steps(rng, mode, offsets)
    shift = Step(shuffler.move(mode), setting.replacer, 1)
    total = shuffler.broadcast(rng, setting.width - 1)
    return Chain("scan", (*steps, *rng.choice(([], [], [], [shift], [total]))))


def draw_chain(rng: Random, setting: Setting) -> Chain:
    target = setting.launch.target
    kinds: list[Callable[[Random, Shuffler], Chain]] = [_swizzled] * target.lockstep
    if target.is_nvptx or target.bpermute_reach:
        kinds += [_butterfly] * 6 + [_tree] * 5 + [_scan] * 3 + [_rotation]
    return rng.choice(kinds)(rng, Shuffler.draw(rng, setting))
