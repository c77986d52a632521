"""The IR types that the intrinsics take. A value is always held as its bits."""

import re
from dataclasses import dataclass

from . import floats

_FLOATS = {
    "f16": ("half", floats.HALF),
    "bf16": ("bfloat", floats.BFLOAT),
    "f32": ("float", floats.FLOAT),
    "f64": ("double", floats.DOUBLE),
}
# How many bits of a pointer survive on every target, by address space.
_POINTER_BITS = {"p0": 64, "p1": 64, "p3": 32, "p4": 64, "p5": 32}


@dataclass(frozen=True)
class Type:
    """A scalar (length 0) or a vector. `element` is spelt as in an intrinsic's name."""

    element: str
    bits: int
    length: int = 0

    @staticmethod
    def parse(name: str) -> "Type":
        """Reads a name such as i7, bf16, p3 or v3f32."""
        match = re.fullmatch(r"(?:v(\d+))?(i\d+|f16|bf16|f32|f64|p[01345])", name)
        if not match:
            raise ValueError(f"{name} is not a type such as i7, bf16, p3 or v3f32")
        length, element = match.groups()
        bits = _POINTER_BITS.get(element) or int(element.lstrip("ibf"))
        return Type(element, bits, int(length or 0))

    def __str__(self) -> str:
        return f"v{self.length}{self.element}" if self.length else self.element

    @property
    def format(self) -> floats.Format | None:
        return _FLOATS[self.element][1] if self.element in _FLOATS else None

    @property
    def is_pointer(self) -> bool:
        return self.element in _POINTER_BITS

    @property
    def elements(self) -> int:
        return self.length or 1

    @property
    def ones(self) -> int:
        return (1 << self.bits) - 1

    @property
    def cell(self) -> int:
        """The bytes that an element takes in a test's buffers."""
        return next(size for size in (4, 8, 16) if self.bits <= 8 * size)

    @property
    def element_ir(self) -> str:
        if self.is_pointer:
            return f"ptr addrspace({self.element[1:]})"
        return _FLOATS[self.element][0] if self.format else self.element

    @property
    def ir(self) -> str:
        return self.shaped(self.element_ir)

    @property
    def integer_ir(self) -> str:
        return self.shaped(f"i{self.bits}")

    def shaped(self, element: str) -> str:
        return f"<{self.length} x {element}>" if self.length else element

    def signed(self, bits: int) -> int:
        return bits - (bits >> (self.bits - 1) << self.bits)

    def show(self, bits: int) -> str:
        if self.format:
            return f"{bits:#x} ({self.format.decode(bits)!r})"
        return f"{bits:#x}"
