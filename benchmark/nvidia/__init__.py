"""Times wave reductions and scans on an NVIDIA GPU, beside CUB and cooperative groups."""
