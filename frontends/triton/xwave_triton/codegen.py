"""Stands in for Triton's bindings to LLVM, where those optimize and generate code."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import FunctionType
from typing import Any

from triton._C.libtriton import llvm

from .toolchain import Toolchain


@dataclass(frozen=True)
class CodeGenerator:
    toolchain: Toolchain
    kernel_attributes: Mapping[str, str]
    # For both opt and llc.
    flags: Sequence[str]

    def __getattr__(self, name: str) -> Any:
        return getattr(llvm, name)

    def within(self, stage: FunctionType) -> FunctionType:
        """A copy of one of Triton's functions, to which `llvm` means this object.

        The rest of the stage stays Triton's, and other threads see no change.
        """
        return FunctionType(stage.__code__, {**stage.__globals__, "llvm": self})

    def optimize_module(self, module: Any, _level: object, *target: object) -> None:
        """Triton's -O3 would vectorize a reduction's steps, so this runs its -O0.

        That still has its pass that splits the phis of structs, which LLVM lacks.
        """
        kernel = next(
            each for each in module.get_functions() if not each.is_declaration()
        )
        for name, value in self.kernel_attributes.items():
            kernel.add_fn_attr(name, value)
        llvm.optimize_module(module, llvm.OPTIMIZE_O0, *target)

    def translate_to_asm(
        self,
        ir: str,
        triple: str,
        chip: str,
        features: str,
        flags: Sequence[str],
        fuses: bool,
        _wants_object: bool,
    ) -> str:
        """The options repeat how Triton sets up its own target machine."""
        shared = [
            "-O3",
            f"-mtriple={triple}",
            f"-mcpu={chip}",
            f"-mattr={features}",
            f"-fp-contract={'fast' if fuses else 'on'}",
            "-relocation-model=pic",
            *(f"-{flag}" for flag in flags),
            *self.flags,
        ]
        return self.toolchain.compile(
            ir, [*shared, "-inline-all-viable-calls"], [*shared, "-trap-unreachable"]
        )
