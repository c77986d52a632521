"""Build kernels and run them in xwave-run, for the simulator's own tests."""

import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

TRIPLE = "amdgcn-amd-amdhsa"
# The chips whose AGPRs are a part of the VGPRs.
WITH_AGPRS = ("gfx90a", "gfx942", "gfx950")


class Chip(NamedTuple):
    name: str
    lanes: int = 64

    @property
    def generation(self) -> int:
        return int(self.name[3:-2])

    @property
    def flags(self) -> list[str]:
        return [f"-mcpu={self.name}", f"-mattr=+wavefrontsize{self.lanes}"]


CHIPS = [
    *(
        Chip(f"gfx{n}")
        for n in ("600", "700", "803", "900", "908", "90a", "942", "950")
    ),
    *(Chip(f"gfx{n}", w) for n in (1010, 1030, 1100, 1150, 1200) for w in (32, 64)),
    Chip("gfx1250", 32),
]


class RefusedError(Exception):
    """xwave-run failed with this message."""


class Run(NamedTuple):
    buffers: list[bytes]
    stats: dict[str, int]


def pack(values: Sequence[int], code: str = "I") -> bytes:
    return struct.pack(f"<{len(values)}{code}", *values)


def unpack(data: bytes, code: str = "I") -> list[int]:
    return [value for (value,) in struct.iter_unpack(f"<{code}", data)]


def expect(actual: object, expected: object, what: object) -> None:
    if actual != expected:
        sys.exit(f"{what}:\n  expected {expected}\n  got      {actual}")


def compile_ir(llc: str, chip: Chip, text: str, *flags: str) -> bytes:
    """Make an object, unless the flags have -filetype=asm."""
    command = [llc, f"-mtriple={TRIPLE}", "-verify-machineinstrs", "-filetype=obj"]
    return subprocess.check_output([*command, *chip.flags, *flags], input=text.encode())


def assemble(chip: Chip, text: str) -> bytes:
    command = ["llvm-mc", f"-triple={TRIPLE}", "-filetype=obj", *chip.flags]
    return subprocess.check_output(command, input=text.encode())


def launch(
    module: bytes,
    kernel: str,
    threads: int | str,
    *arguments: bytes | str,
    flags: Sequence[str] = (),
    stats: bool = True,
) -> Run:
    """An argument is the contents of a buffer, or an option such as --i32=5."""
    buffers = [each for each in arguments if isinstance(each, bytes)]
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, str(i)) for i in range(1 + len(buffers))]
        for path, contents in zip(paths, (module, *buffers), strict=True):
            path.write_bytes(contents)
        files = map(str, paths)
        command = ["xwave-run", *["--stats"] * stats, *flags]
        command += [next(files), kernel, str(threads)]
        command += [
            each if isinstance(each, str) else next(files) for each in arguments
        ]
        done = subprocess.run(command, capture_output=True, timeout=60, check=False)
        after = [path.read_bytes() for path in paths[1:]]
    message = done.stderr.decode(errors="replace")
    if done.returncode:
        expect(done.returncode, 1, f"the exit status after {message!r}")
        expect(after, buffers, "the buffers after a failure")
        raise RefusedError(message)
    lines = map(str.split, done.stdout.decode().splitlines())
    return Run(after, {mnemonic: int(count) for mnemonic, count in lines})


def wrap(chip: Chip, body: str, directives: str = "") -> bytes:
    """Assemble a kernel `k` that runs `body` and stores each lane's v1.

    Lane i starts with i in v0 and 1000 + i in v1, and s[4:5] is the buffer.
    Semicolons separate the instructions.
    """
    if chip.generation < 7:
        store = "s_mov_b64 s[6:7], 0; v_mov_b32 v15, 0;"
        store += "buffer_store_dword v1, v[14:15], s[4:7], 0 addr64"
    elif chip.generation < 9:
        store = "v_or_b32 v14, s4, v14; v_mov_b32 v15, s5;"
        store += "flat_store_dword v[14:15], v1"
    else:
        store = "global_store_dword v14, v1, s[4:5]"
    if chip.name in WITH_AGPRS and "accum_offset" not in directives:
        directives += "\n.amdhsa_accum_offset 16"
    code = f"""
        s_load_dwordx2 s[4:5], s[0:1], 0; v_lshlrev_b32 v14, 2, v0
        v_mov_b32 v1, 1000; v_mbcnt_lo_u32_b32 v1, -1, v1
        {"v_mbcnt_hi_u32_b32 v1, -1, v1" if chip.lanes == 64 else ""}
        s_nop 0; {wait_for_all(chip)}; {body}; {wait_for_all(chip)}; {set_exec(chip, -1)}; {store}; s_endpgm"""
    text = (Path(__file__).parent / "kernel.s").read_text()
    text = text.replace("CODE", code.replace(";", "\n"))
    return assemble(chip, text.replace("DIRECTIVES", directives))


def wait_for_all(chip: Chip) -> str:
    return "s_wait_idle" if chip.generation >= 12 else "s_waitcnt 0"


def set_exec(chip: Chip, mask: int) -> str:
    low = f"s_mov_b32 exec_lo, {mask & 0xFFFFFFFF}"
    high = f"; s_mov_b32 exec_hi, {mask >> 32 & 0xFFFFFFFF}"
    return low + high if chip.lanes == 64 else low


def execute(
    chip: Chip, body: str, directives: str = "", flags: Sequence[str] = ()
) -> list[int]:
    """Run one wave of `wrap`'s kernel."""
    module = wrap(chip, body, directives)
    done = launch(module, "k", chip.lanes, bytes(4 * chip.lanes), flags=flags)
    return unpack(done.buffers[0])


def expect_refusal(message: str, what: object, run: Callable[[], object]) -> None:
    try:
        run()
    except RefusedError as refusal:
        expect(message in str(refusal), True, (what, message, refusal))
    else:
        sys.exit(f"{what} was not refused")
