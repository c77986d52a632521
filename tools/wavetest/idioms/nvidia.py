"""NVIDIA's lane moves, as builtins and in inline PTX."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from .values import ValueType
from .waves import Sources, Wave, evaluate

# As prelude.h names them. 16-bit floats in assembly are Packed.
SPELLINGS = ("Builtin",) * 5 + ("Bare", "Braced", "InPlace")


@dataclass(frozen=True)
class Shuffle:
    mode: str
    width: int
    spelling: str
    mask: str
    # The distance, or for the mode idx the lane.
    amount: str = "Offset"
    # How many of a group's lanes at the far end are not read.
    unread: int = 0
    takes_offset = True

    @property
    def clamp(self) -> int:
        last = self.unread if self.mode == "up" else self.width - 1 - self.unread
        return (32 - self.width) << 8 | last | (32 - self.width) * (self.mode != "up")

    def code(self, value: str) -> str:
        operands = f"{self.mask}, {value}, {self.amount}"
        return f"{self.mode}{self.spelling}<{self.clamp:#x}>({operands})"

    def sources(self, wave: Wave, lane: int, offset: int) -> Sources:
        amount = evaluate(self.amount, wave.callers[lane], Offset=offset) % 32
        first = lane & -self.width
        source = {
            "up": lane - amount,
            "down": lane + amount,
            "bfly": lane ^ amount,
            "idx": first | amount % self.width,
        }[self.mode]
        bound = first | self.clamp % self.width
        is_inside = source >= bound if self.mode == "up" else source <= bound
        return wave.read(source if is_inside else lane, None)

    def misspelt(self, rng: Random) -> Self:
        """It still reads only within its group, so a group's mask stays valid."""
        other = rng.choice([each for each in ("up", "down") if each != self.mode])
        return rng.choice(
            (
                replace(self, width=max(self.width // 2, 1), unread=0),
                replace(self, unread=rng.randint(1, max(self.width // 2, 1))),
                replace(self, mode=other),
            )
        )


@dataclass(frozen=True)
class Block:
    """A shuffle and an operation in one piece of PTX, joined by the shuffle's predicate."""

    shuffle: Shuffle
    value: ValueType
    op: str
    condition: str = "@inside"
    takes_offset = True

    @staticmethod
    def instruction(value: ValueType, op: str) -> str | None:
        if value.bits < 32 or op not in ("add", "max", "min", "maxnum", "minnum"):
            return None
        kind = "f" if value.format else "s" if value.is_signed else "u"
        return f"{op[:3]}.{kind}{value.bits}"

    def code(self, value: str) -> str:
        move = f"shfl.sync.{self.shuffle.mode}.b32"
        if self.value.bits == 32:
            place = "f" if self.value.format else "r"
            lines = [f".reg .{self.op[-3:]} got", f"{move} got|inside, %1, %2, %3, %4"]
            lines += [f"{self.condition} {self.op} got, got, %1", "mov.b32 %0, got"]
        else:
            place = "d" if self.value.format else "l"
            lines = [".reg .u32 low", ".reg .u32 high", "mov.b64 {low, high}, %1"]
            lines += [f"{move} {w}|inside, {w}, %2, %3, %4" for w in ("low", "high")]
            lines += ["mov.b64 %0, {low, high}"]
            lines += [f"{self.condition} {self.op} %0, %0, %1"]
        text = "".join(f"  {line};" for line in [".reg .pred inside", *lines])
        operands = (
            f'"r"(Offset), "r"({self.shuffle.clamp:#x}), "r"({self.shuffle.mask})'
        )
        # The 64-bit form writes its output before it has read its input.
        call = f'asm volatile("{{{text}}}" : "=&{place}"(R) : "{place}"({value}), {operands})'
        return f"({{ auto R = {value}; {call}; R; }})"

    def sources(self, wave: Wave, lane: int, offset: int) -> Sources:
        sources = self.shuffle.sources(wave, lane, offset)
        return None if sources is None else [lane, *sources]

    def misspelt(self, rng: Random) -> Self:
        return rng.choice(
            (
                replace(self, shuffle=self.shuffle.misspelt(rng)),
                replace(self, condition=rng.choice(("", "@!inside"))),
                replace(self, op=f"sub{self.op[3:]}") if "add" in self.op else self,
            )
        )
