"""The contract of the intrinsics as scalar code, which shares nothing with the compiler.

floats, datatypes           bit patterns, exact rounding and IR types
calls, values               one call of an intrinsic, and telling inputs for it
allowed, bounds, reference  the results that the contract allows for a call
variants                    those of scatters, segments, keys and indices
"""
