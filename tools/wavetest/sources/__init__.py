"""Random kernels as people write them: C++, HIP and CUDA source, compiled by clang.

syntax       statements, and expressions that both C++ and Python can read
draw         a random kernel
interpreter  its results, and the lanes of each wave operation
printer      its source
toolchain    clang and the linker, ours and stock
batch        some kernels in one module, as a program of a suite
"""
