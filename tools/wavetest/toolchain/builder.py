"""Writes the text of an IR function, and converts between a type and its cells.

A cell is the i32, i64 or i128 that holds one element in memory. Only the call under
test sees the real type, which keeps the rest within what every selector handles.
"""

from collections.abc import Sequence

from ..contract.datatypes import Type


def cell_ir(type_: Type) -> str:
    return f"i{8 * type_.cell}"


def literal(type_: Type, elements: Sequence[int]) -> str:
    def scalar(bits: int) -> str:
        if type_.format:
            return f"bitcast (i{type_.bits} {bits} to {type_.element_ir})"
        if type_.is_pointer:
            return f"inttoptr (i{type_.bits} {bits} to {type_.element_ir})"
        return str(bits)

    if not type_.length:
        return scalar(elements[0])
    return f"<{', '.join(f'{type_.element_ir} {scalar(bits)}' for bits in elements)}>"


class Builder:
    def __init__(self, declarations: set[str]) -> None:
        self.declarations = declarations
        self.lines = ["entry:"]
        self.block = "%entry"
        # The convergence token that convergent calls carry, if any.
        self.token: str | None = None
        self._names = 0

    def name(self, stem: str = "v") -> str:
        self._names += 1
        return f"%{stem}{self._names}"

    def do(self, instruction: str) -> None:
        self.lines.append(f"  {instruction}")

    def let(self, instruction: str) -> str:
        name = self.name()
        self.do(f"{name} = {instruction}")
        return name

    def start(self, block: str) -> None:
        self.lines.append(f"{block[1:]}:")
        self.block = block

    def call(
        self,
        returns: str,
        callee: str,
        operands: Sequence[tuple[str, str]] = (),
        flags: Sequence[str] = (),
        convergent: bool = True,
    ) -> str:
        if callee.startswith("llvm."):
            types = ", ".join(type_ for type_, _ in operands)
            self.declarations.add(f"declare {returns} @{callee}({types})")
        arguments = ", ".join(f"{type_} {value}" for type_, value in operands)
        text = " ".join(("call", *flags, returns, f"@{callee}({arguments})"))
        if self.token and convergent:
            text += f' [ "convergencectrl"(token {self.token}) ]'
        return self.let(text)

    def offset(self, pointer: str, bytes_: int | str) -> str:
        return self.let(f"getelementptr i8, ptr addrspace(1) {pointer}, i64 {bytes_}")

    def load(
        self, type_: str, pointer: str, offset: int, volatile: bool = False
    ) -> str:
        address = self.offset(pointer, offset)
        return self.let(
            f"load {'volatile ' * volatile}{type_}, ptr addrspace(1) {address}"
        )

    def store(
        self, type_: str, value: str, pointer: str, offset: int, volatile: bool = False
    ) -> None:
        address = self.offset(pointer, offset)
        self.do(
            f"store {'volatile ' * volatile}{type_} {value}, ptr addrspace(1) {address}"
        )

    def from_cells(self, type_: Type, cells: Sequence[str]) -> str:
        cell, integer, whole = cell_ir(type_), f"i{type_.bits}", type_.integer_ir
        if cell != integer:
            cells = [self.let(f"trunc {cell} {each} to {integer}") for each in cells]
        value = "poison" if type_.length else cells[0]
        for index in range(type_.length):
            element = f"{integer} {cells[index]}"
            value = self.let(f"insertelement {whole} {value}, {element}, i32 {index}")
        if whole == type_.ir:
            return value
        cast = "inttoptr" if type_.is_pointer else "bitcast"
        return self.let(f"{cast} {whole} {value} to {type_.ir}")

    def to_cells(self, type_: Type, value: str) -> list[str]:
        cell, integer, whole = cell_ir(type_), f"i{type_.bits}", type_.integer_ir
        if whole != type_.ir:
            cast = "ptrtoint" if type_.is_pointer else "bitcast"
            value = self.let(f"{cast} {type_.ir} {value} to {whole}")
        elements = [
            self.let(f"extractelement {whole} {value}, i32 {index}")
            for index in range(type_.length)
        ] or [value]
        if cell == integer:
            return elements
        return [self.let(f"zext {integer} {each} to {cell}") for each in elements]
