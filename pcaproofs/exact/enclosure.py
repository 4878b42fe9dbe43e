"""Certified balls around a simple spectrum, without the characteristic polynomial.

NumPy's eigenvectors are refined in fixed-point integers, about 45 bits a step. Nothing about them is trusted: for
a symmetric S, some eigenvalue lies within ρ = ‖Sy − λy‖/‖y‖ of λ. If as many such intervals as the rank are apart
from each other and from zero, each holds exactly one eigenvalue, and y is within an angle of sine ρ/gap of its
eigenvector (Parlett, "The Symmetric Eigenvalue Problem"). Where that fails the caller takes the exact route.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import frexp
from typing import Any

import numpy as np
from flint import arb, arb_mat, fmpz, fmpz_mat
from numpy.typing import NDArray

from pcaproofs.exact.matrix import Matrix, RationalMatrix
from pcaproofs.exact.real import at_precision

_START = 50  # bits taken from NumPy's answer
_LEAST_GAIN = 4  # bits a step, below which refinement has stalled
_DOUBLE_RANGE = 300  # bits of the matrix that are kept when it is turned into doubles


@dataclass(frozen=True)
class Enclosure:
    """The non-zero eigenvalues, largest first, and a unit eigenvector for each in the columns of `vectors`."""

    values: list[arb]
    vectors: arb_mat


def enclose(matrix: Matrix, rank: Callable[[], int], bits: int) -> Enclosure | None:
    """Enclose the spectrum of a positive semidefinite matrix; None unless its non-zero part is provably simple."""
    integers, unit, noise = _fixed_point(matrix, 2 * bits)
    table = np.array(integers.entries(), object).reshape(matrix.shape)
    live = np.flatnonzero(table.diagonal() != 0) if noise == 0 else _live(matrix)
    if len(live) == 0:
        return None
    if len(live) < len(table):
        table = table[np.ix_(live, live)]
        integers = fmpz_mat(table.tolist())
    dropped = max(0, max(table.diagonal()).bit_length() - _DOUBLE_RANGE)
    values, basis = np.linalg.eigh(_doubles(table, dropped))
    values, basis = values[::-1], basis[:, ::-1]
    count = len(live) if values[-1] > 1e-10 * values[0] else rank()
    state = _refine(integers, dropped, values, basis, count, bits)
    if state is None:
        return None
    return at_precision(bits + 16, lambda _: _certify(state, unit, noise, live.tolist(), matrix.shape[0]))


def _live(matrix: Matrix) -> NDArray[np.intp]:
    """The rows that are not zero. An eigenvector of a non-zero eigenvalue is exactly zero in the others."""
    return np.flatnonzero([matrix[i, i].sign() for i in range(matrix.shape[0])])


def _fixed_point(matrix: Matrix, bits: int) -> tuple[fmpz_mat, Callable[[], arb], int]:
    """Integers N, a unit and a bound such that no entry of matrix/unit − N exceeds the bound."""
    if isinstance(matrix, RationalMatrix):
        return matrix.numerators, lambda: 1 / arb(matrix.denominator), 0
    balls = matrix.balls(bits + 32)
    shift = bits - max(int(sum(balls[i, i].mid().man_exp()[1:])) + balls[i, i].bits() for i in range(balls.nrows()))

    def convert(_: int) -> tuple[list[fmpz], int]:
        scaled = (balls * arb((1, shift))).entries()
        middles = [ball.mid().floor().unique_fmpz() or fmpz(0) for ball in scaled]
        return middles, int(max(ball.rad() for ball in scaled).ceil().unique_fmpz() or 0) + 1

    middles, noise = at_precision(2 * bits, convert)
    return fmpz_mat(*matrix.shape, middles), lambda: arb((1, -shift)), noise


def _doubles(integers: NDArray[Any], dropped: int) -> NDArray[np.float64]:
    return (integers >> dropped if dropped else integers).astype(float)


def _whole(doubles: NDArray[np.float64]) -> NDArray[Any]:
    return np.rint(doubles).astype(np.int64).astype(object)


@dataclass(frozen=True)
class _State:
    """Eigenpairs in units of 2**-places. No entry of S·y − λ·y exceeds `residual` such units."""

    vectors: NDArray[Any]
    values: NDArray[Any]
    places: int
    residual: int


def _refine(
    matrix: fmpz_mat, dropped: int, values: NDArray[np.float64], basis: NDArray[np.float64], count: int, bits: int
) -> _State | None:
    """Newton's method on the first `count` eigenpairs, with exact residuals and corrections in doubles."""
    gaps = values[:count] - values[:, None]
    np.fill_diagonal(gaps, np.inf)
    closest = min(np.abs(gaps).min(), values[count - 1])
    if not closest > 1e-15 * values[0]:
        return None
    goal = bits + frexp(values[0] / closest)[1]
    places, shape = _START, (len(values), count)
    vectors = _whole(basis[:, :count] * 2.0**places)
    lambdas = np.array([int(value * 2.0**places) << dropped for value in values[:count]], object)
    while True:
        product = matrix * fmpz_mat(*shape, vectors.ravel().tolist())
        exact = np.array(list(map(int, product.entries())), object).reshape(shape) - (vectors * lambdas >> places)
        residuals = _doubles(exact, dropped)
        worst = np.abs(residuals).max()
        if places - max(0, frexp(worst / values[0])[1]) >= goal:
            # The margin covers rounding to doubles and the two shifts.
            return _State(vectors, lambdas, places, int(worst * 1.001) + 3 << dropped)
        overlaps = basis.T @ residuals
        step = basis @ (overlaps / gaps)
        gain = _START - max(0, frexp(np.abs(step).max())[1])
        if gain < _LEAST_GAIN or places > 4 * goal:
            return None
        vectors = (vectors << gain) + _whole(step * 2.0**gain)
        lambdas = (lambdas << gain) + np.array([int(d * 2.0**gain) << dropped for d in overlaps.diagonal()], object)
        places += gain


def _certify(state: _State, unit: Callable[[], arb], noise: int, live: list[int], size: int) -> Enclosure | None:
    scales = [arb(length).rsqrt() for length in (state.vectors * state.vectors).sum(axis=0)]
    longest = max(scale.upper() for scale in scales)
    distance = (arb(len(live)).sqrt() * state.residual * longest + len(live) * noise).upper()
    centres = [arb((value, -state.places)) for value in state.values]
    gap = min((a - b - distance).lower() for a, b in zip(centres, [*centres[1:], arb(0)], strict=True))
    if not gap > distance:
        return None
    spread, tilt = arb(0, distance), arb(0, (2 * distance / gap).upper())
    rows = [[arb(0)] * len(scales)] * size
    for place, row in zip(live, state.vectors.tolist(), strict=True):
        rows[place] = [scale * entry + tilt for scale, entry in zip(scales, row, strict=True)]
    factor = unit()
    return Enclosure([(centre + spread) * factor for centre in centres], arb_mat(rows))
