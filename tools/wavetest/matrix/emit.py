"""Turns a kernel's description into IR."""

from dataclasses import replace
from typing import NamedTuple

from ..contract.calls import FACTOR, PARTS, Call
from ..toolchain.builder import Builder, cell_ir, literal
from .kernels import DENORMAL_MODES, Kernel, Region
from .layout import Layout, RegionFields

KERNEL_NAME = "check"
# A match is stored as its low word, xor its high word times this.
MIXER = 0x3779B1
_FEW_SCALARS = 32
_CONVERGENCE = "llvm.experimental.convergence"


class _Operands(NamedTuple):
    cells: list[str]
    amount: str


class _Outcome(NamedTuple):
    """The mask that a path passed, and the cells of each call's result."""

    lanes: str
    results: list[list[str]]


def _as_cells(ir: Builder, call: Call, word: str) -> list[str]:
    """Puts a result of another type where each element's would be."""
    cell = cell_ir(call.type)
    return [
        word if cell == "i32" else ir.let(f"zext i32 {word} to {cell}")
    ] * call.type.elements


def _match(ir: Builder, call: Call, arguments: list[tuple[str, str]]) -> list[str]:
    peers = ir.call("i64", call.intrinsic, arguments)
    low = ir.let(f"trunc i64 {peers} to i32")
    high = ir.let(f"trunc i64 {ir.let(f'lshr i64 {peers}, 32')} to i32")
    return _as_cells(
        ir, call, ir.let(f"xor i32 {low}, {ir.let(f'mul i32 {high}, {MIXER}')}")
    )


def _arg(
    ir: Builder, call: Call, word: str, arguments: list[tuple[str, str]]
) -> list[str]:
    index = f"i{call.index_bits}"
    widen, narrow = ("sext", "trunc") if call.index_bits > 32 else ("trunc", "zext")
    own = word if index == "i32" else ir.let(f"{widen} i32 {word} to {index}")
    arguments.insert(1, (index, own))
    least = ir.call(index, call.intrinsic, [*arguments, ("i1", str(int(call.signed)))])
    word = least if index == "i32" else ir.let(f"{narrow} {index} {least} to i32")
    return _as_cells(ir, call, word)


def _intrinsic(ir: Builder, call: Call, operands: _Operands, lanes: str) -> list[str]:
    type_ = call.type
    if call.kind == "query":
        return [ir.call("i32", call.intrinsic, convergent=False)]
    if call.source == "constant":
        value = literal(type_, call.constant)
    else:
        value = ir.from_cells(type_, operands.cells)
    if call.source == "product":
        value = ir.let(f"fmul contract {type_.ir} {value}, {FACTOR}")
    arguments = [(type_.ir, value), ("i64", lanes)]
    shape = [("i32", str(call.cluster)), ("i32", str(call.stride))]
    amount = str(call.amount) if call.amount_source == "constant" else operands.amount
    match call.kind:
        case "match":
            return _match(ir, call, arguments + shape)
        case "arg":
            return _arg(ir, call, amount, arguments + shape)
        case "reduce.scatter":
            element = replace(type_, length=0)
            arguments += [*shape, ("i32", str(call.strategy))]
            total = ir.call(element.ir, call.intrinsic, arguments, call.flags)
            return ir.to_cells(element, total) * type_.elements
        case kind if kind in PARTS and kind.startswith("keyed"):
            key = [("i32", amount), ("i64", lanes), *shape]
            arguments += [("i64", ir.call("i64", "llvm.xwave.match.i32", key)), *shape]
        case kind if kind in PARTS:
            odd = ir.let(f"and i32 {amount}, 1")
            arguments += [("i1", ir.let(f"icmp ne i32 {odd}, 0")), *shape]
        case "ballot":
            low = call.op == "low.bit"
            test = f"trunc i64 {value} to i1" if low else f"icmp slt i64 {value}, 0"
            arguments[0] = ("i1", ir.let(test))
        case "legacy":
            arguments[1] = ("i32", str(call.strategy))
        case "shuffle":
            arguments += [("i32", amount), ("i32", str(call.cluster))]
        case _:
            arguments += [*shape, ("i32", str(call.strategy))]
    return ir.to_cells(type_, ir.call(type_.ir, call.intrinsic, arguments, call.flags))


