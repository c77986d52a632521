"""Turns kernels into IR, with phis where their variables are assigned again."""

from collections.abc import Iterable, Sequence

from ..contract.calls import PARTS
from ..toolchain.builder import Builder, cell_ir, literal
from ..toolchain.targets import Target
from .scalars import CASTS, COMPARISONS, INTRINSICS
from .syntax import (
    Atomic,
    Block,
    Compute,
    Constant,
    Definition,
    Exchange,
    Function,
    If,
    Invoke,
    Jump,
    Kernel,
    Load,
    Loop,
    Operand,
    Permute,
    Query,
    Store,
    Wave,
    walk,
)

_CONVERGENCE = "llvm.experimental.convergence"
_ATOMIC_OPS = {"smin": "min", "smax": "max"}
_CLASSES = {"nnan": "nan", "ninf": "inf"}

# By variable, its type and its value in IR.
_Values = dict[str, tuple[str, str]]
# A block that branches somewhere, and the values that it brings along.
_Edge = tuple[str, _Values]


class _FunctionPrinter:
    def __init__(self, function: Function, target: Target, ir: Builder) -> None:
        self.function, self.target, self.ir = function, target, ir
        self.values: _Values = {
            each.name: (each.type.ir, f"%{each.name}") for each in function.parameters
        }
        # In the innermost loop: where "break" and "continue" lead, and the edges there.
        self.jumps: dict[str, tuple[str, list[_Edge]]] = {}

    def _typed(self, operand: Operand) -> tuple[str, str]:
        if isinstance(operand, Constant):
            return operand.type.ir, literal(operand.type, operand.elements)
        return self.values[operand.name]

    def _text(self, operand: Operand) -> str:
        return self._typed(operand)[1]

    def _edge(self) -> _Edge:
        return self.ir.block, dict(self.values)

    def _leave(self, label: str, edges: list[_Edge]) -> None:
        edges.append(self._edge())
        self.ir.do(f"br label {label}")

    def _join(self, label: str, edges: Sequence[_Edge], names: Iterable[str]) -> None:
        """Starts a block, in which only the variables `names` are left."""
        self.ir.start(label)
        self.values = {}
        for name in names:
            type_, value = edges[0][1][name]
            if any(values[name][1] != value for _, values in edges):
                pairs = (f"[ {values[name][1]}, {block} ]" for block, values in edges)
                value = self.ir.let(f"phi {type_} {', '.join(pairs)}")
            self.values[name] = type_, value

    def ret(self) -> None:
        result = self.function.result
        self.ir.do(f"ret {' '.join(self._typed(result)) if result else 'void'}")

    def block(self, block: Block) -> bool:
        """Returns whether control reaches the end."""
        ir = self.ir
        for statement in block:
            match statement:
                case If():
                    self._if(statement)
                case Loop():
                    self._loop(statement)
                case Jump("return"):
                    self.ret()
                    return False
                case Jump(kind):
                    self._leave(*self.jumps[kind])
                    return False
                case Store(value, offset):
                    type_ = value.type
                    for index, cell in enumerate(ir.to_cells(type_, self._text(value))):
                        at = offset + index * type_.cell
                        ir.store(cell_ir(type_), cell, "%results", at)
                case _:
                    result = statement.result
                    self.values[result.name] = result.type.ir, self._define(statement)
        return True

    def _if(self, statement: If) -> None:
        ir, before = self.ir, self.values
        then, otherwise, join = ir.name("then"), ir.name("else"), ir.name("join")
        sides, edges = [(then, statement.then)], []
        if statement.otherwise:
            sides.append((otherwise, statement.otherwise))
        else:
            otherwise, edges = join, [self._edge()]
        condition = self._text(statement.condition)
        ir.do(f"br i1 {condition}, label {then}, label {otherwise}")
        for label, side in sides:
            ir.start(label)
            self.values = dict(before)
            if self.block(side):
                self._leave(join, edges)
        self._join(join, edges, before)

    def _loop(self, loop: Loop) -> None:
        ir = self.ir
        outer_jumps, outer_token, (entry, before) = self.jumps, ir.token, self._edge()
        header, latch, after = ir.name("loop"), ir.name("latch"), ir.name("after")
        ir.do(f"br label {header}")
        ir.start(header)
        assigned = {
            each.result.name
            for each in walk(loop.body + loop.latch)
            if isinstance(each, Definition)
        }
        # Each phi's line, which is completed once the latch is known.
        phis = {}
        for name in filter(assigned.__contains__, before):
            type_, first = before[name]
            phis[name] = len(ir.lines)
            self.values[name] = type_, ir.let(f"phi {type_} [ {first}, {entry} ]")
        if outer_token:
            ir.token = ir.call("token", f"{_CONVERGENCE}.loop")

        self.jumps = {"break": (after, []), "continue": (latch, [])}
        exits, rounds = self.jumps["break"][1], self.jumps["continue"][1]
        self.block(loop.body)
        self._leave(latch, rounds)
        self._join(latch, rounds, before)
        self.block(loop.latch)
        for name, line in phis.items():
            ir.lines[line] += f", [ {self.values[name][1]}, {ir.block} ]"
        if loop.again:
            exits.append(self._edge())
            ir.do(f"br i1 {self._text(loop.again)}, label {header}, label {after}")
        else:
            ir.do(f"br label {header}")
        self.jumps, ir.token = outer_jumps, outer_token
        self._join(after, exits, before)

    def _define(self, statement: Definition) -> str:
        ir, type_ = self.ir, statement.result.type
        match statement:
            case Compute():
                return self._compute(statement)
            case Load(result, offset):
                record = "%in" if result.uniform else "%mine"
                cells = [
                    ir.load(cell_ir(type_), record, offset + index * type_.cell)
                    for index in range(type_.elements)
                ]
                return ir.from_cells(type_, cells)
            case Atomic(_, op, value, offset):
                return ir.let(
                    f"atomicrmw {_ATOMIC_OPS.get(op, op)} ptr addrspace(1) "
                    f"{ir.offset('%out', offset)}, {type_.ir} {self._text(value)} "
                    'syncscope("workgroup") monotonic'
                )
            case Query(name=name):
                return self._query(name, type_.ir)
            case Wave():
                return self._wave(statement)
            case Permute(_, value, address):
                operands = [self._typed(address), self._typed(value)]
                return ir.call(type_.ir, "llvm.amdgcn.ds.bpermute", operands)
            case Exchange(_, value, lanes, amount, width):
                operands = [("i32", ir.let(f"trunc i64 {self._text(lanes)} to i32"))]
                operands += [self._typed(value), ("i32", str(amount))]
                operands.append(("i32", str(32 - width << 8 | 31)))
                return ir.call(type_.ir, f"llvm.nvvm.shfl.sync.bfly.{type_}", operands)
            case Invoke(_, callee, arguments):
                return ir.call(type_.ir, callee, [*map(self._typed, arguments)])

    def _compute(self, statement: Compute) -> str:
        ir, op, type_ = self.ir, statement.op, statement.result.type
        operands = [*map(self._typed, statement.operands)]
        spelt = [" ".join(each) for each in operands]
        if op == "copy":
            return operands[0][1]
        if op == "vector":
            vector = "poison"
            for index, each in enumerate(spelt):
                vector = ir.let(
                    f"insertelement {type_.ir} {vector}, {each}, i32 {index}"
                )
            return vector
        if op in ("extract", "select"):
            name = "extractelement" if op == "extract" else op
            return ir.let(f"{name} {', '.join(spelt)}")
        if op in CASTS:
            return ir.let(f"{op} {spelt[0]} to {type_.ir}")
        if op in INTRINSICS:
            # Its operand is a mask of calling lanes, which is never zero.
            operands += [("i1", "true")] * (op == "cttz")
            callee = f"llvm.{INTRINSICS[op]}.{type_}"
            return ir.call(type_.ir, callee, operands, statement.flags, False)
        words = ("icmp", op) if op in COMPARISONS else (op, *statement.flags)
        return ir.let(f"{' '.join(words)} {spelt[0]}, {operands[1][1]}")

    def _query(self, name: str, type_: str) -> str:
        if name == "thread":
            return "%thread"
        if name != "mbcnt":
            convergent = name == "active.lanes"
            return self.ir.call(type_, f"llvm.xwave.{name}", convergent=convergent)
        count = "0"
        for half in ("lo", "hi"):
            operands = [("i32", "-1"), ("i32", count)]
            callee = f"llvm.amdgcn.mbcnt.{half}"
            count = self.ir.call(type_, callee, operands, convergent=False)
        return count

    def _wave(self, statement: Wave) -> str:
        call, flags = statement.call, statement.call.flags
        value, lanes = self._typed(statement.value), self._typed(statement.lanes)
        second = self._typed(statement.second)
        cluster, stride, strategy = (
            ("i32", str(each)) for each in (call.cluster, call.stride, call.strategy)
        )
        match call.kind:
            case "legacy":
                operands = [value, strategy]
            case "ballot":
                operands = [value, lanes]
            case "shuffle":
                operands = [value, lanes, second, cluster]
            case "match":
                operands = [value, lanes, cluster, stride]
            case "arg":
                # A call that returns an integer has no flags.
                if never := [_CLASSES[flag] for flag in flags if flag in _CLASSES]:
                    value = value[0], f"nofpclass({' '.join(never)}) {value[1]}"
                signed, flags = ("i1", str(int(call.signed))), ()
                operands = [value, second, lanes, cluster, stride, signed]
            case kind if kind in PARTS:
                operands = [value, lanes, second, cluster, stride]
            case _:
                operands = [value, lanes, cluster, stride, strategy]
        return self.ir.call(statement.result.type.ir, call.intrinsic, operands, flags)


