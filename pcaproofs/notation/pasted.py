"""What R, pandas, NumPy and MATLAB print around their numbers, set aside. Every character keeps its position."""

import re

from pcaproofs.errors import UnreadableError
from pcaproofs.notation.spellings import NOTHING, SPELLINGS

_PLAIN = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_NAME = r"(?:\[\d*,\d*\]|[^\W\d][\w.]*)"
_NUMPY_OPTIONS = re.compile(r",\s*(?:dtype=[\w.]+|shape=\([\d, ]*\))")
_R_INDEX = re.compile(r"^[ \t]*(?:## )?[ \t]*\[(\d+)\](?=[ \t]+[-\d.])", re.MULTILINE)
_HEADER = re.compile(rf"[ \t]*{_NAME}(?:[ \t]+{_NAME})*[ \t]*")
_ROW = re.compile(rf"[ \t]*(?P<name>{_NAME}(?=[ \t]))?(?P<cells>(?:[ \t]*{_PLAIN}(?![^ \t]))+)[ \t]*")
_MATLAB_SCALE = re.compile(r"^[ \t]*1\.0+e[-+]\d+[ \t]*\*[ \t]*(\n)(?!\s*[(\[])", re.MULTILINE)


def _blank(text: str, start: int, end: int, fill: str = " ") -> str:
    return text[:start] + fill * (end - start) + text[end:]


def bare(text: str) -> str:
    """The text without indices, row and column names, or type notes."""
    if "=" in text:
        text = _NUMPY_OPTIONS.sub(lambda found: NOTHING * len(found[0]), text)
    if _R_INDEX.match(text.lstrip("\n")):
        return _r_vector(text)
    if "\n" not in text:
        return text
    if scale := _MATLAB_SCALE.search(text):
        return f"{text[: scale.start(1)]}[{text[scale.end(1) :]}]"
    return _table(text)


def _r_vector(text: str) -> str:
    """[1] 2.056 0.492, which may run on over lines that each start with the next index."""
    count = 0
    for line in text.strip().split("\n"):
        index = _R_INDEX.match(line)
        if not index or int(index[1][:9]) != count + 1:
            raise UnreadableError(f"after {count} values, R would start the next line with [{count + 1}]")
        count += len(line[index.end() :].split())
    return _R_INDEX.sub(lambda found: " " * len(found[0]), text).replace("\n", " ")


def _table(text: str) -> str:
    """A line of column names over lines of numbers, each of which may start with a name or, in pandas, its index."""
    header, *lines = text.strip("\n").split("\n")
    names = header.split()
    if (
        len(header) > 2000
        or not _HEADER.fullmatch(header)
        or any(name.lower() in SPELLINGS for name in names[:1] if len(names) == 1)
    ):
        return text
    rows = [_ROW.fullmatch(line) for line in lines]
    if not rows or not all(rows):
        return text
    indices = [int(digits[1]) for name in names if (digits := re.search(r"(\d{1,6})\]?$", name))]
    if len(indices) == len(names) > 1 and indices not in (list(range(len(names))), list(range(1, len(names) + 1))):
        raise UnreadableError(f"the columns {header.strip()!r} are not the first ones in order")
    kept = [" " * len(header)]
    for index, row in enumerate(filter(None, rows)):
        cells, start = row["cells"].split(), row.start("cells")
        if not row["name"] and len(cells) == len(names) + 1 and cells[0] in (str(index), str(index + 1)):
            start = row.string.index(cells.pop(0)) + len(row["cells"].split()[0])
        if len(cells) != len(names):
            return text
        kept.append(_blank(row.string, 0, start))
    return "\n" * (len(text) - len(text.lstrip("\n"))) + "\n".join(kept)
