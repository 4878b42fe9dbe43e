"""Sums of products as trees, laid out as a textbook would. Each is translated back before it is shown."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from flint import fmpq_mpoly

from pcaproofs.identities.expressions import SCALAR, Node, apply, letter, number, power, product, total
from pcaproofs.identities.trusted.coefficients import NAMES, Coefficient
from pcaproofs.identities.trusted.kernel import Square, Term
from pcaproofs.identities.trusted.translation import Translator
from pcaproofs.identities.trusted.words import Letter, Monomial, Poly, Word, transposed, turns


def customary(loop: Word) -> Word:
    """The way round that a loop is usually written: from the features' side, as in tr(XᵀX) and tr(V S² Vᵀ)."""
    return min(turns(loop), key=lambda word: ("1pnrk2".index(word[0].rows), sum(x.transposed for x in word), word))


def _signed(terms: Iterable[tuple[bool, Node]]) -> Node:
    """The sum, with what is added before what is subtracted."""
    return total(*(apply("negate", node) if minus else node for minus, node in sorted(terms, key=lambda term: term[0])))


def _raised(node: Node, times: int) -> Node:
    """The power. A norm is put in brackets, since a bare squared norm would be translated without its root."""
    if node.op == "power":
        return power(node.args[0], int(node.name) * times)
    return power(apply("multiply", node) if node.op == "norm" and times > 1 else node, times)


def _factors(polynomial: fmpq_mpoly) -> list[Node]:
    def term(exponents: tuple[int, ...], times: int) -> tuple[bool, Node]:
        sizes = [
            power(letter(name), int(exponent)) for name, exponent in zip(NAMES, exponents, strict=True) if exponent
        ]
        return times < 0, product(*[number(abs(times))] * (abs(times) != 1), *sizes)

    pieces = polynomial.factor()[1]
    return [power(_signed(term(e, int(c.p)) for e, c in piece.terms()), int(times)) for piece, times in pieces]


def _scaled(coefficient: Coefficient, numbers: list[Node], rest: list[Node]) -> tuple[bool, Node]:
    """Whether the product is subtracted, and the product with its numbers gathered into one fraction."""
    content = coefficient.top.factor()[0] / coefficient.bottom.factor()[0]
    top = [number(abs(int(content.p)))] * (abs(content.p) != 1) + _factors(coefficient.top) + numbers
    bottom = [number(int(content.q))] * (content.q != 1) + _factors(coefficient.bottom)
    return content < 0, product(*([apply("divide", product(*top), product(*bottom))] if bottom else top), *rest)


@dataclass(frozen=True)
class Trees:
    """Makes trees for the letters that `translator` knows."""

    translator: Translator

    def __call__(self, poly: Poly) -> Node:
        if not poly:
            return Node("zero", shape=poly.shape)
        return _signed(self._term(monomial, weight, poly) for monomial, weight in poly.terms.items())

    def _term(self, monomial: Monomial, weight: Coefficient, poly: Poly) -> tuple[bool, Node]:
        runs = [(loop, len(list(run))) for loop, run in groupby(monomial.loops)]
        numbers = [_raised(self._loop(loop), times) for loop, times in runs if loop[0].columns == "1"]
        rest = [_raised(self._loop(loop), times) for loop, times in runs if loop[0].columns != "1"]
        identity = [] if poly.shape == SCALAR else [Node("identity", shape=poly.shape)]
        return _scaled(weight, numbers, rest + (self._word(monomial.word) or identity))

    def _loop(self, loop: Word) -> Node:
        inside = product(*self._word(customary(loop)))
        return inside if loop[0].rows == "1" else apply("trace", inside)

    def _word(self, word: Word) -> list[Node]:
        return [_raised(self._letter(x), len(list(run))) for x, run in groupby(word)]

    def _letter(self, x: Letter) -> Node:
        if x.transposed:
            return apply("transpose", self._letter(transposed((x,))[0]))
        if x.name == "probe":
            return Node("probe", name="g", shape=(x.rows, "1"))
        if x.rows == "2" and x.name.startswith("f_"):
            return Node("grid", (number(int(x.name == "f_1")), number(int(x.name == "f_2"))), "1")
        definition = self.translator.definitions.get(x)
        if definition is None:
            return letter(x.name)
        if definition.kind == "root":
            return definition.node
        inside = self(definition.inside)
        if definition.kind == "inverse":
            return power(inside, -1)
        return Node("norm", (inside,), index="2") if definition.kind == "largest" else apply("smallest", inside)

    def squares(self, terms: Iterable[Term]) -> Node:
        """A sum of squares, with each square left closed."""
        return total(*(_scaled(term.weight, [], [self.square(s) for s in term.squares])[1] for term in terms))

    def square(self, square: Square) -> Node:
        q, shape = self(square.q), square.q.shape
        if square.middle is None:
            return _raised(q, 2) if shape == SCALAR else power(Node("norm", (q,), index="" if "1" in shape else "F"), 2)
        middle = self(square.middle.poly)
        if square.q != Poly.of((), shape[0]):
            factors = q.args if q.op == "multiply" else (q,)
            middle = product(apply("transpose", q), middle, *factors)
        return middle if shape[1] == "1" else apply("trace", middle)
