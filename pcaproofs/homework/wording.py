"""The names that a problem's text can use: words and letters for the conventions, and values as LaTeX."""

from collections.abc import Callable
from typing import Any

from pcaproofs.errors import InputError
from pcaproofs.exact.decomposition import Decomposition
from pcaproofs.exact.forms import has_closed_form
from pcaproofs.exact.real import Real
from pcaproofs.exact.rounding import fixed
from pcaproofs.homework.generators.base import Brief
from pcaproofs.judge.questions import Question, question
from pcaproofs.notation.printing import LATEX, Style
from pcaproofs.notation.symbols import Letters


def written(asked: Question, rows: list[list[Real]], style: Style, places: int | None = None) -> str:
    """A value exactly, or to that many `places`."""
    if places is None:
        return style.value(rows, bool(asked.quantity.factor))
    return style.array([[fixed(value, places) for value in row] for row in rows])


def conventions(brief: Brief, letters: Letters) -> dict[str, Any]:
    other = "columns" if brief.observations == "rows" else "rows"
    symbols = {
        "X": letters.data,
        "V": letters.direction.upper(),
        "v": letters.direction,
        "U": letters.partner.upper(),
        "u": letters.partner,
        "gram": letters.gram,
        "applied": letters.applied,
        "divisor": letters.divisor,
        "over_divisor": letters.over_divisor,
        "times_divisor": letters.times_divisor,
    }
    return {
        "in_rows": brief.observations == "rows",
        "unbiased": brief.divisor == "n-1",
        "level": brief.level,
        "observation": brief.observations[:-1],
        "observations": brief.observations,
        "feature": other[:-1],
        "features": other,
        **{name: LATEX.formula(symbol) for name, symbol in symbols.items()},
    }


def values(
    d: Decomposition, changed: Decomposition | None, places: int, note: Callable[[Question], None]
) -> dict[str, Any]:
    """`note` is told of each quantity whose value is printed as it is."""

    def parsed(name: object) -> Question:
        if not isinstance(name, str):
            raise InputError('a quantity is named in quotes, as in value("mean")')
        return question(name)

    def exactly(asked: Question, rows: list[list[Real]]) -> str:
        return written(asked, rows, LATEX, None if has_closed_form(rows) else places + 3)

    def value(name: str) -> str:
        note(asked := parsed(name))
        return exactly(asked, asked.rows(d))

    def decimal(name: str, digits: int = places) -> str:
        if not isinstance(digits, int) or not 0 <= digits <= 30:
            raise InputError("decimal takes from 0 to 30 places")
        note(asked := parsed(name))
        return written(asked, asked.rows(d), LATEX, digits)

    def negated(name: str) -> str:
        return exactly(parsed(name), [[-entry for entry in row] for row in parsed(name).rows(d)])

    def after_change(name: str) -> str:
        if changed is None:
            raise InputError("this problem's generator makes no change to the data")
        return exactly(parsed(name), parsed(name).rows(changed))

    def sklearn(name: str) -> str:
        """As NumPy prints scikit-learn's attribute, which always has the divisor n − 1."""
        rows = [[fixed(entry, 8).rstrip("0") for entry in row] for row in parsed(name).rows(d.variant(divisor="n-1"))]
        width = max(len(cell) for row in rows for cell in row)
        lines = [f"[{' '.join(cell.rjust(width) if len(rows) > 1 else cell for cell in row)}]" for row in rows]
        return lines[0] if len(rows) == 1 else "[" + "\n ".join(lines) + "]"

    table = d.givens.table.rows()
    cells = [[LATEX.short_decimal(entry) or LATEX.number(entry) for entry in row] for row in table]
    known = {"p": d.p, "data": r",\, ".join(cells[0]) if d.givens.kind == "singular_values" else LATEX.matrix(cells)}
    count = (
        {"n": d.n, "divide_by": d.n - (d.givens.divisor == "n-1")}
        if d.givens.n or d.givens.kind in ("data", "matrix")
        else {}
    )
    return (
        known
        | count
        | {"value": value, "decimal": decimal, "negated": negated, "after_change": after_change, "sklearn": sklearn}
    )
