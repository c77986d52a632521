"""Triton's two backends, with a toolchain in place of the LLVM that they have."""

from dataclasses import replace
from typing import Any

from triton import __version__, knobs
from triton._C.libtriton import amd, get_cache_invalidating_env_vars, llvm
from triton.backends import backends
from triton.backends.amd.compiler import HIPBackend
from triton.backends.nvidia.compiler import CUDABackend

from . import XWaveError
from .codegen import CodeGenerator
from .toolchain import Toolchain

Metadata = dict[str, Any]


def _begin(toolchain: Toolchain, metadata: Metadata) -> None:
    """Marks the kernel as ours. Refuses the settings that are for Triton's own -O3."""
    variables = get_cache_invalidating_env_vars()
    settings = {
        "AMDGCN_SCALARIZE_PACKED_FOPS": knobs.amd.scalarize_packed_fops,
        "DISABLE_LLVM_OPT": variables.get("DISABLE_LLVM_OPT", "false") != "false",
        "LLVM_PASS_PLUGIN_PATH": variables.get("LLVM_PASS_PLUGIN_PATH"),
        "TRITON_ENABLE_ASAN": knobs.compilation.enable_asan,
    }
    for name, is_set in settings.items():
        if is_set:
            raise XWaveError(f"{toolchain.version} cannot honour {name}: unset it.")
    metadata["xwave"] = toolchain.version


class _NVIDIA(CUDABackend):  # type: ignore[misc]
    toolchain: Toolchain

    def hash(self) -> str:
        return f"{super().hash()}-{self.toolchain.fingerprint}"

    def _generator(self) -> CodeGenerator:
        flags = ["-nvptx-short-ptr"]
        # Triton asks for PTX 8.6 at most, which LLVM 22.1 refuses for later chips.
        if self.target.arch > 100:
            flags.append("-mattr=-ptx86")
        # The IR already has the launch size, as nvvm.reqntid.
        return CodeGenerator(self.toolchain, {}, flags)

    def make_llir(self, module: Any, metadata: Metadata, *arguments: Any) -> Any:
        _begin(self.toolchain, metadata)
        stage = self._generator().within(CUDABackend.make_llir)
        return stage(self, module, metadata, *arguments)

    def make_ptx(self, *arguments: Any) -> Any:
        return self._generator().within(CUDABackend.make_ptx)(self, *arguments)


class _AMD(HIPBackend):  # type: ignore[misc]
    toolchain: Toolchain

    def hash(self) -> str:
        return f"{super().hash()}-{self.toolchain.fingerprint}"

    def _generator(self, options: Any) -> CodeGenerator:
        # Triton launches exactly this many threads, along x. Its IR only has a maximum.
        threads = options.num_warps * options.warp_size
        launch = {
            "amdgpu-flat-work-group-size": f"{threads},{threads}",
            "xwave-whole-rows": "",
        }
        # Where the ids y and z share a register, Triton takes back the inferred
        # amdgpu-no-workgroup-id-z, so that y is masked. opt can only not infer it.
        llvm.init_targets()
        shares_ids = amd.has_architected_sgprs(options.arch)
        flags = ["-amdgpu-attributor-enable=0"] if shares_ids else []
        return CodeGenerator(self.toolchain, launch, flags)

    def make_llir(self, module: Any, metadata: Metadata, options: Any) -> Any:
        _begin(self.toolchain, metadata)
        stage = self._generator(options).within(HIPBackend.make_llir)
        return stage(module, metadata, options)

    def make_amdgcn(self, ir: str, metadata: Metadata, options: Any) -> Any:
        stage = self._generator(options).within(HIPBackend.make_amdgcn)
        return stage(ir, metadata, options)

    def make_hsaco(self, *arguments: Any) -> Any:
        try:
            return super().make_hsaco(*arguments)
        except RuntimeError as error:
            raise XWaveError(
                f"Triton {__version__} could not assemble the code of "
                f"{self.toolchain.version}: {error}"
            ) from None


def backends_for(toolchain: Toolchain) -> dict[str, Any]:
    """Replacements for the entries of `triton.backends.backends`."""
    return {
        name: replace(
            backends[name], compiler=type(name, (base,), {"toolchain": toolchain})
        )
        for name, base in (("nvidia", _NVIDIA), ("amd", _AMD))
    }
