"""Some kernels of idioms, as a program of a suite."""

import re
import shlex
from array import array
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from ..toolchain.languages import COMPILERS, Clang
from ..toolchain.tools import ToolError, Tools, execute
from .chains import SLOTS
from .idiom import draw_idiom
from .kernel import LINES, ROUNDS, Kernel, find_difference
from .launches import draw_launch

_KERNELS, _IDIOMS_IN_KERNEL = 4, 16
IDIOMS = _KERNELS * _IDIOMS_IN_KERNEL
# Stock LLVM sinks permlane64 into a divergent branch, and fuses DPP with v_subrev.
_AROUND_STOCK_FAULTS = ("-mllvm=-disable-machine-sink", "-mllvm=-amdgpu-dpp-combine=0")


@dataclass(frozen=True)
class IdiomsProgram:
    clang: Clang
    seed: int
    # For our clang alone.
    flags: tuple[str, ...] = ()
    only: int | None = None
    # Whether to print each idiom with its remarks.
    lists: bool = False
    # Whether our clang gets each near miss without its flaw, as if it had overlooked it.
    overlooks: bool = False
    # Whether floats flush their denormals, as under -use_fast_math.
    flushes: bool = False

    def _kernels(self, may_miss: bool = True) -> Iterator[Kernel]:
        rng = Random(f"launches {self.seed}")
        for at in range(_KERNELS):
            launch = draw_launch(rng, self.clang.target)
            idioms = {
                number: draw_idiom(f"idiom {self.seed} {number}", launch, may_miss)
                for number in range(
                    at * _IDIOMS_IN_KERNEL, (at + 1) * _IDIOMS_IN_KERNEL
                )
                if self.only in (None, number)
            }
            if idioms:
                yield Kernel(f"idioms{at}", self.seed, launch, idioms)

    def _translate(self, stem: Path, may_miss: bool) -> Path:
        """Writes the source, and returns its IR before any pass."""
        kernels = list(self._kernels(may_miss))
        lines = [
            '#include "prelude.h"',
            *(line for each in kernels for line in each.print()),
        ]
        source, ir = stem.with_suffix(".src"), stem.with_suffix(".ll")
        source.write_text("\n".join(lines) + "\n")
        execute(
            *(
                COMPILERS["stock"],
                "-x",
                self.clang.language,
                f"-O{self.clang.level}",
                "-w",
            ),
            *(*self.clang.selection(), "-nogpulib", f"-I{Path(__file__).parent}"),
            *["-fgpu-flush-denormals-to-zero"] * self.flushes,
            # Asking for remarks gives the instructions their lines.
            *("-Rpass=xwave", "-Xclang", "-disable-llvm-passes"),
            *("-S", "-emit-llvm", source, "-o", ir),
        )
        text = ir.read_text()
        for kernel in kernels:
            if kernel.launch.is_required:
                start = rf"define .*@{kernel.name}\(.*\) #\d+"
                text = re.sub(start, rf"\g<0> {kernel.launch.requirement}", text)
        ir.write_text(text)
        return ir

    def _build(self, compiler: str, ir: Path, *flags: str) -> tuple[Path, str]:
        """Returns the module and the remarks."""
        is_ptx = self.clang.target.is_nvptx
        module = ir.with_name(f"{compiler}-{self.seed}.{'ptx' if is_ptx else 'o'}")
        done = execute(
            *(COMPILERS[compiler], f"-O{self.clang.level}", "-nogpulib", "-w", *flags),
            *replace(self.clang, language="ir").selection(),
            *("-fno-caret-diagnostics", "-fverify-intermediate-code"),
            *("-S" if is_ptx else "-c", ir, "-o", module),
        )
        return module, done.stderr

    def _report(self, remarks: str) -> None:
        """Prints how many idioms were rewritten. A copy for full waves does not count."""
        said: dict[int, list[str]] = {}
        for line, text in re.findall(r"remark: .*\.src:(\d+):\d+: (.*)", remarks):
            said.setdefault(int(line) // LINES - 1, []).append(text)
        drawn, replaced = Counter[str](), Counter[str]()
        for kernel in self._kernels():
            for number, idiom in kernel.idioms.items():
                texts = said.get(number, [])
                kind = "near miss" if idiom.flaw else idiom.chains[0].kind
                drawn[kind] += 1
                replaced[kind] += any(
                    "-Rpass=" in each and "copied" not in each for each in texts
                )
                if self.lists:
                    print(f"{number}: {idiom}", *dict.fromkeys(texts), sep="\n    ")
        kinds = ", ".join(
            f"{kind} {replaced[kind]}/{drawn[kind]}" for kind in sorted(drawn)
        )
        print(
            f"seed {self.seed}: rewrote {replaced.total()} of {drawn.total()} idioms: {kinds}"
        )

    def compile(self, tools: Tools, folder: Path) -> Path:
        ir = self._translate(folder / f"idioms-{self.seed}", may_miss=True)
        self._build("stock", ir, *_AROUND_STOCK_FAULTS)
        if self.overlooks:
            ir = self._translate(folder / f"exact-{self.seed}", may_miss=False)
        asked = ["-Rpass=xwave", *["-Rpass-missed=xwave"] * self.lists]
        try:
            module, remarks = self._build("xwave", ir, *asked, *self.flags)
        except ToolError:
            # The remarks crowd the error out of the message.
            self._build("xwave", ir, *self.flags)
            raise
        self._report(remarks)
        return module

    def _command(self, number: int) -> str:
        clang = self.clang
        words = [
            clang.target.name,
            clang.language,
            f"-O{clang.level}",
            f"--seed={self.seed}",
        ]
        words += [f"--clang-flag={flag}" for flag in self.flags]
        words += ["--overlook"] * self.overlooks + ["--flush"] * self.flushes
        return f"python3 -m wavetest idioms {shlex.join(words)} --only={number}"

    def _check_kernel(
        self, tools: Tools, module: Path, kernel: Kernel
    ) -> Iterator[str]:
        launch, (rounds, buffers) = kernel.launch, kernel.draw_rounds()
        block, grid = (
            f"{launch.columns},{launch.rows}",
            f"{len(kernel.idioms)},{ROUNDS}",
        )
        wanted, got = (
            array(
                "Q",
                tools.launch(
                    each, kernel.name, block, buffers, ["--grid", grid]
                ).buffers[1],
            )
            for each in (module.with_stem(f"stock-{self.seed}"), module)
        )
        if bytes(wanted) == buffers[1] and self.only is None:
            yield f"seed {self.seed}: {kernel.name} stores nothing"
        size, failed = launch.threads * SLOTS, set()
        for at, each in enumerate(rounds):
            part = slice(at * size, (at + 1) * size)
            if each.number not in failed and (
                found := find_difference(each, wanted[part], got[part])
            ):
                failed.add(each.number)
                where = f"blocks of {block}, round {at % ROUNDS}, {found}"
                yield "\n".join(
                    [self._command(each.number), where, *each.idiom.print()]
                )

    def check(self, tools: Tools, module: Path) -> list[str]:
        return [
            failure
            for kernel in self._kernels()
            for failure in self._check_kernel(tools, module, kernel)
        ]
