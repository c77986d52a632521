"""Checks of one subject each.

examples, lanes    the examples and the regression tests
counting, atomics  the instructions that an operation or an atomic executes
vendors            one target's bits against AMDGPU's
tensor_memory      the PTX of the reducing load
"""
