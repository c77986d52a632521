# REQUIRES: conda-tools
# RUN: %python %s
"""xwave-run runs a mutated module, or prints a message and leaves the buffer alone."""

import argparse
import os
import random
import shutil
import struct
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from wavetest.toolchain import spirv
from wavetest.toolchain.targets import AMDGPU, target
from wavetest.toolchain.tools import Build, Tools, execute

INPUTS = Path(__file__).parent / "Inputs"
BUFFER = struct.pack("<64I", *range(64))
LIMITS = ("--step-limit=20000", "--time-limit=10")
EDGES = (0, 1, 2, 3, 8, 64, 255, 1 << 15, 1 << 20, 1 << 28, 1 << 31, 1 << 63, -1, -8)

Region = tuple[int, int]


def regions(module: bytes) -> list[Region]:
    """The start and size of each part. Code is there several times, for weight."""
    if not module.startswith(b"\x7fELF"):
        return [(0, len(module)), (0, len(module) // 4)]
    (table,), (count,) = (
        struct.unpack_from("<Q", module, 40),
        struct.unpack_from("<H", module, 60),
    )
    found = [(0, 64), (table, 64 * count), (table, 64 * count)]
    for index in range(count):
        header = struct.unpack_from("<IIQQQQ", module, table + 64 * index)
        _, kind, flags, _, start, size = header
        is_empty, is_code = kind == 8 or not size, flags & 4
        found += [(start, size)] * (0 if is_empty else 8 if is_code else 1)
    return found


def mutate(module: bytes, rng: random.Random) -> bytes:
    mutant = bytearray(module)
    start, size = rng.choice(regions(module))
    for _ in range(rng.choice((1, 1, 1, 2, 8))):
        width = rng.choice((1, 2, 4, 4, 8))
        at = start + rng.randrange(size) // width * width
        match rng.randrange(8):
            case 0 | 1 | 2:
                mutant[start + rng.randrange(size)] ^= 1 << rng.randrange(8)
            case 3 | 4:
                mutant[at : at + width] = rng.randbytes(width)
            case 5 | 6:
                edge = rng.choice(EDGES) % (1 << 8 * width)
                mutant[at : at + width] = edge.to_bytes(width, "little")
            case _:
                origin = start + rng.randrange(size) // width * width
                mutant[at : at + width] = module[origin:][:width].ljust(width, b"\0")
    if rng.randrange(16) == 0:
        del mutant[rng.randrange(len(mutant)) // 4 * rng.choice((1, 4)) :]
    return bytes(mutant)


def launch(module: Path, original: Path) -> tuple[int, str]:
    """Returns the exit status and the messages. The buffer is beside the module."""
    sizing, variables = spirv.launch_settings(original)
    threads = sizing[-1] if sizing else "40"
    arguments = (*LIMITS, *sizing, module, "kernel", threads, module.parent / "buffer")
    done = subprocess.run(
        ["xwave-run", *arguments],
        capture_output=True,
        text=True,
        errors="replace",
        timeout=120,
        check=False,
        env=os.environ | variables,
    )
    return done.returncode, done.stderr


def check(mutant: bytes, original: Path) -> str:
    module, buffer = original.parent / "mutant", original.parent / "buffer"
    module.write_bytes(mutant)
    buffer.write_bytes(BUFFER)
    status, said = launch(module, original)
    if status == 0:
        return "ran"
    if status == 1 and "xwave-run: error: " in said and buffer.read_bytes() == BUFFER:
        return "refused"
    kept = shutil.copy(module, mkdtemp(prefix="xwave-mutant-"))
    print(f"FAULT: {kept}, a mutant of {original.name}, gave status {status}\n{said}")
    return "faults"


def originals(folder: Path, chips: list[str]) -> Iterator[tuple[Path, int]]:
    """Each module, and its share of the mutants. A driver is slow to start."""
    for chip in chips:
        source = (INPUTS / "kernel.ll").read_text()
        module = Tools().compile(source, Build(target(chip)), folder / chip)
        execute("ld.lld", "-shared", module, "-o", module.with_suffix(".hsaco"))
        yield module, 60 // len(chips)
        yield module.with_suffix(".hsaco"), 30 // len(chips)
    for name, share in (("sm_80", 2), ("vulkan-w8", 6), ("opencl-w8", 2)):
        build = Build(target(name), target(name).selectors[0])
        source = build.target.adapt((INPUTS / "portable.ll").read_text())
        yield Tools().compile(source, build, folder / name), share


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--scale", type=int, default=1, help="hundreds of mutants")
    options = parser.parse_args()
    rng = random.Random(options.seed)
    chips = ["gfx700", "gfx950", "gfx1250"] if options.scale == 1 else list(AMDGPU)
    outcomes: Counter[str] = Counter()
    with TemporaryDirectory() as folder:
        for original, share in originals(Path(folder), chips):
            module = original.read_bytes()
            # Without an NVIDIA GPU, PTX gets as far as the search for the driver.
            if original.suffix != ".ptx" and check(module, original) != "ran":
                sys.exit(f"{original.name} does not run as it is")
            mutants = (mutate(module, rng) for _ in range(share * options.scale))
            outcomes.update(check(mutant, original) for mutant in mutants)
    print(dict(outcomes))
    sys.exit(set(outcomes) != {"ran", "refused"})


if __name__ == "__main__":
    main()
