"""Showing that each inverse and root in a statement exists, and working out its value where that can be done."""

from collections.abc import Iterator

from flint.utils.flint_exceptions import DomainError

from pcaproofs.identities.expressions import SCALAR, Comparison, Node, number, power, product
from pcaproofs.identities.printing import TEXT
from pcaproofs.identities.search.knowledge import Knowledge
from pcaproofs.identities.search.rewriting import equation
from pcaproofs.identities.search.tactics import argue, show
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


def invertible(knowledge: Knowledge, matrix: Poly) -> Theorem | None:
    """The theorem that the matrix is invertible. What its inverse satisfies is learnt on the way."""
    claim = Claim(matrix, "invertible")
    theorem = knowledge.look_up(claim)
    if matrix.shape == SCALAR:
        if not theorem and (non_zero := show(knowledge, matrix, "!=")):
            theorem = Theorem(claim, Consequence((non_zero,)))
    elif not (theorem and matrix in map(knowledge.translate.letter, ("S", "S_k"))):
        witness = _witness(knowledge, matrix)
        trees = knowledge.trees
        found = witness and argue(
            knowledge, Comparison(product(trees(matrix), trees(witness)), "=", trees(matrix**0)), ()
        )
        if witness and found:
            theorem = theorem or Theorem(claim, Inverts((found.theorem,), witness))
            inverse = knowledge.translate.inverse(matrix, knowledge.trees(matrix))
            undoes = Theorem(Claim(inverse * matrix - matrix**0, "="), Consequence((theorem,)))
            steps = Step(undoes, Poly.scalar(), witness), Step(found.theorem, -inverse, Poly.scalar())
            knowledge.learn(equation(inverse - witness, steps), "their product is `I`, as shown above", [found])
            return theorem
    if theorem:
        knowledge.draw_from(theorem, inverse=True)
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
        elif knowledge.look_up(Claim(Poly.of((plain,)), "invertible")):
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
    matrix, trees, is_largest = definition.inside, knowledge.trees, definition.kind == "largest"
    g = probe(matrix.shape[1])

    def squared(*factors: Poly) -> Node:
        return power(Node("norm", (product(*map(trees, factors)),)), 2)

    components = knowledge.setting.components[:: 1 if is_largest else -1]
    vectors = (knowledge.poly(f"{name}_{{{index}}}") for index in components for name in "vue")
    for w in (w for w in vectors if w.shape == g.shape):
        for value in _square_roots(knowledge, (matrix * w).squared_norm()):
            square = trees(value.poly**2)
            needs = [
                Comparison(squared(matrix, g), "<=" if is_largest else ">=", product(square, squared(g))),
                Comparison(squared(w), "=", number(1)),
                Comparison(squared(matrix, w), "=", square),
            ]
            bound, unit, reached = (argue(knowledge, need, ()) for need in needs)
            if bound and unit and reached:
                certificate = Stretch((value, bound.theorem, unit.theorem, reached.theorem), definition.kind, matrix, w)
                why = f"as shown above, this bounds the stretch of every vector `g`, and `{TEXT(trees(w))}` reaches it"
                knowledge.learn(Theorem(Claim(Poly.of((x,)) - value.poly, "="), certificate), why, [bound, reached])
                return
