"""Triton's kernels with and without xwave: their size, compile time and speed."""
