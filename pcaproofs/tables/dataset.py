"""A matrix of data from a file, with its columns' names and a note of whatever was set aside."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from pcaproofs import files
from pcaproofs.errors import InputError, LimitError
from pcaproofs.exact.givens import check_size
from pcaproofs.exact.matrix import Matrix
from pcaproofs.tables import numbers
from pcaproofs.tables.layout import Layout, find_layout, has_decimal_commas
from pcaproofs.tables.reading import Table, delimited, is_workbook, workbook

_LARGE = 300_000  # characters from which NumPy reads the numbers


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
    if len(text) > _LARGE:
        from pcaproofs.tables.large import read_large

        if found := read_large(text, place, columns, header):
            return _dataset(*found, ())
    return dataset_of(delimited(text, place, spaces=True), columns, header)


def dataset_of(table: Table, columns: Sequence[str | int] | None, header: bool | None) -> Dataset:
    layout = find_layout(table, columns, header)
    check_size(len(layout.body), len(layout.columns))
    comma = has_decimal_commas(table, layout)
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
