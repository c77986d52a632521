"""The command line."""

import argparse
import re
import shlex
import shutil
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp

from .checks.examples import EXAMPLES, ExampleProgram
from .checks.lanes import print_lanes
from .checks.vendors import TYPES, VendorProgram
from .contract.calls import OPS, SOURCES, STRATEGIES
from .contract.datatypes import Type
from .frontends import algorithms
from .frontends.header import HeaderProgram
from .frontends.mlir import MLIRProgram
from .frontends.rows import KERNELS as ROW_KERNELS
from .frontends.rows import RowsProgram
from .fuzz import batch
from .idioms.program import IDIOMS, IdiomsProgram
from .matrix.kernels import DENORMAL_MODES, MASK_SOURCES, ROLES
from .matrix.plan import plan
from .matrix.program import MatrixProgram
from .matrix.sampling import SHAPES
from .rules import program as rules
from .sources import batch as source_batch
from .toolchain import suite
from .toolchain.languages import COMPILERS, LANGUAGES, Clang
from .toolchain.targets import AMDGPU, SELECTOR_FLAGS, SPIRV, target
from .toolchain.tools import Build, ToolError, Tools

_FILTERS: dict[str, Sequence[str]] = {
    "kind": tuple(OPS),
    "op": sorted({op for ops in OPS.values() for op in ops}),
    "strategy": STRATEGIES,
    "shape": SHAPES,
    "source": SOURCES,
    "amount": ("constant", "uniform", "divergent"),
    "flags": ("none", "nnan", "ninf", "nsz", "nnan+ninf", "fast"),
    "context": tuple(ROLES),
    "mask": MASK_SOURCES,
    "denormals": tuple(DENORMAL_MODES),
    "tokens": ("no", "yes"),
    "selector": tuple(SELECTOR_FLAGS),
    "level": ("0", "1", "2", "3"),
}
_RANDOM_SIZE = 4


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text} is not a whole number above 0")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    runner = argparse.ArgumentParser(add_help=False)
    runner.add_argument("--xwave-run", default="xwave-run", metavar="PROGRAM")

    compiler = argparse.ArgumentParser(add_help=False, parents=[runner])
    compiler.add_argument(
        "target", type=target, help=f"sm_NN, {', '.join(AMDGPU | SPIRV)}"
    )
    compiler.add_argument("--llc", default="llc", metavar="PROGRAM")
    compiler.add_argument(
        "--llc-flag",
        action="append",
        default=[],
        metavar="=FLAG",
        help="pass FLAG to llc",
    )

    folders = argparse.ArgumentParser(add_help=False, parents=[compiler])
    group = folders.add_mutually_exclusive_group()
    group.add_argument(
        "--keep", type=Path, metavar="FOLDER", help="keep the files there"
    )
    group.add_argument(
        "--prepare",
        type=Path,
        metavar="FOLDER",
        help="only compile, for the run command",
    )

    parser = argparse.ArgumentParser(prog="python3 -m wavetest")
    commands = parser.add_subparsers(dest="command", required=True)

    matrix = commands.add_parser(
        "matrix", parents=[folders], help="test a seeded sample"
    )
    matrix.add_argument("--seed", type=int, default=0)
    matrix.add_argument(
        "--scale", type=float, default=1, help="multiplies the sample's size"
    )
    matrix.add_argument(
        "--only", metavar="KERNEL[.CALL]", help="as a failure prints it"
    )
    filters = matrix.add_argument_group("filters", "Each takes one or more values.")
    filters.add_argument(
        "--type", nargs="+", type=Type.parse, help="such as i7 bf16 p3 v3f32"
    )
    for name, choices in _FILTERS.items():
        filters.add_argument(
            f"--{name}",
            nargs="+",
            choices=choices,
            metavar=name.upper(),
            help=" ".join(choices),
        )

    random = commands.add_parser(
        "random", parents=[folders], help="test random kernels at -O0 and at -O3"
    )
    random.add_argument(
        "--size",
        type=_positive,
        default=_RANDOM_SIZE,
        help="about how many groups of wave operations each has",
    )
    sources = commands.add_parser(
        "sources", parents=[folders], help="test random C++, HIP and CUDA kernels"
    )
    for each in (random, sources):
        each.add_argument("--seed", type=int, default=0)
        each.add_argument(
            "--count", type=_positive, default=100, help="how many kernels"
        )
        each.add_argument(
            "--only", type=int, metavar="KERNEL", help="as a failure prints it"
        )
        each.add_argument(
            "--shrink", action="store_true", help="cut that kernel down while it fails"
        )

    optimizer = commands.add_parser(
        "rules", parents=[folders], help="test the rules of the wave optimizer"
    )
    optimizer.add_argument("--seed", type=int, default=0)
    optimizer.add_argument(
        "--share", type=float, default=1, help="how much of the cases to take"
    )
    optimizer.add_argument("--only", default="", metavar="REGEX", help="of their names")

    examples = commands.add_parser("examples", parents=[folders], help="test examples/")
    examples.add_argument(
        "--example", nargs="+", choices=EXAMPLES, default=list(EXAMPLES)
    )

    vendors = commands.add_parser(
        "vendors", parents=[folders], help="compare defined orders with AMDGPU's bits"
    )
    vendors.add_argument("--type", nargs="+", choices=TYPES, default=TYPES)

    header = commands.add_parser("header", parents=[folders], help="test xwave.h")
    header.add_argument("language", choices=LANGUAGES)
    cxx = commands.add_parser(
        "algorithms", parents=[folders], help="test the C++ algorithms of xwave.h"
    )
    cxx.add_argument("language", choices=("c++", "cuda", "hip"))
    for each in (header, cxx):
        each.add_argument("--seed", type=int, default=0)
        each.add_argument("--compiler", choices=COMPILERS, default="xwave")
    rows = commands.add_parser(
        "rows", parents=[folders], help="test examples/header/rows.cpp"
    )
    names = [kernel.name for kernel in ROW_KERNELS]
    rows.add_argument("--kernel", nargs="+", choices=names, default=names)
    idioms = commands.add_parser(
        "idioms",
        parents=[folders],
        help="compare hand-written reductions with a stock clang's",
    )
    idioms.add_argument("language", choices=("cuda", "hip"))
    idioms.add_argument("--seed", type=int, default=0, help="the first program's")
    idioms.add_argument(
        "--count",
        type=_positive,
        default=2,
        help=f"how many programs of {IDIOMS} idioms",
    )
    idioms.add_argument(
        "--only",
        type=int,
        choices=range(IDIOMS),
        metavar="IDIOM",
        help="as a failure prints it",
    )
    idioms.add_argument(
        "--list", action="store_true", help="print each idiom's remarks"
    )
    idioms.add_argument(
        "--clang-flag",
        action="append",
        default=[],
        metavar="=FLAG",
        help="pass FLAG to our clang",
    )
    idioms.add_argument("--flush", action="store_true", help="flush float denormals")
    idioms.add_argument(
        "--overlook",
        action="store_true",
        help="hide the near misses' flaws from our clang, which has to fail",
    )
    for each in (header, cxx, rows, idioms):
        each.add_argument("-O", dest="level", type=int, choices=range(4), default=2)

    mlir = commands.add_parser("mlir", parents=[folders], help="test the MLIR pipeline")
    mlir.add_argument("--seed", type=int, default=0)

    run = commands.add_parser("run", parents=[runner], help="execute prepared folders")
    run.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")

    lanes = commands.add_parser(
        "lanes", parents=[compiler], help="print a file's results"
    )
    lanes.add_argument("file", type=Path)
    lanes.add_argument("--type", type=Type.parse, default="i32")
    lanes.add_argument("--threads", type=int, help="one wave by default")
    lanes.add_argument("--selector", choices=SELECTOR_FLAGS, default="dag")
    lanes.add_argument("--level", type=int, choices=range(4), default=2)
    return parser


