"""Reductions and scans as people write them, and near misses, against a stock clang's bits.

waves      a wave's threads, and expressions about them that C++ and Python both read
launches   a kernel's block, what it promises, and the guards that take lanes away
values     the types, and inputs that tell orders and ties apart
combiners  how two values make one
nvidia     NVIDIA's lane moves, as builtins and in inline PTX
amd        AMD's lane moves
chains     steps of moves and combiners: their source, and which lanes they define
shuffles   butterflies, trees, scans and rotations of shuffles
rows       the same of DPP moves
flaws      what makes a chain a near miss
idiom      a random idiom: some chains behind a guard
kernel     many idioms in one launch: its source, its buffers, and what must agree
program    some kernels, as a program of a suite
"""
