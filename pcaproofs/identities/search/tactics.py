"""Ways to prove a comparison: directly, or after clearing denominators or squaring."""

from collections.abc import Callable, Iterator
from functools import reduce
from operator import mul

from pcaproofs.identities import limits
from pcaproofs.identities.expressions import SCALAR, Comparison, Node, apply, is_zero, number, power, product, total
from pcaproofs.identities.printing import TEXT
from pcaproofs.identities.search.arguments import equality, inequality, joined
from pcaproofs.identities.search.knowledge import Knowledge
from pcaproofs.identities.search.rows import Argument, Row
from pcaproofs.identities.search.squares import SquareSearch
from pcaproofs.identities.trusted.kernel import Cancel, Certificate, Claim, Consequence, Theorem, Unsquare
from pcaproofs.identities.trusted.words import Poly

_Reduction = tuple[Argument, Certificate, str]  # the argument for another statement, how ours follows, and why
_Tactic = Callable[[Knowledge, Comparison, "Tactics"], Iterator[_Reduction]]
Tactics = tuple[_Tactic, ...]


def argue(knowledge: Knowledge, link: Comparison, tactics: Tactics | None = None) -> Argument | None:
    """An argument for the comparison, using each of the tactics at most once on the way."""
    tactics = _ALL if tactics is None else tactics
    if direct := _directly(knowledge, link):
        return direct
    for tactic in tactics:
        for inner, certificate, reason in tactic(knowledge, link, tuple(t for t in tactics if t is not tactic)):
            theorem = Theorem(knowledge.translate.claim(link), certificate)
            hence = Row("", link.left, "hence"), Row(link.relation, link.right, reason, theorem)
            return Argument(theorem, (*inner.rows, *hence))
    return None


def show(knowledge: Knowledge, poly: Poly, relation: str, tactics: Tactics | None = None) -> Theorem | None:
    """The theorem that `poly` is in this relation to zero."""
    if known := knowledge.look_up(Claim(poly, relation)):
        return known
    found = argue(knowledge, Comparison(knowledge.trees(poly), relation, Node("zero", shape=poly.shape)), tactics)
    return found.theorem if found else None


def _ordered(link: Comparison) -> tuple[Node, Node]:
    """The side that is claimed to be the larger, and the other."""
    return (link.right, link.left) if "<" in link.relation else (link.left, link.right)


def _gap(link: Comparison) -> Node:
    larger, smaller = _ordered(link)
    return larger if is_zero(smaller) else total(larger, apply("negate", smaller))


def _directly(knowledge: Knowledge, link: Comparison) -> Argument | None:
    poly, relation = knowledge.translate.claim(link)
    if relation == "=":
        found = (equality(knowledge, system, link.left, link.right) for system in knowledge.systems(poly))
        return next(filter(None, found), None)
    if relation not in (">=", ">"):
        return None
    is_plain = not (knowledge.setting.assumptions or knowledge.setting.truncated or knowledge.translate.definitions)
    is_plain &= all(x.name not in ("Y", "H", "e", "mu") for x in poly.letters())
    system = knowledge.by_svd(poly) if is_plain else knowledge.complete()
    bounds = [theorem for theorem in knowledge.known if theorem.says(">=", ">")]
    search = SquareSearch(system, bounds, knowledge.projections(), list(_hints(knowledge, link)))
    gap = system.simplest(poly)
    # Comparing squares is the way to bound a root, and it is much quicker than failing here.
    has_root = any(x.name.startswith("root") for x in gap.letters())
    terms = search.find(gap, strictly=relation == ">", deepest=1 if has_root else limits.SQUARES)
    return None if terms is None else inequality(knowledge, system, _gap(link), relation, terms)


def _hints(knowledge: Knowledge, link: Comparison) -> Iterator[Poly]:
    """The matrices that the statement itself squares, outside any sum over components."""
    if all(node.op != "sum" for node in link.walk()):
        for node in link.walk():
            if node.op == "norm" or (node.op == "multiply" and node.args[0].args == node.args[-1:]):
                yield knowledge.translate(node.args[-1])


