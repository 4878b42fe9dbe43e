"""Read a typed number, list, vector or matrix. Text that reads two ways is refused, with both named."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from pcaproofs import limits
from pcaproofs.errors import InputError, UndecidedError, UnreadableError
from pcaproofs.notation import pasted
from pcaproofs.notation.evaluate import Evaluator
from pcaproofs.notation.gaps import separated
from pcaproofs.notation.numbers import NoValue
from pcaproofs.notation.parser import parse
from pcaproofs.notation.reading import Reading, Shape, reading_of
from pcaproofs.notation.spellings import CHARACTERS
from pcaproofs.notation.tokens import Misfit, Token, TwoWays, comma_meanings, scan

Test = Callable[[Reading], bool]

_DATE = re.compile(r"\s*(?:\d{4}-\d\d?-\d\d?|\d\d?-\d\d?-\d{4}|0\d[-/]\d\d|\d\d?[-/]0\d)(?:[ T][\d:.]+)?\s*")
_FULL_STOP = re.compile(r"(?:(?<=[)\]}%$])|(?<=\.\d)|(?<=\.\d\d)|(?<=\.\d{3})|(?<=\.\d{4}))\.\s*$")
_ONE_PAIR = re.compile(r"\s*[(\[<]\s*-?\d+,\d+\s*[)\]>]\s*")
_MOST_TOKENS = 30_000  # over all the ways of reading one answer


def read(text: str, shape: Shape | None = None) -> Reading:
    """Read typed mathematics. `shape` is (), (k,) or (rows, columns); it may settle an ambiguity, and must be met.

    >>> print(read("λ₂ = 4, λ₁ = 64/4"))
    (16, 4)
    >>> read("(1, 1)/√2", shape=(2,)).value.T
    Matrix([[sqrt(2)/2, sqrt(2)/2]])
    >>> read("1,234", shape=())
    Traceback (most recent call last):
    pcaproofs.errors.UnreadableError: '1,234' can be read as 1.234 or as 1234
    """
    if not isinstance(text, str):
        raise InputError(f"only text can be read, not {type(text).__name__}")
    if shape is None:
        return best_reading(text)
    wanted = tuple(shape)
    reading = best_reading(text, [lambda reading: reading.has_shape(wanted)], one_number=not wanted)
    if not reading.has_shape(wanted):
        raise UnreadableError(f"{_quoted(text)} is {describe(reading.shape)}, where {describe(wanted)} is needed")
    return reading


def describe(shape: Shape) -> str:
    """A shape in words."""
    if len(shape) == 2:
        return f"a {shape[0]}×{shape[1]} matrix"
    return f"a list of {shape[0]} numbers" if shape and shape[0] > 1 else "one number"


def best_reading(
    text: str, tests: Sequence[Test] = (), one_number: bool = False, longest: int = limits.ANSWER_LENGTH
) -> Reading:
    """The reading that passes the first of `tests` that any passes, or else the usual or only one."""
    found, doubt = _readings(text, longest)
    if isinstance(doubt, TwoWays) and (not tests or not any(tests[0](way.reading) for way in found)):
        raise _located(doubt, text)
    for test in tests:
        if passing := [way for way in found if test(way.reading)]:
            if len(found) > 1 and one_number and _ONE_PAIR.fullmatch(text):
                break
            return _only(text, _usual(passing))
    if one_number:
        _refuse_as_one_number(text, found)
    reading = _only(text, _usual(found))
    if doubt and len(reading.shape) < 2:  # [1,2; 3] is a ragged matrix far more often than it is (1.2, 3)
        raise _located(doubt, text)
    return reading


class _Way(NamedTuple):
    reading: Reading
    usual: bool
    tokens: list[Token]


def _usual(ways: list[_Way]) -> list[Reading]:
    return [way.reading for way in ways if way.usual] or [way.reading for way in ways]


def _refuse_as_one_number(text: str, found: list[_Way]) -> None:
    _only(text, [way.reading for way in found])
    reading, _, tokens = found[0]
    if any(token.value in ("±", "∓") for token in tokens) and reading.shape == (2,) and not reading.whole_signless:
        raise UnreadableError(f"{_quoted(text)} gives two values, {reading}, where one is needed")
    if any(token.type == "GAP" for token in tokens) and tokens[0].value != "[":
        other = "a mixed number" if "/" in text else "digits in groups"
        raise UnreadableError(f"{_quoted(text)} can be read as a product, as {other} or as the list {reading}")


def _only(text: str, readings: list[Reading]) -> Reading:
    if len(readings) > 1 and len(shown := list(dict.fromkeys(str(reading) for reading in readings))) > 1:
        raise UnreadableError(f"{_quoted(text)} can be read as {' or as '.join(_cut(each, 60) for each in shown)}")
    return readings[0]


def _readings(text: str, longest: int) -> tuple[list[_Way], Misfit | None]:
    """Each way of reading the whole text, and any fault of another way that casts doubt on them."""
    if len(text) > longest:
        raise UnreadableError(f"the text has {len(text):,} characters, and the limit is {longest:,}")
    if not text.strip():
        raise UnreadableError("there is nothing to read")
    plain = pasted.bare(text if text.isascii() and "\r" not in text else text.translate(CHARACTERS))
    if _DATE.fullmatch(plain):
        raise UnreadableError(f"{_quoted(text)} looks like a date; a spreadsheet may have changed what was typed")
    plain = _FULL_STOP.sub("", plain) if plain.rstrip().endswith(".") else plain
    found, faults, budget, doubt = list[_Way](), list[Misfit](), max(_MOST_TOKENS, longest), None
    for tokens, usual, spread in _ways(plain, faults):
        if (budget := budget - len(tokens)) < 0:
            raise UnreadableError("the text is long and can be split into entries in many ways; use commas throughout")
        try:
            lines = Evaluator(spread)(parse(tokens, len(plain)))
            found.append(_Way(reading_of(lines, any(token.value == "\n" for token in tokens)), usual, tokens))
        except Misfit as fault:
            faults.append(fault)
            doubt = doubt or (
                fault if usual and (isinstance(fault, TwoWays) or len(comma_meanings(plain)) > 1) else None
            )
        except (NoValue, UndecidedError) as fault:
            faults.append(Misfit(str(fault), -1, final=isinstance(fault, UndecidedError)))
        if faults and faults[-1].final:
            raise _located(faults[-1], text)
    two_ways = next((fault for fault in faults if isinstance(fault, TwoWays)), None)
    if not found:
        raise _located(two_ways or faults[0], text)
    return found, doubt if isinstance(doubt, TwoWays) else None if any(
        way.usual for way in found
    ) else two_ways or doubt


def _ways(text: str, faults: list[Misfit]) -> Iterator[tuple[list[Token], bool, bool]]:
    """Tokens for each meaning of the commas, the gaps, the chains and the ± signs, and whether all are usual."""
    meanings = comma_meanings(text)
    for comma in meanings:
        try:
            scanned = scan(text, comma)
            if not scanned:
                raise Misfit("there is nothing to read", -1)
            # Inside brackets a comma is a separator, unless the spacing suggests otherwise, as in (0,5, 0,25).
            plain = len(meanings) == 1 or (comma == "separator" and _commas_are_bracketed(scanned, text))
            for tokens, usual in separated(scanned, text):
                kinds = {token.value for token in tokens}
                for variant in (tokens, *_chains_of_lists(tokens)) if "=" in kinds or "≈" in kinds else (tokens,):
                    yield variant, usual and plain, False
                    if "±" in kinds and "," in kinds:
                        yield variant, usual and plain, True
        except Misfit as fault:
            faults.append(fault)


def _depths(tokens: list[Token]) -> Iterator[tuple[int, Token]]:
    depth = 0
    for token in tokens:
        depth += (token.type == "OPEN") - (token.type == "CLOSE")
        yield depth, token


def _commas_are_bracketed(tokens: list[Token], text: str) -> bool:
    bare = any(
        not depth and token.type == "COMMA" and text[token.start + 1 :][:1].isdigit()
        for depth, token in _depths(tokens)
    )
    return not bare and not re.search(r"\d,\d+,\s", text)


def _chains_of_lists(tokens: list[Token]) -> Iterator[list[Token]]:
    """16/3, 4/3 ≈ 5.33, 1.33 as a chain of two lists: each side is put in brackets."""
    start = 0
    while start < len(tokens) and tokens[start].type in ("LABEL", "RELATION"):
        start += 1
    outer = [token.type for depth, token in _depths(tokens[start:]) if not depth]
    if "RELATION" not in outer or "LABEL" in outer or not {"COMMA", "GAP", "ROW"} & set(outer):
        return
    opener, closer = Token("OPEN", "(", 0), Token("CLOSE", ")", 0)
    chained = [*tokens[:start], opener]
    for depth, token in _depths(tokens[start:]):
        chained += [closer, token, opener] if not depth and token.type == "RELATION" else [token]
    yield [*chained, closer]


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def _quoted(text: str) -> str:
    return f"'{_cut(' '.join(text.split()), 60)}'"


def _located(fault: Misfit, text: str) -> UnreadableError:
    if fault.position < 0:
        return UnreadableError(f"{_quoted(text)} cannot be read: {fault.cause}")
    at = min(fault.position, len(text))
    before, after = text[max(0, at - 25) : at], text[at : at + 25]
    excerpt = " ".join(f"{'…' * (at > 25)}{before}▸{after}{'…' * (at + 25 < len(text))}".split())
    return UnreadableError(f"cannot read '{excerpt}' at character {at + 1}: {fault.cause}")
