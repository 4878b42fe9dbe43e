from fractions import Fraction

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from pcaproofs.exact.arrays import long_decimals

decimals = st.builds("{}e{}".format, st.integers(1 - 10**19, 10**19 - 1), st.integers(-22, 4))


@given(st.lists(st.tuples(decimals, decimals), min_size=1, max_size=6))
def test_long_decimals_of_mixed_sizes_are_held_exactly(rows):
    matrix = long_decimals(np.array(rows, float), np.array(rows, "S28"))
    held = [[Fraction(int(top), int(matrix.denominator)) for top in row] for row in matrix.numerators.tolist()]
    assert held == [[Fraction(text) for text in row] for row in rows]
