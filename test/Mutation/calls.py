# RUN: %python %s
"""A mutated call of a wave intrinsic gets a message, or compiles for every target."""

import argparse
import random
import re
import shlex
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

INTEGER_OPS = ("add", "sub", "mul", "and", "or", "xor", "umin", "umax", "smin", "smax")
FLOAT_OPS = ("fadd", "fsub", "fmul", "fminimumnum", "fmaximumnum")
FLOAT_OPS += ("fminimum", "fmaximum")
OLDER_OPS = ("add", "sub", "uadd", "usub", "and", "or", "xor", "min", "max", "umin")
OLDER_OPS += ("umax", "fadd", "fsub", "fmin", "fmax")
MODES = ("idx", "xor", "up", "down", "rotate")
WORDS = ("i32", "<2 x i32>", "<3 x i32>", "<4 x i32>")

INTEGERS = ("i1", "i7", "i8", "i16", "i32", "i33", "i64", "i128", "<2 x i16>")
INTEGERS += ("<1 x i32>", "<3 x i8>", "<5 x i32>", "<2 x i64>", "<3 x i1>")
FLOATS = ("half", "bfloat", "float", "double", "<3 x half>", "<1 x float>")
OTHERS = ("i129", "fp128", "x86_fp80", "ptr addrspace(1)", "<2 x ptr addrspace(1)>")
OTHERS += ("<1025 x i8>", "<vscale x 2 x i32>", "[2 x i32]", "{ i32, float }", "{}")
OTHERS += ("void", "token", "metadata", "label", "x86_amx", 'target("other")')
NUMBERS = (0, 1, 2, 3, 4, 5, 7, 8, 9, 10, 16, 17, 32, 64, 65, 128, 256, -1, -2)
NUMBERS += (2**31 - 1, -(2**31), 2**32, 2**63 - 1)
NAME_PARTS = ("reduce", "scan", "exscan", "shuffle", "total", "amdgcn", "ballot", "min")
NAME_PARTS += ("x2", "x3", "x256", "32x32b", "16x32bx2", "i32", "f32", "v2i32", "")
NAME_PARTS += ("segmented", "keyed", "scatter", "arg", "match")
NAME_PARTS += INTEGER_OPS + FLOAT_OPS + MODES
# Before the call, before its result type, on an operand, and after the call.
DECORATIONS = {
    "marker": ("tail ", "musttail ", "notail "),
    "prefix": ("fast ", "nnan ", "fastcc ", "noundef ", "signext ", "inreg "),
    "attribute": ("noundef ", "returned ", "immarg ", "zeroext ", "byval(i32) "),
    "suffix": (
        " speculatable",
        " memory(read)",
        " noreturn",
        " strictfp",
        ' [ "convergencectrl"(token %token) ]',
        ' [ "convergencectrl"(i32 0) ]',
        ' [ "deopt"() ]',
        ' [ "other"(i32 0) ]',
    ),
}

AMDGPU = "-mtriple=amdgcn-amd-amdhsa -filetype=obj"
COMPILERS = (
    f"llc {AMDGPU} -mcpu=gfx700",
    f"llc {AMDGPU} -mcpu=gfx803 -O0",
    f"llc {AMDGPU} -mcpu=gfx942 -global-isel",
    f"llc {AMDGPU} -mcpu=gfx1030 -mattr=+wavefrontsize64",
    f"llc {AMDGPU} -mcpu=gfx1200",
    "llc -mtriple=nvptx64 -mcpu=sm_60",
    "llc -mtriple=nvptx64 -mcpu=sm_80 -O0",
    "llc -mtriple=nvptx64 -mcpu=sm_103a -mattr=+ptx88",
    "llc -mtriple=spirv64",
    "llc -mtriple=spirv1.6-unknown-vulkan1.3-compute",
    "opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -O2",
)
# A diagnostic of ours says what the call needs.
DIAGNOSTIC = re.compile(r"error: .*llvm\.\S+ needs ")


@dataclass(frozen=True)
class Operand:
    type: str
    # None for a value that the kernel loads.
    value: int | str | None = None


@dataclass
class Call:
    name: str
    result: str
    operands: list[Operand]
    # How the function is declared: not at all, as it is called, or with a body.
    declaration: str = "none"
    # The call whose signature the declaration has, if not this one's.
    declared_as: "Call | None" = None
    decorations: dict[str, str] = field(default_factory=dict)


