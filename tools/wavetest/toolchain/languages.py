"""The languages that xwave.h serves, and how clang compiles each for a target."""

from dataclasses import dataclass
from pathlib import Path

from . import spirv
from .targets import Target
from .tools import CHECKOUT, execute

_PLAIN = "#include <gpuintrin.h>\n#define GLOBAL __gpu_global\n#define KERNEL "
_OFFLOAD = '#define GLOBAL\n#define KERNEL extern "C" __attribute__((global))'
# By clang's name for it: how a language spells a kernel and a global pointer.
LANGUAGES = {
    "c": f"{_PLAIN}__gpu_kernel",
    "c++": f'{_PLAIN}extern "C" __gpu_kernel',
    "cl": "#define GLOBAL global\n#define KERNEL kernel",
    "cuda": _OFFLOAD,
    "hip": _OFFLOAD,
}
# The last three have no wave intrinsics, and take only CUDA or HIP.
COMPILERS = {
    "xwave": "clang",
    "stock": "/usr/lib/llvm-22/bin/clang",
    "clang-23": "clang-23",
    "nvcc": "nvcc",
}


@dataclass(frozen=True)
class Clang:
    target: Target
    language: str
    level: int
    # One of COMPILERS.
    compiler: str = "xwave"

    def __str__(self) -> str:
        other = f"{self.compiler}-" * (self.compiler != "xwave")
        return f"{other}{self.language}-O{self.level}"

    @property
    def typed(self) -> bool:
        """Whether the language has namespace xwave."""
        return self.language not in ("c", "cl")

    def selection(self) -> list[str]:
        """The flags that choose the target and the chip."""
        target = self.target
        flags = ["-mwavefrontsize64"] * (target.features == "+wavefrontsize64")
        # clang otherwise takes the PTX version from a CUDA installation.
        flags += ["--cuda-feature=+ptx88"] * target.triple.startswith("nvptx")
        if self.language in ("cuda", "hip"):
            flags += [f"--offload-arch={target.cpu}", "--offload-device-only"]
            return [*flags, "-nogpuinc", "--no-gpu-bundle-output"]
        flags += [f"--target={target.triple}", "-ffreestanding"]
        if target.is_spirv:
            return [*flags, "-fconvergent-functions"]
        return [*flags, f"{'-mcpu' if target.assembles else '-march'}={target.cpu}"]

    def compile(self, source: Path, folder: Path) -> Path:
        """Returns a module for xwave-run."""
        target = self.target
        ptx = target.triple.startswith("nvptx")
        module = folder / f"{source.stem}.{'ptx' if ptx else 'o'}"
        if target.is_spirv:
            module = spirv.module_path(folder / source.stem, target)
        include = f"-I{CHECKOUT / 'frontends' / 'include'}"
        if self.compiler == "nvcc":
            flags = [
                f"-arch={target.cpu}",
                "-std=c++17",
                "-Werror=all-warnings",
                include,
            ]
            execute(
                "nvcc",
                "-x",
                "cu",
                *flags,
                *["-G"] * (self.level == 0),
                "-ptx",
                source,
                "-o",
                module,
            )
            return module
        execute(
            *(
                COMPILERS[self.compiler],
                "-x",
                self.language,
                f"-O{self.level}",
                "-nogpulib",
            ),
            *self.selection(),
            *("-Werror=all", "-Werror=extra", "-Wno-unknown-cuda-version"),
            *("-fverify-intermediate-code", include),
            *("-S" if ptx else "-c", source, "-o", module),
        )
        if target.is_spirv:
            execute("spirv-val", "--target-env", spirv.environment(target), module)
        return module
