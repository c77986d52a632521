"""Fills a kernel's input buffer, and compares its output with the reference."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from ..contract import reference, values, variants
from ..contract.allowed import ANYTHING, Allowed, exactly
from ..contract.calls import FACTOR, ORDERED, PARTS, ROUNDING_OPS, WITH_AMOUNT, Call
from .emit import MIXER
from .kernels import Kernel, Region
from .layout import Buffer, CallFields, Layout, RegionFields


class Mismatch(NamedTuple):
    # The index of the call in the kernel.
    call: int
    report: str


class _Meeting(NamedTuple):
    """The lanes of one wave that pass one mask in one round."""

    first_thread: int
    round: int
    mask: int
    lanes: list[int]
    # Those that store this round's results.
    leavers: list[int]


class _CallCheck:
    def __init__(
        self, kernel: Kernel, region: Region, call: Call, at: CallFields, flushes: bool
    ) -> None:
        self.region, self.call, self.at = region, call, at
        self.threads = kernel.threads
        folds = call.kind in (*ORDERED, *PARTS, "arg", "legacy")
        self.fold = (
            reference.Fold(variants.plain(call), region.wave, flushes)
            if folds
            else None
        )
        rng, rounds = Random(call.seed), range(region.input_rounds)
        tiny = kernel.denormals.startswith("flush")
        # By round, element and thread.
        self.cells = [
            [self._column(rng, index, tiny) for index in range(call.type.elements)]
            for _ in rounds
        ]
        # By round and thread.
        self.amounts = [self._amounts(rng) for _ in rounds if call.kind in WITH_AMOUNT]

    def _column(self, rng: Random, element: int, tiny: bool) -> list[int]:
        call, wave, type_ = self.call, self.region.wave, self.call.type
        # What lies above a narrow element in its cell must not matter.
        above = rng.getrandbits(8 * type_.cell - type_.bits) << type_.bits
        if call.source == "uniform":
            return [
                rng.choice(values.inputs(rng, call, wave, tiny)) | above
            ] * self.threads
        column: list[int] = []
        while len(column) < self.threads:
            if call.source == "constant":
                column += [call.constant[element]] * wave
            else:
                column += values.inputs(rng, call, wave, tiny)
        if self.region.input_rounds == 1:
            idle = [thread for thread, role in enumerate(self.region.roles) if role]
            for thread, bits in zip(idle, values.garbage(rng, type_, len(idle))):
                column[thread] = bits
        return [bits | above for bits in column[: self.threads]]

    def _amounts(self, rng: Random) -> list[int]:
        call, wave = self.call, self.region.wave
        if self.call.amount_source == "constant":
            return [self.call.amount] * self.threads
        if self.call.amount_source == "uniform":
            return values.second_operands(rng, call, wave, 1) * self.threads
        return values.second_operands(rng, call, wave, self.threads)

    def fill(self, buffer: Buffer, round_size: int) -> None:
        cell = self.call.type.cell
        for round_, columns in enumerate(self.cells):
            for index, column in enumerate(columns):
                buffer.write(
                    self.at.value + round_ * round_size + index * cell, cell, column
                )
        for round_, column in enumerate(self.amounts):
            buffer.write(self.at.amount + round_ * round_size, 4, column)

    def _passed(self, rounds: list[list[int]], meeting: _Meeting) -> dict[int, int]:
        """By lane, the entry of the round that the lane loaded last."""
        first, roles = meeting.first_thread, self.region.roles
        if self.region.context == "after-loop":
            return {i: rounds[roles[first + i]][first + i] for i in meeting.lanes}
        column = rounds[meeting.round]
        return {lane: column[first + lane] for lane in meeting.lanes}

    def _operands(self, meeting: _Meeting, element: int) -> dict[int, int]:
        form, ones = self.call.type.format, self.call.type.ones
        cells = self._passed([columns[element] for columns in self.cells], meeting)
        if form and self.call.source == "product":
            factor = form.encode(FACTOR)
            if self.fold and self.fold.flushes:
                cells = {lane: form.flush(bits) for lane, bits in cells.items()}
            return {lane: form.multiply(bits, factor) for lane, bits in cells.items()}
        return {lane: bits & ones for lane, bits in cells.items()}

    def _parts(self, meeting: _Meeting) -> list[list[int]]:
        """The lanes that share the result of a reduction."""
        call, wave = self.call, self.region.wave
        if call.kind not in PARTS:
            count = call.type.elements if call.kind == "reduce.scatter" else 1
            return [
                list(group[first::count])
                for group in reference.groups(call, wave)
                for first in range(count)
            ]
        words = self._passed(self.amounts, meeting)
        if call.kind.startswith("keyed"):
            return list(variants.by_key(call, wave, words))
        heads = {lane: bool(word & 1) for lane, word in words.items()}
        return list(variants.segments(call, wave, heads))

    def _words(self, meeting: _Meeting) -> dict[int, int]:
        """What a match or an arg stores."""
        call = self.call
        columns = [self._operands(meeting, i) for i in range(call.type.elements)]
        if not self.fold:
            keys = {
                lane: tuple(each[lane] for each in columns) for lane in meeting.lanes
            }
            peers = variants.match(call, self.region.wave, keys)
            return {
                i: (mask ^ (mask >> 32) * MIXER) % 2**32 for i, mask in peers.items()
            }
        # The bits of the word that the index has, in the order of their value.
        size = 2 ** min(call.index_bits, 32)
        sign = size // 2 * call.signed
        ranks = {
            i: word % size ^ sign
            for i, word in self._passed(self.amounts, meeting).items()
        }
        return {
            i: rank ^ sign
            for i, rank in variants.arg(self.fold, columns[0], ranks).items()
        }

    def _expected(
        self, meeting: _Meeting, operands: dict[int, int]
    ) -> dict[int, Allowed]:
        call, wave = self.call, self.region.wave
        if call.kind in ("match", "arg"):
            return {i: exactly(None, word) for i, word in self._words(meeting).items()}
        if self.fold and call.kind == "reduce.scatter":
            columns = [self._operands(meeting, i) for i in range(call.type.elements)]
            return variants.scatter(self.fold, columns)
        if self.fold and call.kind in PARTS:
            return variants.in_parts(self.fold, self._parts(meeting), operands)
        if self.fold:
            return self.fold.results(operands)
        if call.kind == "query":
            return {
                i: exactly(None, wave if call.op == "size" else i) for i in operands
            }
        if call.kind == "ballot":
            bit = 0 if call.op == "low.bit" else 63
            votes = sum((bits >> bit & 1) << lane for lane, bits in operands.items())
            return dict.fromkeys(operands, exactly(None, votes))
        expected = {}
        for lane, amount in self._passed(self.amounts, meeting).items():
            bits = operands.get(reference.shuffle_source(call, wave, lane, amount))
            expected[lane] = ANYTHING if bits is None else exactly(None, bits)
        return expected

    def _wrong_lanes(
        self, meeting: _Meeting, operands: dict[int, int], actual: list[int]
    ) -> Iterator[tuple[int, str]]:
        """Yields each lane with a wrong result, and what it should have."""
        type_, fold = self.call.type, None if self.call.kind == "arg" else self.fold
        # A shuffle moves bits, even those of a NaN.
        form = type_.format if fold else None
        expected = self._expected(meeting, operands)
        for lane in meeting.leavers:
            if not expected[lane].admits(form, actual[lane]):
                if fold:
                    yield lane, expected[lane].describe(type_)
                else:
                    yield lane, type_.show(expected[lane].low)
        if not (fold and form and fold.reduces and fold.op in ROUNDING_OPS):
            return
        leavers = set(meeting.leavers)
        for group in self._parts(meeting):
            lanes = [lane for lane in group if lane in leavers]
            if not lanes or (self.call.flags and expected[lanes[0]] == ANYTHING):
                continue
            agreed = exactly(form, actual[lanes[0]])
            if "nsz" in self.call.flags:
                agreed = agreed.with_either_zero()
            for lane in lanes:
                if not agreed.admits(form, actual[lane]):
                    yield lane, f"{agreed.describe(type_)}, as lane {lanes[0]} has"

    def _describe(
        self, meeting: _Meeting, element: int, lane: int, operands: dict[int, int]
    ) -> str:
        call, wave = self.call, self.region.wave
        when = f"wave {meeting.first_thread // wave}, round {meeting.round}"
        lines = [f"{when}, mask {meeting.mask:#x}, lane {lane}, element {element}"]
        if call.kind in WITH_AMOUNT:
            lines.append(f"amount:   {self._passed(self.amounts, meeting)[lane]}")
        group = next(each for each in reference.groups(call, wave) if lane in each)
        shown = (f"{i}={operands[i]:#x}" for i in group if i in operands)
        return "\n".join((*lines, f"inputs:   {' '.join(shown)}"))

    def mismatches(self, output: Buffer, meetings: list[_Meeting]) -> Iterator[str]:
        type_, region = self.call.type, self.region
        idle = [i for i in range(self.threads) if region.last_round(i) is None]
        for element, given in enumerate(self.cells[0]):
            results = output.read(self.at.result + element * type_.cell, type_.cell)
            # The elements of a scatter's result, or a match's, are copies.
            copied = element and self.call.kind in ("reduce.scatter", "match")
            for meeting in [] if copied else meetings:
                operands = self._operands(meeting, element)
                actual = results[meeting.first_thread :][: region.wave]
                for lane, wanted in self._wrong_lanes(meeting, operands, actual):
                    yield (
                        f"{self._describe(meeting, element, lane, operands)}\n"
                        f"expected: {wanted}\nactual:   {type_.show(actual[lane])}"
                    )
            kept = [("an idle lane's value", results, idle)]
            if region.echoes:
                echo = output.read(self.at.echo + element * type_.cell, type_.cell)
                kept.append(("the input", echo, list(range(self.threads))))
            for what, column, threads in kept:
                for thread in threads:
                    if column[thread] != given[thread]:
                        yield (
                            f"{what} changed: {_place(region, thread)}, element {element}\n"
                            f"expected: {given[thread]:#x}\nactual:   {column[thread]:#x}"
                        )


def _place(region: Region, thread: int) -> str:
    wave, lane = divmod(thread, region.wave)
    return f"wave {wave}, mask {region.masks(0)[thread]:#x}, lane {lane}"


class _RegionCheck:
    def __init__(self, kernel: Kernel, region: Region, at: RegionFields) -> None:
        self.region, self.at = region, at
        self.snapshots = (
            region.mask_source == "active" and not kernel.build.target.lockstep
        )
        self.masks = [region.masks(round_) for round_ in range(region.input_rounds)]
        # For each call, a check for each way in which it may treat denormals.
        self.calls = [
            [
                _CallCheck(kernel, region, call, fields, way)
                for way in kernel.flushes(call)
            ]
            for call, fields in zip(region.calls, at.calls, strict=True)
        ]

    def fill(self, buffer: Buffer) -> None:
        region, at = self.region, self.at
        buffer.write(at.role, 4, region.roles)
        offsets = [at.mask + index * at.round_size for index in range(len(self.masks))]
        for offset, masks in [
            (at.tile_mask, region.masks(None)),
            *zip(offsets, self.masks),
        ]:
            buffer.write(offset, 8, [mask | region.stray_bits for mask in masks])
        for call, *_ in self.calls:
            call.fill(buffer, at.round_size)

    def _is_snapshot(self, reported: list[int], thread: int, mask: int) -> bool:
        """Whether the lanes reported are some of `mask`, with the caller, and agree."""
        seen, lane = reported[thread], thread % self.region.wave
        if seen & ~mask or not seen >> lane & 1:
            return False
        others = (i for i in range(self.region.wave) if seen >> i & 1)
        return all(reported[thread - lane + other] == seen for other in others)

    def mismatches(self, output: Buffer) -> Iterator[Mismatch]:
        region, wave = self.region, self.region.wave
        reported = output.read(self.at.reported_mask, 8)
        meetings: dict[tuple[int, int, int], _Meeting] = {}
        for thread in range(len(region.roles)):
            round_ = region.last_round(thread)
            if round_ is None:
                continue
            mask, lane = self.masks[round_][thread], thread % wave
            if self.snapshots and self._is_snapshot(reported, thread, mask):
                mask = reported[thread]
            elif region.reports_mask and (self.snapshots or reported[thread] != mask):
                yield Mismatch(
                    0,
                    f"the mask is wrong: wave {thread // wave}, round {round_}, lane {lane}\n"
                    f"expected: {mask:#x}\nactual:   {reported[thread]:#x}",
                )
                return
            key = (thread - lane, round_, mask)
            if key not in meetings:
                meetings[key] = _Meeting(
                    *key, [i for i in range(wave) if mask >> i & 1], []
                )
            meetings[key].leavers.append(lane)
        met = list(meetings.values())
        for index, ways in enumerate(self.calls):
            reports = (next(way.mismatches(output, met), "") for way in ways)
            if (first := next(reports)) and all(reports):
                yield Mismatch(index, first)


class KernelCheck:
    def __init__(self, kernel: Kernel) -> None:
        self.threads = kernel.threads
        self.layout = Layout(kernel)
        self.regions = [
            _RegionCheck(kernel, region, fields)
            for region, fields in zip(kernel.regions, self.layout.regions, strict=True)
        ]

    def buffers(self) -> list[bytes]:
        """The kernel's two arguments."""
        layout = self.layout
        inputs = Buffer(bytes(layout.input_size * self.threads), layout.input_size)
        for region in self.regions:
            region.fill(inputs)
        return [bytes(inputs.contents), b"\xa5" * layout.output_size * self.threads]

    def mismatches(self, output: bytes) -> Iterator[Mismatch]:
        """Yields the first wrong lane of each call that has one."""
        buffer, first_call = Buffer(output, self.layout.output_size), 0
        for check in self.regions:
            region = check.region
            setting = f"{region.context} context, {region.mask_source} mask"
            for index, report in check.mismatches(buffer):
                yield Mismatch(
                    first_call + index, f"{region.calls[index]}\n{setting}\n{report}"
                )
            first_call += len(region.calls)
