"""A kernel's source. The helpers that it calls are in prelude.h."""

from collections.abc import Iterator

from .interpreter import Outcome
from .syntax import (
    PRIVATE_WORDS,
    RESULT,
    TABLE,
    VARIABLES,
    WORDS,
    Assign,
    Barrier,
    Block,
    Body,
    Call,
    Function,
    If,
    Jump,
    Loop,
    Meeting,
    Record,
    Statement,
    Switch,
    Tickets,
    Waterfall,
    Wave,
    bodies,
)

_BUFFERS = "GLOBAL unsigned *In, GLOBAL Mask *Masks, GLOBAL unsigned *Out"
_LOADED = "loaded(Masks, Out)"
_OPS = {"add": "Op::Add", "bit_xor": "Op::Xor", "max": "Op::Max"}
_MEETINGS = {
    "branches": "if ({c}) {v} = warpSum({a}); else {v} = warpSum({b});",
    "unused": "if ({c}) {v} = warpSum({a}); else warpSum({b});",
    "functions": "if ({c}) {v} = warpSum({a}); else {v} = farSum({b});",
    "later": "{{ bool C = {c}; if (C) {v} = warpSum({a}); "
    "if (!(C ^ (Volatile[0] != Volatile[0]))) {v} = warpSum({b}); }}",
    "rounds": '{{ unsigned C = {c}, X = {a}, Y = {b}; _Pragma("nounroll") '
    "for (unsigned R = 0; R < 2; ++R) if (R == C) {v} = warpSum(R ? X : Y); }}",
}
Lines = Iterator[str]


def _signature(function: Function) -> str:
    start = {
        "inline": "HELPER",
        "noinline": "HELPER __attribute__((noinline))",
        "external": "DEVICE",
    }[function.place]
    return f"{start} unsigned {function.name}({_BUFFERS}, unsigned A, unsigned Depth)"


