"""The one way in for tables: a CSV file or a workbook, as rows of text cells that know their line."""

import csv
import datetime
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from pcaproofs import files, limits
from pcaproofs.errors import InputError, LimitError

SPACES = " "  # as a delimiter: any run of white space
_DELIMITERS = ("\t", ";", ",", "|")
_SAMPLE = 100  # lines from which the delimiter is told
_LOOKS_NUMERIC = re.compile(r"[-+−]?[\d.,]+(?:[eE][-+]?\d+)?")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class DateCell(str):
    """A cell that a workbook holds as a date or a time, whatever was typed into it."""


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Table:
    """The rows that hold anything, with their cells stripped. `delimiter` is None for a workbook."""

    place: str
    rows: list[Row]
    delimiter: str | None

    def at(self, line: int) -> str:
        return f"{self.place}:{line}"


def read_table(path: Path) -> Table:
    """A table of names or answers, in which a space separates nothing."""
    content = files.read_bytes(path)
    return (
        workbook(content, str(path)) if is_workbook(content) else delimited(files.decode(content, str(path)), str(path))
    )


def check_cells(count: int, place: str) -> None:
    """Twice the limit leaves room for the columns that are set aside."""
    if count > 2 * limits.CELLS:
        raise LimitError(f"the table is past the limit of {limits.CELLS:,} cells", place)


def is_workbook(content: bytes) -> bool:
    return content.startswith(_WORKBOOKS)


def delimited(text: str, place: str, spaces: bool = False) -> Table:
    """Text with any of the usual delimiters. With `spaces`, white space may be one."""
    if declared := re.match(r'"?sep=(.)"?\r?\n', text):
        delimiter, text = declared[1], "\n" + text[declared.end() :]
    else:
        sample = "".join(islice(io.StringIO(text[:2_000_000], newline=""), _SAMPLE))
        delimiter = max(_DELIMITERS + (SPACES,) * spaces, key=lambda candidate: _merit(sample, candidate))
    rows, cells = [], 0
    try:
        for row in _rows(text, delimiter, strict=True):
            rows.append(row)
            cells += len(row.cells)
            check_cells(cells, place)
    except csv.Error as error:
        line = rows[-1].line + 1 if rows else 1
        raise InputError(f"a quotation mark is out of place or never closed ({error})", f"{place}:{line}") from None
    return Table(place, rows, delimiter)


def _rows(text: str, delimiter: str, strict: bool = False) -> Iterator[Row]:
    if delimiter == SPACES:
        text = text.replace("\t", " ")
    lines = io.StringIO(text, newline="")
    reader, line, last = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1, None
    for cells in reader:
        cells = [cell.strip() for cell in cells]
        if any(cells):
            last = Row(line, [cell for cell in cells if cell] if delimiter == SPACES else cells)
            yield last
        line = reader.line_num + 1
    # The csv module lets an unclosed quotation swallow the rest of the file.
    if strict and last and text.count('"') % 2 and any("\n" in cell or "\r" in cell for cell in last.cells[-1:]):
        raise csv.Error("the file ends inside a cell")


def _merit(sample: str, delimiter: str) -> tuple[int, float]:
    """How many lines the delimiter splits alike, and then what share of their pieces are numbers."""
    try:
        rows = [row.cells for row in _rows(sample, delimiter) if len(row.cells) > 1]
    except csv.Error:
        return -1, 0
    if not rows:
        return 0, 0
    cells = [cell for row in rows for cell in row if cell]
    numeric = sum(bool(_LOOKS_NUMERIC.fullmatch(cell)) and cell[-1] != "," for cell in cells) / len(cells)
    alike = Counter(map(len, rows)).most_common(1)[0][1]
    return (-1 if delimiter == SPACES and numeric < 0.4 else alike), numeric


def workbook(content: bytes, place: str) -> Table:
    """The first sheet that holds anything. A zipped CSV file, as Google Forms gives, is read too."""
    import zipfile

    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if content.startswith(b"PK"):
            archive = zipfile.ZipFile(io.BytesIO(content))
            if sum(member.file_size for member in archive.infolist()) > 2 * limits.FILE_BYTES:
                raise LimitError(f"the file unpacks to over {limits.FILE_BYTES >> 19} MB, which is the limit", place)
            if len(names := archive.namelist()) == 1 and names[0].lower().endswith(".csv"):
                return delimited(files.decode(archive.read(names[0]), place), place)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            check_cells(sheet.total_height * sheet.total_width, place)
            grid = sheet.to_python(skip_empty_area=False)
            rows = [Row(line, [_cell(value) for value in values]) for line, values in enumerate(grid, 1)]
            if rows := [row for row in rows if any(row.cells)]:
                return Table(place, rows, None)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(f"is not a workbook that can be read: {error}", place) from None
    return Table(place, [], None)


def _cell(value: object) -> str:
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return DateCell(value)
    if isinstance(value, float):
        # A spreadsheet shows 15 digits; the rest is the round-off of its own formulas.
        return f"{value:.15g}"
    return str(value).strip()
