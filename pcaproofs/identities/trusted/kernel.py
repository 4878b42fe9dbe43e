"""The rules of inference. A `Theorem` checks its certificate as it is made, so no unchecked one exists."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from pcaproofs.identities.expressions import SCALAR
from pcaproofs.identities.trusted.coefficients import Coefficient
from pcaproofs.identities.trusted.words import Letter, MisfitError, Poly, defined


class RejectedError(Exception):
    """A certificate does not establish its claim."""


class Claim(NamedTuple):
    """`poly` is `=`, `!=`, `>=` or `>` zero, or is `invertible`. A matrix is `>=` zero if no xᵀMx is negative."""

    poly: Poly
    relation: str


@dataclass(frozen=True, eq=False)
class Theorem:
    """The claim holds wherever the hypotheses do."""

    claim: Claim
    certificate: Certificate = field(repr=False)
    hypotheses: frozenset[Theorem] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        try:
            holds = type(self.certificate) in _RULES and self.certificate.gives(self.claim)
        except MisfitError as error:
            raise RejectedError(str(error)) from None
        if not holds:
            raise RejectedError(f"{type(self.certificate).__name__} does not give this claim")
        inherited = (used for premise in self.certificate.premises for used in premise.hypotheses)
        object.__setattr__(self, "hypotheses", frozenset([self] if type(self.certificate) is Given else inherited))

    @property
    def poly(self) -> Poly:
        return self.claim.poly

    def says(self, *relations: str, scalar: bool = False) -> bool:
        return self.claim.relation in relations and (not scalar or self.poly.shape == SCALAR)


@dataclass(frozen=True)
class Given:
    """Anything follows from itself. `certify` accepts only the hypotheses of the setting."""

    premises: tuple[()] = ()

    def gives(self, claim: Claim) -> bool:
        return True


@dataclass(frozen=True)
class Step:
    """left · zero · right, or else `outside` times its trace: zero either way."""

    zero: Theorem
    left: Poly
    right: Poly
    transposed: bool = False
    outside: Poly | None = None

    def value(self) -> Poly:
        inner = self.left * (self.zero.poly.T if self.transposed else self.zero.poly) * self.right
        return inner if self.outside is None else inner.trace() * self.outside


@dataclass(frozen=True)
class Square:
    """tr(QᵀQ), or tr(QᵀMQ) for an M that is known not to be negative."""

    q: Poly
    middle: Theorem | None = None

    def value(self) -> Poly:
        return (self.q.T * self.middle.poly * self.q).trace() if self.middle else self.q.squared_norm()

    def is_positive(self) -> bool:
        return self.middle is not None and self.middle.says(">", scalar=True) and self.q == Poly.scalar()


@dataclass(frozen=True)
class Term:
    """A weight times squares."""

    weight: Coefficient
    squares: tuple[Square, ...]

    def value(self) -> Poly:
        result = Poly.scalar(self.weight)
        for square in self.squares:
            result *= square.value()
        return result

    def is_positive(self) -> bool:
        return self.weight.is_positive() and all(square.is_positive() for square in self.squares)


@dataclass(frozen=True)
class Combination:
    """A sum of zeros is zero. With terms that are not negative it is not negative, and positive if one of them is."""

    steps: tuple[Step, ...]
    terms: tuple[Term, ...] = ()

    @property
    def premises(self) -> tuple[Theorem, ...]:
        return (*(step.zero for step in self.steps), *self._middles())

    def _middles(self) -> list[Theorem]:
        return [square.middle for term in self.terms for square in term.squares if square.middle]

    def gives(self, claim: Claim) -> bool:
        rest = claim.poly
        for part in self.steps + self.terms:
            rest -= part.value()
        is_number = claim.poly.shape == SCALAR
        follows = {"=": not self.terms, ">=": is_number, ">": is_number and any(map(Term.is_positive, self.terms))}
        return (
            not rest
            and follows.get(claim.relation, False)
            and all(step.zero.says("=") for step in self.steps)
            and all(middle.says(">=", ">") for middle in self._middles())
            and all(term.weight.is_positive(strictly=False) for term in self.terms)
        )


@dataclass(frozen=True)
class Cancel:
    """From a claim about d·P and d > 0, the same claim about P."""

    premises: tuple[Theorem, Theorem]

    def gives(self, claim: Claim) -> bool:
        scaled, factor = self.premises
        return factor.says(">", scalar=True) and scaled.claim == (factor.poly * claim.poly, claim.relation)


@dataclass(frozen=True)
class Unsquare:
    """From a claim about a² − b², a ≥ 0 and b ≥ 0, the same claim about a − b."""

    premises: tuple[Theorem, Theorem, Theorem]

    def gives(self, claim: Claim) -> bool:
        squared, a, b = self.premises
        return (
            all(side.says(">=", ">", scalar=True) for side in (a, b))
            and claim.poly == a.poly - b.poly
            and squared.claim == (a.poly**2 - b.poly**2, claim.relation)
        )


@dataclass(frozen=True)
class Consequence:
    """What one premise about P gives at once: facts about ‖P‖², P⁻¹ and √P, and that P is not zero."""

    premises: tuple[Theorem]

    def gives(self, claim: Claim) -> bool:
        (premise,) = self.premises
        if claim in consequences(premise):
            return True
        size = claim.poly.squared_norm()
        return premise.claim in {"=": [(size, "="), (-size, ">=")], "!=": [(size, ">")]}.get(claim.relation, [])


def consequences(premise: Theorem) -> list[Claim]:
    poly, found = premise.poly, []
    if premise.says("!=", "invertible") or premise.says(">", scalar=True):
        found.append(Claim(poly.squared_norm(), ">"))
    if premise.says(">", "!=", scalar=True):
        found += [Claim(signed, relation) for signed in (poly, -poly) for relation in ("!=", "invertible")]
    if premise.says("invertible"):
        inverse, identity = Poly.of((defined("inverse", poly),)), poly**0
        found += [Claim(poly * inverse - identity, "="), Claim(inverse * poly - identity, "=")]
    if premise.says(">=", ">", scalar=True):
        root = Poly.of((defined("root", poly),))
        found += [Claim(root * root - poly, "="), Claim(root, ">=")]
    return found


@dataclass(frozen=True)
class Inverts:
    """A square matrix M is invertible if M · witness = I."""

    premises: tuple[Theorem]
    witness: Poly

    def gives(self, claim: Claim) -> bool:
        matrix = claim.poly
        is_square = matrix.shape[0] == matrix.shape[1]
        product = Claim(matrix * self.witness - matrix**0, "=")
        return claim.relation == "invertible" and is_square and self.premises[0].claim == product


def probe(size: str) -> Poly:
    """A vector that no statement can name, so that what is proved of it holds for every vector."""
    return Poly.of((Letter("probe", size, "1"),))


@dataclass(frozen=True)
class Stretch:
    """The `largest` or `smallest` ‖Mg‖/‖g‖ is t, given: t ≥ 0; t is a bound; w is a unit vector; ‖Mw‖ = t."""

    premises: tuple[Theorem, Theorem, Theorem, Theorem]
    kind: str
    matrix: Poly
    w: Poly

    def gives(self, claim: Claim) -> bool:
        value, bound, unit, reached = self.premises
        t, g = value.poly, probe(self.matrix.shape[1])
        slack = t * t * g.squared_norm() - (self.matrix * g).squared_norm()
        return (
            value.says(">=", ">", scalar=True)
            and self.kind in ("largest", "smallest")
            and self.w.shape == g.shape
            and not any("probe" in x.name for x in t.letters() | self.matrix.letters())
            and bound.claim == (slack if self.kind == "largest" else -slack, ">=")
            and unit.claim == (self.w.squared_norm() - Poly.scalar(), "=")
            and reached.claim == ((self.matrix * self.w).squared_norm() - t * t, "=")
            and claim == (Poly.of((defined(self.kind, self.matrix),)) - t, "=")
        )


Certificate: TypeAlias = Given | Combination | Cancel | Unsquare | Consequence | Inverts | Stretch
_RULES = (Given, Combination, Cancel, Unsquare, Consequence, Inverts, Stretch)
