"""Executes each rule of the wave optimizer, and checks that it was applied.

kernel    builds a kernel, and with it each thread's expected results
cases     the rules, and the near misses that they have to leave alone
program   the cases of one target, under each kind of mask
"""
