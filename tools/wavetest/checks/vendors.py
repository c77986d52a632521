"""Checks that another target gives AMDGPU's very bits where the order is defined.

The matrix holds both to the reference. Here nothing stands between them, and the lanes
that do not call have left the kernel.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from random import Random

from ..contract.calls import ROUNDING_OPS
from ..contract.datatypes import Type
from ..toolchain.targets import AMDGPU, Target
from ..toolchain.tools import Build, Tools

TYPES = ("f16", "bf16", "f32", "f64", "v4f32", "v8f16")

_WAVE = 32
_ORACLE = AMDGPU["gfx1100-w32"]
_CALLS = list(
    product(
        (("reduce", 1), ("reduce", 2), ("scan", 1), ("exscan", 1)),
        sorted(ROUNDING_OPS),
        ((0, 1), (8, 2)),
    )
)
# By kernel: what it passes as %lanes, and the lanes of each wave that stay.
_KERNELS = {
    "whole": ("-1", [0xFFFFFFFF] * 2),
    "exited": ("%lanes", [0xFFFFFFFF, 0x9D2C5A6B, 0xFFFF0000, 0x00000400, 0x0007FFFF]),
}


@dataclass(frozen=True)
class VendorProgram:
    type: Type
    target: Target

    def _kernel(self, target: Target, name: str) -> Iterator[str]:
        ir, buffer = self.type.ir, "ptr addrspace(1)"
        yield f"""define {target.kernel_convention} void @{name}(
    {buffer} %in, {buffer} %out, {buffer} %masks) convergent {{
  %thread = call i32 @{target.thread_id}()
  %wave = udiv i32 %thread, {_WAVE}
  %lane = urem i32 %thread, {_WAVE}
  %entry = getelementptr i32, {buffer} %masks, i32 %wave
  %mask = load i32, {buffer} %entry
  %bits = lshr i32 %mask, %lane
  %stays = trunc i32 %bits to i1
  br i1 %stays, label %calls, label %leave
leave:
  ret void
calls:
  %first = and i32 %lane, {-target.wave}
  %own = lshr i32 %mask, %first
  %lanes = zext i32 %own to i64
  %source = getelementptr {ir}, {buffer} %in, i32 %thread
  %value = load {ir}, {buffer} %source"""
        for index, ((kind, strategy), op, (cluster, stride)) in enumerate(_CALLS):
            if target.wave > self.target.wave:
                # A cluster of the oracle stands for a whole wave of a narrower target.
                cluster = min(cluster or _WAVE, self.target.wave // stride)
            yield f"""  %result{index} = call {ir} @llvm.xwave.{kind}.{op}({ir} %value,
    i64 {_KERNELS[name][0]}, i32 {cluster}, i32 {stride}, i32 {strategy})
  %slot{index} = getelementptr [{len(_CALLS)} x {ir}], {buffer} %out, i32 %thread, i32 {index}
  store {ir} %result{index}, {buffer} %slot{index}"""
        yield "  ret void\n}"

    def _compile(self, tools: Tools, target: Target, folder: Path) -> Path:
        lines = [line for name in _KERNELS for line in self._kernel(target, name)]
        stem = folder / f"{self.type}-{target.name}"
        return tools.compile("\n".join(lines), Build(target, target.selectors[0]), stem)

    def _run(self, tools: Tools, module: Path, name: str) -> bytes:
        masks, form = _KERNELS[name][1], self.type.format
        assert form
        threads = _WAVE * (len(masks) - 1) + masks[-1].bit_length()
        # Near 1, so that every step rounds and no product overflows.
        rng = Random(str(self.type))
        numbers = b"".join(
            form.encode(rng.choice((-1, 1)) * rng.uniform(0.8, 1.25)).to_bytes(
                self.type.bits // 8, "little"
            )
            for _ in range(threads * self.type.elements)
        )
        staying = b"".join(mask.to_bytes(4, "little") for mask in masks)
        buffers = [numbers, bytes(len(numbers) * len(_CALLS)), staying]
        return tools.launch(module, name, threads, buffers).buffers[1]

    def compile(self, tools: Tools, folder: Path) -> Path:
        """Also runs the simulator, which the other target's machine may lack."""
        module = self._compile(tools, self.target, folder)
        oracle = self._compile(tools, _ORACLE, folder)
        for name in _KERNELS:
            module.with_suffix(f".{name}").write_bytes(self._run(tools, oracle, name))
        return module

    def _differences(self, name: str, got: bytes, wanted: bytes) -> Iterator[str]:
        size = self.type.elements * self.type.bits // 8
        for at in range(0, len(wanted), size):
            if got[at : at + size] != wanted[at : at + size]:
                thread, index = divmod(at // size, len(_CALLS))
                (kind, strategy), op, (cluster, stride) = _CALLS[index]
                yield (
                    f"@{name}, {kind}.{op}.{self.type}, {cluster}x{stride}, strategy "
                    f"{strategy}: thread {thread} has the bytes {got[at : at + size].hex()} "
                    f"on {self.target.name}, {wanted[at : at + size].hex()} on {_ORACLE.name}"
                )
                return

    def check(self, tools: Tools, module: Path) -> list[str]:
        return [
            difference
            for name in _KERNELS
            for difference in self._differences(
                name,
                self._run(tools, module, name),
                module.with_suffix(f".{name}").read_bytes(),
            )
        ]
