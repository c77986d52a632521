"""Executes the lane operations of clang's gpuintrin.h, ours beside stock's.

`cases` draws the lanes and operands, `model` says what each function gives and where
stock is wrong, and `program` compares the three. `counts` measures the code.
"""
