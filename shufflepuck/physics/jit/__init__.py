"""What lies behind `physics.compiler`: the way from a Python function to machine code.

Worker processes turn each function into LLVM's code with numba, all at the same time, and then link and
optimise those that an entry point calls. The program itself only loads the result, and never imports numba.
"""
