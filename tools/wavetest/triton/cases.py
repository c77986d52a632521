"""Each kernel with its types and launch shape."""

from dataclasses import dataclass, replace
from typing import Any

import triton
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource, make_backend

from . import kernels
from .compilers import using

_POINTERS = {"float32": "*fp32", "float16": "*fp16", "int32": "*i32", "int8": "*i8"}


def gpu(chip: str) -> GPUTarget:
    if chip.startswith("sm_"):
        return GPUTarget("cuda", int(chip.removeprefix("sm_")), 32)
    return GPUTarget("hip", chip, 64 if chip.startswith("gfx9") else 32)


@dataclass(frozen=True)
class Case:
    name: str
    # The name in both `kernels` and `references`.
    kernel: str
    rows: int
    columns: int
    width: int
    warps: int = 4
    # Of the input, and then of each output.
    dtypes: tuple[str, ...] = ("float32", "float32")
    # Whether Triton says what a NaN gives. Elsewhere only its own code is the reference.
    defines_nans: bool = True
    # Whether it adds two products. Releases of LLVM differ in which of them they fuse.
    adds_products: bool = False
    fuses: bool = True

    def is_simulated(self, chip: str) -> bool:
        """The simulator has no matrix instructions."""
        return chip.startswith("gfx") and self.kernel != "attention"

    def comparisons(self) -> list[tuple["Case", str]]:
        """Variants of this case, each with the compiler whose bits xwave has to give."""
        if self.adds_products:
            return [(self, "stock"), (replace(self, fuses=False), "triton")]
        return [(self, "triton")]

    def compile(self, chip: str, compiler: str) -> Any:
        """Specializes the arguments as a launch on small, aligned tensors does."""
        function, target = getattr(kernels, self.kernel), gpu(chip)
        types = [*(_POINTERS[each] for each in self.dtypes), "i32", *["constexpr"] * 2]
        facts = ["DS"] * len(self.dtypes) + ["D" * (self.width % 16 == 0)]
        parse = make_backend(target).parse_attr
        source = ASTSource(
            function,
            dict(zip(function.arg_names, types, strict=True)),
            {"ROWS": self.rows, "COLUMNS": self.columns},
            {(position,): parse(each) for position, each in enumerate(facts)},
        )
        options = {"num_warps": self.warps, "enable_fp_fusion": self.fuses}
        with using(compiler):
            return triton.compile(source, target, options)


_HALVES = ("float16", "float16")
_INTEGERS = ("int32", "int32")
_INDICES = ("float32", "int32")
_BYTES = ("float16", "int8", "float32")

CASES = (
    Case("softmax", "softmax", 1, 1024, 1000),
    Case("softmax_short", "softmax", 16, 32, 32),
    Case("log_sum_exp", "log_sum_exp", 1, 1024, 4000),
    Case("layer_norm", "layer_norm", 1, 1024, 768, dtypes=_HALVES),
    Case("rms_norm", "rms_norm", 1, 4096, 4096, 8, _HALVES),
    Case("rms_norm_short", "rms_norm", 8, 128, 128, dtypes=_HALVES),
    Case("sum", "sum_rows", 1, 1024, 1024),
    Case("sum_int", "sum_rows", 1, 1024, 1024, dtypes=_INTEGERS),
    Case("sum_rows", "sum_rows", 32, 64, 64),
    Case("sum_columns", "sum_columns", 64, 16, 16),
    Case("max", "max_rows", 1, 1024, 1024),
    Case("max_short", "max_rows", 1, 64, 64, 1),
    Case("max_rows", "max_rows", 32, 64, 64),
    Case("max_columns", "max_columns", 64, 16, 16),
    Case("max_or_nan", "max_or_nan", 4, 256, 256),
    Case("argmax", "argmax", 1, 1024, 1024, dtypes=_INDICES, defines_nans=False),
    Case("argmax_short", "argmax", 16, 64, 64, dtypes=_INDICES, defines_nans=False),
    Case("cumsum", "cumsum", 1, 1024, 1024),
    Case("cumsum_short", "cumsum", 4, 64, 50, dtypes=_INTEGERS),
    Case("sort", "sort", 1, 64, 64, 1, defines_nans=False),
    Case("top_4", "top_4", 4, 64, 60, dtypes=_INDICES, defines_nans=False),
    Case("welford", "welford", 1, 1024, 1000, adds_products=True),
    Case("quantize", "quantize", 8, 128, 128, dtypes=_BYTES, defines_nans=False),
    Case("attention", "attention", 64, 64, 64, dtypes=_HALVES),
)
