"""What a typed answer was read as."""

import re
from dataclasses import dataclass
from itertools import chain
from typing import Any, TypeAlias

from pcaproofs.notation import printing
from pcaproofs.notation.evaluate import Item, both_values
from pcaproofs.notation.numbers import NoValue
from pcaproofs.notation.precision import Figure, figures
from pcaproofs.notation.spellings import SUBSCRIPTS
from pcaproofs.notation.tokens import TwoWays
from pcaproofs.notation.values import Value, assembled

Shape: TypeAlias = tuple[int, ...]
Grid: TypeAlias = list[list[Figure]]

_INDEX = re.compile(r"(?P<name>[^\d^]*)(?P<index>\d{1,4})\D*(?:\^.*)?")


@dataclass(frozen=True)
class Reading:
    """One grid of figures for each link of a chain such as 16/20 = 0.8 = 80%.

    A vector is one row or one column. If `listed`, the rows are vectors that were written one after another.
    `signless` holds the rows or (as 0) the whole that stood after a ±.
    """

    links: tuple[Grid, ...]
    listed: bool = False
    signless: frozenset[int] = frozenset()
    whole_signless: bool = False

    @property
    def size(self) -> tuple[int, int]:
        return len(self.links[0]), len(self.links[0][0])

    @property
    def shape(self) -> Shape:
        """(), (k,) or (rows, columns)."""
        return tuple(length for length in self.size if length > 1)

    def has_shape(self, shape: Shape) -> bool:
        """Whether it can be taken as that shape. A row and a column are the same vector."""
        return self.shape == tuple(length for length in shape if length != 1)

    @property
    def best(self) -> Grid:
        """The most exact link."""
        return min(self.links, key=lambda grid: sum(figure.span is not None for row in grid for figure in row))

    @property
    def value(self) -> Any:
        """A SymPy number, or a SymPy Matrix; a vector is a column."""
        import sympy

        from pcaproofs.exact.symbolic import to_sympy

        rows = [[to_sympy(figure.value) for figure in row] for row in self.best]
        if len(self.shape) == 2:
            return sympy.Matrix(rows)
        return sympy.Matrix([entry for row in rows for entry in row]) if self.shape else rows[0][0]

    def written(self, style: printing.Style) -> str:
        """The reading, to show back."""
        sign = style.plus_minus * self.whole_signless
        exact = all(
            a.value == b.value
            for grid in self.links[1:]
            for a, b in zip(chain(*grid), chain(*self.links[0]), strict=True)
        )
        return (" = " if exact else f" {style.approx} ").join(sign + self._link(grid, style) for grid in self.links)

    def _link(self, grid: Grid, style: printing.Style) -> str:
        cells = [[style.figure(figure) for figure in row] for row in grid]
        if self.listed:
            return ", ".join(style.plus_minus * (i in self.signless) + style.vector(row) for i, row in enumerate(cells))
        return style.array(cells)

    def __str__(self) -> str:
        return self.written(printing.TEXT)


def reading_of(lines: list[list[Item]], on_new_lines: bool) -> Reading:
    """The reading of the outermost list, with its labels put in order and its chains checked."""
    items = [item for line in lines for item in line]
    labelled = sum(bool(item.labels) for item in items)
    if labelled > 1 or (len(items) == 1 and len(items[0].labels) > 1):
        if labelled < len(items):
            raise NoValue("name every value, or only the whole list")
        lines = [_in_order(items)]
    depth = max(len(item.links) for item in items)
    links = [
        _link(
            [[item.links[min(k, len(item.links) - 1)] for item in line] for line in lines],
            labelled > 1 or not on_new_lines,
        )
        for k in range(depth)
    ]
    first, *others = links
    grids = [first.links[0]]
    for other in others:
        if other.shape != first.shape:
            raise NoValue("the two sides of = or ≈ differ in shape")
        flat = [figure for row in other.links[0] for figure in row]
        grid = [flat[i : i + first.size[1]] for i in range(0, len(flat), first.size[1])]
        for earlier in grids:
            for a, b in zip((figure for row in earlier for figure in row), flat, strict=True):
                if not a.meets(b):
                    raise NoValue(f"it contradicts itself: {printing.TEXT.figure(a)} is not {printing.TEXT.figure(b)}")
        grids.append(grid)
    return Reading(tuple(grids), first.listed, first.signless, first.whole_signless) if others else first


def _link(lines: list[list[tuple[Value, bool]]], may_list: bool) -> Reading:
    values = [[part for value, _ in line for part in _alternatives(value)] for line in lines]
    flat = [value for line in values for value in line]
    if len(lines) > 1 and len(flat) > len(lines) and all(len(line) == 1 for line in lines):
        values = [flat]
    listed = may_list and len(flat) > 1 and all(value.rank for value in flat)
    if listed and all(1 in value.shape for value in flat):
        values = [[Value([value.entries], 1)] for value in flat]
    whole = assembled(values)
    if whole.entries[-1].percent and any(
        not n.percent and n.place is not None and abs(n.value) > 1 for n in whole.entries
    ):
        raise TwoWays("the % may belong to the last number or to all; put it after each", -1)
    # ≈ before the first value of a list speaks for those after it that have no sign of their own.
    marks = [
        rough or lines[0][0][1]
        for line in lines
        for value, rough in line
        for part in _alternatives(value)
        for _ in part.entries
    ]
    found, width = figures(whole.entries, marks), whole.shape[1]
    grid = [found[i : i + width] for i in range(0, len(found), width)]
    signless = frozenset(i for i, value in enumerate(flat) if value.twin)
    return Reading((grid,), listed, signless if listed else frozenset(), bool(signless) and not listed)


def _alternatives(value: Value) -> list[Value]:
    """(1, ±1) is two vectors, and 2 ± √3 two numbers; ±(1, 1) is one vector with a free sign."""
    if value.twin and value.rank and not value.is_signless():
        return [value.upper(), value.twin]
    return both_values(value)


def _index(label: str) -> tuple[str, int] | None:
    if label in ("x", "y", "z"):
        return "x", "xyz".index(label) + 1
    if extreme := re.search("max|min", label):
        return "extreme", 1 + (extreme[0] == "min")
    if "," in label:
        return None
    found = _INDEX.fullmatch(re.sub(r"[⁰¹²³⁴⁵⁶⁷⁸⁹]", "", label).translate(SUBSCRIPTS))
    return found and (re.sub(r"[\W_]", "", found["name"]).lower(), int(found["index"]))


def _in_order(items: list[Item]) -> list[Item]:
    """λ₂ = 4, λ₁ = 16 is 16, 4; and λ₁ = λ₂ = 3 is 3, 3."""
    numbered, names = [], set[str]()
    for item in items:
        indices = [index for label in item.labels if (index := _index(label))]
        names |= {name for name, _ in indices[:1]}
        numbered.append(sorted({number for name, number in indices if name == indices[0][0]}))
    if len(names) == len(items) > 1 and not names <= set("σλuv"):  # features such as CO2 and PM10 are not counted
        return items
    if not any(numbered) or (len(items) == 1 and len(numbered[0]) == 1):
        return items
    pairs = sorted(((number, k) for k, found in enumerate(numbered) for number in found))
    count = len(pairs)
    if not all(numbered) or [number for number, _ in pairs] not in (list(range(count)), list(range(1, count + 1))):
        raise NoValue("the labels must count 1, 2, 3, … with none missing or repeated")
    return [items[k] for _, k in pairs]
