"""Rosters: a plain list of names, a table with a header, or an export from Canvas or Moodle as downloaded."""

import re
from collections.abc import Callable
from pathlib import Path
from string import punctuation

from pcaproofs import limits
from pcaproofs.errors import InputError, LimitError
from pcaproofs.homework.documents.escaping import printable
from pcaproofs.homework.manifest import Student
from pcaproofs.tables.headers import find_header, plain_heading, role_columns
from pcaproofs.tables.reading import Row, Table, read_table
from pcaproofs.tables.writing import unguarded

_CANVAS = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
_NOT_STUDENTS = re.compile(r"points possible|student, test|test student|student test")
_LONGEST = 200


def read_roster(path: Path) -> list[Student]:
    """The students in the file's order. Two with one name stay two; one ID or email twice is an error."""
    table = read_table(path)
    start = find_header(table, lambda cells: role_columns(cells).keys() & {"name", "first", "last", "id", "email"})
    rows = table.rows if start is None else table.rows[start + 1 :]
    student = _listed(table) if start is None else _headed(table, table.rows[start])
    students, seen = [], dict[str, int]()
    for row in (row for row in rows if "".join(row.cells).strip(punctuation)):
        if (
            found := student(Row(row.line, [" ".join(printable(unguarded(cell)).split()) for cell in row.cells]))
        ) is None:
            continue
        if max(len(found.name), len(found.id), len(found.email)) > _LONGEST:
            raise LimitError(f"a name, ID or email may have {_LONGEST} characters at most", table.at(row.line))
        for mark in {found.id.lower(), found.email.lower()} - {""}:
            if seen.setdefault(mark, row.line) != row.line:
                raise InputError(
                    f"{mark} is on line {seen[mark]} too; each student needs their own", table.at(row.line)
                )
        students.append(found)
    if not students:
        raise InputError("there are no students in this file", table.place)
    check_class_size(len(students))
    return students


def check_class_size(count: int) -> None:
    if count > limits.STUDENTS:
        raise LimitError(f"a class may have {limits.STUDENTS:,} students at most, not {count:,}")


def _headed(table: Table, header: Row) -> Callable[[Row], Student | None]:
    roles, headings = role_columns(header.cells), [plain_heading(cell) for cell in header.cells]
    canvas = {name: headings.index(plain_heading(name)) for name in _CANVAS if plain_heading(name) in headings}
    is_canvas = "ID" in canvas and "Section" in canvas and (headings[0] in ("student", "lastname"))

    def student(row: Row) -> Student | None:
        if any(row.cells[len(header.cells) :]):
            cause = f"this row has more cells than the header; put quotes round a name with {table.delimiter!r} in it"
            raise InputError(cause, table.at(row.line))
        cells = row.cells + [""] * len(header.cells)
        part = {role: cells[column] for role, column in roles.items()}
        name = f"{part.get('first', '')} {part.get('last', '')}".strip()
        name = (
            name
            if "first" in part and "last" in part
            else " ".join(filter(None, (part.get("first"), part.get("name"), part.get("last"))))
        )
        if not is_canvas:
            identity = Student(name, part.get("id", ""), part.get("email", ""))
            return identity if identity != Student() and row.cells != header.cells else None
        own = {key: cells[column] for key, column in canvas.items()}
        if not own["ID"] or _NOT_STUDENTS.fullmatch(name.lower()):
            return None
        login = own.get("SIS Login ID", "")
        return Student(name, own.get("SIS User ID") or own["ID"], login * ("@" in login), {"Student": name} | own)

    if len(header.cells) == 1 and table.delimiter == ",":  # one column, whose names have commas in them
        return lambda row: student(Row(row.line, [", ".join(row.cells)]))
    return student


def _listed(table: Table) -> Callable[[Row], Student | None]:
    """With no header, a cell with an @ is an email, one word with a digit is an ID, and the rest is the name."""

    def student(row: Row) -> Student | None:
        cells = [cell for cell in row.cells if cell]
        if cells[0].startswith("#"):
            return None
        if bracketed := re.fullmatch(r"(.*?)\s*<(\S+@\S+)>", cells[-1]):
            cells[-1:] = filter(None, bracketed.groups())
        emails = [cell for cell in cells if re.fullmatch(r"[^\s@]+@\S+", cell)]
        ids = [cell for cell in cells if re.fullmatch(r"[\w.-]*\d[\w.-]*", cell)]
        words = [cell for cell in cells if cell not in emails + ids]
        if len(emails) > 1 or len(ids) > 1 or len(words) > 3:
            raise InputError("add a header row, with name, id and email over those columns", table.at(row.line))
        return Student(
            (", " if table.delimiter == "," else " ").join(words),
            "".join(ids),
            "".join(emails),
        )

    return student
