"""Where a kernel's data lives: each thread has one record in each of two buffers."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..contract.calls import WITH_AMOUNT
from .kernels import Kernel, Region


class Record:
    """Hands out naturally aligned offsets."""

    def __init__(self) -> None:
        self.size = 0

    def take(self, size: int, count: int = 1) -> int:
        offset = -(-self.size // size) * size
        self.size = offset + size * count
        return offset

    def align(self) -> int:
        return self.take(16, 0)


@dataclass(frozen=True)
class CallFields:
    # In the input record, for round 0.
    value: int
    amount: int
    # In the output record.
    result: int
    echo: int


class RegionFields:
    def __init__(self, region: Region, inputs: Record, outputs: Record) -> None:
        self.role = inputs.take(4)
        self.tile_mask = inputs.take(8)
        self.reported_mask = outputs.take(8)
        start = inputs.align()
        self.mask = inputs.take(8)
        self.calls = [
            CallFields(
                value=inputs.take(call.type.cell, call.type.elements),
                amount=inputs.take(4, call.kind in WITH_AMOUNT),
                result=outputs.take(call.type.cell, call.type.elements),
                echo=outputs.take(call.type.cell, call.type.elements * region.echoes),
            )
            for call in region.calls
        ]
        # The mask, the values and the amounts repeat for each round.
        self.round_size = inputs.align() - start
        inputs.size += self.round_size * (region.input_rounds - 1)


class Layout:
    def __init__(self, kernel: Kernel) -> None:
        inputs, outputs = Record(), Record()
        self.regions = [RegionFields(each, inputs, outputs) for each in kernel.regions]
        self.input_size = inputs.align()
        self.output_size = outputs.align()


class Buffer:
    """Reads and writes one field of every thread's record at a time."""

    def __init__(self, contents: bytes, record_size: int) -> None:
        self.contents = bytearray(contents)
        self.record_size = record_size

    def write(self, offset: int, size: int, column: Sequence[int]) -> None:
        packed = b"".join([value.to_bytes(size, "little") for value in column])
        for byte in range(size):
            self.contents[offset + byte :: self.record_size] = packed[byte::size]

    def read(self, offset: int, size: int) -> list[int]:
        contents = self.contents
        starts = range(offset, len(contents), self.record_size)
        return [int.from_bytes(contents[at : at + size], "little") for at in starts]