def _find_records(kernel: Kernel, target: Target, ir: Builder) -> None:
    ir.declarations.add(f"declare i32 @{target.thread_id}()")
    ir.do(f"%thread = call i32 @{target.thread_id}()")
    for record, buffer, size in (
        ("%mine", "%in", kernel.input_size),
        ("%results", "%out", kernel.output_size),
    ):
        distance = ir.let(f"zext i32 {ir.let(f'mul i32 %thread, {size}')} to i64")
        ir.do(f"{record} = getelementptr i8, ptr addrspace(1) {buffer}, i64 {distance}")


def module(kernels: Iterable[Kernel], target: Target, tokens: bool) -> str:
    """With `tokens`, every convergent call has a convergencectrl bundle."""
    declarations: set[str] = set()
    definitions = []
    for kernel in kernels:
        for function in kernel.functions:
            ir = Builder(declarations)
            if tokens:
                ir.token = ir.call("token", f"{_CONVERGENCE}.entry")
            if function.result:
                head = f"internal {function.result.type.ir}"
                parameters = [f"{p.type.ir} %{p.name}" for p in function.parameters]
            else:
                head = f"{target.kernel_convention} void"
                parameters = [
                    "ptr addrspace(1) noalias readonly %in",
                    "ptr addrspace(1) noalias %out",
                ]
                _find_records(kernel, target, ir)
            printer = _FunctionPrinter(function, target, ir)
            printer.block(function.body)
            printer.ret()
            head = f"define {head} @{function.name}({', '.join(parameters)})"
            head += f" convergent norecurse nounwind {function.attributes}"
            definitions.append("\n".join((f"{head.rstrip()} {{", *ir.lines, "}")))
    return "\n\n".join((*definitions, "\n".join(sorted(declarations)))) + "\n"
