"""The prover's letters as SymPy symbols, and SymPy expressions over them as trees."""

from typing import Any

import sympy
from sympy.matrices.expressions.matexpr import MatrixElement

from pcaproofs.errors import InputError, LimitError
from pcaproofs.identities import limits
from pcaproofs.identities.expressions import SCALAR, Comparison, Node, apply, letter, number, power, product, total
from pcaproofs.identities.trusted.setting import SIZES, Setting


class Symbols:
    """The letters, for observations in rows. Call it for the other layout.

    >>> symbols.X.shape, symbols("columns").A.shape, symbols.sigma_i
    ((n, p), (p, n), sigma_i)
    """

    def __init__(self, observations: str = "rows") -> None:
        self._setting = Setting(observations)

    def __call__(self, observations: str = "rows") -> "Symbols":
        return Symbols(observations)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        name = {"m": "n", "d": "p"}.get(name, name.replace("Sigma", "S"))
        if name in SIZES:
            return sympy.Symbol(name, integer=True, positive=True)
        if name.startswith("I_") and name[2:] in SIZES:
            return sympy.Identity(getattr(self, name[2:]))
        try:
            shape = self._setting.shape(name)
        except InputError as error:
            raise AttributeError(str(error)) from None
        if shape == SCALAR:
            # With no sign declared, SymPy leaves sigma_i >= 0 for the prover to decide.
            return sympy.Symbol(name, real=True)
        return sympy.MatrixSymbol(name, *(1 if size == "1" else getattr(self, size) for size in shape))


symbols = Symbols()


def from_sympy(statement: Any) -> Comparison:
    """A SymPy relation, `(left, right)` or `(left, "<=", right)` as a comparison."""
    if isinstance(statement, sympy.Rel):
        statement = statement.lhs, statement.rel_op.replace("==", "="), statement.rhs
    if isinstance(statement, bool | sympy.logic.boolalg.BooleanAtom):
        raise InputError(
            f"SymPy has already turned the statement into {statement}; give its sides as a pair, (left, right)"
        )
    if not isinstance(statement, tuple | list) or len(statement) not in (2, 3):
        raise InputError("a statement is text, a SymPy relation such as Eq(left, right), or a pair (left, right)")
    relation = statement[1] if len(statement) == 3 else "="
    if relation not in ("=", "!=", "<=", "<", ">=", ">"):
        raise InputError(f"{relation!r} is not one of =, !=, <=, <, >=, >")
    return Comparison(_tree(statement[0], 0), relation, _tree(statement[-1], 0))


def _tree(value: Any, depth: int) -> Node:
    if depth > limits.NESTING:
        raise LimitError(f"the statement is nested deeper than the limit of {limits.NESTING}")
    if isinstance(value, int | sympy.Rational):
        return _fraction(sympy.Rational(value))
    if isinstance(value, float | sympy.Float) and sympy.Float(value).is_finite:
        return _fraction(sympy.Rational(repr(float(value))))
    if isinstance(value, sympy.Symbol | sympy.MatrixSymbol):
        return letter(value.name)
    if isinstance(value, sympy.ZeroMatrix):
        return number(0)
    if isinstance(value, sympy.Identity):
        return Node("identity", index="" if value.rows == 1 else str(value.rows))
    if isinstance(value, MatrixElement) and value.parent.shape == (1, 1):
        return _tree(value.parent, depth + 1)
    if isinstance(value, sympy.Pow | sympy.MatPow):
        return _power(_tree(value.base, depth + 1), value.exp)
    if isinstance(value, sympy.Add):
        return total(*sorted((_tree(term, depth + 1) for term in value.args), key=lambda term: term.op == "negate"))
    if isinstance(value, sympy.Mul):
        return _product(value.args, depth + 1)
    for kind, op in (
        (sympy.Transpose, "transpose"),
        (sympy.Adjoint, "transpose"),
        (sympy.Trace, "trace"),
        (sympy.Abs, "norm"),
    ):
        if isinstance(value, kind):
            return apply(op, _tree(value.args[0], depth + 1))
    raise InputError(f"the prover does not take {type(value).__name__}, as in {str(value)[:80]}")


def _fraction(value: Any) -> Node:
    if max(abs(value.p), value.q) >= 10**limits.DIGITS:
        raise LimitError(f"a number has more than the limit of {limits.DIGITS} digits")
    size = number(abs(value.p)) if value.q == 1 else apply("divide", number(abs(value.p)), number(value.q))
    return apply("negate", size) if value < 0 else size


def _power(base: Node, exponent: Any) -> Node:
    if not (exponent.is_Rational and exponent.q <= 2):
        raise InputError(f"a power is a whole number or a half, not {exponent}")
    if abs(exponent.p) > limits.POWER:
        raise LimitError(f"the power {exponent} is over the limit of {limits.POWER}")
    return power(base if exponent.q == 1 else apply("root", base), int(exponent.p))


def _product(factors: tuple[Any, ...], depth: int) -> Node:
    """SymPy writes a − b and a/b as products; put the sign and the fraction bar back."""
    flat = [part for factor in factors for part in (factor.args if type(factor) is sympy.Mul else (factor,))]
    top, bottom = [], []
    for factor in (factor for factor in flat if factor != -1):
        if type(factor) is sympy.Pow and factor.exp.is_negative:
            bottom.append(_power(_tree(factor.base, depth), -factor.exp))
        else:
            top.append(_tree(factor, depth))
    node = apply("divide", product(*top), product(*bottom)) if bottom else product(*top)
    return apply("negate", node) if flat.count(-1) % 2 else node
