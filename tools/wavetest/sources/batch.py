"""Some random kernels in one module, as a program of a suite."""

import struct
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from ..fuzz.batching import NumberedKernels, batches
from ..toolchain.languages import Clang
from ..toolchain.targets import Target
from ..toolchain.tools import ToolError, Tools
from . import printer
from .draw import Features, draw_kernel
from .interpreter import Outcome
from .syntax import Kernel, bodies
from .toolchain import Toolchain

# The kernels of a module share clang's start-up, but a driver compiles all of them
# for each launch.
_SIMULATED_BATCH = 20
_LAUNCHED_BATCH = 4
# As in prelude.h.
_HASHES = 3
_MAX_THREADS = 128


def _buffers(outcome: Outcome) -> list[bytes]:
    kernel = outcome.kernel
    columns = [outcome.masks(thread) for thread in range(kernel.threads)]
    masks = [0] * _MAX_THREADS * max(1, *map(len, columns))
    for thread, column in enumerate(columns):
        masks[thread : thread + len(column) * _MAX_THREADS : _MAX_THREADS] = column
    return [
        struct.pack(f"<{len(kernel.words)}I", *kernel.words),
        struct.pack(f"<{len(masks)}Q", *masks),
        bytes(4 * (_HASHES + 2 * _MAX_THREADS)),
    ]


def _fault(tools: Tools, module: Path, outcome: Outcome) -> str:
    kernel = outcome.kernel
    try:
        done = tools.launch(
            module, kernel.entry.name, kernel.threads, _buffers(outcome)
        )
    except ToolError as error:
        return f"stopped: {str(error).splitlines()[-1]}"
    words = struct.unpack_from(f"<{_HASHES + kernel.threads}I", done.buffers[2])
    for thread, (got, wanted) in enumerate(zip(words[_HASHES:], outcome.hashes)):
        if got != wanted:
            return f"wrong: thread {thread} has {got}, expected {wanted}"
    if words[0] != outcome.total:
        return f"wrong: the atomics add up to {words[0]}, expected {outcome.total}"
    return ""


@dataclass(frozen=True)
class Batch(NumberedKernels[Kernel]):
    toolchain: Toolchain
    header: bool

    def _outcomes(self) -> list[Outcome]:
        target = self.toolchain.clang.target
        return [Outcome(kernel, target) for kernel in self.kernels.values()]

    def _setting(self, kernel: Kernel) -> str:
        return f"{self.toolchain}, {kernel.threads} threads"

    def _write(self, folder: Path) -> list[Path]:
        paths = []
        for index, text in enumerate(printer.files(self._outcomes(), self.header)):
            paths.append(folder / f"kernels{min(self.kernels)}-{index}.cpp")
            paths[-1].write_text(text)
        return paths

    def _compile(self, tools: Tools, folder: Path) -> Path:
        sources = self._write(folder)
        self.toolchain.build(sources, "checked")
        module = self.toolchain.build(sources, "plain")
        if not self.header:
            try:
                self.toolchain.build(sources, "stock")
            except ToolError:
                print(f"note: stock cannot compile {sources[0].name}", flush=True)
        return module

    def check(self, tools: Tools, module: Path) -> list[str]:
        """Stock has faults of its own, so it only gives a second opinion."""
        checked, stock = (
            module.with_name(module.name.replace(".plain.", f".{variant}."))
            for variant in ("checked", "stock")
        )
        reports = []
        for number, outcome in zip(self.kernels, self._outcomes()):
            faults = {
                "xwave": _fault(tools, module, outcome),
                "-xwave-check": _fault(tools, checked, outcome),
            }
            failed = any(faults.values())
            if stock.exists():
                faults["stock"] = _fault(tools, stock, outcome)
            if failed:
                lines = (f"{name}: {text or 'right'}" for name, text in faults.items())
                reports.append(self._report(number, "\n".join(lines)))
            elif faults.get("stock"):
                print(
                    f"note: kernel {number} with stock: {faults['stock']}", flush=True
                )
        return reports

    def _symptom(self, tools: Tools, variant: str) -> str:
        """How a batch of one kernel fails, in a word."""
        with TemporaryDirectory() as folder:
            try:
                module = self.toolchain.build(self._write(Path(folder)), variant)
            except ToolError:
                return "uncompiled"
            return _fault(tools, module, *self._outcomes()).partition(":")[0]

    def shrunk(self, tools: Tools) -> "Batch":
        """Of a batch of one kernel: as few of its statements as fail in the same way."""
        best = deepcopy(self)
        (kernel,) = best.kernels.values()
        variant = "plain" if best._symptom(tools, "plain") else "checked"
        symptom, shrinking = best._symptom(tools, variant), True
        while symptom and shrinking:
            shrinking = False
            for body in bodies(kernel.entry.body):
                for index in reversed(range(len(body))):
                    statement = body.pop(index)
                    if best._symptom(tools, variant) == symptom:
                        shrinking = True
                    else:
                        body.insert(index, statement)
        return best


def _draw_setting(rng: Random, target: Target) -> tuple[Toolchain, Features]:
    amd = not target.is_nvptx
    language = rng.choice(("c++", "c++", "hip") if amd else ("cuda",))
    plain = language == "c++"
    header, exceptions = rng.random() < 0.7, plain and rng.random() < 0.5
    two_files = plain and rng.random() < 0.4
    level, debug = rng.choice((0, 1, 2, 2, 2, 3, 3, 3)), rng.random() < 0.3
    toolchain = Toolchain(
        Clang(target, language, level),
        debug,
        exceptions,
        lto=two_files and rng.random() < 0.5,
        selector="gisel" if amd and rng.random() < 0.15 else "dag",
    )
    # In code for a debugger, ptxas lets no lane of a warp out of a spin lock.
    locks = not amd and not (debug and level == 0)
    features = Features(header, exceptions, two_files, locks)
    return toolchain, features


def plan(
    target: Target, seed: int, numbers: Sequence[int], command: str
) -> Iterator[Batch]:
    """A kernel and its setting depend on its number, and not on the other numbers."""
    size = _SIMULATED_BATCH if target.assembles else _LAUNCHED_BATCH
    for index, members in batches(numbers, size):
        rng = Random(f"{seed} {target.name} batch {index}")
        toolchain, features = _draw_setting(rng, target)
        kernels = {
            number: draw_kernel(
                f"kernel{number}",
                Random(f"{seed} {target.name} {number}"),
                target,
                features,
            )
            for number in members
        }
        yield Batch(kernels, command, toolchain, features.header)
