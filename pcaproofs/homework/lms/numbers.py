"""A part's answer as separate numbers, which is all that Moodle and Canvas can mark.

Neither accepts a vector up to sign, so the wording fixes the sign and the numbers follow it.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product

from pcaproofs.exact.decomposition import Decomposition
from pcaproofs.exact.real import Real
from pcaproofs.homework.variants import Part, Rows, Variant
from pcaproofs.judge.mistakes import Mistake
from pcaproofs.judge.questions import Question
from pcaproofs.notation.symbols import Letters


@dataclass(frozen=True)
class Numbers:
    """`rule` is Markdown, to be said with the question. `asked` leaves out the numbers that need no work."""

    rows: Rows
    rule: str
    mistaken: list[tuple[Mistake, Rows]]
    asked: list[tuple[int, int]]


def lms_rules(observations: str, divisor: str, places: int) -> str:
    """The conventions, as Markdown. Neither system works out a fraction or a root."""
    return (
        f"Observations are in {observations}, and variances have the divisor ${divisor}$. "
        f"Type each number as a decimal, rounded to {places} places."
    )


def why_unmarkable(part: Part) -> str | None:
    """Why a part cannot be marked as a choice, or number by number."""
    asked, d = part.question, part.d
    if not (asked and d):
        return None if part.choices else "a person must mark it"
    if not part.source.spec.hint:
        return "the boxes for its answer would give away what the sheet keeps back"
    used = set(asked.index or range(d.components)) if asked.quantity.factor else set()
    null = (
        range(d.rank, d.p if asked.quantity.factor and asked.quantity.factor(d).side == "features" else d.n)
        if used
        else range(0)
    )
    cut = asked.quantity.kind == "matrix" and asked.parameter
    if any(len(tie) > 1 and (used & set(tie) or cut in tie[1:]) for tie in (*d.ties, null)):
        return "its singular values are tied, so many answers are right"
    return None


def by_note(system: str, notes: Mapping[str, str]) -> Iterator[str]:
    """A line for each thing that the instructor must be told, with the parts that it concerns."""
    for note in dict.fromkeys(notes.values()):
        yield f"{system}, {', '.join(part for part, own in notes.items() if own == note)}: {note}"


def _lead(vector: list[Real]) -> Real:
    return next((entry for entry in vector if entry.sign()), vector[0])


def _normalised(asked: Question, d: Decomposition, rows: Rows, kept: set[int]) -> Rows:
    """The vectors once each direction's first non-zero entry is positive, except for the components in `kept`."""
    assert asked.quantity.factor
    factor = asked.quantity.factor(d)
    in_rows = bool(asked.index) or factor.across
    vectors = rows if in_rows else [list(column) for column in zip(*rows, strict=True)]
    turned = []
    for j, vector in zip(asked.index or range(len(vectors)), vectors, strict=True):
        lead = _lead(vector if factor.side == "features" or j >= d.rank else d.directions.column(j))
        scale = 1 / lead if factor.any_length else 1 if j in kept else lead.sign() or 1
        turned.append([entry * scale for entry in vector])
    return turned if in_rows else [list(row) for row in zip(*turned, strict=True)]


def numbers(variant: Variant, part: Part) -> Numbers:
    asked, d = part.question, part.d
    assert asked and d
    places = list(product(range(len(part.rows)), range(len(part.rows[0]))))
    if not asked.quantity.factor:
        return Numbers(
            part.rows, "", part.mistaken, [(i, j) for i, j in places if asked.name != "correlation" or i != j] or places
        )
    factor, letter = asked.quantity.factor(d), Letters(d.givens).direction
    shown = {j for q in variant.shown if q.quantity.factor and d is variant.d for j in q.index or range(d.components)}
    used = set(asked.index or range(d.components))
    if factor.any_length:
        rule = "Scale each eigenvector so that its first non-zero entry is 1."
    elif used <= shown:
        rule = "Keep the signs of the vectors above."
    else:
        which = (
            f"${letter}_{{{asked.index[0] + 1}}}$"
            if asked.index
            else f"each ${letter}_j${' not given above' * bool(shown)}"
        )
        rule = f"Choose the sign of {which} so that its first non-zero entry is positive."
        if factor.side != "features" and max(used) >= d.rank:
            rule += " Do the same for a vector whose singular value is zero."
    # A mistake's vectors have signs of their own, which can be told only for directions.
    mistaken = [
        (m, _normalised(asked, d, rows, set())) for m, rows in part.mistaken if factor.side == "features" and not shown
    ]
    rows = _normalised(asked, d, part.rows, shown)
    if factor.any_length and d.p > 1:
        vectors = [places] if asked.index else [[(i, j) for i, j in places if j == k] for k in range(len(rows[0]))]
        ones = {next((i, j) for i, j in vector if rows[i][j].sign()) for vector in vectors}
        places = [place for place in places if place not in ones]
    return Numbers(rows, rule, mistaken, places)
