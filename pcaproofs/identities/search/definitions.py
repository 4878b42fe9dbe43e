"""Showing that each inverse and root in a statement exists, and working out its value where that can be done."""

from collections.abc import Iterator

from flint.utils.flint_exceptions import DomainError

from pcaproofs.identities.expressions import SCALAR
from pcaproofs.identities.printing import TEXT
from pcaproofs.identities.search.knowledge import Knowledge
from pcaproofs.identities.search.rewriting import equation
from pcaproofs.identities.search.tactics import show
from pcaproofs.identities.trusted.coefficients import ONE, Coefficient
from pcaproofs.identities.trusted.kernel import (
    Claim,
    Consequence,
    Inverts,
    Step,
    Stretch,
    Theorem,
    Unsquare,
    consequences,
    probe,
)
from pcaproofs.identities.trusted.translation import Definition
from pcaproofs.identities.trusted.words import Letter, Poly, defined, transposed


def settle(knowledge: Knowledge, values: bool) -> tuple[list[Theorem], list[Claim]]:
    """The conditions of the defined letters: those that are proved, and those that are not.

    Roots are worked out only if `values` is set, since comparing squares shows a student more.
    """
    shown, missing = [], []
    for x, definition in list(knowledge.translate.definitions.items()):
        if definition.condition is None:
            _stretch(knowledge, x, definition)
            continue
        inside = definition.inside
        if (
            theorem := invertible(knowledge, inside)
            if definition.kind == "inverse"
            else _root(knowledge, inside, values)
        ):
            shown.append(theorem)
        else:
            missing.append(definition.condition)
    return shown, missing


def _known(knowledge: Knowledge, claim: Claim) -> Theorem | None:
    return next((theorem for theorem in knowledge.known if theorem.claim == claim), None)


def invertible(knowledge: Knowledge, matrix: Poly) -> Theorem | None:
    """The theorem that the matrix is invertible. What its inverse satisfies is learnt on the way."""
    claim, why = Claim(matrix, "invertible"), "the definition of an inverse"
    theorem = _known(knowledge, claim)
    if matrix.shape == SCALAR:
        if not theorem and (non_zero := show(knowledge, matrix, "!=")):
            theorem = Theorem(claim, Consequence((non_zero,)))
    elif not (theorem and matrix in map(knowledge.translate.letter, ("S", "S_k"))):
        witness = _witness(knowledge, matrix)
        if witness and (product := knowledge.complete().zero(matrix * witness - matrix**0)):
            theorem = theorem or Theorem(claim, Inverts((product,), witness))
            inverse = knowledge.translate.inverse(matrix, knowledge.trees(matrix))
            undoes = Theorem(Claim(inverse * matrix - matrix**0, "="), Consequence((theorem,)))
            steps = Step(undoes, Poly.scalar(), witness), Step(product, -inverse, Poly.scalar())
            knowledge.learn(
                equation(inverse - witness, steps), f"multiplying by `{TEXT(knowledge.trees(matrix))}` gives `I`"
            )
            return theorem
    if theorem:
        knowledge.draw_from(theorem, why, inverse=True)
    return theorem


def _witness(knowledge: Knowledge, matrix: Poly) -> Poly | None:
    """A guess at the inverse of a single product: its factors' inverses, or else their transposes, reversed."""
    simplest = knowledge.complete().simplest(matrix)
    if len(simplest.terms) != 1:
        return None
    (((loops, word), coefficient),) = simplest.terms.items()
    scale = ONE.over(coefficient)
    if loops or not scale:
        return None
    witness = Poly.scalar(scale) * matrix**0
    for x in word:
        plain = transposed((x,))[0] if x.transposed else x
        definition = knowledge.translate.definitions.get(plain)
        if definition:
            undone = definition.inside
        elif _known(knowledge, Claim(Poly.of((plain,)), "invertible")):
            undone = Poly.of((defined("inverse", Poly.of((plain,))),))
        else:
            undone = Poly.of((plain,)).T
        witness = (undone.T if x.transposed else undone) * witness
    return witness


def _square_roots(knowledge: Knowledge, square: Poly) -> Iterator[Theorem]:
    """`t >= 0`, for a simple t with this square."""
    simplest = knowledge.complete().simplest(square)
    for (loops, _), coefficient in simplest.terms.items() if len(simplest.terms) == 1 else ():
        try:
            t = Poly.scalar(Coefficient(coefficient.top.sqrt(), coefficient.bottom.sqrt()), loops[::2])
        except (DomainError, ZeroDivisionError):
            return
        if t * t == simplest and (shown := show(knowledge, t, ">=", ())):
            yield shown


def _root(knowledge: Knowledge, square: Poly, values: bool) -> Theorem | None:
    theorem = show(knowledge, square, ">=")
    if theorem is None:
        return None
    squared, sign = (Theorem(claim, Consequence((theorem,))) for claim in consequences(theorem)[-2:])
    knowledge.learn(sign, "a square root is not negative")
    for value in _square_roots(knowledge, square) if values else ():
        if same := knowledge.complete().zero(square - value.poly**2):
            both = equation(
                sign.poly**2 - value.poly**2, (Step(t, Poly.scalar(), Poly.scalar()) for t in (squared, same))
            )
            why = (
                f"its square, `{TEXT(knowledge.trees(square))}`, simplifies to `{TEXT(knowledge.trees(value.poly**2))}`"
            )
            knowledge.learn(Theorem(Claim(sign.poly - value.poly, "="), Unsquare((both, sign, value))), why)
            return theorem
    knowledge.learn(squared, "the definition of a square root, or of a norm")
    return theorem


def _stretch(knowledge: Knowledge, x: Letter, definition: Definition) -> None:
    """Learn the largest or smallest singular value of a matrix, if it is reached at one of the named components."""
    matrix, one = definition.inside, Poly.scalar()
    g = probe(matrix.shape[1])
    for index in knowledge.setting.components[:: 1 if definition.kind == "largest" else -1]:
        for w in (knowledge.poly(f"{name}_{{{index}}}") for name in "vue"):
            if w.shape != g.shape:
                continue
            for value in _square_roots(knowledge, (matrix * w).squared_norm()):
                t = value.poly
                slack = t * t * g.squared_norm() - (matrix * g).squared_norm()
                bound = show(knowledge, slack if definition.kind == "largest" else -slack, ">=", ())
                unit = knowledge.complete().zero(w.squared_norm() - one)
                reached = knowledge.complete().zero((matrix * w).squared_norm() - t * t)
                if bound and unit and reached:
                    certificate = Stretch((value, bound, unit, reached), definition.kind, matrix, w)
                    why = (
                        f"this is the {definition.kind} length of a unit vector's image: "
                        f"a sum of squares bounds it, and `{TEXT(knowledge.trees(w))}` reaches the bound"
                    )
                    knowledge.learn(Theorem(Claim(Poly.of((x,)) - t, "="), certificate), why)
                    return
