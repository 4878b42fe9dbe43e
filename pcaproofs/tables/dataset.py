"""A matrix of data from a file, with its columns' names and a note of whatever was set aside."""

from __future__ import annotations

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pcaproofs import files, limits
from pcaproofs.errors import InputError, LimitError
from pcaproofs.exact.givens import check_size
from pcaproofs.exact.matrix import Matrix
from pcaproofs.tables import numbers
from pcaproofs.tables.layout import Layout, find_layout
from pcaproofs.tables.reading import SPACES, Table, delimited, is_workbook, workbook

_LARGE = 300_000  # characters from which NumPy reads the numbers
_DIGITS_AS_ZERO = bytes.maketrans(b"123456789", b"0" * 9)


@dataclass(frozen=True)
class Dataset:
    """`flat` marks a plain list, which is one feature in either layout."""

    matrix: Matrix
    column_names: tuple[str, ...] = ()
    row_labels: tuple[str, ...] = ()
    set_aside: tuple[str, ...] = ()
    flat: bool = False


def read_dataset(
    content: bytes, place: str, columns: Sequence[str | int] | None = None, header: bool | None = None
) -> Dataset:
    """The numbers of a CSV file or a workbook."""
    if is_workbook(content):
        return dataset_of(workbook(content, place), columns, header)
    text = files.decode(content, place)
    quick = _quickly(text, place, columns, header) if len(text) > _LARGE else None
    return quick or dataset_of(delimited(text, place, spaces=True), columns, header)


def dataset_of(table: Table, columns: Sequence[str | int] | None, header: bool | None) -> Dataset:
    layout = find_layout(table, columns, header)
    check_size(len(layout.body), len(layout.columns))
    comma = _decimal_comma(table, layout)
    rows: list[list[numbers.Entry]] = []
    for line, cells in layout.body:
        try:
            row = [numbers.entry(cells[j], comma) for j in layout.columns]
        except LimitError as error:
            raise LimitError(error.cause, table.at(line)) from None
        kept = [value for value in row if value is not None]
        if len(kept) < len(row):
            j = next(j for j, value in zip(layout.columns, row, strict=True) if value is None)
            fault = (
                "is missing" if cells[j].lower() in numbers.MISSING else f"is {cells[j][:40]!r}, which is not a number"
            )
            hint = "; if this row is the header, say so with --header" * (not rows and not layout.names)
            where = f"row {len(rows) + 1}, column {j + 1}" + (f" ({layout.name(j)})" if layout.names else "")
            raise InputError(f"the value in {where} {fault}{hint}", table.at(line))
        rows.append(kept)
    labels = () if layout.labels is None else tuple(row.cells[layout.labels] for row in layout.body)
    return _dataset(numbers.matrix_of(rows), layout, labels)


def _dataset(matrix: Matrix, layout: Layout, labels: tuple[str, ...]) -> Dataset:
    names = tuple(layout.name(j) for j in layout.columns) if layout.names else ()
    return Dataset(matrix, names, labels, tuple(layout.notes))


def _decimal_comma(table: Table, layout: Layout) -> bool:
    if not any("," in row.cells[j] for row in layout.body for j in layout.columns):
        return False
    cells = ((row.cells[j], table.at(row.line)) for row in layout.body for j in layout.columns)
    return numbers.uses_decimal_comma(cells, table.delimiter == ";")


def _quickly(text: str, place: str, columns: Sequence[str | int] | None, header: bool | None) -> Dataset | None:
    """A long, regular file of short decimals: its layout from its two ends, and its numbers by NumPy.

    Anything else, and every fault, is left to `dataset_of`, which can say where it is.
    """
    import numpy as np

    from pcaproofs.exact.arrays import short_decimals

    cut, resume = text.find("\n", 20_000), text.rfind("\n", 0, -2000)
    if not 0 < cut < resume:
        return None
    try:
        layout = find_layout(head := delimited(text[:cut], place, spaces=True), columns, header)
        ends = find_layout(
            delimited(text[:cut] + text[resume:], place, spaces=True),
            columns or [j + 1 for j in layout.columns],
            header,
        )
        comma = _decimal_comma(head, layout)
    except InputError:
        return None
    delimiter, skipped = head.delimiter or ",", layout.body[0].line - 1
    plain = text.encode()
    start = sum(map(len, plain[: 4 * cut].splitlines(keepends=True)[:skipped]))
    lines = plain.count(b"\n", start) + 1
    if lines * len(layout.columns) > 2 * limits.CELLS:
        raise LimitError(f"the table is past the limit of {limits.CELLS:,} cells", place)
    # Doubles keep 15 digits, and numbers far below one are lost altogether.
    shapes = plain.translate(_DIGITS_AS_ZERO, b".,"[: 1 + comma])
    if b"0" * 16 in shapes or b"e-000" in shapes or b"E-000" in shapes or (comma and plain.find(b".", start) >= 0):
        return None
    del shapes
    if any("line" in note for note in set(ends.notes) - set(layout.notes)):
        return None
    kinds = [(f"c{j}", "f8" if j in layout.columns else "U1") for j in range(layout.width)]
    regular = layout.columns == list(range(layout.width))
    source = io.BytesIO(plain.replace(b",", b".") if comma else plain)
    try:
        values: Any = np.loadtxt(
            source,
            np.dtype("f8" if regular else kinds),
            comments=None,
            delimiter=None if delimiter == SPACES else delimiter,
            skiprows=skipped,
            quotechar='"',
            encoding="utf-8",
            ndmin=2 if regular else 1,
        )
    except ValueError:
        return None
    if not regular:
        unnamed = (
            j for j in range(layout.width) if j not in layout.columns and not any(r.cells[j] for r in layout.body)
        )
        if not columns and any((values[f"c{j}"] != "").any() for j in unnamed):
            return None
        values = np.column_stack([values[f"c{j}"] for j in layout.columns])
    check_size(*values.shape)
    matrix = short_decimals(values) if values.shape[1] == len(layout.columns) else None
    return _dataset(matrix, layout, ()) if matrix else None
