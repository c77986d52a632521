"""Compiles reduce.ll, executes it in the simulator and compares it with stock LLVM."""

import argparse
import re
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from wavetest.checks.counting import STOCK_LLC, Meter, WrongResult, kernel, stock_loop
from wavetest.contract.calls import Call
from wavetest.contract.datatypes import Type
from wavetest.toolchain.targets import AMDGPU, Target
from wavetest.toolchain.tools import CHECKOUT, Build, ToolError, Tools

SUM = Call("reduce", "add", Type.parse("i32"))
CROSS_LANE = re.compile(r"_dpp|v_permlane|v_readlane|ds_swizzle")


def show(target: Target, tools: Tools, folder: Path) -> None:
    build, numbers = Build(target), range(1, target.wave + 1)
    source = Path(__file__).with_suffix(".ll").read_text()
    meter = Meter(tools, build, source, [SUM.type], folder / "xwave")
    ours = meter.measure("sum", SUM, numbers)

    loop = kernel("sum", SUM.type, stock_loop(SUM) or [])
    stock_tools = replace(tools, llc=STOCK_LLC)
    stock_meter = Meter(stock_tools, build, loop, [SUM.type], folder / "stock")
    stock = stock_meter.measure("sum", SUM, numbers)

    print(
        f"examples/reduce.ll sums a wave. On {target.cpu}, these move values between lanes:\n"
    )
    for line in meter.module.with_suffix(".s").read_text().splitlines():
        if CROSS_LANE.search(line):
            print(f"    {line.strip()}")
    print(
        f"\nSimulated, with the numbers 1 to {target.wave} in the {target.wave} lanes:\n"
    )
    print(f"    {'':<20}{'sum':>6}{'instructions executed':>24}")
    for name, (cost, results) in (("xwave", ours), ("stock LLVM's loop", stock)):
        print(f"    {name:<20}{results[0]:>6}{cost.instructions:>24}")
    print(
        "\nEvery lane has the right sum. The counts leave out the load, the store and waits."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chip", choices=AMDGPU, default="gfx942")
    parser.add_argument(
        "--tools", type=Path, default=CHECKOUT / "build" / "bin", metavar="FOLDER"
    )
    options = parser.parse_args()
    try:
        with TemporaryDirectory() as folder:
            show(AMDGPU[options.chip], Tools.in_folder(options.tools), Path(folder))
    except (ToolError, WrongResult) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
