"""Compiles and launches kernels.

targets, languages  the chips, and how clang compiles each language for them
builder, spirv      IR as text, and as an OpenCL kernel or a Vulkan shader
tools               opt, llc, llvm-mc and xwave-run
suite               prepares a folder of programs, and runs it, maybe elsewhere
"""
