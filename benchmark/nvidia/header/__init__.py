"""Times the kernels of examples/header/rows.cpp on an NVIDIA GPU, beside CUB."""
