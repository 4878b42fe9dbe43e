import copy
import pickle
from decimal import ROUND_HALF_UP, Decimal, localcontext

import mpmath
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

import pcaproofs as pp
from pcaproofs.exact.minimal import minimal_polynomial
from pcaproofs.exact.radicals import root, sqrt
from pcaproofs.exact.real import rational
from pcaproofs.exact.rounding import fixed, significant
from pcaproofs.exact.symbolic import from_sympy, to_sympy


def value(text):
    return pp.read(text, shape=()).best[0][0].value


EQUAL = [
    ("1/(1 + sqrt(100000000000000000039^2 * 1000000007))", "1/(1 + 100000000000000000039 sqrt(1000000007))"),
    ("sqrt(5 + 2 sqrt(6))", "sqrt(2) + sqrt(3)"),
    ("sqrt(10 + 2 sqrt(6) + 2 sqrt(10) + 2 sqrt(15))", "sqrt(2) + sqrt(3) + sqrt(5)"),
    ("(20 + 14 sqrt(2))^(1/3) + (20 - 14 sqrt(2))^(1/3)", "4"),
    ("(2^(1/3) - 1)^(1/3)", "(1/9)^(1/3) - (2/9)^(1/3) + (4/9)^(1/3)"),
    ("sqrt(2 + sqrt(2)) + sqrt(2 - sqrt(2))", "sqrt(4 + 2 sqrt(2))"),
    ("1/(1 + sqrt(2) + sqrt(3))", "(2 + sqrt(2) - sqrt(6))/4"),
    (
        "sqrt(3 * 100000000000000000000000000000057^2 * 10000000000000000000000000000033)",
        "100000000000000000000000000000057 sqrt(3) sqrt(10000000000000000000000000000033)",
    ),
]


@pytest.mark.parametrize(("left", "right"), EQUAL)
def test_equal_radicals_are_proved_equal_and_a_tiny_difference_is_seen(left, right):
    assert value(left) == value(right)
    assert value(left) < value(f"{right} + 10^(-90)")
    assert value(left) > value(f"{right} - 10^(-300)")


def test_a_proof_out_of_reach_is_undecided_and_never_a_guess():
    roots = [root(rational(prime), 23) for prime in (2, 3, 5, 7, 11)]
    again = [root(rational(prime**2), 23) / each for prime, each in zip((2, 3, 5, 7, 11), roots, strict=True)]
    with pytest.raises(pp.UndecidedError):
        sum(roots).compare(sum(again))


@st.composite
def expressions(draw, depth=3):
    """The same number as ours and as mpmath's."""
    if not depth or draw(st.booleans()):
        k = draw(st.integers(1, 30))
        return rational(k), mpmath.mpf(k)
    (a, x), (b, y) = draw(expressions(depth - 1)), draw(expressions(depth - 1))
    operation = draw(st.sampled_from("+-*/sc"))
    if operation in "sc":
        return (sqrt(abs(a)), mpmath.sqrt(abs(x))) if operation == "s" else (root(abs(a), 3), mpmath.cbrt(abs(x)))
    if operation == "/" and b.sign():
        return a / b, x / y
    return (a + b, x + y) if operation == "+" else (a - b, x - y) if operation == "-" else (a * b, x * y)


@given(st.data())
def test_arithmetic_and_minimal_polynomials_agree_with_mpmath(data):
    with mpmath.workdps(400):
        ours, theirs = data.draw(expressions())
        assert (
            abs(mpmath.mpf(significant(ours, 60)) - theirs)
            <= abs(theirs) * mpmath.mpf(10) ** -59 + mpmath.mpf(10) ** -80
        )
        coefficients = [int(c) for c in reversed(minimal_polynomial(ours).coeffs())]
        assert abs(mpmath.polyval(coefficients, theirs)) < mpmath.mpf(10) ** -60
        assert ours * ours - ours == ours * (ours - 1)


@given(st.integers(-(10**9), 10**9).filter(bool), st.sampled_from([1, 7, 8, 1000, 10**15]), st.integers(1, 12))
def test_rounding_is_that_of_decimal(top, bottom, digits):
    with localcontext(prec=80, rounding=ROUND_HALF_UP):
        exact = Decimal(top) / bottom
        assert Decimal(fixed(rational(top, bottom), digits)) == exact.quantize(Decimal(10) ** -digits)
    with localcontext(prec=digits, rounding=ROUND_HALF_UP):
        assert Decimal(significant(rational(top, bottom), digits)) == +exact


def test_a_tie_that_only_a_proof_can_see_rounds_away_from_zero():
    eighth = value("((20 + 14 sqrt(2))^(1/3) + (20 - 14 sqrt(2))^(1/3))/32")
    assert (fixed(eighth, 2), fixed(-eighth, 2), significant(eighth, 2)) == ("0.13", "-0.13", "0.13")
    assert fixed(eighth - value("10^(-100)"), 2) == "0.12"


def test_a_number_beyond_square_roots_behaves_as_a_sympy_number():
    sigma, x = pp.svd([[2, 1, 0], [0, 3, 1], [1, 0, 5]]).singular_values[0], sympy.Symbol("x")
    gram = sympy.Matrix([[5, 2, 5], [2, 10, 3], [5, 3, 26]])
    assert sympy.minimal_polynomial(sigma, x) == gram.charpoly(x).as_expr().subs(x, x**2)
    assert sigma.is_positive and sigma - sigma == 0 and len(str(sigma)) < 20
    assert abs(sigma.as_root().evalf(40) - sigma.evalf(40)) < 1e-38
    assert copy.deepcopy(sigma) == sigma and float(pickle.loads(pickle.dumps(sigma))) == float(sigma)
    assert to_sympy(from_sympy(sigma)) == sigma
