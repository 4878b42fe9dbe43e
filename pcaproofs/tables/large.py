"""A long, regular file of decimals: its layout from its two ends, and its numbers by NumPy.

Anything irregular, and every fault, is left to the general reader, which can say where it is.
"""

import io
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from pcaproofs.errors import InputError, LimitError
from pcaproofs.exact.arrays import long_decimals, short_decimals
from pcaproofs.exact.givens import check_size
from pcaproofs.exact.matrix import Matrix
from pcaproofs.tables.layout import Layout, find_layout, has_decimal_commas
from pcaproofs.tables.numbers import MISSING
from pcaproofs.tables.reading import SPACES, check_cells, delimited

_HEAD, _TAIL = 8000, 1000  # characters, each rounded up to whole lines
_LEAST_ROWS = 30
_BLOCK = 1 << 18
_WIDEST = "S28"


def read_large(
    text: str, place: str, columns: Sequence[str | int] | None, header: bool | None
) -> tuple[Matrix, Layout] | None:
    cut = text.find("\n", _HEAD)
    while cut > 0 and text.count("\n", 0, cut) < _LEAST_ROWS:
        cut = text.find("\n", 2 * cut)
    resume = text.rfind("\n", 0, -_TAIL)
    if not 0 < cut < resume:
        return None
    try:
        layout = find_layout(head := delimited(text[:cut], place, spaces=True), columns, header)
        ends = find_layout(delimited(text[:cut] + text[resume:], place, spaces=True), columns, header)
        comma = has_decimal_commas(head, layout)
    except InputError:
        return None
    start = sum(map(len, text[:cut].splitlines(keepends=True)[: layout.body[0].line - 1]))
    if (ends.notes, ends.columns) != (layout.notes, layout.columns) or (
        comma and (head.delimiter == "," or "." in text[start:])
    ):
        return None
    content = (text.replace(",", ".") if comma else text).encode()
    check_cells(content.count(b"\n") * len(layout.columns), place)
    # A column that is empty at both ends has been passed over, and must be empty throughout.
    empty = [
        j for j in range(layout.width) if not columns and all(row.cells[j].lower() in MISSING for row in layout.body)
    ]

    def cells(kind: str) -> Any:
        whole = layout.columns == list(range(layout.width))
        table: Any = np.loadtxt(
            io.BytesIO(content),
            np.dtype(
                kind if whole else [(f"c{j}", kind if j in layout.columns else "U1") for j in range(layout.width)]
            ),
            comments=None,
            delimiter=None if head.delimiter == SPACES else head.delimiter,
            skiprows=layout.body[0].line - 1,
            quotechar='"',
            encoding="utf-8",
            ndmin=2 if whole else 1,
        )
        if (whole and table.shape[1] != layout.width) or (
            not whole and any((table[f"c{j}"] != "").any() for j in empty)
        ):
            raise ValueError("the rows are not as the first ones are")
        return table if whole else np.column_stack([table[f"c{j}"] for j in layout.columns])

    try:
        values = cells("f8")
        check_size(*values.shape)
        matrix = (None if _has_long_numbers(content, start) else short_decimals(values)) or long_decimals(
            values, cells(_WIDEST)
        )
    except LimitError:
        raise
    except ValueError:
        return None
    return (matrix, layout) if matrix else None


def _has_long_numbers(content: bytes, start: int) -> bool:
    """Whether a double may have lost some of a number: over 15 digits, or a power of ten far below one."""
    chars = np.frombuffer(content, np.uint8, offset=start)
    for block in range(0, len(chars), _BLOCK):
        run = chars[block : block + _BLOCK + 16] - np.uint8(ord(".")) < 12  # the point, the slash and the digits
        for length in (1, 2, 4, 8):
            run = run[:-length] & run[length:]
        if run.any():
            return True
    return any(content.find(e, start) >= 0 and re.search(e + rb"-\d{3}", content) for e in (b"e", b"E"))
