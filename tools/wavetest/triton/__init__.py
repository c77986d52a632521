"""Compiles Triton kernels with and without frontends/triton, and executes both.

kernels, references  each computation in Triton, and in NumPy
cases, compilers     types and launch shapes, and who generates the code
checking             the inputs, and what the outputs have to be
simulation           a launch in xwave-run
"""
