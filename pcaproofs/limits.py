"""The sizes past which input is refused. docs/files.md states them for users."""

SMALLER_SIDE = 256
CELLS = 5_000_000
RADICAL_SIDE = 8  # the smaller side of a matrix whose entries hold square roots
RADICALS = 3  # independent square roots in one matrix
DIGITS = 10_000  # digits that can be asked for
ENTRY_DIGITS = 400  # digits in one number, and the size of its power of ten
PROOF_BITS = 1 << 20  # working precision spent on one proof of equality
STUDENTS = 10_000
FILE_BYTES = 256 << 20
