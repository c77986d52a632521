"""A test kernel: a sequence of regions, each a piece of control flow around some calls.

Every thread has a *role* in a region, which steers it. The calls run in one or more
*rounds*, each with its own calling lanes and inputs, and a thread stores the results
of its last round.

    straight    every thread calls
    branch      role 0 calls; role 1 is idle and stores its inputs
    callee      as branch, with each call in a function of its own
    pressure    as branch, with all inputs and then all results live at once
    diamond     role 0 calls on one side of a branch and role 1 on the other
    loop        a thread calls in rounds 0 to its role, and stores after the loop
    after-loop  that loop only loads the inputs; every thread calls after it
"""

from dataclasses import dataclass

from ..contract.calls import Call
from ..toolchain.tools import Build

ROLES = {
    "straight": 1,
    "branch": 2,
    "callee": 2,
    "pressure": 2,
    "diamond": 2,
    "loop": 3,
    "after-loop": 3,
}
WITH_IDLE_LANES = ("branch", "callee", "pressure")

# Where %lanes comes from: -1, another constant, active.lanes(), a ballot taken
# before the branch, memory, or the lane's number as for a tile.
MASK_SOURCES = ("full", "constant", "active", "ballot", "loaded", "tile")

# The function attribute of each denormal mode.
DENORMAL_MODES = {
    "keep": "",
    "flush-f32": '"denormal-fp-math-f32"="preserve-sign,preserve-sign"',
    "flush": '"denormal-fp-math"="preserve-sign,preserve-sign"',
    "dynamic": '"denormal-fp-math"="dynamic,dynamic"',
}


@dataclass(frozen=True)
class Region:
    context: str
    mask_source: str
    calls: tuple[Call, ...]
    wave: int
    # By thread. The lanes of a wave that share a tile share a mask.
    roles: tuple[int, ...]
    tiles: tuple[int, ...]
    # Bits above the wave size, for the masks that are constant or loaded.
    stray_bits: int
    # Whether the inputs are stored again after the calls, so must survive them.
    echoes: bool

    @property
    def input_rounds(self) -> int:
        return 1 if self.context in WITH_IDLE_LANES else ROLES[self.context]

    @property
    def reports_mask(self) -> bool:
        """Whether an intrinsic makes the mask, so that the kernel stores it too."""
        return self.mask_source in ("active", "ballot")

    def calls_in(self, thread: int, round_: int) -> bool:
        role = self.roles[thread]
        if self.context == "after-loop":
            return True
        return role >= round_ if self.context == "loop" else role == round_

    def last_round(self, thread: int) -> int | None:
        """None for a thread that never calls."""
        role = self.roles[thread]
        if self.context in WITH_IDLE_LANES and role:
            return None
        return 0 if self.context == "after-loop" else role

    def masks(self, round_: int | None) -> list[int]:
        """By thread, its tile's callers in a round; for None, all of its tile."""
        keys = [(thread // self.wave, tile) for thread, tile in enumerate(self.tiles)]
        masks = dict.fromkeys(keys, 0)
        for thread, key in enumerate(keys):
            if round_ is None or self.calls_in(thread, round_):
                masks[key] |= 1 << thread % self.wave
        return [masks[key] for key in keys]


@dataclass(frozen=True)
class Kernel:
    build: Build
    threads: int
    regions: tuple[Region, ...]
    denormals: str = "keep"
    # Whether the convergent calls carry convergencectrl bundles.
    tokens: bool = False
    # Whether AMDGPU has too few scalar registers for what is live in them.
    few_scalars: bool = False

    @property
    def calls(self) -> list[Call]:
        return [call for region in self.regions for call in region.calls]

    def flushes(self, call: Call) -> tuple[bool, ...]:
        """Whether a call flushes denormals. Both, if that is the device's choice."""
        if self.denormals == "dynamic":
            return False, True
        if self.denormals == "flush-f32":
            return (call.type.element == "f32",)
        return (self.denormals == "flush",)

    def __str__(self) -> str:
        tokens = ", convergence tokens" * self.tokens
        scalars = ", few scalar registers" * self.few_scalars
        setting = f"{self.threads} threads, {self.denormals} denormals"
        return f"{self.build}, {setting}{tokens}{scalars}"
