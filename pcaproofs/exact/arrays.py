"""Large tables of decimals held in NumPy arrays, with exact sums and products at the speed of floating point."""

from __future__ import annotations

from functools import cached_property

import numpy as np
from flint import fmpz_mat
from numpy.typing import NDArray

from pcaproofs.exact.matrix import Matrix, RationalMatrix

_DOUBLE = 53  # integers of up to this many bits are exact in a double


class ArrayMatrix(RationalMatrix):
    """Integers that a double holds exactly, over one denominator."""

    def __init__(self, integers: NDArray[np.float64], denominator: int = 1) -> None:
        self._integers = integers
        self._start((integers.shape[0], integers.shape[1]), denominator)

    @cached_property
    def numerators(self) -> fmpz_mat:  # type: ignore[override]
        return _flint(self._integers)

    @cached_property
    def T(self) -> Matrix:
        return ArrayMatrix(self._integers.T, int(self.denominator))

    def floats(self) -> NDArray[np.float64]:
        return self._integers / float(self.denominator)

    @cached_property
    def _width(self) -> int:
        """The most bits that two factors may have if a column of their products is to sum exactly."""
        return (_DOUBLE - self.shape[0].bit_length()) // 2

    def _limbs(self) -> list[NDArray[np.float64]]:
        """The digits of the integers in base 2**width, lowest first."""
        limbs, rest, base = [], self._integers, 2.0**self._width
        while max(rest.max(), -rest.min()) > base:
            high = np.trunc(rest / base)
            limbs.append(rest - high * base)
            rest = high
        return [*limbs, rest]

    def gram(self) -> Matrix:
        limbs, size = self._limbs(), self.shape[1]
        product = fmpz_mat(size, size)
        for i, first in enumerate(limbs):
            for j, second in enumerate(limbs[: i + 1]):
                piece = _flint(first.T @ second) * (1 << self._width * (i + j))
                product += piece if i == j else piece + piece.transpose()
        return RationalMatrix(product, self.denominator**2)

    def column_sums(self) -> Matrix:
        sums = fmpz_mat(1, self.shape[1])
        for i, limb in enumerate(self._limbs()):
            sums += _flint(limb.sum(axis=0, keepdims=True)) * (1 << self._width * i)
        return RationalMatrix(sums, self.denominator)


def _flint(integers: NDArray[np.float64]) -> fmpz_mat:
    return fmpz_mat(len(integers), integers.shape[1], integers.astype(np.int64).ravel().tolist())


def short_decimals(values: NDArray[np.float64]) -> ArrayMatrix | None:
    """The shortest decimals that these doubles stand for, if all fit in 15 digits with the same number of places.

    No two decimals of 15 digits round to the same double, so one that rounds to it is the shortest.
    """
    largest = max(values.max(), -values.min())
    sample = values.flat[:: max(1, values.size // 200)]
    for places in range(23):  # powers of ten are exact up to 10**22
        scale = 10.0**places
        if not largest * scale < 1e15:
            break
        if (np.rint(sample * scale) / scale == sample).all():
            integers = values * scale
            np.rint(integers, out=integers)
            if (integers / scale == values).all():
                return ArrayMatrix(integers, 10**places)
    return None
