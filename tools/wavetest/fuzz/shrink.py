"""Takes statements out of a kernel for as long as it stays defined and still fails."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from .syntax import Block, Compute, If, Jump, Kernel, Loop, Statement, Wave


def _stand_ins(statement: Statement) -> Iterator[Block]:
    yield ()
    if isinstance(statement, If):
        # A jump stays in its branch, or what follows would be on a loop's way out.
        for side in (statement.then, statement.otherwise):
            if side and not isinstance(side[-1], Jump):
                yield side
        for block in _smaller_blocks(statement.otherwise):
            yield (replace(statement, otherwise=block),)
        for block in _smaller_blocks(statement.then):
            yield (replace(statement, then=block),)
    elif isinstance(statement, Loop):
        for block in _smaller_blocks(statement.body):
            yield (replace(statement, body=block),)
    elif isinstance(statement, Wave) and statement.result.type == statement.value.type:
        yield (Compute(statement.result, "copy", (statement.value,)),)


def _smaller_blocks(block: Block) -> Iterator[Block]:
    """Later statements go first, as they are the users of the earlier ones."""
    for index in reversed(range(len(block))):
        for stand_in in _stand_ins(block[index]):
            yield block[:index] + stand_in + block[index + 1 :]


def _smaller_kernels(kernel: Kernel) -> Iterator[Kernel]:
    for index, function in reversed(list(enumerate(kernel.functions))):
        before, after = kernel.functions[:index], kernel.functions[index + 1 :]
        if after:
            yield replace(kernel, functions=before + after)
        for body in _smaller_blocks(function.body):
            smaller = replace(function, body=body)
            yield replace(kernel, functions=(*before, smaller, *after))


def shrink(kernel: Kernel, fails: Callable[[Kernel], bool]) -> Kernel:
    """`fails` also gets kernels that are undefined, or that use what was taken out."""
    tried = 0
    while True:
        for index, smaller in enumerate(_smaller_kernels(kernel)):
            if index >= tried and fails(smaller):
                kernel, tried = smaller, index
                break
        else:
            return kernel
