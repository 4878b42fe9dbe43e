"""One typed number: its exact value, and how it was written, from which its precision follows."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeAlias

from flint import fmpq

from pcaproofs import limits
from pcaproofs.exact.radicals import root
from pcaproofs.exact.real import Rational, Real, known_height, rational
from pcaproofs.exact.rounding import ten_to

Span: TypeAlias = tuple[Real, Real]

_LITERAL = re.compile(r"(\d*)\.?(\d*)(?:\\\w+\{(\d+)\})?(?:[eE]([-+]?\d+))?(\.\.\.)?")
_ROUNDED_FROM = 3  # significant digits from which a decimal inside arithmetic may be a rounding


class NoValue(ArithmeticError):
    """The arithmetic has no real result, or one past the limits."""


@dataclass(slots=True)
class Number:
    """A literal has a `place`. A result of arithmetic has none, and has a `span` if roundings went into it."""

    value: Real
    place: int | None = None  # the power of ten of the last digit
    digits: int = 0  # significant ones
    whole: bool = False  # written with no digit after a point
    percent: bool = False
    chopped: bool = False
    ten: int | None = None  # k, if this was written as 10^k
    span: Span | None = None
    unbounded: bool = False  # a rounding went into it, and its interval is of no use
    roots: int = 0

    def rounding(self, place: int) -> Span:
        """The values that would be printed like this, to that place."""
        half = ten_to(place) / 2
        low, high = self.value - half, self.value + half
        if self.chopped:
            return (low - half, high) if self.value.sign() < 0 else (low, high + half)
        return low, high

    def carried(self) -> Span | None:
        """The interval that the number brings into arithmetic, if it may be a rounding."""
        if self.place is not None and (self.chopped or (self.digits >= _ROUNDED_FROM and not self.whole)):
            return self.rounding(self.place) if self.ten is None else None
        return self.span


def literal(text: str) -> Number:
    """Digits with perhaps a point, a repeating part, an exponent and trailing dots."""
    if len(text) < 20 and text.isdigit():
        return Number(rational(int(text)), 0, len(text.lstrip("0")), True)
    parts = _LITERAL.fullmatch(text)
    assert parts, text
    before, after, repeating, power, dots = parts.groups("")
    if len(text) > limits.ENTRY_DIGITS or abs(exponent := int(power or 0)) > limits.ENTRY_DIGITS:
        raise NoValue(f"a number may have {limits.ENTRY_DIGITS} digits and a power of ten up to {limits.ENTRY_DIGITS}")
    digits, place = (before + after).lstrip("0"), exponent - len(after)
    whole = int(digits or 0)
    if repeating:
        return Number(Rational(whole + fmpq(int(repeating), 10 ** len(repeating) - 1)) * ten_to(place))
    value = Rational(fmpq(whole, 10**-place) if place < 0 else fmpq(whole * 10**place))
    ten = exponent if power and digits.rstrip("0") == "1" == before and len(after) < 2 else None
    return Number(value, place, len(digits), not after and place >= 0, chopped=bool(dots), ten=ten)


def negated(number: Number) -> Number:
    span = number.span and (-number.span[1], -number.span[0])
    return Number(
        -number.value,
        number.place,
        number.digits,
        number.whole,
        number.percent,
        number.chopped,
        None,
        span,
        number.unbounded,
        number.roots,
    )


def shifted(number: Number, power: int, percent: bool = False) -> Number:
    """number × 10**power, still one number with a last place if it had one."""
    if number.place is None:
        return multiply(number, Number(ten_to(power)))
    place = number.place + power
    if abs(place) > 2 * limits.ENTRY_DIGITS:
        raise NoValue(f"a power of ten may be {limits.ENTRY_DIGITS} at most")
    whole = number.whole and (percent or place >= 0)
    value = number.value * ten_to(power)
    return replace(number, value=value, place=place, whole=whole, percent=percent or number.percent, ten=None)


def _combined(value: Real, operands: tuple[Number, ...], spread: Callable[..., Span | None], roots: int = 0) -> Number:
    """The result of one operation. `spread` carries the operands' intervals through it, or gives up with None."""
    roots += sum(operand.roots for operand in operands)
    if roots > limits.ROOTS:
        raise NoValue(f"one number may hold {limits.ROOTS} roots at most")
    if _bits(value) > limits.VALUE_BITS:
        raise NoValue(_TOO_LARGE)
    spans = [operand.carried() for operand in operands]
    if any(operand.unbounded for operand in operands) or not any(spans):
        return Number(value, roots=roots, unbounded=any(operand.unbounded for operand in operands))
    span = spread(*(span or (operand.value, operand.value) for span, operand in zip(spans, operands, strict=True)))
    if span and max(map(_bits, span)) > 2 * limits.VALUE_BITS:
        raise NoValue(_TOO_LARGE)
    return Number(value, span=span, unbounded=span is None, roots=roots)


_TOO_LARGE = f"the result would have over {limits.VALUE_BITS * 3 // 10} digits, which is the limit"


def _bits(value: Real) -> int:
    return sum(value.height({}) if type(value) is Rational else known_height(value, {}))


def holds_zero(span: Span) -> bool:
    return span[0].sign() <= 0 <= span[1].sign()


def _hull(*values: Real) -> Span:
    return min(values), max(values)


def add(first: Number, second: Number) -> Number:
    return _combined(first.value + second.value, (first, second), lambda a, b: (a[0] + b[0], a[1] + b[1]))


def multiply(first: Number, second: Number) -> Number:
    if second.ten is not None and first.place is not None and first.ten is None:
        return shifted(first, second.ten)
    if first.ten is not None and second.place is not None:
        return shifted(second, first.ten)
    return _combined(first.value * second.value, (first, second), lambda a, b: _hull(*(x * y for x in a for y in b)))


def divide(first: Number, second: Number) -> Number:
    if second.value.sign() == 0:
        raise NoValue("this divides by zero")

    def spread(top: Span, bottom: Span) -> Span | None:
        return None if holds_zero(bottom) else _hull(*(x / y for x in top for y in bottom))

    return _combined(first.value / second.value, (first, second), spread)


def power(base: Number, exponent: Real) -> Number:
    """A power with a fraction for its exponent."""
    if type(exponent) is not Rational:
        raise NoValue("an exponent must be a whole number or a fraction")
    top, bottom, sign = int(exponent.value.p), int(exponent.value.q), base.value.sign()
    if bottom > limits.ROOT_DEGREE:
        raise NoValue(f"a root may have degree {limits.ROOT_DEGREE} at most")
    if abs(top) * _bits(base.value) > limits.VALUE_BITS * bottom or (base.roots and abs(top) > 64):
        raise NoValue(_TOO_LARGE)
    if sign < 0 and bottom % 2 == 0:
        raise NoValue("this is an even root of a negative number, which is not real")
    if sign == 0 and top <= 0:
        raise NoValue("zero has no such power")

    def raised(value: Real) -> Real:
        return root(value, bottom) ** top

    result = _combined(
        raised(base.value), (base,), lambda span: None if holds_zero(span) else _hull(*map(raised, span)), bottom > 1
    )
    if bottom == 1 and base.whole and base.value == rational(10):
        result.ten = top
    return result