class _Module:
    def __init__(self, kernel: Kernel) -> None:
        self.kernel = kernel
        self.declarations: set[str] = set()
        self.functions: list[str] = []

    def begin(self) -> Builder:
        ir = Builder(self.declarations)
        if self.kernel.tokens:
            ir.token = ir.call("token", f"{_CONVERGENCE}.entry")
        return ir

    def define(self, signature: str, attributes: str, ir: Builder) -> None:
        mode = DENORMAL_MODES[self.kernel.denormals]
        head = f"define {signature} convergent nounwind {attributes} {mode}"
        self.functions.append("\n".join((f"{head.rstrip()} {{", *ir.lines, "}")))

    def text(self) -> str:
        return (
            "\n\n".join((*self.functions, "\n".join(sorted(self.declarations)))) + "\n"
        )


class _RegionWriter:
    """Uses %in, the input buffer, and %mine and %results, the thread's own records."""

    def __init__(
        self, module: _Module, ir: Builder, region: Region, fields: RegionFields
    ) -> None:
        self.module = module
        self.ir = ir
        self.region = region
        self.fields = fields
        # Volatile accesses keep their order, so every value is live in between.
        self.volatile = region.context == "pressure"

    def write(self) -> None:
        ir, region = self.ir, self.region
        ir.do(f"; {region.context}, {region.mask_source} mask")
        if region.context == "loop":
            self._store(self._loop_of_calls())
            return
        inputs = (
            self._loop_of_loads() if region.context == "after-loop" else self._load(0)
        )
        if region.context in ("straight", "after-loop"):
            outcome = self._calls(inputs, self._lanes(0, self._vote("true")))
        else:
            outcome = self._branch(inputs)
        self._store(outcome)
        if region.echoes:
            for call, at, given in zip(region.calls, self.fields.calls, inputs):
                self._store_cells(call, given.cells, at.echo)

    def _records(self, round_: int | str) -> tuple[str, str]:
        """A round's inputs: the thread's own, and thread 0's, which are uniform."""
        ir, size = self.ir, self.fields.round_size
        if isinstance(round_, int):
            return ir.offset("%mine", round_ * size), ir.offset("%in", round_ * size)
        distance = ir.let(f"zext i32 {ir.let(f'mul i32 {round_}, {size}')} to i64")
        return ir.offset("%mine", distance), ir.offset("%in", distance)

    def _load(self, round_: int | str) -> list[_Operands]:
        own, uniform = self._records(round_)
        loaded = []
        for call, at in zip(self.region.calls, self.fields.calls, strict=True):
            type_, cell = call.type, cell_ir(call.type)
            record = uniform if call.source == "uniform" else own
            cells = [
                self.ir.load(cell, record, at.value + index * type_.cell, self.volatile)
                for index in range(type_.elements)
            ]
            amount = "0"
            if call.amount_source != "constant":
                record = uniform if call.amount_source == "uniform" else own
                amount = self.ir.load("i32", record, at.amount)
            loaded.append(_Operands(cells, amount))
        return loaded

    def _store_cells(self, call: Call, cells: list[str], offset: int) -> None:
        for index, cell in enumerate(cells):
            at = offset + index * call.type.cell
            self.ir.store(cell_ir(call.type), cell, "%results", at, self.volatile)

    def _store(self, outcome: _Outcome) -> None:
        if self.region.reports_mask:
            self.ir.store("i64", outcome.lanes, "%results", self.fields.reported_mask)
        for call, at, cells in zip(
            self.region.calls, self.fields.calls, outcome.results
        ):
            self._store_cells(call, cells, at.result)

    def _vote(self, predicate: str, voters: str | None = None) -> str:
        """Takes a ballot, by default of the whole tile, if the mask comes from one."""
        region = self.region
        if region.mask_source != "ballot":
            return "poison"
        if voters is None and (any(region.tiles) or len(region.tiles) % region.wave):
            voters = self.ir.load("i64", "%mine", self.fields.tile_mask)
        operands = [("i1", predicate), ("i64", voters or "-1")]
        return self.ir.call("i64", "llvm.xwave.ballot", operands)

    def _lanes(self, round_: int | str, vote: str) -> str:
        match self.region.mask_source:
            case "full":
                return "-1"
            case "constant":
                assert isinstance(round_, int)
                return str(self.region.masks(round_)[0] | self.region.stray_bits)
            case "active":
                return self.ir.call("i64", "llvm.xwave.active.lanes")
            case "tile":
                ir, size = self.ir, self.region.tiles.count(0)
                lane = ir.call("i32", "llvm.xwave.lane.id", convergent=False)
                first = ir.let(f"zext i32 {ir.let(f'and i32 {lane}, {-size}')} to i64")
                return ir.let(f"shl i64 {(1 << size) - 1}, {first}")
            case "loaded":
                return self.ir.load("i64", self._records(round_)[0], self.fields.mask)
        return vote

    def _calls(self, inputs: list[_Operands], lanes: str) -> _Outcome:
        results = []
        for call, operands in zip(self.region.calls, inputs, strict=True):
            if self.region.context == "callee" and self._can_pass(call):
                results.append(self._through_callee(call, operands, lanes))
            else:
                results.append(_intrinsic(self.ir, call, operands, lanes))
        return _Outcome(lanes, results)

    def _can_pass(self, call: Call) -> bool:
        target = self.module.kernel.build.target
        # See SPIRV/runtime-bugs.ll.
        if target.is_opencl and call.type.elements > 1:
            return False
        # A SPIR-V function cannot take an i128.
        return call.type.cell <= 8 or not target.is_spirv

    def _through_callee(self, call: Call, operands: _Operands, lanes: str) -> list[str]:
        cell, count = cell_ir(call.type), call.type.elements
        returns = f"[{count} x {cell}]"
        types = [cell] * count + ["i32", "i64"]
        cells = [f"%cell{index}" for index in range(count)]

        body = self.module.begin()
        mask = "%lanes" if lanes.startswith("%") else lanes
        lockstep = self.module.kernel.build.target.lockstep
        if self.region.mask_source == "active" and lockstep:
            mask = body.call("i64", "llvm.xwave.active.lanes")
        packed = "poison"
        for index, each in enumerate(
            _intrinsic(body, call, _Operands(cells, "%amount"), mask)
        ):
            packed = body.let(f"insertvalue {returns} {packed}, {cell} {each}, {index}")
        body.do(f"ret {returns} {packed}")
        name = f"callee{len(self.module.functions)}"
        parameters = ", ".join(map(" ".join, zip(types, [*cells, "%amount", "%lanes"])))
        signature = f"internal {returns} @{name}({parameters})"
        self.module.define(signature, "noinline norecurse", body)

        arguments = list(zip(types, [*operands.cells, operands.amount, lanes]))
        packed = self.ir.call(returns, name, arguments)
        return [
            self.ir.let(f"extractvalue {returns} {packed}, {i}") for i in range(count)
        ]

    def _branch(self, inputs: list[_Operands]) -> _Outcome:
        ir, both = self.ir, self.region.context == "diamond"
        then, otherwise, join = ir.name("then"), ir.name("else"), ir.name("join")
        role = ir.load("i32", "%mine", self.fields.role)
        taken = ir.let(f"icmp eq i32 {role}, 0")
        vote = self._vote(taken)
        other_vote = self._vote(ir.let(f"icmp ne i32 {role}, 0")) if both else "poison"
        other_inputs = self._load(1) if both else inputs
        ir.do(f"br i1 {taken}, label {then}, label {otherwise if both else join}")
        second, second_block = _Outcome("0", [each.cells for each in inputs]), ir.block
        ir.start(then)
        first = self._calls(inputs, self._lanes(0, vote))
        ir.do(f"br label {join}")
        if both:
            ir.start(otherwise)
            second = self._calls(other_inputs, self._lanes(1, other_vote))
            second_block = otherwise
            ir.do(f"br label {join}")
        ir.start(join)

        def phi(type_: str, a: str, b: str) -> str:
            return ir.let(f"phi {type_} [ {a}, {then} ], [ {b}, {second_block} ]")

        results = [
            [phi(cell_ir(call.type), a, b) for a, b in zip(one, other, strict=True)]
            for call, one, other in zip(
                self.region.calls, first.results, second.results
            )
        ]
        if not self.region.reports_mask:
            return _Outcome("poison", results)
        return _Outcome(phi("i64", first.lanes, second.lanes), results)

    def _open_loop(self, carried: str = "") -> tuple[str, str]:
        """Starts a loop. Returns the round, and whether the thread has another."""
        ir = self.ir
        role = ir.load("i32", "%mine", self.fields.role)
        before, loop = ir.block, ir.name("loop")
        ir.do(f"br label {loop}")
        ir.start(loop)
        round_ = ir.let(f"phi i32 [ 0, {before} ], [ {loop}.round, {loop} ]")
        if carried:
            ir.do(
                f"{loop}.lanes = phi i64 [ {carried}, {before} ], [ {loop}.vote, {loop} ]"
            )
        ir.do(f"{loop}.round = add i32 {round_}, 1")
        return round_, ir.let(f"icmp ult i32 {round_}, {role}")

    def _close_loop(self, again: str) -> None:
        after = self.ir.name("after")
        self.ir.do(f"br i1 {again}, label {self.ir.block}, label {after}")
        self.ir.start(after)

    def _loop_of_loads(self) -> list[_Operands]:
        round_, again = self._open_loop()
        inputs = self._load(round_)
        self._close_loop(again)
        return inputs

    def _loop_of_calls(self) -> _Outcome:
        ir, votes = self.ir, self.region.mask_source == "ballot"
        round_, again = self._open_loop(self._vote("true") if votes else "")
        outer_token = ir.token
        if outer_token:
            ir.token = ir.call("token", f"{_CONVERGENCE}.loop")
        lanes = self._lanes(round_, f"{ir.block}.lanes")
        outcome = self._calls(self._load(round_), lanes)
        if votes:
            ir.do(f"{ir.block}.vote = bitcast i64 {self._vote(again, lanes)} to i64")
        self._close_loop(again)
        ir.token = outer_token
        return outcome


