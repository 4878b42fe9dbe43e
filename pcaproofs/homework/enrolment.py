"""Who gets a sheet. Students who have one keep it, and late ones are added."""

import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from msgspec.structs import astuple

from pcaproofs.errors import InputError
from pcaproofs.homework.codes import new_code
from pcaproofs.homework.manifest import Manifest, Sheet, Student
from pcaproofs.homework.roster import check_class_size
from pcaproofs.tables.headers import name_words


def _marks(student: Student) -> list[str]:
    """What tells a student from all others, the most lasting first."""
    found = (("canvas", student.canvas.get("ID", "")), ("id", student.id), ("email", student.email))
    return [f"{kind}:{value.casefold()}" for kind, value in found if value]


def enrol(manifest: Manifest, students: Sequence[Student]) -> list[str]:
    """Add a sheet, with no problems yet, for each student who has none. Returns what the instructor must be told."""
    issued, found = len(manifest.sheets), _own_sheets(manifest.sheets, students)
    warnings = list(_renamings(students, found))
    codes = {sheet.code for sheet in manifest.sheets}
    namesakes = Counter(sheet.stream.rpartition("#")[0] for sheet in manifest.sheets)
    for student, sheet in zip(students, found, strict=True):
        if sheet:
            sheet.student = Student(
                *(new or old for new, old in zip(astuple(student), astuple(sheet.student), strict=True))
            )
            continue
        base = next(iter(_marks(student)), f"name:{student.name.casefold()}")
        stream = f"{base}#{namesakes[base]}"
        namesakes[base] += 1
        codes.add(code := new_code(Random(f"{manifest.secret}|{stream}|code"), codes))
        manifest.sheets.append(Sheet(code, [], student, stream))
    check_class_size(len(manifest.sheets))
    absent = issued - sum(sheet is not None for sheet in found)
    return warnings + [f"{absent} students who are not on this roster keep their sheets"] * bool(absent)


def _own_sheets(sheets: Sequence[Sheet], students: Sequence[Student]) -> list[Sheet | None]:
    """Each student's issued sheet: by ID or email, or else the first unclaimed one with their name."""
    by_mark = {mark: sheet for sheet in sheets for mark in _marks(sheet.student)}
    found = [next((by_mark[mark] for mark in _marks(student) if mark in by_mark), None) for student in students]
    claimed = Counter(sheet.code for sheet in found if sheet)
    if twice := [code for code, count in claimed.items() if count > 1]:
        raise InputError(f"two students on this roster have the ID or the email of sheet {twice[0]}")
    by_name: dict[str, list[Sheet]] = {}
    for sheet in sheets:
        if sheet.code not in claimed:
            by_name.setdefault(sheet.student.name.casefold(), []).append(sheet)
    for i, student in enumerate(students):
        free = (
            by_name.get(student.name.casefold(), []) if not found[i] and (student.name or not _marks(student)) else []
        )
        if (
            place := next((k for k, sheet in enumerate(free) if not _conflict(sheet.student, student)), None)
        ) is not None:
            found[i] = free.pop(place)
    return found


def _renamings(students: Sequence[Student], found: Sequence[Sheet | None]) -> Iterator[str]:
    listed = {name_words(student.name) for student in students}
    for student, sheet in zip(students, found, strict=True):
        if sheet and student.name and (old := name_words(sheet.student.name)) and old != name_words(student.name):
            change = f"sheet {sheet.code} was issued to {sheet.student.name}, whose ID or email is now {student.name}'s"
            if old in listed:
                raise InputError(f"{change}; if the roster was renumbered, restore the IDs that students had")
            if not old & name_words(student.name):
                yield change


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
    safe = stem.encode(encoding, "ignore").decode(encoding)
    return "-".join("".join(char if unicodedata.category(char)[0] in "LNM" else " " for char in safe).split())
