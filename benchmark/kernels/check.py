"""Runs the ports at a small size, in the simulator or on an OpenCL runtime."""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from wavetest.toolchain.languages import Clang
from wavetest.toolchain.targets import target
from wavetest.toolchain.tools import CHECKOUT, ToolError, Tools

from .cases import CASES


def main() -> bool:
    parser = argparse.ArgumentParser(
        "python3 -m benchmark.kernels.check", description=__doc__
    )
    parser.add_argument("target", type=target, help="such as gfx942 or opencl-w32")
    clang, right = Clang(parser.parse_args().target, "c++", 2), True
    with TemporaryDirectory() as folder:
        modules = {
            name: clang.compile(
                CHECKOUT / "examples" / "kernels" / f"{name}.cpp", Path(folder)
            )
            for name in {case.file for case in CASES}
        }
        for case in CASES:
            job = case.make(np.random.default_rng(0), case.small)
            buffers = [each.tobytes() for each in job.inputs]
            buffers += [bytes(each.nbytes) for each in job.results]
            done = Tools().launch(
                modules[case.file],
                case.kernel,
                job.threads,
                buffers,
                ["--grid", str(job.blocks)],
                job.numbers,
            )
            for difference in job.differences(done.buffers[len(job.inputs) :]):
                print(f"FAIL: {case.title}: {difference}")
                right = False
    return right


if __name__ == "__main__":
    try:
        sys.exit(not main())
    except ToolError as error:
        sys.exit(f"error: {error}")
