"""The catalogue gone through: each entry with its three witnesses and its near miss."""

from dataclasses import dataclass

from pcaproofs.identities.catalogue import Entry, entries
from pcaproofs.identities.closed_forms import ClosedForm, singular_values, two_features
from pcaproofs.identities.recipes import recipes
from pcaproofs.identities.refutation import Example, find
from pcaproofs.identities.results import Proved, Refuted, Result, Words, set_out
from pcaproofs.identities.sampling import residual

TOLERANCE = 1e-9
FOOTING = (
    "Every proof takes it as given that the thin SVD exists, with its singular values in decreasing order. "
    "That is assumed, not proved."
)


@dataclass(frozen=True)
class Checked:
    """An entry's proof, an exact instance (None if it fails there), its residual in NumPy, and its near miss."""

    entry: Entry
    proof: Proved
    instance: Example | None
    residual: float
    size: tuple[int, int]
    miss: Result

    @property
    def title(self) -> Words:
        return Words.of(self.entry.title)

    @property
    def holds(self) -> bool:
        return self.instance is not None and self.residual <= TOLERANCE and isinstance(self.miss, Refuted)

    @property
    def numeric(self) -> str:
        failed = ", which is too large" * (self.residual > TOLERANCE)
        return f"residual {self.residual:.1e} on {self.size[0]} random observations of {self.size[1]} features{failed}"

    def as_json(self) -> dict[str, object]:
        entry = self.entry
        return {
            **{"number": entry.number, "name": entry.name, "title": self.title.text, "holds": self.holds},
            "outcome": self.miss.outcome if entry.is_false else self.proof.outcome,
            "correction" if entry.is_false else "proof": self.proof.as_json(),
            "instance": self.instance and self.instance.as_json(),
            "residual": self.residual,
            "refutation" if entry.is_false else "near_miss": self.miss.as_json(),
        }

    def __str__(self) -> str:
        heading = f"{self.entry.number}. {self.entry.name}: {self.title.text}"
        missed = [f"{self.miss.outcome}: {self.miss.statement}", f"  {self.miss.summary}"]
        instance = ["Exact instance: " + (self.instance.givens if self.instance else "the statement fails")]
        instance += [f"  {left.text};  {right.text}" for left, right in (self.instance.sides if self.instance else ())]
        witnesses = [str(self.proof), "", *instance, f"NumPy's SVD: {self.numeric}"]
        if self.entry.is_false:
            return "\n".join([heading, "", *missed, "", "Its correction is " + witnesses[0], *witnesses[1:]])
        return "\n".join([heading, "", *witnesses, "A near miss is " + missed[0], missed[1]])


def check(entry: Entry, observations: str = "rows", divisor: str = "n-1") -> Checked:
    """All the witnesses for one entry."""
    setting, statement, _ = entry.laid_out(observations, divisor)
    # Four observations allow an SVD in fractions, and two features are enough to show a rotation.
    small = [recipe for recipe in recipes(setting) if (recipe.n, recipe.p) == (4, 2) and recipe.rank]
    model = find(setting, sorted(small, key=lambda r: (not r.turned, r.z != "whole", r.c != "whole", r.k)))
    instance = Example.of(model, statement) if model and all(map(model.holds, statement)) else None
    worst, size = residual(setting, statement, entry.sample)
    return Checked(entry, entry.proof(observations, divisor), instance, worst, size, entry.miss(observations, divisor))


@dataclass(frozen=True)
class Review:
    """Some entries, and the closed forms if it is all of them."""

    checked: tuple[Checked, ...]
    closed_forms: tuple[ClosedForm, ...] = ()
    footing: str = FOOTING

    @property
    def holds(self) -> bool:
        return all(each.holds for each in self.checked)

    @property
    def summary(self) -> str:
        false = [each.entry.is_false for each in self.checked if each.holds]
        failed = len(self.checked) - len(false)
        return f"{false.count(False)} proved, {false.count(True)} shown false and corrected, {failed} failed a check."

    def as_json(self) -> dict[str, object]:
        forms = [
            {"title": form.title.text, "values": {name: str(value) for name, value in form.values.items()}}
            for form in self.closed_forms
        ]
        checked = [each.as_json() for each in self.checked]
        return {"holds": self.holds, "entries": checked, "closed_forms": forms, "assumed": self.footing}

    def __str__(self) -> str:
        forms = [
            "\n".join([f"{form.title.text}, computed by SymPy", "", *set_out(form.lines)]) for form in self.closed_forms
        ]
        return f"\n\n{'-' * 79}\n".join([*map(str, self.checked), *forms, f"{self.footing}\n{self.summary}"])


def review(observations: str = "rows", divisor: str = "n-1") -> Review:
    """The whole catalogue."""
    return Review(
        tuple(check(entry, observations, divisor) for entry in entries()), (singular_values(), two_features())
    )
