"""Who gets a sheet. Students who have one keep it, and late ones are added."""

import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Sequence
from random import Random

from pcaproofs.homework.codes import new_code
from pcaproofs.homework.manifest import Manifest, Sheet, Student
from pcaproofs.homework.roster import check_class_size


def _marks(student: Student) -> list[str]:
    """What tells a student from all others, the most lasting first."""
    found = (("canvas", student.canvas.get("ID", "")), ("id", student.id), ("email", student.email))
    return [f"{kind}:{value.casefold()}" for kind, value in found if value]


def enrol(manifest: Manifest, students: Sequence[Student]) -> list[Sheet]:
    """Add a sheet, with no problems yet, for each student who has none. Returns the sheets of those not listed."""
    by_mark = {mark: sheet for sheet in manifest.sheets for mark in _marks(sheet.student)}
    by_name: dict[str, list[Sheet]] = {}
    for sheet in manifest.sheets:
        by_name.setdefault(sheet.student.name.casefold(), []).append(sheet)
    matched = [next((by_mark[mark] for mark in _marks(student) if mark in by_mark), None) for student in students]
    claimed = {sheet.code for sheet in matched if sheet}
    codes, streams = (
        {sheet.code for sheet in manifest.sheets},
        Counter(s.stream.rpartition("#")[0] for s in manifest.sheets),
    )
    absent = list(manifest.sheets)
    for student, found in zip(students, matched, strict=True):
        namesakes = by_name.get(student.name.casefold(), []) if student.name or not _marks(student) else []
        found = found or next(
            (s for s in namesakes if s.code not in claimed and not _conflict(s.student, student)), None
        )
        if found:
            claimed.add(found.code)
            namesakes[:] = [sheet for sheet in namesakes if sheet is not found]
            old = found.student
            found.student = Student(
                student.name or old.name, student.id or old.id, student.email or old.email, student.canvas or old.canvas
            )
            continue
        base = next(iter(_marks(student)), f"name:{student.name.casefold()}")
        stream = f"{base}#{streams[base]}"
        streams[base] += 1
        codes.add(code := new_code(Random(f"{manifest.seed}|{stream}|code"), codes))
        manifest.sheets.append(Sheet(code, [], student, stream))
    check_class_size(len(manifest.sheets))
    return [sheet for sheet in absent if sheet.code not in claimed]


def _conflict(first: Student, second: Student) -> bool:
    """Whether both have an ID, or both an email. Since they did not match by it, they are two people."""
    return bool(
        {mark.partition(":")[0] for mark in _marks(first)} & {mark.partition(":")[0] for mark in _marks(second)}
    )


def file_stem(sheet: Sheet) -> str:
    """A name for a student's files that is safe on every system: the name's letters, then the code.

    Once given, it stays, even if the name is corrected.
    """
    who = sheet.student
    letters = unicodedata.normalize("NFC", who.name or who.id or who.email.partition("@")[0])[:40]
    stem, encoding = sheet.file or f"{letters} {sheet.code}", sys.getfilesystemencoding()
    return "-".join(re.findall(r"[^\W_]+", stem.encode(encoding, "ignore").decode(encoding)))
