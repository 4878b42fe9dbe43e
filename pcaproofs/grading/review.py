"""The review table: what needs a person, and what that person decided.

Each row has a key made from what it is about. So a decision survives every regrade, and never passes to an answer
that has changed since. A row that is added by hand, with a code and a part, overrides that mark.
"""

import re
from dataclasses import astuple, dataclass, fields, replace
from hashlib import sha256
from pathlib import Path

from pcaproofs.errors import InputError
from pcaproofs.tables.headers import find_header
from pcaproofs.tables.reading import read_table
from pcaproofs.tables.writing import as_csv, unguarded

NAME = "review.csv"
_GONE = "no longer applies, and is kept for the record"
_LONGEST = 2000  # characters of an answer that are shown


@dataclass(frozen=True)
class Item:
    code: str = ""
    name: str = ""
    part: str = ""
    typed: str = ""
    why: str = ""
    right: str = ""
    out_of: str = ""
    decision: str = ""
    comment: str = ""
    key: str = ""


_HEADINGS = [field.name for field in fields(Item)]


def key_of(*about: str) -> str:
    return "k" + sha256("\0".join(about).encode(errors="replace")).hexdigest()[:12]


def answer_key(code: str, part: str, typed: str) -> str:
    return key_of(code, part)[:6] + key_of(code, part, " ".join(typed.split()))[1:9]


class Review:
    """The table from the last run, and the one that this run builds."""

    def __init__(self, path: Path) -> None:
        self._old: dict[str, tuple[Item, str]] = {}
        self._new: dict[str, Item] = {}
        table = read_table(path) if path.exists() else None
        if not table or not table.rows:
            return
        start = find_header(table, lambda cells: {cell.lower() for cell in cells} & set(_HEADINGS)) or 0
        header = [cell.lower().replace(" ", "_") for cell in table.rows[start].cells]
        if missing := {"code", "part", "decision", "key"} - set(header):
            raise InputError(
                f"the column {min(missing)} is gone, so the decisions cannot be read", table.at(table.rows[start].line)
            )
        for line, cells in table.rows[start + 1 :]:
            item = Item(
                **{name: unguarded(cell) for name, cell in zip(header, cells, strict=False) if name in _HEADINGS}
            )
            own = key_of(item.code.upper(), item.part.lower())
            if item.part and not item.key.lower().startswith(own[:6]):  # a copy of another row, edited by hand
                item = replace(item, key="")
            key = item.key.lower() or own
            if item.decision or item.comment:
                if key in self._old and self._old[key][0].decision != item.decision:
                    raise InputError(f"this decides again what {self._old[key][1]} decided", table.at(line))
                self._old[key] = item, table.at(line)

    def ask(self, item: Item) -> tuple[Item, str]:
        """Put an item in the table. Returns it with any decision on it, and the place of that decision."""
        old, place = self._old.get(item.key, (Item(), ""))
        self._new[item.key] = replace(item, typed=item.typed[:_LONGEST], decision=old.decision, comment=old.comment)
        return self._new[item.key], place

    def by_hand(self, code: str, part: str) -> tuple[Item, str] | None:
        """The row that was added by hand for this part, if there is one."""
        if self._old and (found := self._old.get(key := key_of(code, part))):
            self._new[key] = found[0]
            return found
        return None

    def unused(self) -> list[str]:
        """The places of rows that were added by hand, and match no marked part."""
        return [place for key, (item, place) in self._old.items() if key not in self._new and not item.key]

    @property
    def open(self) -> int:
        return sum(not item.decision for item in self._new.values() if item.key)

    def encoded(self) -> bytes:
        gone = [
            replace(item, why=_GONE) if item.key else item
            for key, (item, _) in self._old.items()
            if key not in self._new
        ]
        items = sorted(
            self._new.values(), key=lambda item: (bool(item.decision), bool(item.part), len(item.part), item.part)
        )
        return as_csv([[name.replace("_", " ") for name in _HEADINGS], *map(astuple, [*items, *gone])])


def decided_points(decision: str, most: float, place: str) -> float:
    """A decision that is a number of points, or a percentage of them."""
    found = re.fullmatch(r"(\d{1,4}(?:[.,]\d*)?|[.,]\d+)\s*(%)?", decision, re.ASCII)
    points = found and float(found[1].replace(",", ".")) * (most / 100 if found[2] else 1)
    if points is None or points > most:
        raise InputError(
            f'a decision is points from 0 to {most:g}, or "read" and what was meant; not {decision!r}', place
        )
    return float(points)