def immediates(*numbers: int) -> list[Operand]:
    return [Operand("i32", number) for number in numbers]


def portable_call(rng: random.Random) -> Call:
    lanes = Operand("i64", rng.choice((-1, None)))
    cluster = rng.choice((0, 2, 16))
    kind = rng.choice(("reduce", "scan", "exscan", "shuffle", "query"))
    if kind == "query":
        name, result, operands = rng.choice(
            (
                ("ballot", "i64", [Operand("i1"), lanes]),
                ("active.lanes", "i64", []),
                ("lane.id", "i32", []),
                ("size", "i32", []),
            )
        )
        return Call(f"xwave.{name}", result, operands)
    op = rng.choice(MODES if kind == "shuffle" else INTEGER_OPS + FLOAT_OPS)
    result = rng.choice(FLOATS if op in FLOAT_OPS else INTEGERS)
    if kind == "shuffle":
        rest = [Operand("i32", rng.choice((1, None))), *immediates(cluster)]
    else:
        rest = immediates(cluster, rng.choice((1, 2)), rng.randrange(4))
    return Call(f"xwave.{kind}.{op}", result, [Operand(result), lanes, *rest])


def variant_call(rng: random.Random) -> Call:
    """A call that builds on a reduction or scan, or match."""
    lanes = Operand("i64", rng.choice((-1, None)))
    groups = immediates(rng.choice((0, 8, 16)), rng.choice((1, 2)))
    kind = rng.choice(("segmented", "keyed", "reduce.scatter", "arg", "match"))
    ops = INTEGER_OPS + FLOAT_OPS
    op = rng.choice([op for op in ops if kind != "arg" or re.search("min|max", op)])
    types = FLOATS if op in FLOAT_OPS else INTEGERS
    value, scalar = rng.choice(types), rng.choice([t for t in types if "<" not in t])
    if kind == "match":
        return Call("xwave.match", "i64", [Operand(value), lanes, *groups])
    if kind == "arg":
        index, signed = (
            rng.choice(("i8", "i32", "i64")),
            Operand("i1", rng.randrange(2)),
        )
        operands = [Operand(scalar), Operand(index), lanes, *groups, signed]
        return Call(f"xwave.arg.{op}", index, operands)
    if kind == "reduce.scatter":
        vector = Operand(f"<{1 << rng.randrange(4)} x {scalar}>")
        operands = [vector, lanes, *groups, *immediates(rng.randrange(4))]
        return Call(f"xwave.{kind}.{op}", scalar, operands)
    divider = Operand("i1" if kind == "segmented" else "i64")
    name = f"xwave.{kind}.{rng.choice(('reduce', 'scan', 'exscan'))}.{op}"
    return Call(name, value, [Operand(value), lanes, divider, *groups])


def backend_call(rng: random.Random) -> Call:
    kind = rng.choice(("reduce", "scan", "exscan", "total", "permute", "gather"))
    result, cluster = rng.choice(WORDS), rng.choice((2, 8, 32, 64))
    if kind == "permute":
        rest = immediates(rng.randrange(len(MODES)), rng.randrange(64), cluster)
    elif kind == "gather":
        rest = [Operand("i32"), *immediates(cluster)]
    else:
        # The formats of integers come first, as their operations do.
        op = rng.randrange(len(INTEGER_OPS + FLOAT_OPS))
        form = rng.randrange(4) if op < len(INTEGER_OPS) else rng.randrange(4, 10)
        rest = immediates(op, form, cluster, rng.choice((1, 1, 2)), rng.randrange(3))
    operands = [Operand(result), *rest, *immediates(rng.randrange(2))]
    return Call(f"xwave.amdgcn.{kind}", result, operands)


def reducing_load(rng: random.Random) -> Call:
    prefix, shape = rng.choice(("xwave", "nvvm")), rng.choice(("32x32b", "16x32bx2"))
    count, (suffix, element) = (
        2 << rng.randrange(3),
        rng.choice((("i32", "i32"), ("f32", "float"))),
    )
    operands = [Operand("ptr addrspace(6)", "null")]
    operands += [Operand("i64", 8)] * (shape == "16x32bx2")
    operands += immediates(rng.randrange(2))
    operands += [Operand("i1", rng.randrange(2))] * 2 * (element == "float")
    name = f"{prefix}.tcgen05.ld.red.{shape}.x{count}.{suffix}"
    result = f"{{ <{count} x {element}>, {element} }}"
    return Call(name, result, operands, declaration="declare")


