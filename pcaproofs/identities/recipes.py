"""Small data sets whose SVD is known exactly because they are built from it, the smallest and plainest first."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import prod
from random import Random
from typing import Any

from pcaproofs.identities import limits
from pcaproofs.identities.models import Model, Numbers, Table, plus, scaled, times, transpose
from pcaproofs.identities.trusted.setting import Setting

_MEANS = ("whole", "zero", "large")
_VECTORS = ("axis", "whole", "first", "last", "second", "beyond", "opposite", "tail")
_FREE_VECTORS = (*_VECTORS, "zero", "z", "mean", "short", "long")


@dataclass(frozen=True)
class Recipe:
    """`squares` are the non-zero σ². If they are None there are `rank` of them, chosen to make the data whole."""

    n: int
    p: int
    rank: int
    squares: tuple[Fraction, ...] | None = None
    turned: bool = False
    mean: str = "whole"
    z: str = "axis"
    c: str = "whole"
    k: int = 1
    i: int = 1
    j: int = 1

    def model(self, setting: Setting, numbers: Numbers) -> Model:
        n, p, r = self.n, self.p, min(self.n, self.p)
        contrasts = _contrasts(n)[-r:]
        if self.turned and self.rank < r < n:
            contrasts = [*contrasts[:-1], [1] * n]
        contrasts = [*contrasts, [1] * n][:r]
        squares = self.squares or [(self.rank - at) ** 2 * _dot(w) for at, w in enumerate(contrasts[: self.rank])]
        sigmas = [numbers.sqrt(numbers.of(square)) for square in (*squares, *[0] * (r - self.rank))]
        frame = _frame(p, self.turned)
        samples, features = (transpose([_unit(w, numbers) for w in vectors]) for vectors in (contrasts, frame[:r]))
        mean = {"whole": range(1, p + 1), "zero": [0] * p, "large": range(-7, 5 * p - 7, 5)}[self.mean]
        s = numbers.diagonal(sigmas)
        y = plus(times(times(samples, s), transpose(features)), [[numbers.of(x) for x in mean]] * n)
        given = {"S": s, "Y": y, "U": samples, "V": features}
        if setting.observations == "columns":
            given |= {"Y": transpose(y), "U": features, "V": samples}
        if setting.letters & {"z", "c"}:
            given |= self._vectors(frame, list(mean), numbers)
        if setting.catalogue:
            given |= catalogue_letters(n, p, self.k, numbers)
        return Model(setting, numbers, given, {"n": n, "p": p, "r": r, "k": self.k, "i": self.i, "j": self.j})

    def _vectors(self, frame: list[list[Fraction]], mean: list[int], numbers: Numbers) -> dict[str, Table]:
        p, last = self.p, frame[min(self.n, self.p) - 1]
        named: dict[str, Any] = {
            **{"axis": [int(at == 0) for at in range(p)], "whole": range(2, p + 2), "zero": [0] * p, "mean": mean},
            **{"first": frame[0], "second": frame[min(1, p - 1)], "last": last, "beyond": frame[-1]},
            **{"opposite": [-x for x in frame[0]], "long": [-9 * x for x in last]},
            "tail": [3 * a + 4 * b for a, b in zip(frame[min(self.k, p - 1)], frame[-1], strict=True)],
            "short": [Fraction((-1) ** at, 3 + at) for at in range(p)],
        }
        z = _unit(named[self.z], numbers)
        c = z if self.c == "z" else [numbers.of(x) for x in named[self.c]]
        return {"z": transpose([z]), "c": transpose([c])}


def catalogue_letters(n: int, p: int, k: int, numbers: Numbers) -> dict[str, Table]:
    """Values with nothing special about them, for the letters that only the catalogue uses."""
    of = numbers.of
    scalars = {"a": of(Fraction(3, 5)), "b": of(Fraction(4, 5)), "rho": of(Fraction(3, 5)), "lambda": of(3)}
    return {
        **{name: [[value]] for name, value in scalars.items()},
        "D": numbers.diagonal([of(2 + at) for at in range(p)]),
        "G": numbers.diagonal([of(10**at) for at in range(1, p + 1)]),
        "W": transpose([_unit(w, numbers) for w in _frame(p, turned=True)[::-1][:k]]),
        "B": scaled([[of((row + 2 * column) % 3 - 1) for column in range(k)] for row in range(n)], of(2)),
    }


def _dot(vector: Any) -> Any:
    return sum(x * x for x in vector)


def _unit(vector: Any, numbers: Numbers) -> list[Any]:
    length = numbers.sqrt(numbers.of(_dot(vector)))
    return [numbers.of(x) / length for x in vector]


def _contrasts(n: int) -> list[list[int]]:
    """Orthogonal vectors whose entries sum to zero, the longest first: Hadamard's for n = 4, else Helmert's."""
    if n == 4:
        return [[1, 1, -1, -1], [1, -1, 1, -1], [1, -1, -1, 1]]
    return [[1] * at + [-at] + [0] * (n - at - 1) for at in range(n - 1, 0, -1)]


def _frame(p: int, turned: bool) -> list[list[Any]]:
    """Orthonormal vectors: the axes, or the axes after a rotation by a 3-4-5 angle in each neighbouring plane."""
    frame: list[list[Any]] = [[int(i == j) for j in range(p)] for i in range(p)]
    for at in range(p - 1 if turned else 0):
        a, b = frame[at : at + 2]
        frame[at : at + 2] = (
            [Fraction(s * x + t * y, 5) for x, y in zip(a, b, strict=True)] for s, t in ((3, 4), (-4, 3))
        )
    return frame


def _spectra(n: int, most: int, mentioned: list[Fraction]) -> list[tuple[int, tuple[Fraction, ...] | None]]:
    """Ranks and squares: distinct, tied, small, large and deficient, and some at the numbers that are mentioned."""
    falling = range(most, 0, -1)
    lists: list[list[Any]] = [[x * x for x in falling], [1] * most, [Fraction(x, 2 * most + 1) ** 2 for x in falling]]
    lists += [[(9 + 4 * x) ** 2 for x in falling], [n - 1] * most, [n] * most, [4] * (most - 1) + [1]]
    lists += [[9] + [4] * (most - 1), [1] * (most - 1) or [4], [n - 1], [n], [4**x * 25 for x in falling]]
    for x in mentioned:
        tops = (x * x, x, x * (n - 1), x * n)
        lists += [[top] + [min(1, top)] * (most - 1) for top in tops] + [[(x + 1) ** 2 * n] * most, [x * x / 4 / n]]
    ranks = [(rank, None) for rank in dict.fromkeys((most, max(most - 1, 1), 1))]
    return [*ranks, *((len(squares), squares) for squares in dict.fromkeys(tuple(map(Fraction, s)) for s in lists))]


def recipes(setting: Setting, each: int = limits.EXAMPLES_A_SIZE) -> Iterator[Recipe]:
    """Tall, square and wide data by size, at most `each` of a size, and only then data that are all zero."""
    nodes = [node for link in (*setting.assumptions, *setting.mentions) for node in link.walk()]
    mentioned = sorted({Fraction(node.name) for node in nodes if node.op == "number"} - {0, 1, 2})[:3]
    large = {int(x) + step for x in mentioned for step in (0, 1, 2) if 5 < x + step <= limits.EXAMPLE_SIDE}
    side = max([4, *(int(index) + 1 for index in setting.components if index.isdigit())])
    sizes = {*product(range(2, side + 2), range(1, side + 1)), *((x, y) for x in large for y in (1, 2, x - 1, x))}
    sizes |= {(2, x) for x in (*large, side + 1)}
    for is_zero in (False, True):
        for n, p in sorted(sizes, key=lambda size: (prod(size), size[1])):
            spectra = [(0, None)] if is_zero else _spectra(n, min(n - 1, p), mentioned)
            yield from _at_size(setting, n, p, spectra, each)


def _at_size(setting: Setting, n: int, p: int, spectra: list[Any], each: int) -> Iterator[Recipe]:
    letters, components, r = setting.letters, setting.components, min(n, p)
    if any(index.isdigit() and int(index) > r for index in components):
        return
    counts = [range(1, r + 1) if used else [1] for used in (setting.truncated, "i" in components, "j" in components)]
    indices = [
        (k, i, j)
        for k, i, j in product(*counts)
        if all(size[name] == size[setting.sizes[name]] for size in [{"n": n, "p": p, "r": r, "k": k}] for name in size)
        and (k < r or "k+1" not in components)
        and (i != j or not {"i", "j"} <= set(components))
    ]
    axes: list[Any] = [
        spectra,
        (False, True),
        _MEANS if letters & {"Y", "mu"} else _MEANS[1:2],
        _VECTORS if "z" in letters else _VECTORS[:1],
        _FREE_VECTORS if "c" in letters else _VECTORS[:1],
        indices,
    ]
    count = prod(map(len, axes))
    first = min(count, each // 4)
    later = Random(0).sample(range(first, count), min(count, each) - first)
    for number in (*range(first), *sorted(later)):
        choices = []
        for axis in reversed(axes):
            number, at = divmod(number, len(axis))
            choices.append(axis[at])
        (k, i, j), c, z, mean, turned, (rank, squares) = choices
        yield Recipe(n, p, rank, squares, turned, mean, z, c, k, i, j)
