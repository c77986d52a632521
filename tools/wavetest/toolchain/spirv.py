"""Makes an OpenCL kernel or a Vulkan shader of IR that was written for any target.

Vulkan has no pointers. There each one becomes an index into the words of the storage
buffer that it came from, which has the parameter's position as its binding.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from .targets import Target

_POINTER = r"ptr addrspace\(1\)"
_NAME = r"%[\w.]+"
_KERNEL = re.compile(
    r"^define spir_kernel void @(\w+)\((.*?)\)([^()]*?) \{\n(.*?)^\}",
    re.MULTILINE | re.DOTALL,
)
_BUFFER = 'target("spirv.VulkanBuffer", [0 x i32], 12, 1)'
_FLOAT_BITS = {"half": 16, "bfloat": 16, "float": 32, "double": 64}


def environment(target: Target) -> str:
    """For spirv-val, whose OpenCL environments end at SPIR-V 1.2."""
    return "vulkan1.3" if target.is_vulkan else "spv1.4"


def module_path(stem: Path, target: Target) -> Path:
    """The name carries the subgroup size to the launch."""
    return stem.with_suffix(f".w{target.wave}.spv")


def launch_settings(module: Path) -> tuple[list[str], dict[str, str]]:
    """The options and the environment variables of xwave-run for a module."""
    match = re.search(r"\.w(\d+)\.spv$", module.name)
    if not match:
        return [], {}
    # Lavapipe's subgroup is one vector of words. One workgroup needs no more threads.
    return ["--subgroup-size", match[1]], {
        "LP_NATIVE_VECTOR_WIDTH": str(32 * int(match[1])),
        "LP_NUM_THREADS": "0",
        "MESA_SHADER_CACHE_DISABLE": "true",
    }


def _bytes(type_: str) -> int:
    if match := re.fullmatch(r"[<\[](\d+) x (.+)[>\]]", type_):
        return int(match[1]) * _bytes(match[2])
    return (_FLOAT_BITS.get(type_) or int(type_[1:])) // 8


class _Shader:
    """Rewrites the body of one kernel. A pointer's name stands for a byte offset."""

    def __init__(self, parameters: list[str]) -> None:
        self.parameters = parameters
        self.handles = {name: f"{name}.handle" for name in parameters}
        self.accesses = 0

    def prologue(self) -> Iterator[str]:
        for binding, name in enumerate(self.parameters):
            yield f"{name} = add i32 0, 0"
            yield (
                f"{name}.handle = call {_BUFFER} @llvm.spv.resource.handlefrombinding("
                f"i32 0, i32 {binding}, i32 1, i32 0, ptr @buffer{binding})"
            )

    def _step(self, result: str, type_: str, base: str, indices: str) -> Iterator[str]:
        self.handles[result], total = self.handles[base], base
        for depth, operand in enumerate(indices.split(", ")):
            width, index = operand.split()
            name = f"{result}.{depth}"
            cast = "bitcast" if width == "i32" else "trunc"
            yield f"{name}.index = {cast} {width} {index} to i32"
            yield f"{name}.bytes = mul i32 {name}.index, {_bytes(type_)}"
            yield f"{name} = add i32 {total}, {name}.bytes"
            total, type_ = name, type_.partition(" x ")[2][:-1]
        yield f"{result} = add i32 {total}, 0"

    def _access(
        self, type_: str, pointer: str, value: str, loads: bool
    ) -> Iterator[str]:
        count, rest = divmod(_bytes(type_), 4)
        if rest:
            raise ValueError(f"a shader's buffers hold whole words, not {type_}")
        self.accesses += 1
        name, words = f"%access{self.accesses}", f"<{count} x i32>"
        yield f"{name}.first = lshr i32 {pointer}, 2"
        if not loads:
            yield f"{name} = bitcast {type_} {value} to {words if count > 1 else 'i32'}"
        whole = "poison"
        for index in range(count):
            word = f"{name}.{index}"
            yield f"{word}.index = add i32 {name}.first, {index}"
            yield (
                f"{word}.at = call ptr addrspace(11) @llvm.spv.resource.getpointer("
                f"{_BUFFER} {self.handles[pointer]}, i32 {word}.index)"
            )
            # Volatile keeps opt from changing the type, which the backend cannot take.
            at = f"ptr addrspace(11) {word}.at"
            if loads:
                yield f"{word} = load volatile i32, {at}"
            if count == 1:
                whole = word
                yield from [] if loads else [f"store volatile i32 {name}, {at}"]
            elif loads:
                yield f"{word}.all = insertelement {words} {whole}, i32 {word}, i32 {index}"
                whole = f"{word}.all"
            else:
                yield f"{word} = extractelement {words} {name}, i32 {index}"
                yield f"store volatile i32 {word}, {at}"
        if loads:
            yield f"{value} = bitcast {words if count > 1 else 'i32'} {whole} to {type_}"

    def rewrite(self, line: str) -> Iterator[str]:
        pointer = rf"{_POINTER} ({_NAME})"
        if m := re.fullmatch(rf"({_NAME}) = getelementptr (.+), {pointer}, (.+)", line):
            yield from self._step(*m.groups())
        elif m := re.fullmatch(
            rf"({_NAME}) = load (?:volatile )?(.+), {pointer}", line
        ):
            yield from self._access(m[2], m[3], m[1], loads=True)
        elif m := re.fullmatch(rf"store (?:volatile )?(.+) (\S+), {pointer}", line):
            yield from self._access(m[1], m[3], m[2], loads=False)
        else:
            yield line


