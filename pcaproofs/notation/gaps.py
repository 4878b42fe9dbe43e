"""What white space means. It may separate entries, as in [1 -1], or nothing, as in 5 -3√5; both are tried."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product

from pcaproofs import limits
from pcaproofs.notation.spellings import CLOSERS, MATRIX_ENVIRONMENTS
from pcaproofs.notation.tokens import Misfit, Token

_ENDS = frozenset({"NUMBER", "BRACED", "VULGAR", "CLOSE", "SUPERSCRIPT", "PERCENT", "TRANSPOSE"})
_STARTS = frozenset({"NUMBER", "BRACED", "VULGAR", "OPEN", "RADICAL", "FRAC", "FUNCTION", "SIGN", "LABEL"})


@dataclass(slots=True)
class _Group:
    """What stands directly inside one pair of brackets. `gaps` are the spaces that might separate entries."""

    opener: str
    depth: int
    arguments_left: int = 0  # of the \frac that this group is an argument of
    gaps: list[int] = field(default_factory=list)
    breaks: list[int] = field(default_factory=list)
    commas: bool = False
    rows: bool = False
    certain: bool = False  # some gap, such as the one in "1 2", can only separate
    signed: bool = False  # some gap is like the one in "1 -2"

    def separates(self) -> bool | None:
        """Whether the gaps separate entries; None if both meanings are open."""
        if self.certain or (self.signed and (self.opener == "[" or (self.rows and not self.commas))):
            return True
        return False if self.commas or not self.gaps or self.opener in MATRIX_ENVIRONMENTS else None


def _groups(tokens: list[Token]) -> list[_Group]:
    """Match the brackets, and find each group's gaps and line breaks."""
    groups = [_Group("", 0)]
    stack, owed = [groups[0]], 0
    for index, token in enumerate(tokens):
        group = stack[-1]
        if owed and token.type == "NUMBER" and len(token.value) == 1:
            token = tokens[index] = token._replace(type="BRACED")
        if not owed and index and token.type in _STARTS and tokens[index - 1].type in _ENDS:
            _note_gap(tokens, index, group)
        if token.type == "OPEN":
            if len(stack) > limits.NESTING:
                raise Misfit(f"brackets are nested past the limit of {limits.NESTING}", token.start, final=True)
            stack.append(_Group(token.value, len(stack), max(owed - 1, 0)))
            groups.append(stack[-1])
        elif token.type == "CLOSE":
            if CLOSERS.get(group.opener, group.opener) != token.value:
                cause = f"this does not close {group.opener!r}" if group.opener else f"{token.value!r} closes nothing"
                raise Misfit(cause, token.start)
            stack.pop()
        elif token.type == "COMMA":
            group.commas = True
        elif token.type == "ROW":
            group.rows = True
        if token.type == "CLOSE":
            owed = group.arguments_left
        else:
            owed = 2 if token.type == "FRAC" else int(owed == 2 and token.type == "BRACED")
    if len(stack) > 1:
        raise Misfit(f"{stack[-1].opener!r} is never closed", tokens[-1].start + len(tokens[-1].value))
    return groups


def _note_gap(tokens: list[Token], index: int, group: _Group) -> None:
    token = tokens[index]
    hugs = token.type != "SIGN" or (index + 1 < len(tokens) and not tokens[index + 1].space)
    if token.space == "\n" and group.opener not in MATRIX_ENVIRONMENTS:
        if not hugs:
            raise Misfit("a line that starts with a loose sign may be a new entry or go on with the last", token.start)
        group.breaks.append(index)
        group.rows = True
    elif (token.space and hugs) or (token.value == "[" and tokens[index - 1].value == "]"):
        group.gaps.append(index)
        group.certain |= token.type in ("NUMBER", "LABEL") or (token.space == "\t" and not group.commas)
        group.signed |= token.type == "SIGN"


def separated(tokens: list[Token], text: str) -> Iterator[tuple[list[Token], bool]]:
    """The tokens with each gap and line break as a separator or as nothing, and whether that is the usual meaning."""
    groups = _groups(tokens)
    if not any(group.gaps or group.breaks for group in groups):
        yield _ended(tokens), True
        return
    open_depths = sorted({min(group.depth, 2) for group in groups if group.separates() is None})
    # NumPy wraps a long row, so there a line break is only a gap.
    wrapped = [
        group
        for group in groups
        if group.opener == "["
        and group.breaks
        and group.gaps
        and _is_long_line(text, tokens[group.breaks[0] - 1].start)
    ]
    for *choices, wraps in product(*[(False, True)] * len(open_depths), (False, True)[: 1 + bool(wrapped)]):
        marks, usual = dict[int, tuple[str, str]](), not wraps
        for group in groups:
            separates = group.separates()
            if separates is None:
                separates = choices[open_depths.index(min(group.depth, 2))]
                usual &= not group.signed and separates == (group.opener == "[")
            marks |= dict.fromkeys(group.gaps * separates, ("GAP", " "))
            marks |= dict.fromkeys(group.breaks, ("GAP", " ") if wraps and group in wrapped else ("ROW", "\n"))
        marked = []
        for index, token in enumerate(tokens):
            marked += [Token(*marks[index], token.start), token] if index in marks else [token]
        yield _ended(marked), usual


def _is_long_line(text: str, position: int) -> bool:
    return position - text.rfind("\n", 0, position) > 50


def _ended(tokens: list[Token]) -> list[Token]:
    """A separator with nothing after it, as in [1, 2,], separates nothing."""
    last = len(tokens) - 1
    return [
        token
        for index, token in enumerate(tokens)
        if token.type not in ("COMMA", "ROW") or not index or (index < last and tokens[index + 1].type != "CLOSE")
    ]
