"""Some random kernels in one module, as a program of a suite."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from ..contract.allowed import Allowed, exactly
from ..matrix.layout import Buffer
from ..toolchain.targets import Target
from ..toolchain.tools import Build, ToolError, Tools
from . import printer
from .batching import NumberedKernels, batches
from .control import draw_kernel
from .interpreter import FILL, Interpreter, unwritten
from .meetings import Undefined
from .shrink import shrink
from .syntax import Kernel, Load, walk

# The kernels of a module share the tools' start-up. A driver would compile all of
# them for each launch, so only the simulator gets more than one.
_SIMULATED_BATCH = 25


def _buffers(kernel: Kernel) -> list[bytes]:
    inputs = Buffer(bytes(kernel.input_size * kernel.threads), kernel.input_size)
    for each in walk(kernel.entry.body):
        if isinstance(each, Load):
            cell = each.result.type.cell
            for index, column in enumerate(each.columns):
                inputs.write(each.offset + index * cell, cell, column)
    return [bytes(inputs.contents), bytes([FILL]) * kernel.output_size * kernel.threads]


def _mismatch(reference: Interpreter, outputs: dict[int, Buffer]) -> str:
    """Describes the first wrong value, given the output buffer of each -O level."""
    for offset, type_ in reference.types.items():
        columns = {at: each.read(offset, type_.cell) for at, each in outputs.items()}
        stored, fill, form = reference.stored[offset], unwritten(type_), type_.format
        for thread, results in enumerate(zip(*columns.values())):
            wanted = stored.get(thread, fill)
            if all(bits == wanted for bits in results):
                continue
            allowed = wanted if isinstance(wanted, Allowed) else exactly(form, wanted)
            right = [thread in stored and allowed.admits(form, x) for x in results]
            if all(right):
                continue
            lines = [f"thread {thread}, {type_.element} at offset {offset}"]
            shown = allowed.describe(type_) if thread in stored else "no store"
            lines.append(f"expected: {shown}")
            for level, bits in zip(columns, results):
                shown = "no store" if bits == fill else type_.show(bits)
                lines.append(f"-O{level}:      {shown}")
            return "\n".join(lines)
    return ""


@dataclass(frozen=True)
class Batch(NumberedKernels[Kernel]):
    # One for each -O level.
    builds: tuple[Build, ...]
    tokens: bool

    @property
    def _target(self) -> Target:
        return self.builds[0].target

    def _setting(self, kernel: Kernel) -> str:
        build = self.builds[0]
        setting = f"{self._target.name} {build.selector}, {kernel.threads} threads"
        return setting + ", -g" * build.debug + ", convergence tokens" * self.tokens

    def _compile(self, tools: Tools, folder: Path) -> Path:
        source = printer.module(self.kernels.values(), self._target, self.tokens)
        name = f"kernels{min(self.kernels)}"
        modules = [
            tools.compile(source, build, folder / f"{name}-O{build.level}")
            for build in self.builds
        ]
        return modules[0]

    def _fault(self, tools: Tools, module: Path, kernel: Kernel) -> str:
        """`module` is that of the first level."""
        reference, buffers = Interpreter(kernel, self._target), _buffers(kernel)
        outputs = {}
        for build in self.builds:
            level, options = build.level, build.launch_options
            name = module.name.replace(f"-O{self.builds[0].level}", f"-O{level}")
            try:
                done = tools.launch(
                    module.with_name(name),
                    kernel.entry.name,
                    kernel.threads,
                    buffers,
                    options,
                )
            except ToolError as error:
                return str(error)
            outputs[level] = Buffer(done.buffers[1], kernel.output_size)
        return _mismatch(reference, outputs)

    def check(self, tools: Tools, module: Path) -> list[str]:
        faults = {n: self._fault(tools, module, k) for n, k in self.kernels.items()}
        return [self._report(number, text) for number, text in faults.items() if text]

    def _symptom(self, tools: Tools, kernel: Kernel) -> str:
        """How a kernel fails, in a word. Empty if it passes or is no proper kernel."""
        try:
            printer.module([kernel], self._target, self.tokens)
            Interpreter(kernel, self._target)
        except (LookupError, Undefined):
            return ""
        with TemporaryDirectory() as folder:
            alone = replace(self, kernels={0: kernel})
            try:
                module = alone._compile(tools, Path(folder))
            except ToolError as error:
                return str(error).split()[0]
            return self._fault(tools, module, kernel).partition(" ")[0]

    def shrunk(self, tools: Tools) -> "Batch":
        """Of a batch of one kernel: as little of it as fails in the same way."""
        ((number, kernel),) = self.kernels.items()
        for build in self.builds:
            one = replace(self, builds=(build,))
            if symptom := one._symptom(tools, kernel):
                break
        else:
            return self
        smallest = shrink(kernel, lambda each: one._symptom(tools, each) == symptom)
        return replace(self, kernels={number: smallest})


def plan(
    build: Build, seed: int, numbers: Sequence[int], patterns: int, command: str
) -> Iterator[Batch]:
    """A kernel and its setting depend on its number, and not on the other numbers."""
    target = build.target
    size = _SIMULATED_BATCH if target.assembles else 1
    selectors = [each for each in target.selectors if each != "gisel-new"]
    for index, members in batches(numbers, size):
        kernels = {
            number: draw_kernel(
                f"kernel{number}",
                Random(f"{seed} {target.name} {number}"),
                target,
                patterns,
            )
            for number in members
        }
        tokens, turn = divmod(seed + index, len(selectors))
        debug = target.assembles and (seed + index) % 3 == 0
        plain = replace(build, selector=selectors[turn], level=0, debug=debug)
        fast = replace(plain, level=3, optimized=True)
        if target.is_vulkan:
            # opt and CodeGenPrepare make branches that LLVM's structurizer gets wrong.
            fast = replace(plain, level=3, flags=(*plain.flags, "-disable-cgp"))
        yield Batch(kernels, command, (plain, fast), bool(tokens % 2))
