"""The headings under which rosters and form downloads say who a student is."""

import re
import unicodedata
from collections.abc import Callable, Sequence, Sized

from pcaproofs.tables.reading import Table

# For each role, its headings from the most telling to the least.
_ROLES = {
    "code": "variantcode variant sheetcode code",
    "id": "studentid studentnumber studentno idnumber sisuserid sisid matrikelnummer matriculationnumber"
    " numerodidentification sid userid id login",
    "email": "emailaddress email mail emailadresse adresseemail adressedecourriel courriel correoelectronico"
    " direcciondecorreo direcciondecorreoelectronico username nomdutilisateur nutzername",
    "name": "studentname fullname name names student students nom",
    "first": "firstname givenname forename first vorname prenom nombre",
    "last": "lastname surname familyname last nachname nomdefamille apellidos apellido",
    "time": "completiontime timestamp submitted submittedat horodateur zeitstempel marcatemporal heuredefin"
    " fertigstellungszeit",
}
_FILLER = re.compile(r"^(?:whatis|please)?(?:enter|type)?(?:your|the)?|(?:on|from)(?:your|the)sheet$")


def plain_heading(heading: str) -> str:
    """Without case, accents, spaces, punctuation or a remark in brackets."""
    letters = unicodedata.normalize("NFKD", re.sub(r"\(.*\)", "", heading[:200]).casefold())
    return _FILLER.sub("", "".join(char for char in letters if char.isalnum()))


def all_role_columns(headings: Sequence[str]) -> dict[str, list[int]]:
    """The columns that have each role, the most telling first."""
    plain = [plain_heading(heading) for heading in headings]
    found = {
        role: [j for name in names.split() for j, p in enumerate(plain) if p == name] for role, names in _ROLES.items()
    }
    return {role: columns for role, columns in found.items() if columns}


def role_columns(headings: Sequence[str]) -> dict[str, int]:
    return {role: columns[0] for role, columns in all_role_columns(headings).items()}


def find_header(table: Table, known: Callable[[list[str]], Sized]) -> int | None:
    """The index of the header: of the first rows, which may be titles, the one with most `known` headings."""
    counts = [len(known(row.cells)) for row in table.rows[:20]]
    return counts.index(max(counts)) if any(counts) else None
