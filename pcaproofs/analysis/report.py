"""The report of `solve`: as text, as JSON, and as Markdown with typeset maths for notebooks."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from pcaproofs.errors import UndefinedError
from pcaproofs.exact.decomposition import Decomposition, InfiniteError
from pcaproofs.exact.forms import SHORT, is_short
from pcaproofs.exact.real import Real
from pcaproofs.exact.rounding import fixed, significant
from pcaproofs.judge.questions import Question, nested
from pcaproofs.notation.printing import ASCII, LATEX, TEXT, Style, subscript
from pcaproofs.notation.symbols import Letters, conventions
from pcaproofs.plurals import counted
from pcaproofs.tables.dataset import Dataset

if TYPE_CHECKING:
    from pcaproofs.numeric.crosscheck import CrossCheck, Estimate

_MOST_COLUMNS, _MOST_ROWS, _MOST_CELLS = 6, 40, 60
_SPECTRA = {"singular_values": "singular value", "variances": "variance", "ratios": "ratio", "cumulative": "cumulative"}


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Lines of a table, with its first column to the left and the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip() for row in rows]


def heading(d: Decomposition) -> str:
    match d.givens.kind:
        case "data":
            return f"PCA of {counted(d.n, 'observation')} of {counted(d.p, 'feature')}"
        case "matrix":
            return "SVD of a {}×{} matrix".format(*d.givens.table.shape)
        case "covariance":
            return f"PCA of the covariance matrix of {counted(d.p, 'feature')}"
    return f"PCA from {counted(d.components, 'singular value')}"


def _has(d: Decomposition, name: str) -> bool:
    try:
        Question(name).whole(d)
    except UndefinedError as error:
        return isinstance(error, InfiniteError)
    return True


def shown(d: Decomposition) -> list[str]:
    """The quantities of the report, of those that these givens have."""
    small = d.givens.table.shape[0] * d.givens.table.shape[1] <= _MOST_CELLS
    if d.givens.kind == "matrix":
        names = ["singular_values", "ratios", "cumulative", *["U"] * small, "V"]
    else:
        names = ["mean", "std", *_SPECTRA, "total_variance", "directions", *["covariance", "scores"] * small]
    return [name for name in (*names, "rank", "condition_number", "gram_condition_number") if _has(d, name)]


def report_json(
    d: Decomposition, data: Dataset, check: "CrossCheck", digits: int, extra: Sequence[Question]
) -> dict[str, Any]:
    def number(value: Real) -> dict[str, str | None]:
        return {"decimal": significant(value, digits), "exact": ASCII.exact(value)}

    givens = d.givens
    report: dict[str, Any] = {
        "given": givens.kind,
        "conventions": {name: getattr(givens, name) for name in ("observations", "divisor", "standardize")},
        "features": list(givens.names),
        "set_aside": list(data.set_aside),
    }
    for asked in (*map(Question, shown(d)), *extra):
        try:
            report[str(asked)] = nested(asked, d, number)
        except InfiniteError:
            report[str(asked)] = {"decimal": "inf", "exact": "oo"}
    return report | {"numeric": check.as_json()}


def report_text(
    d: Decomposition, data: Dataset, check: "CrossCheck | None" = None, digits: int = 6, extra: Sequence[Question] = ()
) -> str:
    def number(value: Real) -> str:
        return significant(value, digits)

    names = shown(d)
    sections = [
        [
            heading(d),
            TEXT.prose(conventions(d.givens)),
            *[f"Set aside: {', '.join(data.set_aside)}."] * bool(data.set_aside),
        ],
        _spectrum_table(d, names, number, digits),
        _feature_table(d, names, number),
        *(_in_full(d, Question(name), number) for name in ("U", "scores") if name in names),
        *(_in_full(d, asked, number) for asked in extra),
        ["Exactly", *lines] if (lines := [f"  {line}" for line in _closed_forms(d, names, TEXT)]) else [],
        _floating_point(d, check, number) if check else [],
    ]
    return "\n\n".join("\n".join(section) for section in sections if section)


def _component(d: Decomposition, j: int) -> str:
    return f"{'PC' * (d.givens.kind != 'matrix')}{j + 1}"


def _spectrum_table(d: Decomposition, names: list[str], number: Callable[[Real], str], digits: int) -> list[str]:
    def percent(value: Real) -> str:
        return fixed(value * 100, max(digits - 4, 0)) + "%"

    columns = [name for name in _SPECTRA if name in names]
    cells = [nested(Question(name), d, percent if name in ("ratios", "cumulative") else number) for name in columns]
    rows = [[_component(d, j), *row] for j, row in enumerate(zip(*cells, strict=True))]
    total = f"Total variance {number(d.total_variance)}; rank" if "total_variance" in names else "Rank"
    ties = [tie for tie in d.ties if len(tie) > 1]
    notes = [
        f"Components {tie.start + 1} to {tie.stop} are tied: any orthonormal basis of their span is right."
        for tie in ties
    ]
    return [*aligned([["", *(_SPECTRA[name] for name in columns)], *rows]), f"{total} {d.rank}.", *notes]


def _feature_table(d: Decomposition, names: list[str], number: Callable[[Real], str]) -> list[str]:
    if d.givens.kind == "singular_values":
        return []
    count, first = min(d.components, _MOST_COLUMNS), [name for name in ("mean", "std") if name in names]
    rows = [["", *first, *(_component(d, j) for j in range(count))]]
    for i in range(min(d.p, _MOST_ROWS)):
        values = [*(Question(name).whole(d)[i] for name in first), *(d.directions[i, j] for j in range(count))]
        name = d.givens.feature(i) if d.givens.names or d.givens.kind != "matrix" else f"row {i + 1}"
        rows.append([" ".join(name.split()), *map(number, values)])
    letter = Letters(d.givens).direction.upper()
    title = f"Columns of {letter}" if d.givens.kind == "matrix" else f"Directions (columns of {letter})"
    cut = count < d.components or d.p > _MOST_ROWS
    return [
        f"{title}; each may flip as a whole",
        *aligned(rows),
        *["… and more: --show directions prints them all."] * cut,
    ]


def _in_full(d: Decomposition, asked: Question, number: Callable[[Real], str]) -> list[str]:
    try:
        rows = [["", *map(number, row)] for row in asked.rows(d)]
    except InfiniteError:
        rows = [["", "infinite"]]
    return [str(asked)[0].upper() + str(asked)[1:] if asked.name == "scores" else str(asked), *aligned(rows)]


def _closed_forms(d: Decomposition, names: list[str], style: Style) -> Iterator[str]:
    letters = Letters(d.givens)
    for j in range(min(d.components, _MOST_COLUMNS)):
        parts = [("σ", [d.singular_values[j]])] if "singular_values" in names else []
        parts += [("λ", [d.variances[j]])] if "variances" in names else []
        if d.givens.kind != "singular_values" and d.p <= _MOST_COLUMNS and (j < d.rank or is_short(d.values[:1])):
            parts.append((letters.direction, d.directions.column(j)))
        if "U" in names and d.n <= _MOST_COLUMNS:
            parts.append((letters.partner, d.left.column(j)))
        for letter, values in parts:
            if is_short(values):
                yield style.formula(f"{letter}{subscript(j + 1)} = {style.value([values], True)}")


def _floating_point(d: Decomposition, check: "CrossCheck", number: Callable[[Real], str]) -> list[str]:
    def cells(estimate: "Estimate") -> list[str]:
        return [
            f"{estimate.value:#.6g}",
            "–" if estimate.digits is None else str(estimate.digits) if estimate.digits else "NONE",
        ]

    letters, plain = Letters(d.givens), d.givens.kind == "matrix"
    route, lines = f"{letters.gram} route" if plain else "covariance route", ["In floating point"]
    if check.svd:
        rows = [["", "exact σ²" if plain else "exact variance", "SVD route", "digits", route, "digits"]]
        for j, (truth, first, second) in enumerate(
            zip(d.values if plain else d.variances, check.svd, check.covariance, strict=True)
        ):
            if j < _MOST_COLUMNS - 2 or j >= d.components - 2 or d.rank - 2 <= j <= d.rank:
                rows.append([_component(d, j), significant(truth, 6), *cells(first), *cells(second)])
        lines += aligned(rows)
        for name, estimates in ((route, check.covariance), ("SVD route", check.svd)):
            if lost := [_component(d, j) for j, estimate in enumerate(estimates) if estimate.digits == 0]:
                lines.append(
                    f"The {name} LOST {'σ²' if plain else 'the variance'} of {', '.join(lost)}: no digit is right."
                )
    kappas = (
        ["infinite"] * 2 if d.rank < d.components else [number(d.condition_number), number(d.gram_condition_number)]
    )
    lines.append(f"κ({letters.data}) = {kappas[0]}, and κ({letters.gram}) = {kappas[1]}.")
    rows = [["check", "error", "bound"], *([c.name, f"{c.error:.1e}", f"{c.bound:.1e}"] for c in check.checks)]
    return [*lines, "", *(aligned(rows) if check.checks else []), check.summary]


def report_markdown(d: Decomposition) -> str:
    """What a notebook shows."""
    letters = Letters(d.givens)
    symbols = {"singular_values": "σ", "variances": "λ", "ratios": r"\text{ratios}", "U": "U", "V": "V"}
    symbols["directions"] = letters.direction.upper()
    parts = [f"**{heading(d)}.** {LATEX.prose(conventions(d.givens))}"]
    for name in shown(d):
        if name in symbols and max(len(rows := Question(name).rows(d)), len(rows[0])) <= 2 * _MOST_COLUMNS:
            exact = is_short(value for row in rows for value in row)
            label = LATEX.formula(symbols[name] + (" = " if exact else " ≈ "))
            parts.append(f"$${label}{LATEX.value(rows, name in ('U', 'V', 'directions'), 6, SHORT)}$$")
        elif name in ("singular_values", "variances", "ratios"):
            first = ", ".join(LATEX.digits(significant(value, 6)) for value in rows[0][:_MOST_COLUMNS])
            parts.append(f"$${LATEX.formula(f'{symbols[name]} ≈ ({first}, …)')}$$")
    return "\n\n".join(parts)
