"""The three outcomes of an attempt at a proof."""

from dataclasses import dataclass, field
from typing import ClassVar, TypeAlias

from pcaproofs.identities.derivation import Line
from pcaproofs.identities.printing import LATEX, TEXT
from pcaproofs.identities.refutation import Example
from pcaproofs.identities.trusted.kernel import Theorem

_SUMMARY_WIDTH = 300  # of a remainder, within a summary


@dataclass(frozen=True)
class Words:
    """A phrase as plain text, and with its mathematics as LaTeX between dollars."""

    text: str
    latex: str

    @staticmethod
    def of(prose: str) -> "Words":
        return Words(TEXT.prose(prose), LATEX.prose(prose))


@dataclass(frozen=True, repr=False)
class _Outcome:
    """`statement` is plain text, as it was read. `notes` say what a catalogue entry leaves unproved."""

    outcome: ClassVar[str]
    statement: str
    latex: str
    observations: str
    divisor: str
    assumptions: tuple[Words, ...]
    verdict: Words
    notes: tuple[Words, ...] = field(default=(), kw_only=True)

    @property
    def summary(self) -> str:
        """The verdict in a sentence or two."""
        return self.verdict.text

    @property
    def conventions(self) -> str:
        return f"Observations are in {self.observations}, and the divisor is {self.divisor}."

    def details(self) -> list[str]:
        """The lines of text that back the verdict."""
        return []

    def as_json(self) -> dict[str, object]:
        return {
            **{
                key: getattr(self, key)
                for key in ("outcome", "statement", "latex", "observations", "divisor", "summary")
            },
            "assumptions": [assumption.text for assumption in self.assumptions],
            "notes": [note.text for note in self.notes],
        }

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.statement!r})"

    def __str__(self) -> str:
        body = ["", *details, ""] if (details := self.details()) else []
        notes = [note.text for note in self.notes]
        return "\n".join([f"{self.outcome}: {self.statement}", self.verdict.text, *body, *notes, self.conventions])

    def _repr_html_(self) -> str:
        from pcaproofs.identities.documents import render

        return render("result.html", result=self)

    def _repr_latex_(self) -> str:
        from pcaproofs.identities.documents import render

        return render("notebook.tex", result=self)


@dataclass(frozen=True, repr=False)
class Proved(_Outcome):
    """True for all sizes. `theorems` are the kernel's, one for each link of the statement."""

    outcome = "proved"
    lines: tuple[Line, ...]
    hypotheses: tuple[Words, ...]
    theorems: tuple[Theorem, ...] = field(compare=False)

    def details(self) -> list[str]:
        used = [f"  {hypothesis.text}" for hypothesis in self.hypotheses]
        return [*set_out(self.lines), *["", "Hypotheses used:"] * bool(used), *used]

    def as_json(self) -> dict[str, object]:
        lines = [{"text": line.text, "latex": line.latex, "reason": line.reason} for line in self.lines]
        return super().as_json() | {"lines": lines, "hypotheses": [hypothesis.text for hypothesis in self.hypotheses]}


@dataclass(frozen=True, repr=False)
class Refuted(_Outcome):
    """False, as an exact example that meets the assumptions shows."""

    outcome = "refuted"
    counterexample: Example

    @property
    def summary(self) -> str:
        ((left, right),) = self.counterexample.sides
        found = " and ".join(side.text for side in (left, right) if side.name != side.value)
        return f"False for {self.counterexample.givens}" + (f", where {found}." if found else ".")

    def details(self) -> list[str]:
        ((left, right),) = self.counterexample.sides
        letters = [f"  {value.text}" for value in self.counterexample.letters]
        return [*letters, *[""] * bool(letters), f"  left side:  {left.text}", f"  right side: {right.text}"]

    def as_json(self) -> dict[str, object]:
        return super().as_json() | {"counterexample": self.counterexample.as_json()}


@dataclass(frozen=True, repr=False)
class Unknown(_Outcome):
    """Neither proved nor refuted. `remainder` is the left side minus the right, as far as it could be simplified."""

    outcome = "unknown"
    remainder: Words | None

    @property
    def summary(self) -> str:
        if self.remainder is None:
            return self.verdict.text
        text = self.remainder.text
        return f"{self.verdict.text} Left minus right is {text[:_SUMMARY_WIDTH]}{'..' * (len(text) > _SUMMARY_WIDTH)}."

    def details(self) -> list[str]:
        return [f"  left minus right: {self.remainder.text}"] if self.remainder else []

    def as_json(self) -> dict[str, object]:
        return super().as_json() | {"remainder": self.remainder and self.remainder.text}


Result: TypeAlias = Proved | Refuted | Unknown


def set_out(lines: tuple[Line, ...]) -> list[str]:
    """Lines as plain text, with their reasons in a column and a gap between chains."""
    width = min(48, max(len(line.plain_expression) for line in lines))
    rows = []
    for place, line in enumerate(lines):
        rows += [""] * bool(place and not line.relation)
        rows.append(f"  {line.plain_relation:>2} {line.plain_expression:<{width}}   {line.plain_reason}".rstrip())
    return rows
