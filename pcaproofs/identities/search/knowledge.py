"""What is known so far in one setting, arranged for rewriting."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from pcaproofs.identities.expressions import SCALAR
from pcaproofs.identities.printing import TEXT
from pcaproofs.identities.search.completion import completed
from pcaproofs.identities.search.rewriting import Order, Rule, System, ordering
from pcaproofs.identities.search.rows import Argument, Row
from pcaproofs.identities.search.trees import Trees
from pcaproofs.identities.trusted.certify import Certifier
from pcaproofs.identities.trusted.facts import ASSUMED, CENTRING, CENTRING_MATRIX, MEAN, ORTHONORMAL, SVD, Fact, assumed
from pcaproofs.identities.trusted.kernel import Claim, Consequence, Theorem, consequences
from pcaproofs.identities.trusted.setting import stated
from pcaproofs.identities.trusted.shapes import fitted
from pcaproofs.identities.trusted.translation import Translator
from pcaproofs.identities.trusted.words import Poly, defined

_ABOUT_H = tuple((text, "from `H = I - e e^T/n`") for text in ("H^T = H", "H e = 0", "e^T H = 0", "H H = H"))


def _system(equations: Iterable[Theorem], order: Order, preferred: Sequence[Theorem] = ()) -> System:
    return System.of((rule for theorem in equations for rule in Rule.both(theorem, order)), order, preferred)


class Knowledge:
    """The hypotheses of a setting, and the theorems that have been drawn from them."""

    def __init__(self, certifier: Certifier) -> None:
        self.setting = certifier.setting
        self.translate = Translator(self.setting)
        self.trees = Trees(self.translate)
        self.facts = {fact.theorem: fact for fact in certifier.facts}
        self.known = list(self.facts)
        low = frozenset(defined("inverse", self.translate.letter(name)).name for name in ("S", "S_k"))
        self.order, self._centring_order = ordering(False, low), ordering(True, low)
        self.working: dict[Theorem, tuple[Row, ...]] = {}  # shown before a derivation that uses the theorem
        self._complete: System | None = None
        self._lemmas: dict[str, Theorem] = {}
        for link in assumed(self.setting):
            self.translate.claim(link)
        for theorem in list(self.known):
            self.draw_from(theorem, inverse=theorem.poly.shape != SCALAR)

    def look_up(self, claim: Claim) -> Theorem | None:
        return next((theorem for theorem in self.known if theorem.claim == claim), None)

    def learn(self, theorem: Theorem, why: str, working: Sequence[Argument] = ()) -> None:
        if not self.look_up(theorem.claim):
            self.known.append(theorem)
            self.facts[theorem] = Fact(theorem, self._formula(theorem), why)
            self.working[theorem] = tuple(row for argument in working for row in argument.rows)
            self._complete = None if theorem.says("=") else self._complete

    def draw_from(self, premise: Theorem, inverse: bool) -> None:
        """Learn that something invertible or non-zero has a positive norm and, if asked, an inverse."""
        if premise.says("invertible", "!=") and any(monomial.loops or monomial.word for monomial in premise.poly.terms):
            if inverse and premise.says("invertible"):
                self.translate.inverse(premise.poly, self.trees(premise.poly))
            for claim in consequences(premise):
                if claim.relation == ">" or (claim.relation == "=" and inverse):
                    why = (
                        "the definition of an inverse"
                        if claim.relation == "="
                        else "it is the square of something non-zero"
                    )
                    self.learn(Theorem(claim, Consequence((premise,))), why)

    def fact(self, theorem: Theorem) -> Fact:
        """The theorem with words for it, whether it was learnt or came out of completion."""
        if theorem in self.facts:
            return self.facts[theorem]
        sources = [fact.formula for fact in self.facts.values() if fact.theorem in theorem.hypotheses and fact.formula]
        return Fact(theorem, self._formula(theorem), f"this follows from the facts that {listed(sources)}")

    def _formula(self, theorem: Theorem) -> str:
        poly, relation = theorem.claim
        rules = Rule.both(theorem, self.order) if relation == "=" else []
        left = poly
        if rules and not rules[0].transposed:
            poly = Poly.scalar(rules[0].scale) * poly
            left = Poly(poly.shape, {rules[0].pattern: poly.terms[rules[0].pattern]})
        return f"`{TEXT(self.trees(left))} {relation} {TEXT(self.trees(left - poly))}`"

    def poly(self, text: str) -> Poly:
        """The value of one of our own expressions."""
        return self.translate(fitted(stated(f"{text} = 0"), self.setting).left)

    def _equations(self, *leaving_out: str) -> list[Theorem]:
        return [theorem for theorem in self.known if theorem.says("=") and self.facts[theorem].why not in leaving_out]

    def _lemmas_for(self, goal: Poly | None, centring: bool, *texts: tuple[str, str]) -> list[Theorem]:
        """Familiar facts, proved from the definitions. One that is the goal itself is left out."""
        if new := [(text, why) for text, why in texts if text not in self._lemmas]:
            order = self._centring_order if centring else self.order
            definitions = _system([t for t in self._equations(SVD, ASSUMED) if t in t.hypotheses], order)
            for text, why in new:
                if theorem := definitions.zero(self.translate.claim(fitted(stated(text), self.setting)).poly):
                    self._lemmas[text], self.facts[theorem] = theorem, Fact(theorem, f"`{text}`", why)
        lemmas = [self._lemmas[text] for text, _ in texts if text in self._lemmas]
        return [lemma for lemma in lemmas if goal not in (lemma.poly, -lemma.poly, lemma.poly.T)]

    def _assumed(self) -> list[Theorem]:
        return [theorem for theorem in self._equations() if self.facts[theorem].why == ASSUMED]

    def by_svd(self, goal: Poly) -> System:
        """The rules that write everything in U, S and V, with nothing about centring."""
        named = {x.name for x in goal.letters()}
        texts = [f"{q}_k^T {q}_k = I" for q in "UV" if self.setting.truncated]
        texts += [f"{q}^T {q}_k = E_k" for q in "UV" if self.setting.truncated]
        for index in self.setting.components:
            for q in (q for q in "uv" if f"{q}_{index}" in named):
                texts += [f"{q.upper()}^T {q}_{{{index}}} = e_{{{index}}}", f"{q}_{{{index}}}^T {q}_{{{index}}} = 1"]
        lemmas = self._lemmas_for(goal, False, *((text, ORTHONORMAL) for text in texts))
        return _system([*self._equations(CENTRING, CENTRING_MATRIX, MEAN), *lemmas], self.order, self._assumed())

    def by_centring(self, goal: Poly) -> System:
        """The rules that write everything in Y and e."""
        lemmas = self._lemmas_for(goal, True, *_ABOUT_H)
        return _system([*self._equations(SVD), *lemmas], self._centring_order, [*self._assumed(), *lemmas])

    def complete(self) -> System:
        """The rules for the SVD and centring together, with what follows from their overlaps."""
        if self._complete is None:
            pick = self.setting.pick
            split, centred, *shortcuts = self._lemmas_for(
                None,
                True,
                (pick("Y = X + e mu^T", "Y = A + mu e^T"), "centring subtracts the mean observation `mu`"),
                (pick("e^T X = 0", "A e = 0"), "centred observations sum to zero"),
                (pick("H X = X", "A H = A"), "centring twice changes nothing"),
                *_ABOUT_H,
            )
            # Definitions go first, so that they keep the form in which a reader knows them.
            equations = sorted(
                self._equations(CENTRING, MEAN), key=lambda t: t not in t.hypotheses or t in self._assumed()
            )
            rules = completed([split, centred, *equations], self.order).rules
            first = [rule for lemma in (centred, *shortcuts) for rule in Rule.both(lemma, self.order)]
            self._complete = System((*first, *rules), self.order)
        return self._complete

    def systems(self, goal: Poly) -> Iterator[System]:
        """The plain systems first, since completion is slow and its rules are less familiar."""
        yield self.by_svd(goal)
        if any(x.name in ("Y", "H", "e", "mu") for x in goal.letters()):
            yield self.by_centring(goal)
        yield self.complete()

    def projections(self) -> list[Poly]:
        """Matrices that take a vector's part along some orthonormal columns away from it."""
        setting = self.setting
        units = [f"e_{{{index}}}" for index in setting.components]
        columns = [
            "U",
            "V",
            *units,
            *["E_k"] * setting.truncated,
            *(setting.letters & {"z"}),
            *(setting.letters & {"W"}),
        ]
        texts = ["I - e e^T/n", *(f"I - {q} {q}^T" for q in columns)]
        for group in (group for size in (2, 3) for group in combinations(units, size)):
            texts.append("I" + "".join(f" - {unit} {unit}^T" for unit in group))
        texts += [f"E_k E_k^T - {unit} {unit}^T" for unit in units if setting.truncated]
        texts += [f"I - E_k^T {unit} {unit}^T E_k" for unit in units if setting.truncated]
        return [self.poly(text) for text in texts]


def listed(items: Iterable[str]) -> str:
    """`a, b and c`, without repeats."""
    *most, last = dict.fromkeys(items) or [""]
    return f"{', '.join(most)} and {last}" if most else last