def _command(options: argparse.Namespace, *more: str) -> str:
    """The command line that repeats a seeded run."""
    words = [options.command, options.target.name, f"--seed={options.seed}"]
    words += [f"--llc={options.llc}"] * (options.llc != "llc")
    words += [f"--llc-flag={flag}" for flag in options.llc_flag]
    start = "PATH=build/bin:$PATH python3 -m wavetest"
    return f"{start} {shlex.join([*words, *more])}"


def _matrix(options: argparse.Namespace) -> list[MatrixProgram]:
    given = {name: getattr(options, name) for name in ("type", *_FILTERS)}
    filters = {name: list(map(str, wanted)) for name, wanted in given.items() if wanted}
    words = [f"--scale={options.scale}"] * (options.scale != 1)
    for name, wanted in filters.items():
        words += [f"--{name}", *wanted]
    command = _command(options, *words)

    programs = []
    for index, kernel in enumerate(
        plan(options.target, options.seed, options.scale, filters)
    ):
        build = replace(kernel.build, flags=tuple(options.llc_flag))
        programs.append(MatrixProgram(replace(kernel, build=build), command, index))
    if options.only:
        try:
            index, *call = map(int, options.only.split(".", 1))
            programs = [programs[index].alone(call[0]) if call else programs[index]]
        except (ValueError, IndexError):
            sys.exit(f"error: this run has no kernel or call {options.only}")
    if not programs:
        sys.exit("error: the filters leave nothing to test")
    calls = sum(len(program.kernel.calls) for program in programs)
    print(f"{options.target.name}, seed {options.seed}: {calls} calls", flush=True)
    return programs


def _kernel_numbers(options: argparse.Namespace) -> Sequence[int]:
    if options.shrink and options.only is None:
        sys.exit("error: --shrink needs --only")
    numbers = range(options.count) if options.only is None else [options.only]
    print(
        f"{options.target.name}, seed {options.seed}: {len(numbers)} kernels",
        flush=True,
    )
    return numbers