def _shaders(source: str, target: Target) -> str:
    for name, definition in re.findall(
        rf"^({_NAME}) = type (.+)$", source, re.MULTILINE
    ):
        source = re.sub(rf"{name}\b(?! = type)", definition, source)
    size = f' "hlsl.wavesize"="{target.wave},0,0"' * target.name.endswith("-fixed")
    # Neither lavapipe nor NVIDIA's driver has DenormPreserve, which the default needs.
    mode = ' "denormal-fp-math"="dynamic,dynamic"' * ("denormal-fp-math" not in source)
    buffers = 0

    def shader(kernel: re.Match[str]) -> str:
        nonlocal buffers
        name, parameters, attributes, body = kernel.groups()
        rewriter = _Shader(re.findall(_NAME, parameters))
        buffers = max(buffers, len(rewriter.parameters))
        lines = [
            new for old in body.splitlines() for new in rewriter.rewrite(old.strip())
        ]
        start = int(lines[0].endswith(":"))
        lines[start:start] = rewriter.prologue()
        head = f'define void @{name}(){attributes} "hlsl.shader"="compute"'
        return "\n".join(
            (f'{head} "hlsl.numthreads"="1,1,1"{size}{mode} {{', *lines, "}")
        )

    return _KERNEL.sub(shader, source) + "".join(
        f'\n@buffer{index} = private constant [2 x i8] c"{index}\\00"'
        for index in range(buffers)
    )


def _kernels(source: str, target: Target) -> str:
    # OpenCL's built-in variables are as wide as a pointer.
    source, uses = re.subn(
        rf"({_NAME}) = call i32 @{re.escape(target.thread_id)}\(\)",
        r"\1.wide = call spir_func i64 @_Z12get_local_idj(i32 0)\n"
        r"  \1 = trunc i64 \1.wide to i32",
        source,
    )
    source += "\ndeclare spir_func i64 @_Z12get_local_idj(i32)\n" * bool(uses)
    if not target.name.endswith("-fixed"):
        return source
    size = f"!intel_reqd_sub_group_size !{{i32 {target.wave}}}"
    return _KERNEL.sub(
        lambda kernel: kernel[0].replace(" {\n", f" {size} {{\n", 1), source
    )


def adapt(source: str, target: Target) -> str:
    """The kernels must already have the calling convention spir_kernel."""
    return (_shaders if target.is_vulkan else _kernels)(source, target)
