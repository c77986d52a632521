"""Random structured kernels, compiled at -O0 and at -O3 and checked lane by lane.

The modules, from the bottom up:

    syntax                  a kernel as a tree of statements
    scalars, interpreter    what the tree computes
    printer                 its IR
    scope, operands         drawing a kernel: what is known at a place, and values,
    patterns, control       wave operations, and the control flow around them
    shrink, batch           a smaller kernel that still fails; a program of a suite
"""
