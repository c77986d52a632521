"""The chips that the tests know, and what differs between them."""

import re
from dataclasses import dataclass

SELECTOR_FLAGS = {
    "dag": ("-global-isel=0",),
    "gisel": ("-global-isel",),
    "gisel-new": ("-global-isel", "-new-reg-bank-select"),
}

# The chips of a family have the same lane moves.
_AMDGPU_FAMILIES = (
    ("gfx600", "gfx700"),
    ("gfx803",),
    ("gfx900", "gfx90a", "gfx942"),
    ("gfx950",),
    ("gfx1010-w32", "gfx1030-w32"),
    ("gfx1010-w64", "gfx1030-w64"),
    ("gfx1100-w32",),
    ("gfx1100-w64",),
    ("gfx1200-w32",),
    ("gfx1200-w64",),
    ("gfx1250",),
)

_SPIRV_TRIPLES = {
    "opencl": "spirv64-unknown-unknown",
    "vulkan": "spirv1.6-unknown-vulkan1.3-compute",
}
# The subgroup size is the launch's. With -fixed, the compiler knows it too.
_SPIRV_FAMILIES = tuple(
    (f"{api}-w{wave}", f"{api}-w{wave}-fixed")
    for api in _SPIRV_TRIPLES
    for wave in (4, 8, 16, 32, 64)
)


@dataclass(frozen=True)
class Target:
    name: str
    # The targets that divide the exhaustive part of the matrix among them.
    family: tuple[str, ...]
    triple: str
    cpu: str
    features: str
    wave: int
    kernel_convention: str
    thread_id: str
    selectors: tuple[str, ...]
    # The types whose denormals the chip's own arithmetic can flush.
    flushable: tuple[str, ...]
    # A function attribute that leaves too few registers for 100 values.
    few_registers: str
    # Whether all the lanes that take a path run it together.
    lockstep: bool
    has_legacy_intrinsics: bool
    # Whether xwave-run takes an object file, and not the assembly.
    assembles: bool
    # The size of the blocks of lanes that ds_bpermute reads in, or 0 without it.
    bpermute_reach: int = 0

    @property
    def flags(self) -> list[str]:
        """Selects the chip in llc, opt and llvm-mc, given the triple."""
        features = [f"-mattr={self.features}"] if self.features else []
        return [f"-mcpu={self.cpu}", *features]

    @property
    def is_nvptx(self) -> bool:
        return self.triple.startswith("nvptx")

    @property
    def is_spirv(self) -> bool:
        return self.triple.startswith("spirv")

    @property
    def is_vulkan(self) -> bool:
        return "vulkan" in self.triple

    @property
    def is_opencl(self) -> bool:
        return self.is_spirv and not self.is_vulkan

    def adapt(self, source: str) -> str:
        """Gives the kernels of an IR file this target's calling convention."""
        return source.replace(
            "define amdgpu_kernel", f"define {self.kernel_convention}"
        )


def _amdgpu(name: str, family: tuple[str, ...]) -> Target:
    cpu, _, wave = name.partition("-w")
    generation = int(cpu[3:-2])
    lanes = int(wave or (64 if generation < 10 else 32))
    return Target(
        name=name,
        family=family,
        triple="amdgcn-amd-amdhsa",
        cpu=cpu,
        features=f"+wavefrontsize{wave}" if wave else "",
        wave=lanes,
        kernel_convention="amdgpu_kernel",
        thread_id="llvm.amdgcn.workitem.id.x",
        selectors=("dag", "gisel", "gisel-new")
        if generation >= 10
        else ("dag", "gisel"),
        flushable=("f32", "f64", "f16") if generation >= 8 else ("f32", "f64"),
        few_registers='"amdgpu-num-vgpr"="48"',
        lockstep=True,
        has_legacy_intrinsics=True,
        assembles=True,
        bpermute_reach={6: 0, 7: 0, 10: 32, 11: 32}.get(generation, lanes),
    )


def _nvptx(name: str) -> Target:
    return Target(
        name=name,
        family=(name,),
        triple="nvptx64-nvidia-cuda",
        cpu=name,
        features="",
        wave=32,
        kernel_convention="ptx_kernel",
        thread_id="llvm.nvvm.read.ptx.sreg.tid.x",
        selectors=("dag",),
        flushable=("f32",),
        few_registers='"nvvm.maxnreg"="48"',
        lockstep=False,
        has_legacy_intrinsics=False,
        assembles=False,
    )


def _spirv(name: str, family: tuple[str, ...]) -> Target:
    api, wave, *_ = name.split("-")
    return Target(
        name=name,
        family=family,
        triple=_SPIRV_TRIPLES[api],
        cpu="generic",
        features="",
        wave=int(wave[1:]),
        kernel_convention="spir_kernel",
        thread_id="llvm.spv.flattened.thread.id.in.group",
        selectors=("gisel",),
        flushable=(),
        few_registers="",
        lockstep=True,
        has_legacy_intrinsics=False,
        assembles=False,
    )


SPIRV = {name: _spirv(name, family) for family in _SPIRV_FAMILIES for name in family}
AMDGPU = {name: _amdgpu(name, family) for family in _AMDGPU_FAMILIES for name in family}


def target(name: str) -> Target:
    """Looks up a name such as gfx942, gfx1100-w64, sm_90 or opencl-w16."""
    if re.fullmatch(r"sm_\d+[af]?", name):
        return _nvptx(name)
    known = AMDGPU | SPIRV
    if name not in known:
        raise ValueError(f"{name} is not sm_NN or one of {', '.join(known)}")
    return known[name]
