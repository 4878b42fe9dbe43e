"""Trees as sums of products. Inverses and roots become new letters, each with a condition that must be proved."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import reduce
from operator import add, mul

from pcaproofs.identities.expressions import SCALAR, Comparison, Node
from pcaproofs.identities.trusted.coefficients import ONE, Coefficient
from pcaproofs.identities.trusted.kernel import Claim, probe
from pcaproofs.identities.trusted.setting import SIZES, SYMMETRIC, Setting
from pcaproofs.identities.trusted.words import Letter, Monomial, Poly, Word, defined, transposed


class UntranslatableError(Exception):
    """A sum over components has no form as a matrix product."""


@dataclass(frozen=True)
class Definition:
    """A letter that stands for the `kind` of `inside`, which is the value of `node` or, for a norm, its square."""

    kind: str
    inside: Poly
    node: Node

    @property
    def condition(self) -> Claim | None:
        """What must hold for the letter to have a value."""
        relation = {"inverse": "invertible", "root": ">="}.get(self.kind)
        return Claim(self.inside, relation) if relation else None


@dataclass(frozen=True)
class Translator:
    """Translates, and records the letters that it defines on the way, inner ones first."""

    setting: Setting
    definitions: dict[Letter, Definition] = field(default_factory=dict)

    def claim(self, link: Comparison) -> Claim:
        gap = self(link.left) - self(link.right)
        return Claim(-gap, link.relation.replace("<", ">")) if "<" in link.relation else Claim(gap, link.relation)

    def letter(self, symbol: str) -> Poly:
        return Poly.of((Letter(symbol, *self.setting.shape(symbol), symbol in SYMMETRIC),))

    def __call__(self, node: Node, bound: str = "") -> Poly:
        """The value of a node, within sums over the indices in `bound`."""
        if node.op == "sum":
            return self._sum(self(node.args[0], bound + node.name), node.name, node.index)
        if node.op == "power" and int(node.name) in range(2, 99, 2) and _is_length(base := node.args[0]):
            return self(base.args[0], bound).squared_norm() ** (int(node.name) // 2)
        args = [self(arg, bound) for arg in node.args]
        match node.op:
            case "letter":
                return self._letter(node, bound)
            case "number":
                return Poly.scalar(Coefficient.of(*Fraction(node.name).as_integer_ratio()))
            case "zero":
                return Poly(node.shape or SCALAR, {})
            case "probe":
                return probe((node.shape or SCALAR)[0])
            case "identity":
                size = (node.shape or SCALAR)[0]
                return (
                    _grid([Poly.scalar(Coefficient.of(x)) for x in (1, 0, 0, 1)], 2)
                    if size == "2"
                    else Poly.of((), size)
                )
            case "add" | "multiply":
                return reduce(add if node.op == "add" else mul, args)
            case "negate":
                return -args[0]
            case "divide":
                return args[0] * self.inverse(args[1], node.args[1])
            case "power":
                return (self.inverse(args[0], node.args[0]) if int(node.name) < 0 else args[0]) ** abs(int(node.name))
            case "transpose":
                return args[0].T
            case "trace":
                return args[0].trace()
            case "root":
                return self._define("root", args[0], node)
            case "norm" if _is_length(node):
                return self._define("root", args[0].squared_norm(), node)
            case "norm":
                return self._define("largest", args[0], node)
            case "smallest":
                return self._define("smallest", args[0], node)
            case "kappa":
                tall = args[0].T if args[0].shape[1] == "n" != args[0].shape[0] else args[0]
                return self._define("largest", tall, node) * self.inverse(self._define("smallest", tall, node), node)
            case "grid":
                return _grid(args, int(node.name))
            case "det" if args[0].shape == ("2", "2"):
                return (args[0].trace() ** 2 - (args[0] ** 2).trace()) * Poly.scalar(Coefficient.of(1, 2))
        raise UntranslatableError(f"{node.op} has no translation")

    def inverse(self, value: Poly, node: Node) -> Poly:
        is_size = value.shape == SCALAR and value.terms.keys() == {Monomial()}
        if is_size and (reciprocal := ONE.over(value.terms[Monomial()])):
            return Poly.scalar(reciprocal)
        return self._define("inverse", value, node)

    def _define(self, kind: str, inside: Poly, node: Node) -> Poly:
        if any("#" in x.name for x in inside.letters()):
            raise UntranslatableError(
                "a sum divides by, or takes the root of, something that changes from term to term"
            )
        self.definitions.setdefault(new := defined(kind, inside), Definition(kind, inside, node))
        return Poly.of((new,))

    def _letter(self, node: Node, bound: str) -> Poly:
        if node.symbol in SIZES:
            return Poly.scalar(Coefficient.size(self.setting.sizes[node.symbol]))
        if node.symbol in tuple(bound):
            raise UntranslatableError("a sum uses its index as a number")
        if node.index not in tuple(bound):
            return self.letter(node.symbol)
        unit, sigma = (Poly.of((x,)) for x in self._running(node.index))
        if node.name == "lambda":
            divisor = Coefficient.size("n") + Coefficient.of(0 if self.setting.divisor == "n" else -1)
            return sigma * sigma * self.inverse(Poly.scalar(divisor), node)
        return sigma if node.name == "sigma" else unit if node.name == "e" else self.letter(node.name.upper()) * unit

    def _running(self, index: str) -> tuple[Letter, Letter]:
        """The letters for eᵢ and σᵢ inside a sum over i."""
        return Letter(f"e#{index}", self.setting.sizes["r"], "1"), Letter(f"sigma#{index}", "1", "1")

    def _sum(self, body: Poly, index: str, span: str) -> Poly:
        """Σ σᵢᵃ eᵢeᵢᵀ is Sᵃ over all i, and EₖSₖᵃEₖᵀ over the first k. Σ σᵢᵃ is the trace of that."""
        if span == "tail":
            return self._sum(body, index, "all") - self._sum(body, index, "head")
        unit, sigma = self._running(index)
        result = Poly(body.shape, {})
        for (loops, word), coefficient in body.terms.items():
            middle = self.letter("S" if span == "all" else "S_k") ** loops.count((sigma,))
            holders = [piece for piece in (*loops, word) if any(x.name == unit.name for x in piece)]
            rest = Poly.scalar(coefficient, (loop for loop in loops if loop != (sigma,) and loop not in holders))
            if word not in holders:
                rest *= Poly.of(word, body.shape[0])
            if holders and span == "head":
                middle = self.letter("E_k") * middle * self.letter("E_k").T
            result += rest * (_spliced(holders, unit, middle) if holders else middle.trace())
        return result


def _is_length(node: Node) -> bool:
    """Whether the node is the root of a sum of squares: any norm but the 2-norm of a matrix."""
    return node.op == "norm" and (node.index != "2" or "1" in (node.args[0].shape or ()))


def _spliced(pieces: list[Word], unit: Letter, middle: Poly) -> Poly:
    """The product of the pieces, arranged so that eᵢ meets eᵢᵀ, with `middle` in place of the pair.

    Only the last piece can be other than a number, and a number has eᵢ at its ends.
    """
    *numbers, word = pieces
    if sum(x.name == unit.name for piece in pieces for x in piece) != 2:
        raise UntranslatableError("each term of a sum must hold two of the vectors u_i and v_i, or none")
    if numbers:
        opening = numbers[0] if numbers[0][0].name == unit.name else transposed(numbers[0])
        at = next(place for place, x in enumerate(word) if x.name == unit.name)
        word = word[:at] + (
            transposed(opening) + word[at:] if word[at].transposed else (unit, *opening, *word[at + 1 :])
        )
    elif word[0].name == word[-1].name == unit.name and word[0].transposed:
        return (Poly.of(word[1:-1], unit.rows) * middle).trace()
    at = word.index(unit)
    return Poly.of(word[:at], unit.rows) * middle * Poly.of(word[at + 2 :], unit.rows)


def plane() -> list[Poly]:
    """The standard basis of the plane, in which matrices that are written out are expressed."""
    return [Poly.of((Letter(f"f_{index}", "2", "1"),)) for index in "12"]


def _grid(entries: list[Poly], width: int) -> Poly:
    down, across = (plane() if size == 2 else [Poly.scalar()] for size in (len(entries) // width, width))
    return reduce(add, (entry * down[at // width] * across[at % width].T for at, entry in enumerate(entries)))
