"""Measures what wave operations cost the compiler, and prints Markdown tables.

reductions, elements: the CPU time and peak memory of llc and opt -O3 for each reduction
of a function, or for each element of a vector, at two sizes. Each row has a control: the
same function with ordinary instructions in place of the reductions.

overhead: the share of the executed instructions that the series' code has when a module
has no wave operation. Needs valgrind, and fails if a share reaches 2%.
"""

import argparse
import itertools
import os
import re
import shlex
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from wavetest.toolchain import spirv, targets
from wavetest.toolchain.tools import CHECKOUT, Build, ToolError, execute

BUILDS = {
    "amdgpu": Build(targets.target("gfx942")),
    "amdgpu-gisel": Build(targets.target("gfx942"), "gisel"),
    "nvptx": Build(targets.target("sm_90")),
    "spirv": Build(targets.target("opencl-w32"), "gisel"),
}
# The operands of a reduction, after its value.
VARIANTS = {
    "full": "i64 -1, i32 0, i32 1, i32 0",
    "masked": "i64 %lanes, i32 0, i32 1, i32 0",
    "loop": "i64 %lanes, i32 0, i32 1, i32 1",
}
SIZES = {"reductions": (1000, 10000), "elements": (100, 1024)}
CONTROL_STEPS = 6
WAVE_FREE_SOURCE = CHECKOUT / "test" / "Stock" / "Inputs" / "kernels.cl"
OVERHEAD_LIMIT = 0.02

_OURS = re.compile("xwave|convergentcall", re.IGNORECASE)


class Operation(NamedTuple):
    """A sum over the wave, or the control that stands in for it."""

    variant: str
    control: bool

    def emit(self, name: str, type_: str, value: str) -> Iterator[str]:
        """Computes %NAME."""
        if not self.control:
            operands = f"{type_} {value}, {VARIANTS[self.variant]}"
            yield f"%{name} = call {type_} @llvm.xwave.reduce.fadd({operands})"
        elif self.variant == "loop":
            yield from self._loop(name, type_, value)
        else:
            yield from self._steps(name, type_, value)

    @staticmethod
    def _steps(name: str, type_: str, value: str) -> Iterator[str]:
        """Two instructions for each step of a tree."""
        partial = value
        for step in reversed(range(CONTROL_STEPS)):
            total = f"%{name}.{step}" if step else f"%{name}"
            yield f"{total}.other = fmul {type_} {partial}, {partial}"
            yield f"{total} = fadd {type_} {total}.other, {partial}"
            partial = total

    @staticmethod
    def _loop(name: str, type_: str, value: str) -> Iterator[str]:
        """A trip for each bit of the mask."""
        before, loop = f"%{name}.before", f"%{name}.loop"
        yield f"br label {before}"
        yield f"{name}.before:"
        yield f"br label {loop}"
        yield f"{name}.loop:"
        yield f"%{name}.left = phi i64 [ %lanes, {before} ], [ %{name}.rest, {loop} ]"
        yield f"%{name}.sum = phi {type_} [ {value}, {before} ], [ %{name}, {loop} ]"
        yield f"%{name} = fadd {type_} %{name}.sum, {value}"
        yield f"%{name}.less = add i64 %{name}.left, -1"
        yield f"%{name}.rest = and i64 %{name}.left, %{name}.less"
        yield f"%{name}.more = icmp ne i64 %{name}.rest, 0"
        yield f"br i1 %{name}.more, label {loop}, label %{name}.after"
        yield f"{name}.after:"


def chain(operation: Operation, count: int) -> Iterator[str]:
    """Each reduction takes the result of the one before it."""
    yield "%from = getelementptr float, ptr addrspace(1) %in, i32 %thread"
    yield "%own = load float, ptr addrspace(1) %from"
    total = "%own"
    for index in range(count):
        yield f"%value{index} = fmul float {total}, %own"
        yield from operation.emit(f"sum{index}", "float", f"%value{index}")
        total = f"%sum{index}"
    yield "%to = getelementptr float, ptr addrspace(1) %out, i32 %thread"
    yield f"store float {total}, ptr addrspace(1) %to"