def older_call(rng: random.Random) -> Call:
    if rng.random() < 0.2:
        return Call("amdgcn.wave.shuffle", "i32", [Operand("i32")] * 2)
    op = rng.choice(OLDER_OPS)
    result = rng.choice(FLOATS if op.startswith("f") else INTEGERS)
    operands = [Operand(result), *immediates(rng.randrange(3))]
    return Call(f"amdgcn.wave.reduce.{op}", result, operands, declaration="declare")


def mutate(call: Call, rng: random.Random) -> None:
    operands, other_type = call.operands, rng.choice(INTEGERS + FLOATS + OTHERS)
    at = rng.randrange(len(operands)) if operands else None
    match rng.randrange(12):
        case 0 | 1 if operands:
            call.result, operands[0] = other_type, Operand(other_type)
        case 2:
            call.result = other_type
        case 3 if operands:
            operands[at] = Operand(other_type, rng.choice(("poison", None)))
        case 4 | 5 | 6 if operands:
            number = rng.choice(NUMBERS)
            is_integer = re.fullmatch(r"i\d+", operands[at].type)
            operands[at] = replace(operands[at], value=number if is_integer else None)
        case 7 if operands:
            value = rng.choice((None, "poison", "undef", "zeroinitializer"))
            operands[at] = replace(operands[at], value=value)
        case 8 if operands and rng.randrange(2):
            del operands[at : rng.choice((at + 1, None))]
        case 8:
            operands.insert(at or 0, Operand("i32", 0))
        case 9 if not call.name.startswith("amdgcn"):
            # Any other name is some other intrinsic, or an external function.
            parts = call.name.split(".")
            first = rng.randrange(1 if parts[0] == "xwave" else 4, len(parts) + 1)
            parts[first : first + rng.randrange(2)] = [rng.choice(NAME_PARTS)]
            call.name = ".".join(parts)
        case 10:
            place = rng.choice(list(DECORATIONS))
            call.decorations[place] = rng.choice(DECORATIONS[place])
        case _:
            call.declaration = rng.choice(("declare", "declare", "define"))
            call.declared_as = replace(call, operands=list(operands))


def draw(rng: random.Random, variant: bool) -> Call:
    makers = (portable_call, portable_call, backend_call, reducing_load, older_call)
    call = variant_call(rng) if variant else rng.choice(makers)(rng)
    for _ in range(rng.choice((1, 1, 2, 3))):
        mutate(call, rng)
    return call


def source(call: Call, kernel: str) -> str:
    """A function that makes the call. Memory is in a type that all targets have."""
    decorations = dict.fromkeys(DECORATIONS, "") | call.decorations
    lines, operands = [], []
    if "%token" in decorations["suffix"]:
        lines.append("%token = call token @llvm.experimental.convergence.entry()")
    lines.append("%word = load volatile i32, ptr addrspace(3) @memory")
    for index, operand in enumerate(call.operands):
        value = operand.value
        if value is None:
            value = f"%operand{index}"
            lines += from_word(value, operand.type)
        attribute = decorations["attribute"] if index == 0 else ""
        operands.append(f"{operand.type} {attribute}{value}")
    lines.append(
        f"{'%result = ' * (call.result != 'void')}{decorations['marker']}call "
        f"{decorations['prefix']}{call.result} @llvm.{call.name}"
        f"({', '.join(operands)}){decorations['suffix']}"
    )
    lines += store("%result", call.result)

    text = "@memory = weak addrspace(3) global i32 poison\n"
    text += "\n  ".join((f"define void @{kernel}() convergent {{", *lines, "ret void"))
    text += "\n}\n"
    if call.declaration != "none":
        signature = call.declared_as or call
        types = ", ".join(operand.type for operand in signature.operands)
        text += f"{call.declaration} {signature.result} @llvm.{call.name}({types})"
        text += " { unreachable }\n" if call.declaration == "define" else "\n"
    return text


def conversions(type_: str) -> tuple[str, str] | None:
    """The instructions that make a scalar of an i32, and an i32 of it."""
    if match := re.fullmatch(r"i(\d+)", type_):
        if type_ == "i32":
            return "bitcast", "bitcast"
        return ("trunc", "zext") if int(match[1]) < 32 else ("zext", "trunc")
    if type_.startswith("ptr"):
        return "inttoptr", "ptrtoint"
    return ("sitofp", "fptosi") if type_ in FLOATS + ("fp128", "x86_fp80") else None