class _Ballast:
    """Values that stay in scalar registers throughout, and trap if they change."""

    def __init__(self, ir: Builder, count: int) -> None:
        self.ir = ir
        self.values = [
            ir.let(f'call i32 asm sideeffect "s_movk_i32 $0, {index}", "=s"()')
            for index in range(count)
        ]

    def touch(self) -> None:
        self.values = [
            self.ir.let(f'call i32 asm sideeffect "", "=s,0"(i32 {each})')
            for each in self.values
        ]

    def check(self) -> None:
        if not self.values:
            return
        ir, changed = self.ir, "0"
        for index, each in enumerate(self.values):
            changed = ir.let(f"or i32 {changed}, {ir.let(f'xor i32 {each}, {index}')}")
        lost, kept = ir.name("lost"), ir.name("kept")
        ir.do(
            f"br i1 {ir.let(f'icmp ne i32 {changed}, 0')}, label {lost}, label {kept}"
        )
        ir.start(lost)
        ir.do('call void asm sideeffect "s_trap 2", ""()')
        ir.do(f"br label {kept}")
        ir.start(kept)


def emit(kernel: Kernel) -> str:
    target, layout, module = kernel.build.target, Layout(kernel), _Module(kernel)
    ir = module.begin()
    thread = ir.call("i32", target.thread_id, convergent=False)
    records = (
        ("%mine", "%in", layout.input_size),
        ("%results", "%out", layout.output_size),
    )
    for record, buffer, size in records:
        distance = ir.let(f"zext i32 {ir.let(f'mul i32 {thread}, {size}')} to i64")
        ir.do(f"{record} = getelementptr i8, ptr addrspace(1) {buffer}, i64 {distance}")
    ballast = _Ballast(ir, _FEW_SCALARS * kernel.few_scalars)
    for region, fields in zip(kernel.regions, layout.regions, strict=True):
        _RegionWriter(module, ir, region, fields).write()
        ballast.touch()
    ballast.check()
    ir.do("ret void")
    parameters = "ptr addrspace(1) noalias readonly %in, ptr addrspace(1) noalias %out"
    crowded = any(region.context == "pressure" for region in kernel.regions)
    limits = [target.few_registers] * crowded
    limits += [f'"amdgpu-num-sgpr"="{_FEW_SCALARS}"'] * kernel.few_scalars
    signature = f"{target.kernel_convention} void @{KERNEL_NAME}({parameters})"
    module.define(signature, " ".join(limits), ir)
    return module.text()