def rows(operation: Operation, count: int, type_: str = "float") -> Iterator[str]:
    """Each reduction has its own load and store."""
    yield f"%from = getelementptr {type_}, ptr addrspace(1) %in, i32 %thread"
    yield f"%to = getelementptr {type_}, ptr addrspace(1) %out, i32 %thread"
    for index in range(count):
        for end in ("%from", "%to"):
            step = f"{type_}, ptr addrspace(1) {end}, i32 {64 * index}"
            yield f"{end}{index} = getelementptr {step}"
        yield f"%value{index} = load {type_}, ptr addrspace(1) %from{index}"
        yield from operation.emit(f"sum{index}", type_, f"%value{index}")
        yield f"store {type_} %sum{index}, ptr addrspace(1) %to{index}"


def vector(operation: Operation, count: int) -> Iterator[str]:
    """One reduction of a vector that is loaded and stored."""
    return rows(operation, 1, f"<{count} x float>" if count > 1 else "float")


SHAPES = {"chain": chain, "rows": rows, "vector": vector}


def kernel(build: Build, body: Iterator[str]) -> str:
    target = build.target
    parameters = "ptr addrspace(1) %in, ptr addrspace(1) %out, i64 %lanes"
    source = "\n".join(
        (
            f"define {target.kernel_convention} void @sums({parameters}) {{",
            f"%thread = call i32 @{target.thread_id}()",
            *body,
            "ret void",
            "}\n",
        )
    )
    return spirv.adapt(source, target) if target.is_spirv else source


def command(tools: Path, tool: str, build: Build, source: Path) -> list[str]:
    flags = targets.SELECTOR_FLAGS[build.selector] if tool == "llc" else ("-O3",)
    chip = (f"-mtriple={build.target.triple}", *build.target.flags)
    return [str(tools / tool), *chip, *flags, str(source), "-o", f"{source}.{tool}"]


class Usage(NamedTuple):
    milliseconds: float
    kibibytes: float

    def share(self, start: "Usage", count: int) -> "Usage":
        """What each of `count` items adds to the usage for one."""
        return Usage(*((a - b) / (count - 1) for a, b in zip(self, start, strict=True)))


def run(arguments: list[str]) -> Usage:
    _, status, used = os.wait4(os.posix_spawn(arguments[0], arguments, os.environ), 0)
    if status:
        raise ToolError(f"{shlex.join(arguments)} failed")
    return Usage(1000 * (used.ru_utime + used.ru_stime), used.ru_maxrss)


def print_growth(options: argparse.Namespace, source: Path) -> None:
    def cells(tool: str, build: Build, shape: str, operation: Operation) -> list[str]:
        def measure(count: int) -> Usage:
            source.write_text(kernel(build, SHAPES[shape](operation, count)))
            return run(command(options.tools, tool, build, source))

        start = measure(1)
        shares = [measure(count).share(start, count) for count in options.sizes]
        return [
            " → ".join(f"{share.milliseconds:.2f}" for share in shares),
            " → ".join(f"{share.kibibytes:.0f}" for share in shares),
        ]

    controls = (False,) if options.no_control else (False, True)
    head = ["ms", "KiB", "Control, ms", "Control, KiB"][: 2 * len(controls)]
    print(f"For each of {' → '.join(map(str, options.sizes))} {options.mode}:\n")
    print(f"| Tool | Target | Shape | Variant | {' | '.join(head)} |")
    print(f"|---|---|---|---|{'--:|' * len(head)}")
    for tool, name, shape, variant in itertools.product(
        options.tool, options.target, options.shape, options.variant
    ):
        if tool == "opt" and name == "amdgpu-gisel":
            continue
        row = [tool, name, shape, variant]
        for control in controls:
            # SPIR-V has long vectors only in a function with a wave operation.
            if control and (name, shape) == ("spirv", "vector"):
                row += ["-", "-"]
            else:
                row += cells(tool, BUILDS[name], shape, Operation(variant, control))
        print(f"| {' | '.join(row)} |", flush=True)


