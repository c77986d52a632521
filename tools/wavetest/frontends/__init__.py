"""Executes what xwave.h and the MLIR dialect make of a program.

uses, header          each use of xwave.h, in each language
snippets, algorithms  its C++ algorithms
rows                  the header's example
mlir                  the operations of MLIR's gpu dialect
"""