def _scaled(knowledge: Knowledge, link: Comparison, factor: Theorem, rest: Tactics) -> Iterator[_Reduction]:
    node = knowledge.trees(factor.poly)
    left, right = (side if is_zero(side) else product(node, side) for side in (link.left, link.right))
    if inner := argue(knowledge, Comparison(left, link.relation, right), rest):
        yield inner, Cancel((inner.theorem, factor)), f"dividing by `{TEXT(node)}`, which is positive"


def _clear_denominators(knowledge: Knowledge, link: Comparison, rest: Tactics) -> Iterator[_Reduction]:
    if link.relation == "!=":
        return
    gap = knowledge.complete().simplest(knowledge.translate.claim(link).poly)
    factors = []
    for x, definition in list(knowledge.translate.definitions.items()):
        times = max((monomial.loops.count((x,)) for monomial in gap.terms), default=0)
        if definition.kind == "inverse" and times:
            factors.append(definition.inside**times)
    if factors:
        common = reduce(mul, factors)
        if factor := show(knowledge, common, ">", rest) or show(knowledge, common * common, ">", ()):
            yield from _scaled(knowledge, link, factor, rest)


def _cancel_positive(knowledge: Knowledge, link: Comparison, rest: Tactics) -> Iterator[_Reduction]:
    if link.relation == "=":
        for factor in [theorem for theorem in knowledge.known if theorem.says(">", scalar=True)]:
            yield from _scaled(knowledge, link, factor, ())


def _squared(node: Node) -> Node:
    if node.op == "root":
        return node.args[0]
    if node.op in ("multiply", "divide") and all(arg.shape == SCALAR for arg in node.args):
        return apply(node.op, *map(_squared, node.args))
    return node if is_zero(node) or node == number(1) else power(node, 2)


def _compare_squares(knowledge: Knowledge, link: Comparison, rest: Tactics) -> Iterator[_Reduction]:
    if knowledge.translate(link.left).shape != SCALAR or link.relation == "!=":
        return
    if link.relation == ">=" and is_zero(link.right):
        return
    sides = []
    for side in _ordered(link):
        if not (shown := show(knowledge, knowledge.translate(side), ">=", (_clear_denominators,))):
            return
        sides.append(shown)
    squared = Comparison(_squared(link.left), link.relation, _squared(link.right))
    if inner := argue(knowledge, squared, tuple({_clear_denominators} & set(rest))):
        # A squared norm is translated without its root, so the two forms have to be tied together.
        squares = sides[0].poly ** 2 - sides[1].poly ** 2
        same = knowledge.complete().zero(squares - inner.theorem.poly)
        if same:
            claim = Claim(squares, inner.theorem.claim.relation)
            certificate = Unsquare((joined(claim, [same, inner.theorem], descending=True), sides[0], sides[1]))
            yield inner, certificate, "taking square roots, as neither side is negative"


def _by_norm(knowledge: Knowledge, link: Comparison, rest: Tactics) -> Iterator[_Reduction]:
    if link.relation in ("=", "!="):
        size = power(Node("norm", (_gap(link),), index="F"), 2)
        for relation in (">",) if link.relation == "!=" else ("=", "<=")[: 1 + bool(knowledge.setting.assumptions)]:
            if inner := argue(knowledge, Comparison(size, relation, number(0)), ()):
                yield inner, Consequence((inner.theorem,)), "the norm is positive unless the matrix is zero"


def _by_sign(knowledge: Knowledge, link: Comparison, rest: Tactics) -> Iterator[_Reduction]:
    if link.relation == "!=" and knowledge.translate(link.left).shape == SCALAR:
        for relation in (">", "<"):
            if inner := argue(knowledge, Comparison(link.left, relation, link.right), rest):
                yield inner, Consequence((inner.theorem,)), "one side is the larger"


_ALL: Tactics = (_clear_denominators, _compare_squares, _cancel_positive, _by_sign, _by_norm)
