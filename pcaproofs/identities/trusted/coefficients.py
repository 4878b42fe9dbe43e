"""Quotients of polynomials in the sizes. One whose denominator could be zero cannot be made."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

NAMES = ("n", "p", "r", "k")
_RING = fmpq_mpoly_ctx.get(NAMES)
_UNIT = _RING.constant(1)


def _regions() -> list[tuple[fmpq_mpoly, ...]]:
    """Every (n, p, r, k) with n ≥ 2 and 1 ≤ k ≤ r = min(n, p) is one of these, for some whole a, b, c ≥ 0."""
    a, b, c, _ = _RING.gens()
    regions: list[tuple[fmpq_mpoly, ...]] = [(2 + c, _UNIT, _UNIT, _UNIT)]
    for r, k in ((2 + a + b, 1 + a), (2 + a, 2 + a)):
        regions += [(r + c, r, r, k), (r, r + c, r, k)]
    return regions


@lru_cache(maxsize=4096)
def _is_above_zero(terms: tuple[tuple[tuple[int, ...], fmpq], ...], strictly: bool) -> bool:
    """A test that is enough, though not needed: no negative coefficient in any region."""
    polynomial = _RING.from_dict(dict(terms))
    pieces = [polynomial.compose(*region) for region in _regions()]
    return all(min(piece.coeffs(), default=0) >= 0 and (not strictly or piece(0, 0, 0, 0) > 0) for piece in pieces)


def _above_zero(polynomial: fmpq_mpoly, strictly: bool) -> bool:
    return _is_above_zero(tuple(polynomial.terms()), strictly)


@dataclass(frozen=True)
class Coefficient:
    """`top / bottom` in lowest terms. The bottom is positive at every size."""

    top: fmpq_mpoly
    bottom: fmpq_mpoly

    def __post_init__(self) -> None:
        if not (self.bottom.is_one() or _above_zero(self.bottom, strictly=True)):
            raise ZeroDivisionError(f"{self.bottom} is not known to be positive")

    @staticmethod
    def of(top: int, bottom: int = 1) -> Coefficient:
        return Coefficient(_RING.constant(fmpq(top, bottom)), _UNIT)

    @staticmethod
    def size(name: str) -> Coefficient:
        return Coefficient.of(int(name)) if name.isdigit() else Coefficient(_RING.gen(NAMES.index(name)), _UNIT)

    def __bool__(self) -> bool:
        return not self.top.is_zero()

    def __neg__(self) -> Coefficient:
        return Coefficient(-self.top, self.bottom)

    def __add__(self, other: Coefficient) -> Coefficient:
        return _lowest(self.top * other.bottom + other.top * self.bottom, self.bottom * other.bottom)

    def __mul__(self, other: Coefficient) -> Coefficient:
        if self is ONE or other is ONE:
            return other if self is ONE else self
        return _lowest(self.top * other.top, self.bottom * other.bottom)

    def over(self, other: Coefficient) -> Coefficient | None:
        """The quotient, or None if its denominator is not known to be non-zero."""
        try:
            return _lowest(self.top * other.bottom, self.bottom * other.top) if other else None
        except ZeroDivisionError:
            return None

    def is_positive(self, strictly: bool = True) -> bool:
        """Whether it is known to be above zero at every size; or, if not `strictly`, never below."""
        return _above_zero(self.top, strictly)


def _lowest(top: fmpq_mpoly, bottom: fmpq_mpoly) -> Coefficient:
    if bottom.is_one():
        return Coefficient(top, bottom)
    common = top.gcd(bottom)
    top, bottom = top / common, bottom / common
    scale = bottom(2, 1, 1, 1) or 1
    return Coefficient(top / scale, bottom / scale)


ONE = Coefficient.of(1)
