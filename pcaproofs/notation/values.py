"""A typed number, vector or matrix on its way through the arithmetic."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from pcaproofs.notation.numbers import NoValue, Number
from pcaproofs.notation.tokens import TwoWays


@dataclass(slots=True)
class Value:
    """A vector is one row or one column. `twin` is the value with the lower sign of a ± in it."""

    rows: list[list[Number]]
    rank: Literal[0, 1, 2]  # 0 a number, 1 a plain list, 2 rows and columns
    twin: Value | None = None
    lower_first: bool = False  # the twin comes from ∓

    @staticmethod
    def of(number: Number) -> Value:
        return Value([[number]], 0)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @property
    def entries(self) -> list[Number]:
        return [entry for row in self.rows for entry in row]

    def number(self, role: str) -> Number:
        if self.rank:
            raise NoValue(f"{role} must be a single number")
        return self.rows[0][0]

    def map(self, change: Callable[[Number], Number]) -> Value:
        rows = [[change(entry) for entry in row] for row in self.rows]
        return Value(rows, self.rank, self.twin and self.twin.map(change), self.lower_first)

    def transposed(self) -> Value:
        if not self.rank:
            raise NoValue("a single number has no transpose")
        rows = [list(column) for column in zip(*self.rows, strict=True)]
        return Value(rows, 2, self.twin and self.twin.transposed(), self.lower_first)

    def upper(self) -> Value:
        """The value with the upper sign of its ±."""
        return Value(self.rows, self.rank)

    def is_signless(self) -> bool:
        """Whether its ± only negates the whole."""
        if self.twin is None:
            return False
        return all(a.value == -b.value for a, b in zip(self.entries, self.twin.entries, strict=True))


def on_both_signs(operation: Callable[..., Value], operands: Sequence[Value]) -> Value:
    """Apply an operation to the upper signs of any ±, and then to the lower."""
    twinned = [operand for operand in operands if operand.twin]
    if not twinned:
        return operation(*operands)
    if len(twinned) > 1 and len({operand.lower_first for operand in twinned}) == 1:
        raise TwoWays("two ± signs may go together or be chosen apart; put one ± in front, or write each value out", -1)
    result = operation(*(operand.upper() for operand in operands))
    result.twin = operation(*(operand.twin or operand for operand in operands))
    result.lower_first = any(operand.lower_first for operand in twinned)
    return result


def assembled(lines: list[list[Value]]) -> Value:
    """The vector or matrix made of these lines of numbers, or of vectors."""
    items = [item for line in lines for item in line]
    if not any(item.rank for item in items):
        rows = [[item.rows[0][0] for item in line] for line in lines]
    elif len(items) == 1:
        return Value(items[0].rows, 2)
    elif not all(item.rank and 1 in item.shape for item in items) or (len(lines) > 1 and len(lines) < len(items)):
        raise NoValue("a list must hold only numbers or only vectors")
    elif len(lines) == 1 and all(item.shape[0] > 1 for item in items):
        return assembled([[item.transposed()] for item in items]).transposed()
    else:
        rows = [item.entries for item in items]
    for index, row in enumerate(rows[1:], 2):
        if len(row) != len(rows[0]):
            raise NoValue(f"the rows differ in length: {len(rows[0])} in the first and {len(row)} in row {index}")
    return Value(rows, 1 if len(rows) == 1 else 2)