def from_word(name: str, type_: str) -> list[str]:
    if match := re.fullmatch(r"<.* x (.+)>", type_):
        lines = from_word(f"{name}.0", match[1])
        whole = f"insertelement {type_} zeroinitializer, {match[1]} {name}.0, i32 0"
        return [*lines, f"{name} = {whole}"]
    if type_ == "bfloat":
        return [
            *from_word(f"{name}.0", "i16"),
            f"{name} = bitcast i16 {name}.0 to bfloat",
        ]
    if casts := conversions(type_):
        return [f"{name} = {casts[0]} i32 %word to {type_}"]
    return [f"{name} = freeze {type_} poison"]


def store(name: str, type_: str) -> list[str]:
    if match := re.fullmatch(r"\{ .*, (\w+) \}", type_):
        part = f"{name}.0 = extractvalue {type_} {name}, 1"
        return [part, *store(f"{name}.0", match[1])]
    if match := re.fullmatch(r"<.* x (.+)>", type_):
        part = f"{name}.0 = extractelement {type_} {name}, i32 0"
        return [part, *store(f"{name}.0", match[1])]
    if type_ == "bfloat":
        return [f"{name}.0 = bitcast bfloat {name} to i16", *store(f"{name}.0", "i16")]
    if casts := conversions(type_):
        return [
            f"%stored = {casts[1]} {type_} {name} to i32",
            "store volatile i32 %stored, ptr addrspace(3) @memory",
        ]
    return []


def run(command: str, *files: Path | str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [*shlex.split(command), "--disable-symbolication", *files],
        capture_output=True,
        text=True,
        errors="replace",
        timeout=600,
        check=False,
    )


class Checker:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.outcomes: Counter[str] = Counter()

    def report(self, command: str, module: Path, said: str) -> None:
        self.outcomes["faults"] += 1
        print(f"FAULT in {command} on\n{module.with_suffix('.ll').read_text()}", end="")
        print(said[:1000])

    def verify(self, call: Call, name: str) -> Path | None:
        """Returns the bitcode, if the call is valid."""
        module = self.folder / f"{name}.bc"
        module.with_suffix(".ll").write_text(source(call, name))
        done = run("llvm-as", module.with_suffix(".ll"))
        if done.returncode == 0:
            self.outcomes["valid"] += 1
            return module
        if done.returncode != 1 or not done.stderr:
            self.report("llvm-as", module, done.stderr)
        elif "does not verify" in done.stderr:
            self.outcomes["rejected by the verifier"] += 1
        else:
            self.outcomes["rejected by the parser"] += 1
        return None

    def link(self, modules: list[Path]) -> Path:
        linked = self.folder / f"{modules[0].stem}-{len(modules)}.bc"
        if not linked.exists():
            run("llvm-link", *modules, "-o", linked).check_returncode()
        return linked

    def compile(self, command: str, modules: list[Path]) -> None:
        """Compiles them together, and after a fault each half."""
        output = self.folder / "output"
        checks = " -verify-machineinstrs" * command.startswith("llc")
        done = run(command + checks, self.link(modules), "-o", output)
        errors = re.findall("^.*error.*$", done.stderr, re.MULTILINE | re.IGNORECASE)
        if done.returncode == bool(errors) and all(map(DIAGNOSTIC.match, errors)):
            self.outcomes["diagnostics"] += len(errors)
        elif len(modules) == 1:
            self.report(command, modules[0], done.stderr)
        else:
            self.compile(command, modules[: len(modules) // 2])
            self.compile(command, modules[len(modules) // 2 :])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=120)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    with TemporaryDirectory() as folder:
        checker = Checker(Path(folder))
        calls = [draw(rng, variant=False) for _ in range(options.count)]
        calls += [draw(rng, variant=True) for _ in range(options.count // 2)]
        modules = [checker.verify(call, f"f{n}") for n, call in enumerate(calls)]
        valid = [module for module in modules if module]
        for command in COMPILERS if valid else ():
            checker.compile(command, valid)
    print(dict(checker.outcomes))
    expected = {"valid", "rejected by the verifier", "rejected by the parser"}
    sys.exit(set(+checker.outcomes) != expected | {"diagnostics"})


if __name__ == "__main__":
    main()
