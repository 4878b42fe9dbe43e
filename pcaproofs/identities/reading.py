"""Typed statements and assumptions as trees."""

import re
from dataclasses import replace
from functools import cache
from itertools import pairwise
from math import prod
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args

from pcaproofs.errors import LimitError, UnreadableError
from pcaproofs.identities import limits
from pcaproofs.identities.expressions import Comparison, Node, apply, letter, number, power, product, total
from pcaproofs.identities.spelling import SUBSCRIPT, SUPERSCRIPT, respell

_GRAMMAR = rf"""
start: expression (RELATION expression)*
expression: first (PLUS term | MINUS term)*
first: [PLUS | MINUS] term
term: chain
chain: factor -> begin
    | chain factor -> beside
    | chain "*" operand -> times
    | chain "/" operand -> over
?operand: factor | MINUS factor -> negated
?factor: raised | SUM term -> sum | TRACE term -> call
?raised: atom | raised SUPERSCRIPT -> superscript
?atom: LETTER -> letter
    | NUMBER -> number
    | group
    | FUNCTION group -> call
    | ROOT atom -> call
    | FRAC group group -> fraction
    | "⟦" expression CLOSE_NORM -> norm
    | "⟨" expression "," expression "⟩" -> inner
?group: "(" expression ")" | "{{" expression "}}" | "[" row (";" row)* "]" -> grid
row: expression ("," expression)*

RELATION: /<=|>=|!=|<|>|=/
PLUS: "+"
MINUS: "-"
FUNCTION.4: /(transpose|tr|sigma_min|norm|abs|inv|kappa|det|sum)(?=\s*[({{\[])/
SUM.3: /sum(\s*{SUBSCRIPT})?(\s*{SUPERSCRIPT})?/
TRACE.3: "tr"
ROOT.3: "sqrt"
FRAC.3: "frac"
LETTER: /(sigma|lambda|Sigma|Lambda|mu|rho|[A-Za-z])(\s*{SUBSCRIPT}|[0-9]+)?/
NUMBER: /[0-9]+(\.[0-9]+)?|\.[0-9]+/
SUPERSCRIPT: /{SUPERSCRIPT}/
CLOSE_NORM: /⟧(\s*{SUBSCRIPT})?/
%ignore " "
"""
_ALIASES = {"Sigma": "S", "m": "n", "d": "p"}
_CALLS = {"tr": "trace", "sqrt": "root", "abs": "norm", "sigma_min": "smallest"}
_RANGES = {
    **dict.fromkeys([("", ""), ("=1", "r")], "all"),
    **dict.fromkeys([("=1", "k"), ("<=k", "")], "head"),
    **dict.fromkeys([("=k+1", "r"), (">k", ""), (">=k+1", "")], "tail"),
}
_NOT_OFFERED = re.compile(r"\b(rank|diag|cov|corr|var|mean|max|min|log|exp|pinv|eig|svd)\b", re.IGNORECASE)
_INVERTIBLE = r"(?:invertible|non-?singular)"
_FULL_RANK = (
    r"(?:[XAS] (?:has |is |is of )?)?full[ -]rank|X (?:has )?full column rank|A (?:has )?full row rank"
    r"|rank ?\(?[XASC]\)? ?= ?[pd]"
)


def _script(text: str) -> str:
    """What a subscript or superscript holds."""
    return re.sub(r"[\s_^{}()]", "", text)


def _whole(digits: str) -> int:
    if len(digits) > limits.DIGITS:
        raise LimitError(f"a number has more than the limit of {limits.DIGITS} digits")
    return int(digits)


