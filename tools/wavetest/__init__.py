"""Compiles kernels that use the wave intrinsics, executes them and checks each lane.

Run `python3 -m wavetest --help` for the commands. The sub-packages, from the bottom up:

    contract   the results that a call may give
    toolchain  chips, compilers and the launcher
    matrix     a seeded sample of all calls
    frontends  xwave.h and the MLIR dialect
    checks     examples, regressions, counts and other single subjects
    rules      each rule of the wave optimizer
    fuzz       random kernels in IR, at -O0 and at -O3
    idioms     hand-written reductions and scans, against stock clang
    sources    random C++, HIP and CUDA, through clang
"""
