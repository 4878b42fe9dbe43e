"""The order in which a student's submissions were sent."""

import re
from collections.abc import Sequence
from datetime import datetime

from pcaproofs.grading.matching import Entry

_MOMENT = re.compile(
    r"(\d{1,4})[-/.](\d\d?)[-/.](\d{1,4})(?:[ ,T]+(\d\d?):(\d\d)(?::(\d\d))?(?:\.\d+)?\s*([ap])?)?", re.IGNORECASE
)


def _moment(text: str, day_first: bool) -> datetime | None:
    found = _MOMENT.match(text)
    if not found:
        return None
    a, b, c, hour, minute, second = (int(part or 0) for part in found.groups()[:6])
    year, month, day = (a, b, c) if a > 31 else (c, b, a) if day_first else (c, a, b)
    hour = hour % 12 + 12 * (found[7].lower() == "p") if found[7] else hour
    try:
        return datetime(year + 2000 * (year < 100), month, day, hour, minute, second)
    except ValueError:
        return None


def _is_time(text: str) -> bool:
    return bool(_moment(text, True) or _moment(text, False))


class Clock:
    """Whether 01/02 is in January is told from the whole table. Where it cannot be, the rows' order holds."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        times = [time for entry in entries if _is_time(time := entry.submission.time)]
        self._readings = [first for first in (True, False) if times and all(_moment(time, first) for time in times)]

    def in_order(self, entries: list[Entry]) -> list[Entry]:
        if len(entries) == 1 or not all(_is_time(entry.submission.time) for entry in entries):
            return entries
        orders = [self._sorted(entries, day_first) for day_first in self._readings]
        return orders[0] if orders and orders[0] == orders[-1] else entries

    @staticmethod
    def _sorted(entries: list[Entry], day_first: bool) -> list[Entry]:
        return sorted(entries, key=lambda entry: _moment(entry.submission.time, day_first) or datetime.min)
