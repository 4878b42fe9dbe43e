"""What the steps write with: values in one style, and a record of the steps already given."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from pcaproofs.exact.decomposition import Decomposition
from pcaproofs.exact.forms import SHORT, closed_form, is_short
from pcaproofs.exact.matrix import Matrix
from pcaproofs.exact.real import Real
from pcaproofs.exact.rounding import fixed, nearest, significant, trimmed
from pcaproofs.notation.printing import Style, subscript
from pcaproofs.notation.symbols import Letters

MOST_TERMS = 8
_MOST_CELLS, _LINE = 48, 72

Method: TypeAlias = Callable[..., Iterable[str]]


@dataclass(frozen=True)
class Step:
    words: str
    formulas: tuple[str, ...] = ()


def in_decimals(rows: Sequence[Sequence[Real]], places: int, style: Style) -> str:
    """ "= 0.8" if the values end within that many places, and else "≈ 0.667"."""
    forms = (closed_form(value) for row in rows for value in row)
    if all(form and form.is_rational and (form.terms[1] * 10**places).q == 1 for form in forms):
        return "= " + style.array([[trimmed(value, places) for value in row] for row in rows])
    return f"{style.approx} " + style.array([[_decimal(value, places, style) for value in row] for row in rows])


def _decimal(value: Real, places: int, style: Style) -> str:
    is_tiny = value.sign() and not nearest(value, places)
    return style.digits(significant(value, 3)) if is_tiny else fixed(value, places) if value.sign() else "0"


def _packed(formulas: Iterable[str], style: Style) -> list[str]:
    """Short formulas side by side, as many as fit on a line."""
    lines: list[str] = []
    for formula in formulas:
        joined = f"{lines[-1]},\u2003 {formula}" if lines else ""
        if joined and not re.search("⇒|det", joined) and style.width(joined) <= _LINE:
            lines[-1] = joined
        else:
            lines.append(formula)
    return lines


class Writer:
    """Decimals are given to `places` places."""

    def __init__(self, d: Decomposition, style: Style, places: int, methods: Iterable[Method]) -> None:
        self.d, self.style, self.places, self.letters = d, style, places, Letters(d.givens)
        self.done: set[tuple[str, object, tuple[int, ...]]] = set()
        self.known: set[str] = set()  # the whole quantities that the reader was given
        self.steps: list[Step] = []
        self.plain = d.givens.kind == "matrix"
        # A wide matrix is worked from its smaller Gram matrix, which gives the partners first.
        self.wide = d.givens.kind in ("data", "matrix") and d.p > d.n
        corner = d.givens.table.part(range(min(d.givens.table.shape[0], 8)), range(min(d.givens.table.shape[1], 8)))
        self._in_decimals = any(style.short_decimal(entry.resolved()) for row in corner.rows() for entry in row)
        self._methods = {method.__name__: method for method in methods}

    def after(self, name: str, parameter: object = None, index: int | None = None) -> None:
        """Give a step, unless it has been given."""
        key = (name, parameter, () if index is None else (index,))
        if key not in self.done and (name, parameter, ()) not in self.done:
            self.done.add(key)
            arguments = [argument for argument in (parameter, index) if argument is not None]
            if lines := list(self._methods[name](self, *arguments)):
                self.add(*lines)

    def add(self, words: str, *formulas: str) -> None:
        self.steps.append(Step(self.style.prose(words), tuple(map(self.style.formula, _packed(formulas, self.style)))))

    def _reads_well(self, values: list[Real]) -> bool:
        """Nested roots are worth writing for a number or a pair, but not for a whole array."""
        nested = len(values) > 2 and any((form := closed_form(value)) and form.outer for value in values)
        return not nested and is_short(values)

    def number(self, value: Real) -> str:
        decimal = self.style.short_decimal(value) if self._in_decimals else None
        return decimal or self.style.number(value, self.places + 2, SHORT)

    def grouped(self, value: Real) -> str:
        """A number that can be squared or multiplied as it stands."""
        text = self.number(value)
        return text if text.replace(".", "").isdigit() else self.style.vector([text])

    def array(self, rows: Sequence[Sequence[Real]], matrix: bool = False) -> str:
        if len(rows) * len(rows[0]) > _MOST_CELLS:
            return self.style.words(
                f"a {len(rows)}×{len(rows[0])} matrix" if len(rows) > 1 else f"{len(rows[0])} values"
            )
        short = self._reads_well([value for row in rows for value in row])
        roots = short and not all((form := closed_form(value)) and form.is_rational for row in rows for value in row)
        if roots and (matrix or len(rows[0]) > 1) and (factored := self.style.factored(rows, matrix)):
            return factored
        cells = [
            [self.number(value) if short else _decimal(value, self.places, self.style) for value in row] for row in rows
        ]
        return self.style.matrix(cells) if matrix else self.style.array(cells)

    def equals(self, rows: Sequence[Sequence[Real]], matrix: bool = False) -> str:
        """ "= exact", "≈ decimal", or both for a few numbers that are not whole."""
        values = [value for row in rows for value in row]
        if len(values) > _MOST_CELLS:
            return f"= {self.array(rows)}"
        if not self._reads_well(values):
            return f"≈ {self.array(rows, matrix)}"
        exact = f"= {self.array(rows, matrix)}"
        if matrix or len(values) > 3 or all(self.number(value).lstrip("-").isdigit() for value in values):
            return exact
        return f"{exact} {decimals}" if (decimals := in_decimals(rows, self.places, self.style)) != exact else exact

    def one(self, value: Real) -> str:
        return self.equals([[value]])

    def over(self, top: str, bottom: Real) -> str:
        return self.style.ratio(top, self.number(bottom))

    def added(self, values: Sequence[Real]) -> str:
        terms = [
            self.grouped(value) if " " in self.number(value) and len(values) > 1 else self.number(value)
            for value in values
        ]
        return " + ".join(terms if len(terms) <= MOST_TERMS else [*terms[:2], "…", terms[-1]]).replace("+ -", "- ")

    def each(self) -> Iterator[tuple[int, str]]:
        return ((j, subscript(j + 1)) for j in range(min(self.d.components, MOST_TERMS)))

    def laid_out(self, matrix: Matrix) -> str:
        rows, columns = self.d.laid_out(matrix).shape
        if rows * columns > _MOST_CELLS:
            return "= " + self.style.words(f"a {rows}×{columns} matrix")
        return self.equals(self.d.laid_out(matrix).rows(), matrix=True)

    def chain(self, work: str, value: Real) -> str:
        result = self.one(value)
        return result if f"{result} ".startswith(f"= {work} ") else f"= {work} {result}"
