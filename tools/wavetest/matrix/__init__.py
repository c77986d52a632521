"""A seeded sample of every operation, type, group, mask and kind of control flow.

kernels, masks           a test kernel and its calling lanes
layout, emit, check      its buffers, its IR and its verdict
sampling, plan, program  which calls and kernels a run takes
"""
