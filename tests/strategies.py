"""Data of every kind that the engine must handle, and an independent oracle for it."""

from fractions import Fraction

import mpmath
from hypothesis import strategies as st

small = st.integers(-6, 6)
entries = st.one_of(small, st.fractions(-5, 5, max_denominator=6), st.decimals(-9, 9, places=2).map(Fraction))


def tables(rows, columns, cells=small):
    return st.lists(st.lists(cells, min_size=columns, max_size=columns), min_size=rows, max_size=rows)


@st.composite
def data_sets(draw, most=6):
    """Tall, wide, rank-deficient, tied or with a constant feature; observations in rows."""
    n, p = draw(st.integers(2, most)), draw(st.integers(1, most))
    kind = draw(st.sampled_from(["any", "fractions", "low rank", "tied", "constant"]))
    if kind == "low rank":
        left, right = draw(tables(n, 2)), draw(tables(p, 2))
        return [[a[0] * b[0] + a[1] * b[1] for b in right] for a in left]
    if kind == "tied":
        block = draw(tables(draw(st.integers(1, 2)), draw(st.integers(1, 3))))
        zeros = [0] * len(block[0])
        rows = [row + zeros for row in block] + [zeros + row for row in block]
        return rows + [[-value for value in row] for row in rows]
    rows = draw(tables(n, p, entries if kind == "fractions" else small))
    return [[7, *row] for row in rows] if kind == "constant" else rows


def transposed(rows):
    return [list(column) for column in zip(*rows, strict=True)]


def varies(rows):
    return all(len(set(column)) > 1 for column in transposed(rows))


def decomposed(rows, divisor="n-1", standardize=False, centre=True):
    """The matrix that is decomposed, in mpmath at the current precision."""
    columns = []
    for column in transposed(rows):
        mean = sum(map(Fraction, column)) / len(column) if centre else 0
        values = [mpmath.mpf((x - mean).numerator) / (x - mean).denominator for x in map(Fraction, column)]
        spread = (
            mpmath.sqrt(mpmath.fsum(v * v for v in values) / (len(rows) - (divisor == "n-1"))) if standardize else 1
        )
        columns.append([value / spread for value in values])
    return mpmath.matrix(transposed(columns))
