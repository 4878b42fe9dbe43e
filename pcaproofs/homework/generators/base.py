"""What a generator is, and what it gives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Literal, TypeVar

import msgspec

from pcaproofs.errors import InputError
from pcaproofs.examples.model import Given

T = TypeVar("T")

_MOST_TRIES = 20_000


@dataclass(frozen=True)
class Brief:
    """What the assignment asks of a generator. Levels run from 1 to 3."""

    level: int
    observations: Literal["rows", "columns"]
    divisor: Literal["n-1", "n"]

    def divide_by(self, n: int) -> int:
        return n - (self.divisor == "n-1")

    def given(self, **keys: Any) -> Given:
        return Given(observations=self.observations, divisor=self.divisor, **keys)

    def data(self, observations: Sequence[Sequence[object]], **keys: Any) -> Given:
        """These observations, in the assignment's layout."""
        rows = observations if self.observations == "rows" else list(zip(*observations, strict=True))
        return self.given(data=typed(rows), **keys)


@dataclass(frozen=True)
class Draw:
    """`facts` are further values for the problem's text. `changed` is the givens after a shift or a change of units."""

    given: Given
    facts: dict[str, str] = field(default_factory=dict)
    changed: Given | None = None


class Generator(msgspec.Struct, omit_defaults=True, frozen=True):
    def draw(self, random: Random, brief: Brief) -> Draw:
        raise NotImplementedError


def typed(rows: Sequence[Sequence[object]]) -> str:
    return f"[{'; '.join(', '.join(map(str, row)) for row in rows)}]"


def until(attempt: Callable[[], T | None]) -> T:
    """The first attempt that succeeds."""
    for _ in range(_MOST_TRIES):
        if (found := attempt()) is not None:
            return found
    raise InputError("the generator finds no numbers that meet these settings at this level")


class Nothing(Generator, frozen=True):
    """For proofs and questions with no numbers."""

    def draw(self, random: Random, brief: Brief) -> Draw:
        return Draw(brief.given())


class Fixed(Generator, frozen=True):
    """The same givens for everyone. `data` has an observation in each row, whatever the assignment's layout."""

    data: str | None = None
    matrix: str | None = None
    covariance: str | None = None
    singular_values: str | None = None
    n: int | None = None
    standardize: bool = False

    def draw(self, random: Random, brief: Brief) -> Draw:
        keys = msgspec.structs.asdict(self)
        if self.matrix:
            return Draw(Given(**keys))
        turned = self.data and brief.observations == "columns"
        return Draw(brief.given(**keys | ({"data": f"({self.data})^T"} if turned else {})))
