"""Statements as trees. Building a tree simplifies nothing, so what is proved is what was typed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

Shape: TypeAlias = tuple[str, str]
SCALAR: Shape = ("1", "1")


@dataclass(frozen=True)
class Node:
    """One operation and its operands.

    | op                            | name              | index                        |
    |-------------------------------|-------------------|------------------------------|
    | letter                        | `sigma`, `V`      | `i`, `k+1`, or none          |
    | number, power                 | digits, exponent  |                              |
    | identity                      |                   | its size, if that was typed  |
    | norm                          |                   | `F`, `2`, or none            |
    | sum                           | `i` or `j`        | `all`, `head` or `tail`      |
    | grid (entries row by row)     | number of columns |                              |

    The rest are zero, add, negate, multiply, divide, transpose, trace, root, kappa and det; and two that
    only the search makes: smallest (singular value) and probe (any vector).
    """

    op: str
    args: tuple[Node, ...] = ()
    name: str = ""
    index: str = ""
    shape: Shape | None = field(default=None, compare=False)

    @property
    def symbol(self) -> str:
        """A letter with its index, as in `sigma_i`."""
        return f"{self.name}_{self.index}" if self.index else self.name

    def walk(self) -> Iterator[Node]:
        """This node and all below it."""
        yield self
        for arg in self.args:
            yield from arg.walk()

    def free_letters(self) -> Iterator[Node]:
        """The letters, without those that a sum runs over."""
        if self.op == "letter":
            yield self
        for arg in self.args:
            for found in arg.free_letters():
                if self.op != "sum" or self.name not in (found.index, found.name):
                    yield found


@dataclass(frozen=True)
class Comparison:
    """`left relation right`, for `=`, `!=`, `<=`, `<`, `>=`, `>`; or `left` is `invertible`, with 0 on the right."""

    left: Node
    relation: str
    right: Node

    def walk(self) -> Iterator[Node]:
        yield from self.left.walk()
        yield from self.right.walk()

    def free_letters(self) -> Iterator[Node]:
        yield from self.left.free_letters()
        yield from self.right.free_letters()


def letter(symbol: str) -> Node:
    name, _, index = symbol.partition("_")
    return Node("letter", name=name, index=index)


def number(value: int | str) -> Node:
    return Node("number", name=str(value))


def apply(op: str, *args: Node) -> Node:
    return Node(op, args)


def power(base: Node, exponent: int) -> Node:
    return base if exponent == 1 else Node("power", (base,), str(exponent))


def product(*factors: Node) -> Node:
    return factors[0] if len(factors) == 1 else Node("multiply", factors) if factors else number(1)


def total(*terms: Node) -> Node:
    return terms[0] if len(terms) == 1 else Node("add", terms) if terms else number(0)


def is_zero(node: Node) -> bool:
    """Whether the node is a written 0."""
    return (
        is_zero(node.args[0]) if node.op == "negate" else node.op == "zero" or (node.op, node.name) == ("number", "0")
    )


def conditions(comparison: Comparison) -> list[Comparison]:
    """What must hold for both sides to have a value: divisors are invertible, and radicands not negative."""
    found = []
    for node in comparison.walk():
        if node.op == "divide" or (node.op == "power" and int(node.name) < 0):
            found.append(Comparison(node.args[-1], "invertible", number(0)))
        elif node.op == "root":
            found.append(Comparison(node.args[0], ">=", number(0)))
    return found
