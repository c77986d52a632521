"""Runs the kernels of an IR file and prints what each lane stored, for FileCheck.

Each kernel takes one buffer, which starts as zeros, and stores one value a thread.
"""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from ..contract.datatypes import Type
from ..matrix.layout import Buffer
from ..toolchain.tools import Build, Tools


def print_lanes(
    tools: Tools, file: Path, build: Build, threads: int, type_: Type
) -> None:
    """Prints a line `KERNEL[THREAD] = VALUE;` for each thread of each kernel."""
    source = build.target.adapt(file.read_text())
    kernels = re.findall(
        rf"^define {build.target.kernel_convention} void @(\w+)", source, re.MULTILINE
    )
    size, form = type_.bits // 8, type_.format
    with TemporaryDirectory() as folder:
        module = tools.compile(source, build, Path(folder, file.stem))
        for kernel in kernels:
            done = tools.launch(module, kernel, threads, [bytes(size * threads)])
            for thread, bits in enumerate(Buffer(done.buffers[0], size).read(0, size)):
                value = type_.show(bits) if form else type_.signed(bits)
                print(f"{kernel}[{thread}] = {value};")
