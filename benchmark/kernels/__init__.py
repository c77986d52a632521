"""Whole kernels, each in plain CUDA and as a port to xwave.h."""
