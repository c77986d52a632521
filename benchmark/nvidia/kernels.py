"""The source of each row's kernels: IR for xwave, and a line of CUDA for a peer.

The IR does what `chain` in chain.h does.
"""

from .rows import BLOCK, OPERATIONS, ROWS, STEPS, WARP, Row, Side

# What KERNEL in chain.h needs.
SIZES = f"constexpr int ChainSteps = {STEPS}, BlockThreads = {BLOCK};\n"
_SREG = "llvm.nvvm.read.ptx.sreg"


def _vector(count: int, element: str) -> str:
    return f"<{count} x {element}>" if count > 1 else element


def _lanes(row: Row) -> str:
    """Defines %lanes, if the row's mask is no constant."""
    if row.mask:
        return "%lanes = call i64 @llvm.xwave.active.lanes()"
    if not row.tiled:
        return ""
    return f"""%own.lane = call i32 @llvm.xwave.lane.id()
  %leader = and i32 %own.lane, {-row.cluster}
  %tile = shl i32 {(1 << row.cluster) - 1}, %leader
  %lanes = zext i32 %tile to i64"""


def _kernel(row: Row) -> str:
    value = _vector(row.count, row.scalar.ir)
    word_bits = min(32, 8 * row.size)
    word_count = 8 * row.size // word_bits
    words = _vector(word_count, f"i{word_bits}")
    add = "fadd" if row.scalar.limit else "add"
    lanes = "%lanes" if _lanes(row) else "-1"

    def after(result: str, kept: str, awaited: str) -> str:
        return f"""%{result}.kept = bitcast {value} %{kept} to {words}
  %{result}.awaited = bitcast {value} %{awaited} to {words}
  %{result}.none = and {words} %{result}.awaited, %zeros
  %{result}.same = xor {words} %{result}.kept, %{result}.none
  %{result} = bitcast {words} %{result}.same to {value}"""

    steps = "\n  ".join(
        f"%r{step} = call {value} @llvm.xwave.{row.kind}.{row.op}({value} %x{step}, "
        f"i64 {lanes}, i32 {row.cluster}, i32 1, i32 0)\n"
        f"  %x{step + 1} = {add} {value} %r{step}, %own"
        for step in range(STEPS)
    )
    return f"""define ptx_kernel void @{row.kernel("xwave")}(ptr %in, ptr %out, ptr %cycles,
    i32 %rounds, i32 %callers, i32 %zero)
    convergent "nvvm.maxntid"="{BLOCK}" "nvvm.minctasm"="1" {{
entry:
  %thread = call i32 @{_SREG}.tid.x()
  %lane = and i32 %thread, {WARP - 1}
  %bits = lshr i32 %callers, %lane
  %calls = trunc i32 %bits to i1
  br i1 {"%calls" if row.mask else "true"}, label %begin, label %exit
begin:
  {_lanes(row)}
  %zero.word = {"bitcast" if word_bits == 32 else "trunc"} i32 %zero to i{word_bits}
  %zero.first = insertelement <1 x i{word_bits}> poison, i{word_bits} %zero.word, i32 0
  %zero.all = shufflevector <1 x i{word_bits}> %zero.first, <1 x i{word_bits}> poison,
    <{word_count} x i32> zeroinitializer
  %zeros = bitcast <{word_count} x i{word_bits}> %zero.all to {words}
  %source = getelementptr {value}, ptr %in, i32 %thread
  %own = load {value}, ptr %source
  %start = call i64 @{_SREG}.clock64()
  br label %round
round:
  %left = phi i32 [ %rounds, %begin ], [ %next, %round ]
  %last = phi {value} [ %own, %begin ], [ %x{STEPS}, %round ]
  {after("x0", "own", "last")}
  {steps}
  %next = sub i32 %left, 1
  %more = icmp ne i32 %next, 0
  br i1 %more, label %round, label %end, !llvm.loop !0
end:
  %stop = call i64 @{_SREG}.clock64()
  %elapsed = sub i64 %stop, %start
  store i64 %elapsed, ptr %cycles
  %block = call i32 @{_SREG}.ctaid.x()
  %threads = call i32 @{_SREG}.ntid.x()
  %before = mul i32 %block, %threads
  %index = add i32 %before, %thread
  %slot = getelementptr {value}, ptr %out, i32 %index
  {after("result", "r0", f"x{STEPS}")}
  store {value} %result, ptr %slot
  br label %exit
exit:
  ret void
}}
"""


def xwave_module() -> str:
    rolled = '!0 = distinct !{!0, !1}\n!1 = !{!"llvm.loop.unroll.disable"}\n'
    return "\n".join([*map(_kernel, ROWS), rolled])


def _peer(row: Row, side: Side) -> str:
    value, count = row.scalar.cuda, row.count
    if row.scalar.size == 2 and count > 1:
        value, count = f"Pair<{value}2>", count // 2
    if count > 1:
        value = f"Vector<{value}, {count}>"
    operation = OPERATIONS[row.op]
    if side == "header":
        who = "active" if row.mask else "tile" if row.tiled else "full_wave"
        arguments = (
            f"Kind::{row.kind.title()}, {value}, {row.scalar.cuda}, "
            f"xwave::op::{operation.header}, xwave::group<{row.cluster}>, "
            f"xwave::{who}<{row.cluster}>, {int(bool(row.mask))}"
        )
        return f"KERNEL({row.kernel(side)}, Header<{arguments}>)\n"
    functor = (operation.cub if side == "cub" else operation.cg).format(value)
    library = "CUB" if side == "cub" else "Coalesced" if row.mask else "Tile"
    peer = f"{library}<Kind::{row.kind.title()}, {value}, {functor}, {row.cluster}>"
    return f"KERNEL({row.kernel(side)}, {peer})\n"


def peer_list() -> str:
    """What peers.cu includes."""
    kernels = (_peer(row, side) for row in ROWS for side in row.peers)
    return SIZES + "".join(kernels)
