"""The value of a parsed answer: one method for each rule of answer.lark, and the spellings that read two ways."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NoReturn

from pcaproofs import limits
from pcaproofs.exact.radicals import SquareRoot, terms_of
from pcaproofs.exact.real import ZERO, rational
from pcaproofs.notation import numbers
from pcaproofs.notation.numbers import NoValue, Number
from pcaproofs.notation.parser import Node
from pcaproofs.notation.tokens import Misfit, Token, TwoWays
from pcaproofs.notation.values import Value, assembled, on_both_signs


@dataclass
class Item:
    """One entry of the outermost list: its names, and each link of its chain with whether ≈ stands before it."""

    labels: list[str]
    links: list[tuple[Value, bool]]


class Evaluator:
    """With `spread`, a number with ± inside brackets counts as two entries, and not as making two vectors."""

    def __init__(self, spread: bool) -> None:
        self._spread = spread
        self._depth = self._unwieldy = 0

    def __call__(self, node: Node) -> Any:
        self._depth += 1
        if self._depth > limits.OPERATIONS:
            raise Misfit(f"one number may take {limits.OPERATIONS} operations at most", _first(node).start, final=True)
        try:
            value = getattr(self, node.rule)(*node.children)
            if type(value) is Value and node.rule != "number" and not value.rank:
                self._count_unwieldy(value.rows[0][0])
        except NoValue as fault:
            raise Misfit(str(fault), _first(node).start) from None
        self._depth -= 1
        return value

    def _count_unwieldy(self, number: Number) -> None:
        value = number.value.square if type(number.value) is SquareRoot else number.value
        self._unwieldy += terms_of(value) is None
        if self._unwieldy > limits.UNWIELDY:
            raise NoValue(f"an answer may take {limits.UNWIELDY} steps with nested or higher roots at most")

    def _two_ways(self, node: Node, first: str, second: str) -> NoReturn:
        raise TwoWays(f"this reads two ways, {first} or {second}; add brackets", _first(node).start)

    def _typed(self, node: Node) -> str:
        """The text of a small node, near enough for a message."""
        return "".join(self._typed(c) if isinstance(c, Node) else _SHOWN.get(c[:2], c.value) for c in node.children)

    # Lists

    def answer(self, *children: Any) -> list[list[Item]]:
        return self._lines(children)

    def _lines(self, children: tuple[Any, ...]) -> list[list[Any]]:
        lines, kind = [[self(children[0])]], None
        for separator, child in zip(children[1::2], children[2::2], strict=True):
            if separator.type == "ROW":
                lines.append([])
            elif kind and separator.type != kind:
                raise Misfit("some entries are separated by commas and some only by spaces", separator.start)
            else:
                kind = separator.type
            lines[-1].append(self(child))
        return lines

    def item(self, *children: Any) -> Item:
        item, roughly = Item([], []), False
        for child in children:
            if isinstance(child, Node):
                item.links.append((self(child), roughly))
            elif child.type == "LABEL":
                item.labels.append(child.value)
            else:
                roughly |= child.value == "≈"
        return item

    def bracket(self, opener: Token, *children: Any) -> Value:
        lines: list[list[Value]] = self._lines(children[:-1])
        if len(children) == 2 and (lines[0][0].rank != 1 or opener.value != "["):
            return lines[0][0]
        if self._spread:
            lines = [[part for value in line for part in both_values(value)] for line in lines]
        sizes = [len(line) for line in lines]

        def build(*values: Value) -> Value:
            rest = iter(values)
            return assembled([[next(rest) for _ in range(size)] for size in sizes])

        return on_both_signs(build, [value for line in lines for value in line])

    def call(self, name: Token, arguments: Node) -> Value:
        value: Value = self(arguments)
        if name.value == "same":
            return value
        if value.twin:
            raise NoValue("± cannot stand inside a function")
        if name.value in ("transposed", "columns"):
            return value.transposed() if name.value == "transposed" or value.rank == 2 else value
        entries = value.entries
        if name.value == "diag" and len(entries) > 1 and 1 in value.shape and len(entries) <= 100:
            size = range(len(entries))
            return Value([[entries[i] if i == j else Number(ZERO) for j in size] for i in size], 2)
        if name.value == "diag" or value.shape != (1, 2):
            raise NoValue("diag takes a list of numbers" if name.value == "diag" else "this takes two numbers")
        if name.value == "quotient":
            return Value.of(numbers.divide(*entries))
        return Value.of(numbers.power(entries[0], numbers.divide(Number(rational(1)), entries[1]).value))

    # Numbers

    def number(self, token: Token) -> Value:
        return Value([[numbers.literal(token.value)]], 0)

    def vulgar(self, token: Token) -> Value:
        return Value.of(Number(rational(*map(int, token.value.split("/")))))

    def sign(self, token: Token, operand: Node) -> Value:
        value: Value = self(operand)
        if token.value in "+-":
            return value.map(numbers.negated) if token.value == "-" else value
        if value.twin:
            raise NoValue("one ± is enough for one value")
        flipped = value.map(numbers.negated)
        upper, lower = (value, flipped) if token.value == "±" else (flipped, value)
        return Value(upper.rows, upper.rank, lower, token.value == "∓")

    def add(self, left: Node, token: Token, right: Node) -> Value:
        def add(first: Value, second: Value) -> Value:
            if first.shape != second.shape or bool(first.rank) != bool(second.rank):
                raise NoValue("only values of one shape can be added")
            rows = [list(map(numbers.add, a, b)) for a, b in zip(first.rows, second.rows, strict=True)]
            return Value(rows, first.rank)

        if left.rule == "multiply" and _is_ten(left.children[2]) and not token.space and _is_integer(right):
            self._two_ways(
                left, "a power of ten that has lost its ^", "a difference" if token.value == "-" else "a sum"
            )
        return on_both_signs(add, [self(left), self.sign(token, right)])

    def multiply(self, left: Node, token: Token, right: Node) -> Value:
        first, second = self(left), self(right)
        if token.value == "·" and _is_integer(_unsigned(left)) and _is_integer(right) and not token.space:
            self._two_ways(left, "a decimal", "a product")
        below = left.children[2] if left.rule == "divide" else None
        if below and below.rule == "number" and not _is_integer(below) and second.rows[0][0].ten is not None:
            top, bottom, scale = self._typed(left.children[0]), self._typed(below), self._typed(right)
            self._two_ways(left, f"({top}/{bottom})×{scale}", f"{top}/({bottom}×{scale})")
        return on_both_signs(_product, [first, second])

    def juxtapose(self, left: Node, right: Node) -> Value:
        first, second = self(left), self(right)
        last = _last_factor(left)
        if right.rule == "vulgar" and _is_integer(_unsigned(left)):
            return on_both_signs(_mixed_number, [first, second, Value.of(Number(rational(-1 if _minus(left) else 1)))])
        if not second.rank:
            if left.rule == "divide":
                top, bottom, factor = (self._typed(node) for node in (left.children[0], left.children[2], right))
                self._two_ways(left, f"({top}/{bottom})·{factor}", f"{top}/({bottom}·{factor})")
            if (
                _is_integer(last)
                and right.rule == "fraction"
                and all(n.rule == "number" and n.children[0].value.isdigit() for n in map(_inside, right.children[1:]))
            ):
                self._two_ways(left, "a mixed number", "a product")
            if last.rule == "superscript" and right.rule == "radical" and last.children[1].value != "2":
                self._two_ways(left, "a power times a square root", "a higher root")
            inside = _inside(right)
            if inside.rule in ("number", "percent") and right.rule == "bracket":
                repeats = last.rule == "number" and "." in last.children[0].value and _is_integer(inside)
                if repeats or inside.rule == "percent" or _first(right).space:
                    self._two_ways(left, "a product", "repeating digits" if repeats else "a remark")
        return on_both_signs(_product, [first, second])

    def divide(self, left: Node, token: Token, right: Node) -> Value:
        last = _last_factor(left)
        if _is_integer(right) and last.rule == "raise_to" and _is_integer(top := _unsigned(last.children[2])):
            exponent, bottom = top.children[0].value, right.children[0].value
            if exponent == "1" or (bottom == "2" and exponent[-1] in "13579"):
                base, exponent = self._typed(last.children[0]), self._typed(last.children[2])
                self._two_ways(left, f"({base}^{exponent})/{bottom}", f"{base}^({exponent}/{bottom})")
        if left.rule == "divide" and all(map(_is_integer, (_unsigned(left.children[0]), left.children[2], right))):
            self._two_ways(left, "a date", "a fraction of a fraction")
        if right.rule == "percent" and last.rule != "percent":
            self._two_ways(left, "a fraction in per cent", "a division by a percentage")
        return self.fraction(token, left, right)

    def fraction(self, token: Token, top: Node, bottom: Node) -> Value:
        return on_both_signs(_by_number(numbers.divide, "a divisor"), [self(top), self(bottom)])

    def raise_to(self, base: Node, token: Token, exponent: Node) -> Value:
        return on_both_signs(_power, [self(base), self(exponent)])

    def superscript(self, base: Node, token: Token) -> Value:
        return on_both_signs(_power, [self(base), Value.of(Number(rational(int(token.value[:12]))))])

    def radical(self, token: Token, inner: Node) -> Value:
        if not int(token.value):
            raise NoValue("there is no root of degree 0")
        return on_both_signs(_power, [self(inner), Value.of(Number(rational(1, int(token.value))))])

    def percent(self, inner: Node, token: Token) -> Value:
        value: Value = self(inner)
        return value.map(lambda number: numbers.shifted(number, -2, percent=True))

    def transpose(self, inner: Node, token: Token) -> Value:
        value: Value = self(inner)
        return value.transposed()


_SHOWN = {("RADICAL", "2"): "√", ("RADICAL", "3"): "∛", ("FRAC", "/"): "\\frac"}


def both_values(value: Value) -> list[Value]:
    """A number with ± as its two values."""
    return [value.upper(), value.twin] if value.twin and not value.rank else [value]


def _by_number(operation: Callable[[Number, Number], Number], role: str) -> Callable[[Value, Value], Value]:
    def apply(value: Value, other: Value) -> Value:
        number = other.number(role)
        return value.map(lambda entry: operation(entry, number))

    return apply


def _product(first: Value, second: Value) -> Value:
    if second.rank and not first.rank:
        return second.map(lambda entry: numbers.multiply(first.rows[0][0], entry))
    return _by_number(numbers.multiply, "one of two factors")(first, second)


def _mixed_number(whole: Value, part: Value, sign: Value) -> Value:
    return Value.of(numbers.add(whole.rows[0][0], numbers.multiply(part.rows[0][0], sign.rows[0][0])))


def _power(base: Value, exponent: Value) -> Value:
    return Value.of(numbers.power(base.number("the base of a power or root"), exponent.number("an exponent").value))


def _first(node: Node) -> Token:
    child: Any = node
    while isinstance(child, Node):
        child = child.children[0]
    token: Token = child
    return token


def _minus(node: Node) -> bool:
    return node.rule == "sign" and node.children[0].value == "-"


def _unsigned(node: Node) -> Node:
    """The node without a plain sign in front."""
    inner: Node = node.children[1] if node.rule == "sign" and node.children[0].value in "+-" else node
    return inner


def _last_factor(node: Node) -> Node:
    while node.rule in ("sign", "multiply", "divide", "juxtapose"):
        node = node.children[-1]
    return node


def _inside(node: Node) -> Node:
    inner: Node = node.children[1] if node.rule == "bracket" and len(node.children) == 3 else node
    return inner


def _is_ten(node: Node) -> bool:
    return _is_integer(node) and node.children[0].value == "10"


def _is_integer(node: Node) -> bool:
    return node.rule == "number" and node.children[0].type == "NUMBER" and node.children[0].value.isdigit()