def count_instructions(arguments: Sequence[str], profile: Path) -> tuple[int, int]:
    """The instructions in calls of the series' functions, and those in all of main."""
    execute(
        *("valgrind", "--tool=callgrind", f"--callgrind-out-file={profile}"),
        *("--compress-strings=no", "--compress-pos=no", *arguments),
        environment={"LD_LIBRARY_PATH": str(profile.parent)},
    )
    ours = everything = 0
    for function in profile.read_text().split("\nfn=")[1:]:
        caller = function.partition("\n")[0]
        for callee, cost in re.findall(r"\ncfn=(.*)\ncalls=.*\n\d+ (\d+)", function):
            if _OURS.search(callee) and not _OURS.search(caller):
                ours += int(cost)
            if callee == "(below main)":
                everything = max(everything, int(cost))
    if not ours:
        raise ToolError(f"{arguments[0]} has no symbols for the series' functions")
    return ours, everything


def print_overhead(options: argparse.Namespace, source: Path) -> None:
    # Debian's valgrind cannot read the library's debug information.
    library = options.tools.parent / "lib" / "libLLVM.so.22.1"
    execute("llvm-objcopy-22", "--strip-debug", library, source.with_name(library.name))
    print("| Tool | Target | Instructions | In the series' code | Share |")
    print("|---|---|--:|--:|--:|")
    shares = []
    for name, tool in itertools.product(options.target, options.tool):
        if tool == "opt" and name == "amdgpu-gisel":
            continue
        build = BUILDS[name]
        chip = [] if build.target.is_spirv else ["-target-cpu", build.target.cpu]
        execute(
            *(options.tools / "clang", "-cc1", "-triple", build.target.triple, *chip),
            *("-O3", *["-disable-llvm-passes"] * (tool == "opt")),
            *("-emit-llvm", WAVE_FREE_SOURCE, "-o", source),
        )
        ours, everything = count_instructions(
            command(options.tools, tool, build, source), source.with_name("profile")
        )
        shares.append(ours / everything)
        row = f"{tool} | {name} | {everything:,} | {ours:,} | {shares[-1]:.2%}"
        print(f"| {row} |", flush=True)
    if max(shares, default=0) >= OVERHEAD_LIMIT:
        sys.exit(f"error: a share is {OVERHEAD_LIMIT:.0%} or more")


def size(text: str) -> int:
    if int(text) < 2:
        raise argparse.ArgumentTypeError("a size is at least 2")
    return int(text)


def parse_options() -> argparse.Namespace:
    def add_choice(to: argparse.ArgumentParser, name: str, among: list[str]) -> None:
        to.add_argument(name, nargs="+", choices=among, default=among)

    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    modes = parser.add_subparsers(dest="mode", required=True)
    for name in (*SIZES, "overhead"):
        mode = modes.add_parser(name)
        mode.add_argument("--tools", type=Path, default=CHECKOUT / "build" / "bin")
        add_choice(mode, "--tool", ["llc", "opt"])
        add_choice(mode, "--target", list(BUILDS))
        mode.set_defaults(report=print_growth if name in SIZES else print_overhead)
        if name in SIZES:
            shapes = ["vector"] if name == "elements" else ["chain", "rows"]
            add_choice(mode, "--shape", shapes)
            add_choice(mode, "--variant", list(VARIANTS))
            mode.add_argument("--sizes", nargs="+", type=size, default=SIZES[name])
            mode.add_argument("--no-control", action="store_true")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    try:
        with TemporaryDirectory() as folder:
            options.report(options, Path(folder, "kernel.ll"))
    except (OSError, ToolError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
