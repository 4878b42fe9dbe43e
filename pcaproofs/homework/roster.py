"""Rosters: a plain list of names, a table with a header, or an export from Canvas or Moodle as downloaded."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from string import punctuation

from pcaproofs import limits
from pcaproofs.errors import InputError, LimitError
from pcaproofs.homework.documents.escaping import printable
from pcaproofs.homework.manifest import Student
from pcaproofs.tables.headers import all_role_columns, find_header, plain_heading
from pcaproofs.tables.reading import Row, Table, read_table
from pcaproofs.tables.writing import unguarded

_ROLES = ("name", "first", "last", "id", "email")
_ALSO_NAMES = ("sid", "first", "last", "nom", "mail", "nombre", "nome", "naam")  # alone, these make no header
_CANVAS = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
_NOT_STUDENTS = re.compile(r"points possible|student, test|test student|student test")
_TITLE = re.compile(
    r"^#|(?i:\b(?:class ?list|roster|students|participants|section|semester|group)\b)"
    r"|\b[A-Z]{2,5} ?\d{3,4}\b.* | .*\b[A-Z]{2,5} ?\d{3,4}\b"
)
_ID, _EMAIL = re.compile(r"[\w.-]*\d[\w.-]*"), re.compile(r"[^\s@]+@\S+")
_LONGEST = 200


@dataclass(frozen=True)
class Roster:
    """`warnings` name whatever was passed over."""

    students: list[Student]
    warnings: list[str]


def read_roster(path: Path) -> Roster:
    """The students in the file's order. Two with one name stay two; one ID or email twice is an error."""
    table = read_table(path)
    rows = [
        Row(line, [" ".join(printable(unguarded(cell)).split()) for cell in cells])
        for line, cells in table.rows
        if "".join(cells).strip(punctuation)
    ]
    table = Table(table.place, rows, table.delimiter)
    header = find_header(table, _header_roles)
    start = _first_student(table) if header is None else header + 1
    warnings = [
        f"{table.at(row.line)}: taken for a title, and not a student" for row in rows[: start - (header is not None)]
    ]
    student = _listed(table) if header is None else _headed(table, rows[header], warnings)
    students, seen = [], dict[str, int]()
    for row in rows[start:]:
        if (found := student(row)) is None:
            continue
        if max(len(found.name), len(found.id), len(found.email)) > _LONGEST:
            raise LimitError(f"a name, ID or email may have {_LONGEST} characters at most", table.at(row.line))
        for mark in {found.id.lower(), found.email.lower()} - {""}:
            if (line := seen.setdefault(mark, row.line)) != row.line:
                raise InputError(f"{mark} is on line {line} too; each student needs their own", table.at(row.line))
        students.append(found)
    if not students:
        raise InputError("there are no students in this file", table.place)
    check_class_size(len(students))
    return Roster(students, warnings)


def check_class_size(count: int) -> None:
    if count > limits.STUDENTS:
        raise LimitError(f"a class may have {limits.STUDENTS:,} students at most, not {count:,}")


def _header_roles(cells: list[str]) -> dict[str, int]:
    """The column of each role, if the row is a header."""
    roles = {role: columns[0] for role, columns in all_role_columns(cells).items() if role in _ROLES}
    weak = len(roles) == 1 and plain_heading(cells[min(roles.values())]) in _ALSO_NAMES
    return {} if weak or any(_EMAIL.fullmatch(cell) or cell.isdecimal() for cell in cells[:3]) else roles


def _first_student(table: Table) -> int:
    """Where a list with no header starts, below any title."""
    rows, start = table.rows, 0
    while (
        start < len(rows) - 1
        and sum(map(bool, rows[start].cells)) == 1
        and _TITLE.search(" ".join(rows[start].cells).strip())
    ):
        start += 1
    marked = [any(_ID.fullmatch(cell) or _EMAIL.fullmatch(cell) for cell in row.cells) for row in rows[start:]]
    if len(marked) > 2 and all(marked[1:]) and not marked[0] and all(rows[start].cells):
        raise InputError("if this is the header, call its columns name, id and email", table.at(rows[start].line))
    return start


def _headed(table: Table, header: Row, warnings: list[str]) -> Callable[[Row], Student | None]:
    roles, headings = _header_roles(header.cells), [plain_heading(cell) for cell in header.cells]
    canvas = {name: headings.index(plain_heading(name)) for name in _CANVAS if plain_heading(name) in headings}
    is_canvas = {"ID", "Section"} <= canvas.keys() and headings[0] in ("student", "lastname")
    pieces = ("first", "last") if {"first", "last"} <= roles.keys() else ("first", "name", "last")
    others = [cell for j, cell in enumerate(header.cells) if cell and j not in roles.values()]
    if others and not is_canvas and not ({"name", "last"} & roles.keys() and {"id", "email"} & roles.keys()):
        warnings.append(f"{table.at(header.line)}: only name, id and email are read, and not {', '.join(others[:6])}")

    def student(row: Row) -> Student | None:
        cells = [", ".join(row.cells)] if len(header.cells) == 1 and table.delimiter == "," else row.cells
        if any(cells[len(header.cells) :]):
            cause = f"this row has more cells than the header; put quotes round a name with {table.delimiter!r} in it"
            raise InputError(cause, table.at(row.line))
        cells = cells + [""] * len(header.cells)
        part = {role: cells[column] for role, column in roles.items()}
        name = " ".join(filter(None, map(part.get, pieces)))
        if not is_canvas:
            identity = Student(name, part.get("id", ""), part.get("email", ""))
            return identity if identity != Student() and row.cells != header.cells else None
        own = {key: cells[column] for key, column in canvas.items()}
        if not own["ID"] or _NOT_STUDENTS.fullmatch(name.lower()):
            return None
        login = own.get("SIS Login ID", "")
        return Student(name, own.get("SIS User ID") or own["ID"], login * ("@" in login), {"Student": name} | own)

    return student


def _listed(table: Table) -> Callable[[Row], Student | None]:
    """With no header, a cell with an @ is an email, one word with a digit is an ID, and the rest is the name."""

    def student(row: Row) -> Student | None:
        cells = [cell for cell in row.cells if cell]
        if cells[0].startswith("# "):
            return None
        if bracketed := re.fullmatch(r"(.*?)\s*<(\S+@\S+)>", cells[-1]):
            cells[-1:] = filter(None, bracketed.groups())
        emails, ids = (list(filter(pattern.fullmatch, cells)) for pattern in (_EMAIL, _ID))
        words = [cell for cell in cells if cell not in emails + ids]
        if len(emails) > 1 or len(ids) > 1 or len(words) > 3:
            raise InputError("add a header row, with name, id and email over those columns", table.at(row.line))
        return Student((", " if table.delimiter == "," else " ").join(words), "".join(ids), "".join(emails))

    return student
