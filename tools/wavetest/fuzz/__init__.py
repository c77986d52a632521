"""Random structured kernels, compiled at -O0 and at -O3 and checked lane by lane.

The modules, from the bottom up:

    syntax                  a kernel as a tree of statements
    scalars, meetings       what an instruction computes, and a wave operation
    interpreter             what the tree computes
    printer                 its IR
    scope, operands, masks  drawing a kernel: what is known at a place, values, masks,
    folds                   single reductions and scans,
    scatters, parts, args   the operations that build on them,
    patterns, control       the other operations, and the control flow around all
    shrink                  a smaller kernel that still fails
    batching, batch         a program of a suite
"""