@v_args(inline=True)
class _Builder(Transformer[Token, Any]):
    def start(self, *parts: Any) -> tuple[tuple[Node, ...], tuple[str, ...]]:
        return parts[::2], tuple(map(str, parts[1::2]))

    def expression(self, first: Node, *rest: Any) -> Node:
        return total(first, *map(self.first, rest[::2], rest[1::2]))

    def first(self, sign: Token | None, term: Node) -> Node:
        return apply("negate", term) if sign == "-" else term

    negated = first

    def term(self, chain: list[Node]) -> Node:
        return product(*chain)

    def begin(self, factor: Node) -> list[Node]:
        return [factor]

    def beside(self, chain: list[Node], factor: Node) -> list[Node]:
        if chain[-1].op == factor.op == "number":
            raise UnreadableError(f"'{chain[-1].name} {factor.name}' needs an operator between the two numbers")
        return [*chain, factor]

    def times(self, chain: list[Node], factor: Node) -> list[Node]:
        return [*chain, factor]

    def over(self, chain: list[Node], factor: Node) -> list[Node]:
        return [apply("divide", product(*chain), factor)]

    def fraction(self, _: Token, top: Node, bottom: Node) -> Node:
        return apply("divide", top, bottom)

    def number(self, token: Token) -> Node:
        _whole(token.replace(".", ""))
        return number(str(token) if "." in token else int(token))

    def letter(self, token: Token) -> Node:
        name = re.split(r"[\s_0-9]", token)[0]
        index = _script(token[len(name) :])
        if not re.fullmatch(r"|[A-Za-z]|k\+1|[1-9][0-9]?", index):
            raise UnreadableError(f"cannot read the index of '{token}'; use i, j, k, k+1, r or a number from 1")
        name, index = _ALIASES.get(name, name), _ALIASES.get(index, index)
        if name == "I":
            return Node("identity", index=index)
        return letter("e") if (name, index) == ("e", "n") else Node("letter", name=name, index=index)

    def superscript(self, base: Node, token: Token) -> Node:
        script = _script(token)
        if script in ("T", "t"):
            return apply("transpose", letter("e") if base == number(1) else base)
        if script == "-T":
            return apply("transpose", power(base, -1))
        if script.removeprefix("-") in ("1/2", "0.5"):
            return power(apply("root", base), -1 if script[0] == "-" else 1)
        if not re.fullmatch("-?[0-9]+", script):
            raise UnreadableError(f"cannot read '{token}'; a superscript is T, a whole number or 1/2")
        if abs(_whole(script)) > limits.POWER:
            raise LimitError(f"the power {script} is over the limit of {limits.POWER}")
        return power(base, int(script))

    def call(self, token: Token, argument: Node) -> Node:
        if token == "sum":
            return self.sum(token, argument)
        return power(argument, -1) if token == "inv" else apply(_CALLS.get(token, str(token)), argument)

    def sum(self, token: Token, body: Node) -> Node:
        below, _, above = token.removeprefix("sum").partition("^")
        below, above = _script(below), _script(above)
        free = {found.index for found in body.free_letters()}
        variable = below[:1] or ("j" if "j" in free and "i" not in free else "i")
        if variable not in ("i", "j") or (below[1:], above) not in _RANGES:
            raise UnreadableError("a sum runs over i or j, from 1 to r, from 1 to k, or from k+1 to r")
        return Node("sum", (body,), variable, _RANGES[below[1:], above])

    def norm(self, inside: Node, close: Token) -> Node:
        kind = _script(close[1:])
        if kind not in ("", "F", "2"):
            raise UnreadableError(f"the norms are _F and _2, not _{kind}")
        return Node("norm", (inside,), index=kind)

    def inner(self, first: Node, second: Node) -> Node:
        return product(apply("transpose", first), second)

    def row(self, *entries: Node) -> tuple[Node, ...]:
        return entries

    def grid(self, *rows: tuple[Node, ...]) -> Node:
        entries = tuple(entry for row in rows for entry in row)
        if len(rows) > 2 or {len(row) for row in rows} not in ({1}, {2}):
            raise UnreadableError("a matrix that is written out has at most two rows and two columns")
        return entries[0] if len(entries) == 1 else Node("grid", entries, str(len(rows[0])))


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer="basic", transformer=_Builder())


def parse(text: str) -> tuple[tuple[Node, ...], tuple[str, ...]]:
    """The expressions in the text, and the relations between them."""
    plain = respell(text)
    if word := _NOT_OFFERED.search(plain):
        raise UnreadableError(f"the prover has no '{word[0]}'; it knows tr, norms, sum, sqrt, inv and kappa")
    try:
        sides, relations = _parser().parse(plain)  # type: ignore[misc]
    except UnexpectedCharacters as error:
        raise UnreadableError(f"cannot read {text!r}: unexpected {error.char!r}") from None
    except UnexpectedToken as error:
        found = error.token.replace("⟦", "||").replace("⟧", "||")
        raise UnreadableError(
            f"cannot read {text!r}: " + (f"unexpected {found!r}" if found else "it ends too soon")
        ) from None
    return sides, relations  # type: ignore[has-type]


def comparisons(text: str) -> tuple[Comparison, ...]:
    """The links of a chain such as `a = b <= c`, with no limit on size."""
    sides, relations = parse(text)
    if not relations:
        raise UnreadableError(f"{text!r} is not a statement: it has no =, <= or >=")
    return tuple(Comparison(a, relation, b) for (a, b), relation in zip(pairwise(sides), relations, strict=True))


def read(text: str) -> tuple[Comparison, ...]:
    """A user's statement or assumption, which may also say in words that a matrix is invertible or orthogonal."""
    if len(text) > limits.LENGTH:
        raise LimitError(f"the statement is over the limit of {limits.LENGTH} characters")
    text = " ".join(text.split())
    if re.fullmatch(_FULL_RANK, text):
        text = "S invertible"
    if said := re.fullmatch(r"([UV])(?: is)? (?:orthogonal|square)", text):
        text = f"{said[1]} {said[1]}^T = I"
    for pattern in (rf"(.+?)(?: is)? {_INVERTIBLE}", rf"(?:an? )?{_INVERTIBLE}(.+)", r"\\?det(.+?)(?:!=|≠|\\neq?) ?0"):
        if said := re.fullmatch(pattern, text):
            return within_limits((replace(comparisons(f"{said[1]} = 0")[0], relation="invertible"),))
    return within_limits(comparisons(text))


def within_limits(statement: tuple[Comparison, ...]) -> tuple[Comparison, ...]:
    """The statement, if it is small enough to work on."""
    for link in statement:
        for side in (link.left, link.right):
            if _degree(side, 0, 0) > limits.DEGREE:
                raise LimitError(f"a product has more than the limit of {limits.DEGREE} factors, counting powers")
    return statement


def _degree(node: Node, depth: int, sums: int) -> int:
    sums += node.op == "sum"
    if depth > limits.NESTING:
        raise LimitError(f"the statement is nested deeper than the limit of {limits.NESTING}")
    if sums > limits.NESTED_SUMS:
        raise LimitError(f"sums are nested deeper than the limit of {limits.NESTED_SUMS}")
    degrees = [_degree(arg, depth + 1, sums) for arg in node.args]
    if node.op in ("multiply", "divide"):
        return sum(degrees)
    times = max(1, abs(int(node.name))) if node.op == "power" else 2 if node.op in ("norm", "kappa", "det") else 1
    return prod([times, max(degrees, default=1)])
