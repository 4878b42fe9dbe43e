"""Certified derivations: the search proposes, the kernel checks, and only then is a line printed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TypeVar

from pcaproofs.errors import LimitError
from pcaproofs.identities.expressions import Comparison, Node
from pcaproofs.identities.printing import LATEX, TEXT
from pcaproofs.identities.search.arguments import joined
from pcaproofs.identities.search.definitions import invertible, settle
from pcaproofs.identities.search.knowledge import Knowledge
from pcaproofs.identities.search.rows import Argument, Row
from pcaproofs.identities.search.tactics import argue
from pcaproofs.identities.trusted.certify import Certifier
from pcaproofs.identities.trusted.facts import Fact
from pcaproofs.identities.trusted.kernel import RejectedError, Theorem
from pcaproofs.identities.trusted.setting import Setting
from pcaproofs.identities.trusted.translation import UntranslatableError


@dataclass(frozen=True)
class Line:
    """One line of a derivation. `relation`, `expression` and the maths in `reason` are LaTeX.

    A line with no relation starts a chain. The fields that start with `plain` say the same in plain text.
    """

    relation: str
    expression: str
    reason: str
    plain_relation: str
    plain_expression: str
    plain_reason: str

    @staticmethod
    def of(relation: str, expression: Node, reason: str) -> "Line":
        parts = ((form.relation(relation), form(expression), form.prose(reason)) for form in (LATEX, TEXT))
        return Line(*(part for three in parts for part in three))

    @property
    def latex(self) -> str:
        return f"{self.relation} {self.expression}".lstrip()

    @property
    def text(self) -> str:
        return f"{self.plain_relation} {self.plain_expression}".lstrip()


_Linked = TypeVar("_Linked", Row, Line)


@dataclass(frozen=True)
class Derivation:
    """Lines, the kernel's theorem for each link of the statement, and the hypotheses that they rest on."""

    lines: tuple[Line, ...]
    theorems: tuple[Theorem, ...]
    used: tuple[Fact, ...]


@dataclass(frozen=True)
class Stuck:
    """Why there is no proof: what is not known to exist, or what was left over, or what cannot be expressed."""

    missing: tuple[Comparison, ...] = ()
    remainder: Node | None = None
    obstacle: str = ""


def derive(setting: Setting, links: Sequence[Comparison], rows: Sequence[Row] = ()) -> Derivation | Stuck:
    """A derivation of every link. It is set out as `rows`, if they are given, and each of their steps is proved."""
    certifier = Certifier(setting)
    try:
        knowledge = Knowledge(certifier)
        for link in (*links, *steps(rows)):
            knowledge.translate.claim(link)
    except UntranslatableError as error:
        return Stuck(obstacle=str(error))
    try:
        found = _attempt(certifier, knowledge, links, rows, values=False)
        if isinstance(found, Stuck) and any(d.kind == "root" for d in knowledge.translate.definitions.values()):
            return _attempt(certifier, knowledge, links, rows, values=True)
    except LimitError:
        return Stuck(obstacle="the expressions grew past the limit of the search")
    except RejectedError as error:
        return Stuck(obstacle=f"the kernel rejected what the search found ({error})")
    return found


def steps(rows: Sequence[Row]) -> list[Comparison]:
    """Each row that has a relation, as a comparison with the row before it."""
    return [Comparison(rows[at - 1].expression, r.relation, r.expression) for at, r in enumerate(rows) if r.relation]


def chains(rows: Sequence[_Linked]) -> list[Sequence[_Linked]]:
    """Rows or lines, split wherever one has no relation."""
    starts: list[int] = [at for at, row in enumerate(rows) if not row.relation]
    return [rows[start:end] for start, end in pairwise([*starts, len(rows)])]


def _attempt(
    certifier: Certifier, knowledge: Knowledge, links: Sequence[Comparison], rows: Sequence[Row], values: bool
) -> Derivation | Stuck:
    shown, missing = settle(knowledge, values)
    if missing:
        return Stuck(
            tuple(Comparison(knowledge.trees(m), relation, Node("zero", shape=m.shape)) for m, relation in missing)
        )
    proved = _in_chains(knowledge, links, rows) if rows else _unaided(knowledge, links)
    if isinstance(proved, Comparison):
        gap = knowledge.translate(proved.left) - knowledge.translate(proved.right)
        return Stuck(remainder=knowledge.trees(knowledge.complete().simplest(gap)))
    working = () if rows else _working(knowledge, [argument.theorem for argument in proved])
    rows = [*working, *(row for argument in proved for row in argument.rows)]
    claims = [
        *zip(links, (argument.theorem for argument in proved), strict=True),
        *zip(steps(rows), (row.theorem for row in rows if row.theorem), strict=True),
    ]
    conditions = [*shown, *knowledge.known]
    used = {fact.theorem for link, theorem in claims for fact in certifier.certify(link, theorem, conditions)}
    return Derivation(
        tuple(Line.of(row.relation, row.expression, row.reason) for row in rows),
        tuple(argument.theorem for argument in proved),
        tuple(fact for fact in certifier.facts if fact.theorem in used and fact.formula),
    )


def _working(knowledge: Knowledge, theorems: list[Theorem]) -> list[Row]:
    """The rows behind each lemma that the theorems rest on."""
    seen = set(theorems)
    while theorems:
        new = set(theorems.pop().certificate.premises) - seen
        seen |= new
        theorems += new
    return [row for lemma, rows in knowledge.working.items() if lemma in seen for row in rows]


def _unaided(knowledge: Knowledge, links: Sequence[Comparison]) -> list[Argument] | Comparison:
    """An argument for each link, or the first link that has none."""
    arguments = []
    for link in links:
        if not (argument := _argument(knowledge, link)):
            return link
        arguments.append(argument)
    return arguments


def _in_chains(knowledge: Knowledge, links: Sequence[Comparison], rows: Sequence[Row]) -> list[Argument] | Comparison:
    """An argument for each link from the steps of its own chain, or the first step that has none."""
    arguments = []
    for link, chain in zip(links, chains(rows), strict=True):
        found = _unaided(knowledge, steps(chain))
        if isinstance(found, Comparison):
            return found
        theorems = [argument.theorem for argument in found]
        whole = joined(knowledge.translate.claim(link), theorems, descending="<" not in link.relation)
        certified = (replace(row, theorem=theorem) for row, theorem in zip(chain[1:], theorems, strict=True))
        arguments.append(Argument(whole, (chain[0], *certified)))
        if whole.says(">=", ">"):
            knowledge.learn(whole, "by an earlier part")
    return arguments


def _argument(knowledge: Knowledge, link: Comparison) -> Argument | None:
    if link.relation != "invertible":
        return argue(knowledge, link)
    theorem = invertible(knowledge, knowledge.translate(link.left))
    return Argument(theorem, (Row("", link.left, "its factors are invertible"),)) if theorem else None
