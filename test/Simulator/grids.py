# REQUIRES: conda-tools
# RUN: %python %s %S/Inputs %t
"""Launch what clang emits on grids of three dimensions, with each kind of argument."""

import struct
import subprocess
import sys
from functools import partial
from itertools import product
from pathlib import Path

from simulator import CHIPS, Chip, compile_ir, expect, expect_refusal, launch, unpack

INPUTS, STRUCT = Path(sys.argv[1]), Path(sys.argv[2])
GRID, THREADS = (3, 2, 4), (5, 7, 3)
SHAPE = [f"--grid={','.join(map(str, GRID))}"]
BLOCK = ",".join(map(str, THREADS))
PLACES = [
    sum((group[axis] << 4 | thread[axis]) << 8 * (2 - axis) for axis in range(3))
    for group in product(*map(range, reversed(GRID)))
    for thread in product(*map(range, reversed(THREADS)))
]
SHARED = 4 * THREADS[0] * THREADS[1] * THREADS[2]

STRUCT.write_bytes(struct.pack("<h6xq", -3, 1 << 40))
OUT = bytes(8 * len(PLACES))
ARGUMENTS = ["--i8=-1", OUT, "--f32=0.5", "--null", f"--bytes={STRUCT}", "--f64=.25"]
EXPECTED = [-0.5 * place - 3 + (1 << 40) + 0.25 for place in PLACES]


def clang(*words: str | Path) -> bytes:
    return subprocess.check_output(["clang", "-O2", "-nogpulib", *words, "-o", "-"])


def check_hip(chip: Chip) -> None:
    module = clang(
        *("-x", "hip", "--cuda-device-only", "--no-gpu-bundle-output", "-nogpuinc"),
        *(f"--offload-arch={chip.name}", "-c", INPUTS / "grid.hip"),
        *["-mwavefrontsize64"] * (chip.lanes == 64),
    )

    def run(shared: int) -> list[int]:
        flags = [*SHAPE, f"--shared-memory={shared}"]
        done = launch(module, "grid", BLOCK, *ARGUMENTS, flags=flags)
        return unpack(done.buffers[0], "d")

    expect(run(SHARED), EXPECTED, chip)
    expect_refusal("out of bounds, at LDS address", chip, partial(run, SHARED - 4))


if "--ptx" in sys.argv:
    ptx = clang(
        *("-x", "cuda", "--cuda-device-only", "-nogpuinc", "--offload-arch=sm_70"),
        *("-S", INPUTS / "grid.hip"),
    )
    options = [*SHAPE, f"--shared-memory={SHARED}"]
    done = launch(ptx, "grid", BLOCK, *ARGUMENTS, flags=options, stats=False)
    expect(unpack(done.buffers[0], "d"), EXPECTED, "PTX")
    sys.exit()

for each in CHIPS:
    if each.generation >= 7:
        check_hip(each)

# OpenCL passes shared memory as an argument, after what the kernel declares.
LOCAL = """
@own = addrspace(3) global i8 poison
define amdgpu_kernel void @k(ptr addrspace(3) align 16 %first, ptr addrspace(3) align 4 %second, ptr addrspace(1) %out) {
  store volatile i8 0, ptr addrspace(3) @own
  store volatile i32 0, ptr addrspace(3) %second
  store volatile ptr addrspace(3) %first, ptr addrspace(1) %out
  %next = getelementptr i32, ptr addrspace(1) %out, i32 1
  store volatile ptr addrspace(3) %second, ptr addrspace(1) %next
  ret void
}"""
module = compile_ir("llc", Chip("gfx942"), LOCAL)
done = launch(module, "k", 1, "--local=6", "--local=4", bytes(8))
expect(unpack(done.buffers[0]), [16, 24], "the addresses in LDS")

module = clang("--target=spirv64", "-c", INPUTS / "grid.cl")
command = [
    module,
    "grid",
    BLOCK,
    bytes(4 * len(PLACES)),
    f"--local={SHARED}",
    "--i32=9",
]
done = launch(*command, flags=SHAPE, stats=False)
expect(unpack(done.buffers[0]), [place + 9 for place in PLACES], "OpenCL")
