"""Compiles and links a batch's files."""

from dataclasses import dataclass
from pathlib import Path

from ..toolchain.languages import Clang
from ..toolchain.tools import CHECKOUT, execute


@dataclass(frozen=True)
class Toolchain:
    clang: Clang
    debug: bool
    exceptions: bool
    lto: bool
    selector: str

    def __str__(self) -> str:
        words = [self.clang.target.name, self.clang.language, self.selector]
        return " ".join([*words, *self._flags()])

    def _flags(self) -> list[str]:
        flags = [f"-O{self.clang.level}", *["-g"] * self.debug, *["-flto"] * self.lto]
        return [*flags, "-fexceptions" if self.exceptions else "-fno-exceptions"]

    def build(self, sources: list[Path], variant: str) -> Path:
        """Returns the module. The variant is plain, checked or stock."""
        target, suffix = self.clang.target, "-22" * (variant == "stock")
        options = ["-xwave-check"] * (variant == "checked")
        options += ["-global-isel"] * (self.selector == "gisel")
        options = [word for option in options for word in ("-mllvm", option)]
        outputs: list[Path] = []
        for source in sources:
            kind = "ptx" if target.is_nvptx else "o"
            outputs.append(source.with_suffix(f".{variant}.{kind}"))
            execute(
                *(f"clang{suffix}", "-x", self.clang.language, "-nogpulib", "-w"),
                *(*self.clang.selection(), *self._flags(), *options),
                *("-foffload-uniform-block", f"-I{Path(__file__).parent}"),
                f"-I{CHECKOUT / 'frontends' / 'include'}",
                "-S" if target.is_nvptx else "-c",
                *(str(source), "-o", str(outputs[-1])),
            )
        if len(outputs) == 1 and not self.lto:
            return outputs[0]
        module = outputs[0].with_suffix(".so")
        execute(
            *(f"ld.lld{suffix}", "-shared", f"-plugin-opt=mcpu={target.cpu}"),
            *(f"-plugin-opt=O{self.clang.level}", *options),
            *map(str, [*outputs, "-o", module]),
            *["-mllvm", f"-mattr={target.features}"] * bool(target.features),
        )
        return module
