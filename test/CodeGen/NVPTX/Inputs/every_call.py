"""Prints a module that has every operation on every kind of type, in several forms."""

from itertools import product

from wavetest.contract.calls import FLOAT_OPS, INTEGER_OPS, OPS

INTEGERS = ("i1", "i8", "i16", "i32", "i48", "i64", "i128", "<3 x i16>")
FLOATS = ("half", "bfloat", "float", "double", "<4 x half>", "<2 x float>")

# The kind, then the operands after the value. A uniform result comes last, or the
# calls after it would fold away.
FOLDS = (
    ("exscan", "i64 %lanes, i32 2, i32 1, i32 1"),
    ("scan", "i64 -1, i32 8, i32 1, i32 0"),
    ("reduce", "i64 %lanes, i32 4, i32 2, i32 2"),
    ("reduce", "i64 -1, i32 0, i32 1, i32 0"),
)
SHUFFLES = (
    ("shuffle", "i64 %lanes, i32 %lane, i32 8"),
    ("shuffle", "i64 -1, i32 37, i32 0"),
)


def kernel(name: str, op: str, type_: str, forms: tuple[tuple[str, str], ...]) -> str:
    """Each form takes the result of the one before."""
    calls = "\n".join(
        f"  %v{index + 1} = call {type_} @llvm.xwave.{kind}.{op}({type_} %v{index}, {rest})"
        for index, (kind, rest) in enumerate(forms)
    )
    return f"""define ptx_kernel void @{name}(ptr %values) {{
  %lane = call i32 @llvm.xwave.lane.id()
  %active = call i64 @llvm.xwave.active.lanes()
  %lanes = call i64 @llvm.xwave.ballot(i1 true, i64 %active)
  %slot = getelementptr {type_}, ptr %values, i32 %lane
  %v0 = load {type_}, ptr %slot
{calls}
  store {type_} %v{len(forms)}, ptr %slot
  ret void
}}"""


rows = [
    *product(INTEGER_OPS, INTEGERS, [FOLDS]),
    *product(FLOAT_OPS, FLOATS, [FOLDS]),
    *product(OPS["shuffle"], ("i1", "half", "i32", "ptr", "i128"), [SHUFFLES]),
]
for number, row in enumerate(rows):
    print(kernel(f"kernel{number}", *row))
