"""Compiles kernels that use the wave intrinsics, executes them and checks each lane.

Run `python3 -m wavetest --help` for the commands. The modules, from the bottom up:

    floats, datatypes           bit patterns, exact rounding, IR types
    calls                       one intrinsic call
    allowed, bounds, reference  the results that the contract allows for a call
    targets, tools              chips; opt, llc, llvm-mc and xwave-run
    spirv                       a test's IR as an OpenCL kernel or a Vulkan shader
    suite                       prepare a folder, then run it, maybe elsewhere
    kernels, masks, values      a test kernel, its calling lanes and its inputs
    layout, emit, check         its buffers, its IR and its verdict
    sampling, plan, matrix      which calls and kernels a seeded run takes
    examples, lanes, counting   the examples, the regressions and the benchmark
    vendors                     one target's bits against AMDGPU's
    languages, uses, header     xwave.h in each language
    rows                        the header's example
    rules                       each rule of the wave optimizer
    fuzz                        random kernels, at -O0 and at -O3
    sources                     random C++, HIP and CUDA, through clang
"""
