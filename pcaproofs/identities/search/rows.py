"""A theorem together with the rows that explain it."""

from dataclasses import dataclass

from pcaproofs.identities.expressions import Node
from pcaproofs.identities.trusted.kernel import Theorem


@dataclass(frozen=True)
class Row:
    """`theorem` relates the last row's expression to this one. A row with no relation starts a chain."""

    relation: str
    expression: Node
    reason: str = ""
    theorem: Theorem | None = None


@dataclass(frozen=True)
class Argument:
    """A theorem, and rows that explain it."""

    theorem: Theorem
    rows: tuple[Row, ...]