def _sources(options: argparse.Namespace) -> list[source_batch.Batch]:
    # Before gfx9, LLVM gives a function's local variables wrong flat addresses.
    if options.target.is_spirv or re.match("gfx[678]", options.target.cpu):
        sys.exit("error: these kernels are for NVPTX, and for AMDGPU from gfx9 on")
    numbers, tools = _kernel_numbers(options), Tools(runner=options.xwave_run)
    batches = source_batch.plan(
        options.target, options.seed, numbers, _command(options)
    )
    return [each.shrunk(tools) if options.shrink else each for each in batches]


def _random(options: argparse.Namespace) -> list[batch.Batch]:
    numbers = _kernel_numbers(options)
    size = [f"--size={options.size}"] * (options.size != _RANDOM_SIZE)
    build = Build(options.target, flags=tuple(options.llc_flag))
    command = _command(options, *size)
    batches = batch.plan(build, options.seed, numbers, options.size, command)
    tools = Tools(llc=options.llc, runner=options.xwave_run)
    return [each.shrunk(tools) if options.shrink else each for each in batches]


def _rules(options: argparse.Namespace) -> list[rules.RulesProgram]:
    return list(rules.plan(options.target, options.only, options.share, options.seed))


def _examples(options: argparse.Namespace) -> list[ExampleProgram]:
    return [
        ExampleProgram(
            name, Build(options.target, selector, flags=tuple(options.llc_flag))
        )
        for name in options.example
        for selector in options.target.selectors
        if selector != "gisel-new"
    ]


def _vendors(options: argparse.Namespace) -> list[VendorProgram]:
    if options.target.wave > 32:
        sys.exit("error: the comparison needs a target with waves of up to 32 lanes")
    types = [Type.parse(name) for name in options.type]
    if options.target.is_vulkan:  # A shader's buffers hold whole words.
        types = [replace(t, length=2) if t.bits * t.elements < 32 else t for t in types]
    return [VendorProgram(each, options.target) for each in types]


def _header(options: argparse.Namespace) -> list[HeaderProgram]:
    clang = Clang(options.target, options.language, options.level, options.compiler)
    return HeaderProgram(clang, options.seed).split()


def _algorithms(options: argparse.Namespace) -> Sequence[suite.Program]:
    clang = Clang(options.target, options.language, options.level, options.compiler)
    return algorithms.plan(clang, options.seed)


def _idioms(options: argparse.Namespace) -> list[IdiomsProgram]:
    if options.target.is_spirv or options.target.is_nvptx != (
        options.language == "cuda"
    ):
        sys.exit("error: these kernels are CUDA for NVPTX, or HIP for AMDGPU")
    clang = Clang(options.target, options.language, options.level)
    flags, count = (
        tuple(options.clang_flag),
        options.count if options.only is None else 1,
    )
    return [
        IdiomsProgram(
            clang,
            seed,
            flags,
            options.only,
            options.list,
            options.overlook,
            options.flush,
        )
        for seed in range(options.seed, options.seed + count)
    ]


def _rows(options: argparse.Namespace) -> list[RowsProgram]:
    kernels = tuple(
        kernel
        for kernel in ROW_KERNELS
        if kernel.name in options.kernel and kernel.cluster <= options.target.wave
    )
    if not kernels:
        sys.exit("error: these kernels need wider waves")
    return [RowsProgram(Clang(options.target, "c++", options.level), kernels)]


def _mlir(options: argparse.Namespace) -> list[MLIRProgram]:
    if options.target.is_vulkan:
        sys.exit("error: the MLIR pipeline makes no shaders")
    build = Build(options.target, options.target.selectors[0])
    return [MLIRProgram(build, options.seed)]


_PLANNERS: dict[str, Callable[[argparse.Namespace], Sequence[suite.Program]]] = {
    "matrix": _matrix,
    "examples": _examples,
    "vendors": _vendors,
    "header": _header,
    "algorithms": _algorithms,
    "idioms": _idioms,
    "rows": _rows,
    "mlir": _mlir,
    "random": _random,
    "rules": _rules,
    "sources": _sources,
}


def _succeeds(options: argparse.Namespace) -> bool:
    tools = Tools(runner=options.xwave_run)
    if options.command == "run":
        verdicts = [suite.run(tools, folder) for folder in options.folders]
        return all(verdicts)
    tools = replace(tools, llc=options.llc)
    if options.command == "lanes":
        flags = tuple(options.llc_flag)
        build = Build(options.target, options.selector, options.level, flags=flags)
        threads = options.threads or options.target.wave
        print_lanes(tools, options.file, build, threads, options.type)
        return True
    programs = _PLANNERS[options.command](options)
    if options.prepare:
        return suite.prepare(programs, tools, options.prepare)
    folder = options.keep or Path(mkdtemp(prefix="wavetest-"))
    compiled = suite.prepare(programs, tools, folder)
    if not (suite.run(tools, folder) and compiled):
        print(f"The files are in {folder}")
        return False
    if not options.keep:
        shutil.rmtree(folder)
    return True


if __name__ == "__main__":
    try:
        sys.exit(0 if _succeeds(_parser().parse_args()) else 1)
    except (ToolError, OSError) as error:
        sys.exit(f"error: {error}")
