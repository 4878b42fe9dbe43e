"""New equations from pairs of old ones that overlap: Knuth–Bendix completion, cut off by counts."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence

from pcaproofs.identities import limits
from pcaproofs.identities.search.rewriting import Order, Rule, System, equation, negated
from pcaproofs.identities.trusted.coefficients import ONE
from pcaproofs.identities.trusted.kernel import Step, Theorem
from pcaproofs.identities.trusted.words import Poly, Word, turns


def completed(equations: Sequence[Theorem], order: Order) -> System:
    """A system that simplifies whatever the equations do, whichever rule is tried first."""
    system = System((), order)
    waiting = deque(equations)
    overlaps: deque[tuple[Rule, Rule, tuple[Step, Step]]] = deque()
    room = limits.NEW_RULES
    for _ in range(limits.CONSEQUENCES):
        if waiting:
            theorem: Theorem | None = _irreducible(waiting.popleft(), system)
        elif overlaps and room:
            first, second, steps = overlaps.popleft()
            if first not in system.rules or second not in system.rules:
                continue
            theorem = _simplified(steps, system)
            room -= theorem is not None
        else:
            break
        if theorem is None or not (new := Rule.both(theorem, order)):
            continue
        outdated = [old.theorem for old in system.rules if _lowers(System(tuple(new), order), old)]
        waiting.extend(dict.fromkeys(outdated))
        system = System((*(rule for rule in system.rules if rule.theorem not in outdated), *new), order)
        pairs = dict.fromkeys(pair for rule in new for other in system.rules for pair in ((rule, other), (other, rule)))
        overlaps.extend((first, second, steps) for first, second in pairs for steps in _overlaps(first, second))
    return System.of(system.rules, order)


def _lowers(system: System, old: Rule) -> bool:
    """Whether the system rewrites the pattern of the old rule."""
    rules = [rule for rule in system.rules if rule.names <= old.names]
    shape = old.theorem.poly.shape[:: -1 if old.transposed else 1]
    return any(system.rewrite(Poly((shape[0], shape[1]), {old.pattern: ONE}), rule) for rule in rules)


def _irreducible(theorem: Theorem, system: System) -> Theorem | None:
    """The equation as it is, if it gives rules that are new; else simplified."""
    rules = Rule.both(theorem, system.order)
    if rules and not any(_lowers(system, rule) for rule in rules):
        return theorem
    return _simplified((Step(theorem, Poly.scalar(), Poly.scalar()),), system)


def _simplified(steps: tuple[Step, ...], system: System) -> Theorem | None:
    rest, more = system.reduce(sum((step.value() for step in steps[1:]), steps[0].value()))
    return equation(rest, steps + negated(more)) if rest else None


def _overlaps(first: Rule, second: Rule) -> Iterator[tuple[Step, Step]]:
    """Multiples of the two equations whose patterns cancel."""
    (loops, word), (other_loops, other_word) = first.pattern, second.pattern

    def multiple(rule: Rule, wanted: tuple[Word, ...], left: Word, right: Word) -> Step:
        missing = (Counter(wanted) - Counter(rule.pattern.loops)).elements()
        return Step(rule.theorem, Poly.scalar(rule.scale, missing) * Poly.of(left), Poly.of(right), rule.transposed)

    if not word and first is not second and set(loops) & set(other_loops):
        yield multiple(first, other_loops, (), other_word), negated([multiple(second, loops, (), ())])[0]
    # A lone inner product, such as eᵀe, overlaps a word as if it were one.
    is_inner_product = not word and len(loops) == 1 and loops[0][0].rows == "1"
    for front, extra in [(turn, ()) for turn in turns(loops[0])] if is_inner_product else [(word, loops)]:
        for shared in range(1, min(len(front), len(other_word) + is_inner_product)):
            if front[-shared:] == other_word[:shared] and len(front) + len(other_word) - shared <= limits.RULE_LENGTH:
                opposite = negated([multiple(second, extra, front[:-shared], ())])[0]
                yield multiple(first, other_loops, (), other_word[shared:]), opposite