class _FunctionPrinter:
    def __init__(self, function: Function, outcome: Outcome) -> None:
        self.function, self.outcome, self.target = function, outcome, outcome.target
        # What a break and a continue would refer to, innermost last.
        self.enclosing: list[Loop | Switch | Waterfall] = []

    def loads_mask(self, wave: Wave) -> bool:
        return wave.mask == "loaded" or wave in self.outcome.loaded

    def group(self, wave: Wave) -> str:
        shape = f"<{wave.cluster}>"
        if self.loads_mask(wave):
            return f"xwave::group{shape}{{{_LOADED}}}"
        names = {"active": "active", "full": "full_wave", "tile": "tile"}
        if wave.mask in names:
            return f"xwave::{names[wave.mask]}{shape}()"
        return f"xwave::group{shape}{{{wave.mask}}}"

    def butterfly(self, wave: Wave, value: str, move: str) -> str:
        shape = f"{_OPS[wave.op]}, {wave.cluster}, {wave.variant % 2}"
        return f"butterfly<{shape}>({value}, {move}())"

    def with_header(self, wave: Wave, value: str) -> str:
        group, kind = self.group(wave), wave.kind
        if kind == "butterfly" and not self.loads_mask(wave):
            return self.butterfly(wave, value, "HeaderShuffle")
        if kind == "vote":
            return f"xwave::ballot({wave.value}, {group}).lanes"
        if kind == "ballot":
            return f"digest(xwave::ballot({value} & 1, {group}).lanes)"
        if kind == "broadcast":
            return f"xwave::broadcast({value}, {group})"
        strategy = ("fastest", "fastest", "fastest", "tree", "tree", "iterative")
        choices = f"xwave::op::{wave.op}, xwave::strategy::{strategy[wave.variant]}"
        name = "reduce" if kind == "butterfly" else kind
        return f"xwave::{name}<{choices}>({value}, {group})"

    def with_nvidia_builtins(self, wave: Wave, value: str) -> str:
        loaded = self.loads_mask(wave)
        mask = _LOADED if loaded else "~0U" if wave.mask == "full" else wave.mask
        if wave.kind == "ballot":
            return f"digest(__nvvm_vote_ballot_sync({mask}, {value} & 1))"
        if wave.kind == "broadcast":
            return f"first({value}, {mask})"
        if loaded:
            return f"oneByOne<{_OPS[wave.op]}, {wave.cluster}>({value}, {mask})"
        return self.butterfly(wave, value, "Shuffle")

    def with_amd_builtins(self, wave: Wave, value: str) -> str:
        match wave.kind:
            case "ballot":
                size = self.target.wave
                return f"digest(__builtin_amdgcn_ballot_w{size}({value} & 1))"
            case "broadcast":
                return f"__builtin_amdgcn_readfirstlane({value})"
            case "permute":
                return f"__builtin_amdgcn_ds_permute({4 * wave.variant}, {value})"
            case "butterfly":
                if wave in self.outcome.partial:
                    value = f"hidden({value})"
                moves = ["Permute", "PermuteByThread"] * bool(
                    self.target.bpermute_reach
                )
                moves += ["Swizzle<>"] * (wave.cluster <= 32)
                return self.butterfly(
                    wave, value, moves[wave.variant // 2 % len(moves)]
                )
        name = {"add": "add_u32", "bit_xor": "xor_b32", "max": "max_u32"}[wave.op]
        return f"__builtin_amdgcn_wave_reduce_{name}({value}, {wave.variant % 3})"

    def wave(self, wave: Wave) -> str:
        spell = self.with_amd_builtins
        if wave.header:
            spell = self.with_header
        elif self.target.is_nvptx:
            spell = self.with_nvidia_builtins
        return f"{wave.variable} = {spell(wave, f'unsigned({wave.value})')};"

    def meeting(self, meeting: Meeting) -> str:
        one, other = meeting.values
        text = _MEETINGS[meeting.form]
        if meeting in self.outcome.loaded:
            taker = "if (C) " * (meeting.form == "unused")
            text = (
                "{{ bool C = {c}; unsigned Sum = oneByOne<Op::Add, 32>(C ? {a} : {b}, "
            )
            text += f"{_LOADED}); {taker}{{v}} = Sum; }}}}"
        return text.format(c=meeting.condition, v=meeting.variable, a=one, b=other)

    def leave(self) -> str:
        if self.function is self.outcome.kernel.entry:
            return f"return record(Out, {RESULT});"
        return f"return {RESULT};"

    def jump(self, jump: Jump) -> str:
        if jump.target == self.function.name:
            return self.leave()
        for each in reversed(self.enclosing):
            if jump.continues and isinstance(each, Switch):
                continue
            if each.name != jump.target or getattr(each, "form", "") == "goto":
                break
            return "continue;" if jump.continues else "break;"
        return f"goto {jump.target}_{'next' if jump.continues else 'end'};"

    def inside(self, statement: Loop | Switch | Waterfall, body: Body) -> Lines:
        self.enclosing.append(statement)
        yield from self.body(body)
        self.enclosing.pop()

    def loop(self, loop: Loop) -> Lines:
        name, bound = loop.name, loop.bound
        again = f"}} if (++{name} < {bound}) goto {name}_top;"
        start, end = {
            "for": (f"for (; {name} < {bound}; ++{name}) {{", "}"),
            "while": (f"while ({name}++ < {bound}) {{", "}"),
            "do": ("do {", f"}} while (++{name} < {bound});"),
            "goto": (f"{name}_top: {{", again),
            "middle": (f"for (;; ++{name}) {{", "}"),
            "tangled": (
                f"if ({loop.skips_head}) goto {name}_in; {name}_top: {{",
                again,
            ),
        }[loop.form]
        yield f"{{ unsigned {name} = 0; {start}"
        yield from self.inside(loop, loop.head)
        if loop.form == "middle":
            yield f"  if ({name} >= {bound}) break;"
        if loop.form == "tangled":
            yield f"{name}_in:;"
        yield from self.inside(loop, loop.body)
        yield f"{name}_next:; {end} }} {name}_end:;"

    def call(self, call: Call) -> str:
        names = [callee.name for callee in call.callees or [self.function]]
        depth = call.depth if call.callees else "Depth - 1"
        callee = names[0]
        if len(names) > 1:
            callee = f"({call.choice} ? {names[1]} : {names[0]})"
        result = f"{callee}(In, Masks, Out, {call.argument}, {depth});"
        line = f"return {result}" if call.tail else f"{call.variable} = {result}"
        return line if call.callees else f"if (Depth) {line}"

    def statement(self, statement: Statement) -> Lines:
        match statement:
            case Assign(variable, value):
                yield f"{variable} = {value};"
            case Record(value, atomic=True):
                yield f"__atomic_fetch_add(Out + Total, {value}, __ATOMIC_RELAXED);"
            case Record(value):
                yield f"record(Out, {value});"
            case Barrier():
                yield "barrier();"
            case Wave():
                yield self.wave(statement)
            case Meeting():
                yield self.meeting(statement)
            case Tickets(variable, header=True):
                total = "xwave::reduce<xwave::op::add>(ticket(Out), xwave::full_wave())"
                yield f"{variable} = {total};"
            case Tickets(variable):
                yield f"{variable} = warpSum(ticket(Out));"
            case If(condition, then, otherwise, vote):
                yield f"{{ Mask {self.wave(vote)}" if vote else "{"
                yield f"if ({condition}) {{"
                yield from self.body(then)
                if otherwise:
                    yield "} else {"
                    yield from self.body(otherwise)
                yield "} }"
            case Switch(name, selector, cases):
                yield f"switch ({selector}) {{"
                for index, case in enumerate(cases):
                    yield f"case {index}:;" if index + 1 < len(cases) else "default:;"
                    yield from self.inside(statement, case)
                yield f"}} {name}_end:;"
            case Loop():
                yield from self.loop(statement)
            case Waterfall(name, branch):
                yield f"{{ unsigned {name} = 0; bool Done = false; do {{"
                *lines, end = self.inside(statement, [branch])
                yield from lines
                yield f"  Done = true; {end} ++{name}; }} while (!Done); }}"
            case Block(name, body, catches, destructor):
                yield "try {" if catches else "{"
                if destructor:
                    yield f"  auto {name} = [&] {{ {self.wave(destructor)} }};"
                    yield f"  AtExit<decltype({name})> {name}_guard = {{{name}}};"
                yield from self.body(body)
                yield f"}} {'catch (...) { V0 = 0; } ' * catches}{name}_end:;"
            case Jump():
                yield self.jump(statement)
            case Call():
                yield self.call(statement)

    def body(self, body: Body) -> Lines:
        for statement in body:
            yield from (f"  {line}" for line in self.statement(statement))

    def lines(self) -> Lines:
        """What is between the function's braces."""
        starts = map("{} = {}".format, VARIABLES, self.function.start)
        private = ", ".join(f"In[{index}] + T" for index in range(PRIVATE_WORDS))
        yield f"  unsigned T = thread(), {', '.join(starts)};"
        if any(
            name in "".join(self.body(self.function.body))
            for name in ("Private", "Flat")
        ):
            yield f"  unsigned Private[] = {{{private}}};"
            yield f"  unsigned *Flat = In[{WORDS - 1}] & 1 ? Private : (unsigned *)In;"
        yield "  GLOBAL volatile unsigned *Volatile = In;"
        yield from self.body(self.function.body)
        yield f"  {self.leave()}"


def _launch_attribute(outcome: Outcome) -> str:
    kernel = outcome.kernel
    if not kernel.requires_size:
        return ""
    if outcome.target.is_nvptx:
        return f"__attribute__((launch_bounds({kernel.threads})))"
    return f"__attribute__((amdgpu_flat_work_group_size({kernel.threads}, {kernel.threads})))"


def _kernel(outcome: Outcome, calls_other_file: bool) -> Lines:
    entry = outcome.kernel.entry
    lines = list(_FunctionPrinter(entry, outcome).lines())
    yield f"KERNEL {_launch_attribute(outcome)} void {entry.name}({_BUFFERS}) {{"
    if calls_other_file:
        # LLVM sizes a kernel's registers by the functions of its own file.
        yield '  asm volatile("" ::: "v127", "s95");'
    if any("Shared" in line for line in lines):
        yield "  SHARED unsigned Shared[16];"
        yield "  if (thread() < 16) Shared[thread()] = In[thread()] ^ 0x55;"
        yield "  barrier();"
    yield from lines
    yield "}"


def files(outcomes: list[Outcome], header: bool) -> list[str]:
    """The file with the kernels, and that with the external functions if there are any."""
    start = ["#include <xwave.h>"] * header + ['#include "prelude.h"']
    start.append(f"DEVICE static const unsigned Table[] = {{{str(TABLE)[1:-1]}}};")
    main, other = list[str](), list[str]()
    for outcome in outcomes:
        calls = (s for body in bodies(outcome.kernel.entry.body) for s in body)
        functions = [f for s in calls if isinstance(s, Call) for f in s.callees]
        external = [each for each in functions if each.place == "external"]
        start += [f"{_signature(function)};" for function in functions]
        for function in functions:
            lines = _FunctionPrinter(function, outcome).lines()
            text = "\n".join((f"{_signature(function)} {{", *lines, "}"))
            if function not in external:
                main.append(text)
            if external:
                other.append(text)
        main += _kernel(outcome, bool(external))
    return ["\n".join((*start, *lines, "")) for lines in (main, other) if lines]
