"""Concrete values for the letters, and the value of a tree at them, in exact numbers or in floats."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import reduce
from operator import mul
from typing import Any, TypeAlias

from pcaproofs.identities.expressions import SCALAR, Comparison, Node
from pcaproofs.identities.trusted.setting import Setting

Table: TypeAlias = list[list[Any]]  # of floats, or of exact numbers


class NoValueError(Exception):
    """The expression divides by zero, or the like, in this model."""


@dataclass(frozen=True)
class Numbers:
    """A kind of number. `stretches` gives the least and greatest ‖Mg‖/‖g‖."""

    fraction: Callable[[int, int], Any]
    sqrt: Callable[[Any], Any]
    compare: Callable[[Any, Any], int]
    stretches: Callable[[Table], tuple[Any, Any]]

    def of(self, value: int | Fraction) -> Any:
        return self.fraction(*value.as_integer_ratio())

    def diagonal(self, values: Sequence[Any]) -> Table:
        zero = self.of(0)
        return [[value if i == j else zero for j in range(len(values))] for i, value in enumerate(values)]


def _compare_floats(a: float, b: float) -> int:
    return 0 if math.isclose(a, b, rel_tol=1e-11, abs_tol=1e-9) else 1 if a > b else -1


def _float_stretches(matrix: Table) -> tuple[float, float]:
    import numpy as np

    values = np.linalg.svd(matrix, compute_uv=False)
    return float(values[-1]) if len(values) == len(matrix[0]) else 0.0, float(values[0])


FLOATS = Numbers(lambda a, b: a / b, lambda x: math.sqrt(x) if x > 1e-20 else 0.0, _compare_floats, _float_stretches)


def transpose(matrix: Table) -> Table:
    return [list(column) for column in zip(*matrix, strict=True)]


def times(first: Table, second: Table) -> Table:
    columns = list(zip(*second, strict=True))
    return [[sum(map(mul, row, column)) for column in columns] for row in first]


def scaled(matrix: Table, factor: Any) -> Table:
    return [[entry * factor for entry in row] for row in matrix]


def plus(first: Table, second: Table) -> Table:
    return [[a + b for a, b in zip(*rows, strict=True)] for rows in zip(first, second, strict=True)]


@dataclass(frozen=True)
class Model:
    """`given` holds Y, U, S, V and any free letters. `counts` holds n, p, r, k, i and j."""

    setting: Setting
    numbers: Numbers
    given: Mapping[str, Table]
    counts: Mapping[str, int]
    _worked_out: dict[str, Table] = field(default_factory=dict)

    def count(self, index: str) -> int:
        return int(index) if index.isdigit() else self.counts["k"] + 1 if index == "k+1" else self.counts[index]

    def letter(self, symbol: str) -> Table:
        if symbol not in self._worked_out:
            self._worked_out[symbol] = self.given.get(symbol) or self._work_out(symbol)
        return self._worked_out[symbol]

    def _identity(self, size: int) -> Table:
        return self.numbers.diagonal([self.numbers.of(1)] * size)

    def _work_out(self, symbol: str) -> Table:
        of, value, counts = self.numbers.of, self.letter, self.counts
        n, k, in_rows = counts["n"], counts["k"], self.setting.observations == "rows"
        share = of(Fraction(1, n if self.setting.divisor == "n" else n - 1))
        match symbol.split("_"):
            case ["e"]:
                return [[of(1)]] * n
            case ["H"]:
                return plus(self._identity(n), [[of(Fraction(-1, n))] * n] * n)
            case ["X" | "A"]:
                return times(value("H"), value("Y")) if in_rows else times(value("Y"), value("H"))
            case ["mu"]:
                return scaled(times(transpose(value("Y")) if in_rows else value("Y"), value("e")), of(Fraction(1, n)))
            case ["C"]:
                data = value("X") if in_rows else transpose(value("A"))
                return scaled(times(transpose(data), data), share)
            case ["Lambda"]:
                return scaled(times(value("S"), value("S")), share)
            case ["X" | "A", "k"]:
                return times(times(value("U_k"), value("S_k")), transpose(value("V_k")))
            case ["S", "k"]:
                return [row[:k] for row in value("S")[:k]]
            case ["U" | "V" | "E" as name, "k"]:
                return [row[:k] for row in (self._identity(counts["r"]) if name == "E" else value(name))]
            case ["u" | "v" | "e" as name, index]:
                whole = self._identity(counts["r"]) if name == "e" else value(name.upper())
                return [[row[self.count(index) - 1]] for row in whole]
            case ["sigma" | "lambda" as name, index]:
                sigma = value("S")[self.count(index) - 1][self.count(index) - 1]
                return [[sigma if name == "sigma" else sigma * sigma * share]]
        return [[of(counts[symbol])]]

    def holds(self, link: Comparison) -> bool:
        """Whether the comparison is true here. Raises `NoValueError` if a side has no value."""
        if link.relation == "invertible":
            return self._inverse(self.value(link.left)) is not None
        rows = zip(self.value(link.left), self.value(link.right), strict=True)
        sign = next(filter(None, (self.numbers.compare(a, b) for pair in rows for a, b in zip(*pair, strict=True))), 0)
        return {"=": sign == 0, "!=": sign != 0, "<": sign < 0, "<=": sign <= 0, ">": sign > 0, ">=": sign >= 0}[
            link.relation
        ]

    def value(self, node: Node) -> Table:
        """The value of a tree whose shapes are known."""
        numbers = self.numbers
        rows, columns = (self.count(size) for size in node.shape or SCALAR)
        if node.op in ("sum", "zero"):
            return reduce(plus, self._terms(node), [[numbers.of(0)] * columns] * rows)
        args = [self.value(arg) for arg in node.args]
        match node.op:
            case "letter":
                return self.letter(node.symbol)
            case "number":
                return [[numbers.of(Fraction(node.name))]]
            case "identity":
                return self._identity(rows)
            case "add":
                return reduce(plus, args)
            case "negate":
                return scaled(args[0], numbers.of(-1))
            case "multiply":
                return reduce(_product, args)
            case "divide":
                return _product(args[0], self._power(args[1], -1))
            case "power":
                return self._power(args[0], int(node.name))
            case "transpose":
                return transpose(args[0])
            case "grid":
                return [[entry[0][0] for entry in args[at : at + columns]] for at in range(0, len(args), columns)]
        return [[self._number(node, args[0])]]

    def _terms(self, node: Node) -> list[Table]:
        if node.op == "zero":
            return []
        k, r = self.counts["k"], self.counts["r"]
        span = range(k + 1 if node.index == "tail" else 1, (k if node.index == "head" else r) + 1)
        kept = {symbol: value for symbol, value in self._worked_out.items() if symbol[-1] != node.name}
        inner = (
            Model(self.setting, self.numbers, self.given, {**self.counts, node.name: at}, dict(kept)) for at in span
        )
        return [model.value(node.args[0]) for model in inner]

    def _number(self, node: Node, matrix: Table) -> Any:
        numbers, (rows, columns) = self.numbers, node.args[0].shape or SCALAR
        match node.op:
            case "trace":
                return sum(row[at] for at, row in enumerate(matrix))
            case "det":
                return matrix[0][0] * matrix[1][1] - matrix[0][1] * matrix[1][0]
            case "root" if numbers.compare(matrix[0][0], numbers.of(0)) < 0:
                raise NoValueError
            case "root":
                return numbers.sqrt(matrix[0][0])
            case "norm" if node.index != "2" or "1" in (rows, columns):
                return numbers.sqrt(sum(entry * entry for row in matrix for entry in row))
            case "norm":
                return numbers.stretches(matrix)[1]
        smallest, largest = numbers.stretches(transpose(matrix) if columns == "n" != rows else matrix)
        return largest * self._power([[smallest]], -1)[0][0]

    def _power(self, matrix: Table, exponent: int) -> Table:
        base = matrix if exponent >= 0 else self._inverse(matrix)
        if base is None:
            raise NoValueError
        return reduce(times, [base] * abs(exponent)) if exponent else self._identity(len(matrix))

    def _inverse(self, matrix: Table) -> Table | None:
        """By Gauss–Jordan elimination, with the largest pivot for the sake of floats."""
        size = len(matrix)
        rows = [row + unit for row, unit in zip(matrix, self._identity(size), strict=True)]
        for at in range(size):
            lead = rows.pop(max(range(at, size), key=lambda row: abs(rows[row][at])))
            if not self.numbers.compare(lead[at], self.numbers.of(0)):
                return None
            lead = [entry / lead[at] for entry in lead]
            rows = [[a - row[at] * b for a, b in zip(row, lead, strict=True)] for row in rows]
            rows.insert(at, lead)
        return [row[size:] for row in rows]


def _product(first: Table, second: Table) -> Table:
    for number, other in ((first, second), (second, first)):
        if len(number) == len(number[0]) == 1:
            return scaled(other, number[0][0])
    return times(first, second)
