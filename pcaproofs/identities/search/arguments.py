"""Chains of equal expressions, and sums of squares, set out line by line with reasons."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from pcaproofs.identities.expressions import Node, number
from pcaproofs.identities.printing import TEXT
from pcaproofs.identities.search.knowledge import Knowledge, listed
from pcaproofs.identities.search.rewriting import Move, System, equation, negated
from pcaproofs.identities.search.rows import Argument, Row
from pcaproofs.identities.search.trees import customary
from pcaproofs.identities.search.unfolding import unfolded
from pcaproofs.identities.trusted.coefficients import ONE
from pcaproofs.identities.trusted.kernel import Claim, Combination, Square, Step, Term, Theorem
from pcaproofs.identities.trusted.words import Poly, transposed


def _reason(knowledge: Knowledge, theorems: Iterable[Theorem]) -> str:
    facts = [knowledge.fact(theorem) for theorem in dict.fromkeys(theorems)]
    groups = groupby(facts, key=lambda fact: fact.why)
    return "; ".join(f"{listed(fact.formula for fact in group)}: {why}".removeprefix(": ") for why, group in groups)


def _opening(node: Node) -> str:
    """Why the expression equals its multiplied-out form, or nothing if they differ only in layout."""
    reasons = []
    for part in node.walk():
        inner = {arg.op for arg in part.args}
        if part.op == "sum":
            reasons.append("a sum over components is a matrix product")
        elif part.op == "power" and "norm" in inner:
            reasons.append("a squared norm is a sum of squares")
        elif part.op == "transpose" and inner != {"letter"}:
            reasons.append("transposing reverses a product")
        elif part.op in ("multiply", "power", "trace") and "add" in inner:
            reasons.append("multiplying out")
    return "; ".join(dict.fromkeys(reasons))


def _link(knowledge: Knowledge, before: Poly, after: Poly, steps: Sequence[Step]) -> Row:
    reason = _reason(knowledge, (step.zero for step in steps))
    shown = [customary(loop) for poly in (before, after) for monomial in poly.terms for loop in monomial.loops]
    for step in steps:
        word = max((monomial.word for monomial in step.zero.poly.terms), key=len)
        pieces = {loop[at : at + len(word)] for loop in shown for at in range(len(loop))}
        if step.outside and step.left.shape[0] != "1" and pieces.isdisjoint((word, transposed(word))):
            reason += "; a trace is cyclic"
            break
    return Row("=", knowledge.trees(after), reason, equation(before - after, steps))


def _chain(knowledge: Knowledge, left: Node, path: Sequence[Move], right: Node) -> Argument:
    """From `left` along the moves to `right`, with neighbours that have the same reason joined into one row."""
    start = before = knowledge.translate(left)
    nothing = equation(start - start, ())
    rows = [Row("", left)]
    if _opening(left) and TEXT(left) != TEXT(knowledge.trees(start)):
        rows.append(Row("=", knowledge.trees(start), _opening(left), nothing))
    for _, group in groupby(unfolded(start, path, knowledge.facts), key=lambda move: knowledge.fact(move.theorem).why):
        moves = list(group)
        rows.append(_link(knowledge, before, moves[-1].result, [step for move in moves for step in move.steps]))
        before = moves[-1].result
    if len(rows) == 1 or (_opening(right) and TEXT(right) != TEXT(rows[-1].expression)):
        plain = "the same, since numbers commute, `S` is symmetric and a trace is cyclic"
        rows.append(Row("=", right, _opening(right) or ("the same" if left == right else plain), nothing))
    else:
        rows[-1] = Row("=", right, rows[-1].reason, rows[-1].theorem)
    return Argument(equation(start - before, (step for move in path for step in move.steps)), tuple(rows))


def equality(knowledge: Knowledge, system: System, left: Node, right: Node) -> Argument | None:
    """Simplify both sides until they meet, and then read the right side's way backwards."""
    first, last = knowledge.translate(left), knowledge.translate(right)
    down, up = system.moves(first), system.moves(last)
    lefts, rights = [first, *(move.result for move in down)], [last, *(move.result for move in up)]
    meetings = [(a, b) for a, one in enumerate(lefts) for b, other in enumerate(rights) if one == other]
    if not meetings:
        return None
    a, b = min(meetings, key=sum)
    back = [Move(up[at].theorem, negated(up[at].steps), rights[at]) for at in reversed(range(b))]
    return _chain(knowledge, left, down[:a] + back, right)


def inequality(
    knowledge: Knowledge, system: System, gap: Node, relation: str, terms: Sequence[Term]
) -> Argument | None:
    """Simplify the gap, regroup it as the terms, and say why none of them is negative."""
    start = knowledge.translate(gap)
    regrouped = knowledge.trees.squares(terms)
    value, down = knowledge.translate(regrouped), system.moves(start)
    simplest = down[-1].result if down else start
    same = system.zero(simplest - value)
    if same is None:
        return None
    if start == value:
        down, simplest, same = [], start, equation(start - value, ())
    rows = list(_chain(knowledge, gap, down, knowledge.trees(simplest)).rows if down else [Row("", gap)])
    if TEXT(regrouped) != TEXT(rows[-1].expression):
        using = listed(knowledge.fact(premise).formula for premise in same.certificate.premises)
        rows.append(Row("=", regrouped, "regrouping" + (using and f"; multiply out with {using} to check"), same))
    squares = [square for term in terms for square in term.squares]
    reasons = [_reason(knowledge, (square.middle for square in squares if square.middle))]
    reasons += ["a square is never negative"] * any(square.middle is None for square in squares)
    reason = (
        "; ".join(filter(None, reasons)) or "since `n >= 2` and `1 <= k <= r`, where `r` is the smaller of `n` and `p`"
    )
    rows.append(Row(relation, number(0), reason, Theorem(Claim(value, relation), Combination((), tuple(terms)))))
    steps = (*(step for move in down for step in move.steps), Step(same, Poly.scalar(), Poly.scalar()))
    return Argument(Theorem(Claim(start, relation), Combination(steps, tuple(terms))), tuple(rows))


def joined(claim: Claim, links: Sequence[Theorem], descending: bool) -> Theorem:
    """The claim about a chain's two ends, from its links. It is `descending` unless it runs up through `<` or `<=`."""
    one = Poly.scalar()
    steps = tuple(Step(link, one if descending else -one, one) for link in links if link.says("="))
    terms = tuple(Term(ONE, (Square(one, link),)) for link in links if not link.says("="))
    return Theorem(claim, Combination(steps, terms))
