"""What stock LLVM offers for a wave reduction or scan, as IR from %value to %result."""

import re
from pathlib import Path

from wavetest.checks.counting import kernel, wave_reduce
from wavetest.contract.calls import Call
from wavetest.toolchain.builder import Builder
from wavetest.toolchain.targets import Target
from wavetest.toolchain.tools import CHECKOUT, Build, Tools, execute

STOCK_OPT = "opt-22"
_ATOMIC_OPS = {
    "smin": "min",
    "smax": "max",
    "fminimumnum": "fmin",
    "fmaximumnum": "fmax",
}


class Clang23(Tools):
    """Compiles IR with the back end of clang 23, from scripts/tools.yml."""

    def compile(self, source: str, build: Build, stem: Path) -> Path:
        cache = execute(CHECKOUT / "scripts" / "cache-folder").stdout.rstrip("\n")
        target, ir, module = (
            build.target,
            stem.with_suffix(".ll"),
            stem.with_suffix(".o"),
        )
        ir.write_text(source)
        clang = [f"{cache}/tools/bin/clang-23", f"--target={target.triple}", "-w"]
        clang += [f"-mcpu={target.cpu}", *["-mwavefrontsize64"] * (target.wave == 64)]
        clang += [f"-O{build.level}", "-Xclang", "-disable-llvm-passes", "-nogpulib"]
        execute(*clang, ir, "-S", "-o", stem.with_suffix(".s"))
        execute(*clang, ir, "-c", "-o", module)
        return module


def dpp_reduction(call: Call, target: Target) -> list[str] | None:
    """The wave.reduce of LLVM 23, under its DPP strategy. It takes any mask."""
    # There it joins the halves with ds_permute, which by the manual stays within one.
    if target.name == "gfx1100-w64":
        return None
    return wave_reduce(call, strategy=2) if call.kind == "reduce" else None


def atomic_optimizer(call: Call, target: Target, folder: Path) -> list[str] | None:
    """The DPP sequence that the atomic optimizer builds, without the atomic.

    It takes any mask, and its scan is exclusive.
    """
    # Stock llc gives this scan a DPP instruction with a scalar operand that gfx11 lacks.
    if target.name == "gfx1100-w64" and call.kind != "reduce" and call.type.bits == 64:
        return None
    ir, op = call.type.ir, _ATOMIC_OPS.get(call.op, call.op)
    atomic = f"atomicrmw {op} ptr addrspace(1) %out, {ir} %value monotonic"
    # The pass builds a scan only if the atomic's result is used.
    unused = [atomic, f"%result = freeze {ir} %value"]
    body = unused if call.kind == "reduce" else [f"%result = {atomic}"]
    source = folder / "atomic.ll"
    source.write_text(kernel("atomic", call.type, body))
    options = ["-S", "-passes=amdgpu-atomic-optimizer<strategy=dpp>", *target.flags]
    text = execute(STOCK_OPT, f"-mtriple={target.triple}", *options, source).stdout

    # The last value to leave whole-wave mode is the one wanted. Keep what it depends on.
    *_, last = re.findall(r"(%\d+) = call \w+ @llvm.amdgcn.strict.wwm", text)
    definitions = dict(re.findall(r"^  (%\d+) = (.*)$", text, re.MULTILINE))
    needed, lines = {last}, [f"%result = bitcast {ir} {last} to {ir}"]
    for name, instruction in reversed(definitions.items()):
        if name in needed:
            needed.update(re.findall(r"%\d+", instruction))
            lines.insert(0, f"{name} = {instruction}")
    return [re.sub(r"%(\d+)", r"%step\1", line) for line in lines]


class _Shuffles:
    """Steps through ds_bpermute, as HIP's __shfl_xor and __shfl_up do. Needs a full wave."""

    def __init__(self, call: Call, target: Target) -> None:
        self.call = call
        self.ir = ir = Builder(set())
        # There, ds_bpermute stays within each half of the wave.
        self.halves = target.wave == 64 and target.cpu.startswith("gfx11")
        self.reach = 32 if self.halves else target.wave
        self.lane = ir.call(
            "i32", "llvm.amdgcn.mbcnt.lo", [("i32", "-1"), ("i32", "0")]
        )
        if target.wave == 64:
            operands = [("i32", "-1"), ("i32", self.lane)]
            self.lane = ir.call("i32", "llvm.amdgcn.mbcnt.hi", operands)
        # ds_bpermute names a lane by four times its number.
        self.address = ir.let(f"shl i32 {self.lane}, 2")

    def _combine(self, a: str, b: str) -> str:
        op, type_ = self.call.op, self.call.type
        if op in ("smin", "smax", "fminimumnum", "fmaximumnum"):
            name = f"llvm.{op.removeprefix('f')}.{type_}"
            return self.ir.call(type_.ir, name, [(type_.ir, a), (type_.ir, b)])
        return self.ir.let(f"{op} {type_.ir} {a}, {b}")

    def _fetch(self, value: str, address: str) -> str:
        ir, type_ = self.ir, self.call.type
        words = f"<{type_.bits // 32} x i32>"
        vector = ir.let(f"bitcast {type_.ir} {value} to {words}")
        for index in range(type_.bits // 32):
            word = ir.let(f"extractelement {words} {vector}, i32 {index}")
            word = ir.call(
                "i32", "llvm.amdgcn.ds.bpermute", [("i32", address), ("i32", word)]
            )
            vector = ir.let(f"insertelement {words} {vector}, i32 {word}, i32 {index}")
        return ir.let(f"bitcast {words} {vector} to {type_.ir}")

    def _combine_if(self, condition: str, other: str, value: str) -> str:
        ir, combined = self.call.type.ir, self._combine(other, value)
        return self.ir.let(
            f"select i1 {self.ir.let(condition)}, {ir} {combined}, {ir} {value}"
        )

    def _distances(self) -> list[int]:
        return [1 << step for step in range(self.reach.bit_length() - 1)]

    def butterfly(self) -> str:
        ir, type_, value = self.ir, self.call.type, "%value"
        for distance in self._distances():
            source = ir.let(f"xor i32 {self.address}, {4 * distance}")
            value = self._combine(value, self._fetch(value, source))
        if self.halves:
            other = ir.call(
                type_.ir, f"llvm.amdgcn.permlane64.{type_}", [(type_.ir, value)]
            )
            value = self._combine(value, other)
        return value

    def scan(self) -> str:
        ir, type_, value = self.ir, self.call.type, "%value"
        position = ir.let(f"and i32 {self.lane}, 31") if self.halves else self.lane
        for distance in self._distances():
            below = self._fetch(
                value, ir.let(f"sub i32 {self.address}, {4 * distance}")
            )
            value = self._combine_if(
                f"icmp uge i32 {position}, {distance}", below, value
            )
        if self.halves:
            operands = [(type_.ir, value), ("i32", "31")]
            lower = ir.call(type_.ir, f"llvm.amdgcn.readlane.{type_}", operands)
            value = self._combine_if(f"icmp uge i32 {self.lane}, 32", lower, value)
        return value


def shuffles(call: Call, target: Target) -> list[str]:
    steps, ir = _Shuffles(call, target), call.type.ir
    result = steps.butterfly() if call.kind == "reduce" else steps.scan()
    return [*steps.ir.lines[1:], f"%result = bitcast {ir} {result} to {ir}"]
