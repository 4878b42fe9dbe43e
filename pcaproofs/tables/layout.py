"""Which rows and columns of a table are the data. What cannot be told from the table is asked, never guessed."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from pcaproofs.errors import InputError, unknown
from pcaproofs.tables.numbers import MISSING, is_number, uses_decimal_comma
from pcaproofs.tables.reading import Row, Table

_INDEX_NAME = re.compile(
    r"(unnamed: ?\d+|\.\.\.\d+|#|№|id|idx|index|no\.?|nr\.?|row ?(names?|number)?|obs(ervation)?|.+[ _.]id)"
)
_SUMMARY = re.compile(r"(grand )?(totals?|sum|mean|average)\W*")
_WITH_UNIT = re.compile(r"[-+]?[$€£¥] ?[\d.,]+|[-+]?[\d.,]+ ?[^\W\d]{1,4}|[\d.,]+ ?[$€£¥°]\w?|\([\d.,]+\)")
_COUNTS_FROM = 8  # rows from which a column that counts 1, 2, 3, … is unlikely to be a measurement
_ENOUGH = 2000  # cells from which a column is told to be numbers or text


@dataclass(frozen=True)
class Layout:
    """`names` has one for each column, or is empty. `labels` is a text column that names or groups the rows."""

    body: list[Row]
    width: int
    names: list[str]
    columns: list[int]
    labels: int | None
    notes: list[str]

    def name(self, column: int) -> str:
        return self.names[column] if self.names and self.names[column] else f"column {column + 1}"


def find_layout(table: Table, columns: Sequence[str | int] | None, header: bool | None) -> Layout:
    """`columns` chooses by name, by number from 1 or by a range such as 2-5. `header` settles the first row."""
    if not table.rows:
        raise InputError("the file holds no data", table.place)
    rows, notes = _without_margins(table, header)
    width = Counter(len(row.cells) for row in rows[1:] or rows).most_common(1)[0][0]
    first = rows[0]
    if len(first.cells) == width - 1 and not any(map(is_number, first.cells)):  # R leaves row names unheaded
        first = Row(first.line, ["", *first.cells])
    width = max(width, _filled_width(first))
    rows = [_padded(table, row, width) for row in (first, *rows[1:])]
    headed = _has_header(table, rows) if header is None else header
    names, body = (rows[0].cells, rows[1:]) if headed else ([], rows)
    if not body:
        raise InputError("there is a header, but no data under it", table.place)
    if len(body) > 2 and any(_SUMMARY.fullmatch(cell.lower()) for cell in body[-1].cells):
        notes.append(f"the summary row on line {body.pop().line}")
    layout = Layout(body, width, names, [], None, notes)
    text = [j for j in range(width) if not _is_numeric(body, j) and any(row.cells[j] for row in body)]
    chosen = _chosen(layout, columns, table.place) if columns else _features(table, layout, text)
    if not chosen:
        raise InputError("no column holds numbers", table.place)
    return Layout(body, width, names, chosen, next((j for j in text if j not in chosen), None), notes)


def has_decimal_commas(table: Table, layout: Layout) -> bool:
    if not any("," in row.cells[j] for row in layout.body for j in layout.columns):
        return False
    cells = ((row.cells[j], table.at(row.line)) for row in layout.body for j in layout.columns)
    return uses_decimal_comma(cells, table.delimiter == ";")


def _filled_width(row: Row) -> int:
    return max(j for j, cell in enumerate(row.cells, 1) if cell)


def _without_margins(table: Table, header: bool | None) -> tuple[list[Row], list[str]]:
    """The rows without titles and comments above them or remarks below."""
    rows = [row for row in table.rows if not (row.cells[0].startswith("#") and _is_comment(row))] or table.rows
    usual = Counter(sum(map(bool, row.cells)) for row in rows[-_ENOUGH:]).most_common(1)[0][0]

    def is_remark(row: Row) -> bool:
        filled = [cell for cell in row.cells if cell]
        return (
            not is_number(filled[0])
            and filled[0].lower() not in MISSING
            and (len(filled) == 1 < usual or 2 * len(filled) < usual)
        )

    def is_title(index: int) -> bool:
        # Above a line of names, any line of words is a title. A short line right above the numbers may be the names.
        words = [not any(map(is_number, row.cells)) for row in rows[index : index + 2]]
        if is_remark(rows[index]):
            return usual > 2 or words == [True, True] or len(rows[index].cells) == 1 or header is False
        return (
            words[1:] == [True] and sum(map(bool, rows[index].cells)) != usual and not is_number(rows[index].cells[0])
        )

    start, stop = 0, len(rows)
    while start < min(stop - 1, 30) and is_title(start):
        start += 1
    while stop - start > 2 and is_remark(rows[stop - 1]) and not any(map(is_number, rows[stop - 1].cells)):
        stop -= 1
    if start and table.delimiter == "," and usual == 2 and all(_is_split_decimal(row) for row in rows[start:stop]):
        cause = "these may be two columns, or one with decimal commas; put a name over each column, or use points"
        raise InputError(cause, table.at(rows[start].line))
    return rows[start:stop], [f"the text on line {row.line}" for row in (*rows[:start], *rows[stop:])]


def _is_comment(row: Row) -> bool:
    return row.cells[0].startswith(("# ", "##")) and not any(map(is_number, row.cells[1:]))


def _is_split_decimal(row: Row) -> bool:
    return bool(re.fullmatch(r"-?\d+(,\d+)?", ",".join(row.cells)))


def _padded(table: Table, row: Row, width: int) -> Row:
    if len(row.cells) == width:
        return row
    if _filled_width(row) > width:
        raise InputError(f"this row has {_filled_width(row)} cells, where the others have {width}", table.at(row.line))
    return Row(row.line, (row.cells + [""] * width)[:width])


def _is_numeric(body: list[Row], column: int) -> bool:
    """Half is enough: a bad cell must be an error, and must not turn its column into text."""
    cells = list(islice((cell for row in body if (cell := row.cells[column]).lower() not in MISSING), _ENOUGH))
    return bool(cells) and 2 * sum(map(is_number, cells)) >= len(cells)


def _has_header(table: Table, rows: list[Row]) -> bool:
    first, rest = rows[0].cells, rows[1:]
    numeric = [j for j in range(len(first)) if _is_numeric(rest or rows, j)]
    tops = [first[j] for j in numeric]
    words = [top for top in tops if not is_number(top) and top.lower() not in MISSING]
    numbers = [top for top in tops if is_number(top)]
    if (words and not numbers) or not numeric:
        return True
    counting = [int(top) for top in numbers if top.isascii() and top.isdigit() and len(top) < 5]
    steps = {b - a for a, b in pairwise(counting)}
    if len(counting) == len(numbers) > 1 and len(steps) == 1 and min(steps) > 0:
        years, positions = 1800 < counting[0] <= counting[-1] < 2200, counting[0] < 2 and steps == {1}
        if (years or positions) and (words or not first[0]) and len(words) < 2:
            return True
        decimals = all(any(re.search(r"[.,]", row.cells[j]) for row in rest[:_ENOUGH]) for j in numeric)
        if years or (positions and (decimals or (counting[0] == 0 and len(counting) > 2))):
            cause = "this row may be column names or an observation; say which with --header or --no-header"
            raise InputError(cause, table.at(rows[0].line))
    return False


def _features(table: Table, layout: Layout, text: list[int]) -> list[int]:
    chosen: list[int] = []
    for j in range(layout.width):
        cells = [row.cells[j] for row in layout.body[:_ENOUGH]]
        name = layout.names[j].lower() if layout.names else None
        counts = cells in ([str(i + start) for i in range(len(cells))] for start in (0, 1))
        if not name and not any(row.cells[j] for row in layout.body):
            continue
        if all(row.cells[j].lower() in MISSING for row in layout.body):
            layout.notes.append(f"{layout.name(j)} (empty)")
        elif j in text and name != "" and 2 * sum(bool(_WITH_UNIT.fullmatch(cell)) for cell in cells) > len(cells):
            cause = f"{layout.name(j)} holds values such as {cells[0]!r}; remove the units, or choose with --columns"
            raise InputError(cause, table.at(layout.body[0].line))
        elif j in text:
            layout.notes.append(f"{layout.name(j)} (text)")
        elif (name == "" and not chosen and any(layout.names[j:])) or (name and _INDEX_NAME.fullmatch(name)):
            layout.notes.append(f"{layout.name(j)} (an index)")
        elif counts and not chosen and len(cells) >= _COUNTS_FROM and layout.width > 1:
            cause = f"{layout.name(j)} counts the rows, so it may be an index; choose the features with --columns"
            raise InputError(f"{cause} 1-{layout.width} or --columns 2-{layout.width}", table.place)
        else:
            chosen.append(j)
    return chosen


def _chosen(layout: Layout, wanted: Sequence[str | int], place: str) -> list[int]:
    chosen: list[int] = []
    for item in (str(item).strip() for item in wanted):
        named = [j for j, name in enumerate(layout.names) if name == item]
        named = named or [j for j, name in enumerate(layout.names) if name.lower() == item.lower()]
        span = re.fullmatch(r"(\d{1,9})(?:\s*[-:]\s*(\d{1,9}))?", item)
        if len(named) > 1:
            raise InputError(f"{len(named)} columns are named {item!r}; choose by number", place)
        if not named and not span:
            raise InputError(unknown("column", item, layout.names or [f"1-{layout.width}"]).cause, place)
        if span and not named and not 1 <= int(span[1]) <= int(span[2] or span[1]) <= layout.width:
            raise InputError(f"there is no column {item}; they count from 1 to {layout.width}", place)
        chosen += named or (range(int(span[1]) - 1, int(span[2] or span[1])) if span else [])
    if len(set(chosen)) < len(chosen):
        raise InputError("a column is chosen twice", place)
    return chosen
