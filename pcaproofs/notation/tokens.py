"""Typed text as tokens of answer.lark, once for each way in which its commas and spaces can be meant."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from pcaproofs import limits
from pcaproofs.errors import UnreadableError
from pcaproofs.notation.spellings import (
    CLOSERS,
    HINTS,
    MATRIX_ENVIRONMENTS,
    NOTHING,
    SPELLINGS,
    SUPERSCRIPTS,
)


class Token(NamedTuple):
    type: str
    value: str
    start: int
    space: str = ""  # the white space before it: "", " ", a tab for a wide gap, or a newline


class Misfit(UnreadableError):
    """One way of reading the text fails at `position`. A `final` fault rules out the other ways too."""

    def __init__(self, cause: str, position: int, final: bool = False) -> None:
        super().__init__(cause)
        self.position, self.final = position, final


# Numbers. The three patterns differ in what a comma between digits means.
_TAIL = r"(?:[eE][-+]?\d+)?(?:\.\.\.|…|\\[lc]?dots\b)?"
_POINT = r"(?:\d*\.\d*\\(?:overline|bar)\{\d+\}|\d+\.\d+|\d+(?:\.(?![.]))?|\.\d+)"
_GROUPED = r"[1-9]\d{0,2}(?:(?:%s)\d{3}(?!\d))+"
_ALWAYS_GROUPED = _GROUPED % r"'|\\,|,\\![ ]*" + r"(?:\.\d+)?|[1-9]\d{0,2}(?:\.\d{3}){2,}(?![.,]?\d)"
_COMMA = r",|\{,\}"
_NUMBERS = {
    "separator": f"{_ALWAYS_GROUPED}|{_POINT}",
    "decimal": rf"(?:{_GROUPED % '[.]'}|\d+)(?:{_COMMA})\d+(?!,\d)|\d+(?![.,]\d)",
    "thousands": rf"{_GROUPED % _COMMA}(?:\.\d+)?(?!,\d)|{_POINT}(?!,\d)",
}
_SYMBOLS = "|".join(
    re.escape(s) for s in sorted(SPELLINGS, key=len, reverse=True) if len(s) > 1 and not s[-1].isalpha()
)
_TOP = r"(?:[Tt]\b|⊤|\\top|\\intercal|\\prime)"
_LEXEMES = rf"""
    (?P<space>\s+)
  | (?P<number>(?>NUMBER){_TAIL})
  | (?P<transpose>\^\s*(?:\{{{NOTHING}*\s*(?:\\(?:mathsf|mathrm|rm|sf)\s*)?{_TOP}{NOTHING}*\s*\}}
        |{NOTHING}*{_TOP})|(?<=[)\]])\.?T\b)
  | (?P<superscript>[⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+)
  | (?P<root>\\sqrt\s*\[\s*(?P<degree>\d{{1,9}})\s*\])
  | (?P<begin>\\begin\s*\{{(?P<opened>\w+)\*?\}}(?:\s*\{{[lcr| ]+\}}|\[[lcr]\])?)
  | (?P<end>\\end\s*\{{(?P<closed>\w+)\*?\}})
  | (?P<row>\\\\(?:\[[-\d.]+\s*[a-z]{{2}}\])?)
  | (?P<word>{_SYMBOLS}|\\[A-Za-z]+|(?:np|numpy|math|sp|sympy|torch)\.(?P<member>\w+)|[A-Za-z]+|\.\.\.|.)
"""
_PATTERNS: dict[str, re.Pattern[str]] = {}

_WRAPPER = re.compile(r"(\\(?:text|textrm|textbf|mathrm|mathsf|operatorname|mbox)\s*\{)([A-Za-z .%]*)\}")
# A name for the value, such as λ₁, PC 1, \mathbf{v}_2, AᵀA, Var(PC1) or σ₁²/(n-1), and the sign after it.
_LABEL = re.compile(
    rf"""(?P<label>(?:[^\W\d]|\\[A-Za-z]+)
        (?:[\w^{{}}'ᵀ⊤̂̄⃗ {NOTHING}]|\.(?=\w)|\\(?!approx|sim|cong|doteq|sqrt|[dt]?frac)[A-Za-z]+
          |\([\w^ ]{{1,20}}\)|\[\d+\]|/\s*(?:\([nm] ?- ?1\)|[nm]\b)){{0,60}}?)
        \s*(?:(?P<colon>:(?!=))|(?=[=≈~:]|\\approx|\\sim))""",
    re.VERBOSE,
)
_FIRST_WORD = re.compile(r"\\?[A-Za-z]+|.")
_NOT_A_NAME = re.compile(r"\b(?:or|not|and)\b", re.IGNORECASE)
_ENDS = frozenset({"NUMBER", "VULGAR", "CLOSE", "SUPERSCRIPT", "PERCENT", "TRANSPOSE"})
_STARTS = frozenset({"NUMBER", "VULGAR", "OPEN", "RADICAL", "FRAC", "FUNCTION", "SIGN", "LABEL"})
_BEFORE_LABEL = frozenset({"COMMA", "ROW", "RELATION"})


def comma_meanings(text: str) -> list[str]:
    """The meanings that a comma between digits could have here, the usual one first."""
    if not re.search(r"\d(?:,|\{,\})\d", text):
        return ["separator"]
    return ["separator"] * ("{,}" not in text) + ["decimal", "thousands"]


def scan(text: str, comma: str) -> list[Token]:
    """The tokens, with white space not yet given a meaning."""
    if comma not in _PATTERNS:
        _PATTERNS[comma] = re.compile(_LEXEMES.replace("NUMBER", _NUMBERS[comma]), re.VERBOSE | re.DOTALL | re.ASCII)
    lexeme, tokens, position, space, depth = _PATTERNS[comma].match, list[Token](), 0, "", 0
    if "\\" in text:
        text = _WRAPPER.sub(lambda found: NOTHING * len(found[1]) + found[2] + NOTHING, text)
    labelled = any(sign in text for sign in ("=", ":", "≈", "~", "\\approx", "\\sim"))
    while found := lexeme(text, position):
        start, position, kind, typed = position, found.end(), found.lastgroup, found[0]
        if kind == "space":
            space = "\n" if "\n" in space + typed else "\t" if "\t" in space + typed else " "
            continue
        if labelled and kind == "word" and not depth and (not tokens or space or tokens[-1].type in _BEFORE_LABEL):
            label = _label(text, start)
            if label:
                tokens.append(Token("LABEL", label["label"].replace(NOTHING, "").strip(), start, space))
                tokens += [Token("RELATION", "=", label.end() - 1)] * bool(label["colon"])
                position, space = label.end(), ""
                continue
        kind, value = ("NUMBER", _digits(typed, comma)) if kind == "number" else _meaning(found)
        if kind in ("SKIP", "WIDE"):
            space = "\t" if kind == "WIDE" and space != "\n" else space
        elif kind == "COMMA" and typed == "and" and tokens and tokens[-1].type == "COMMA":
            space = ""
        else:
            depth += (kind == "OPEN") - (kind == "CLOSE")
            # LaTeX pays no heed to a space before a command, so neither do we.
            tokens.append(Token(kind, value, start, "" if space == " " and typed[0] == "\\" else space))
            space = ""
            if typed[0] == "\\" and kind in ("FRAC", "RADICAL"):
                position = _bare_arguments(text, position, 2 if kind == "FRAC" else 1, tokens)
    return tokens


def _label(text: str, start: int) -> re.Match[str] | None:
    label = _LABEL.match(text, start)
    if not label or _NOT_A_NAME.search(label["label"]):
        return None
    word = _FIRST_WORD.findall(label["label"])[0]
    kind = SPELLINGS.get(word if word[0] == "\\" else word.lower(), ("", ""))[0]
    if kind == "FUNCTION" or word in ("x", "X"):  # C, S and x are names too, where no bracket follows
        return None if "(" in label["label"] or "[" in label["label"] else label
    return None if kind or word in (r"\begin", "np", "math") else label


def _digits(typed: str, comma: str) -> str:
    """The number with a decimal point and no grouping."""
    if typed.isdigit():
        return typed
    typed = (
        re.sub(r"…|\\[lc]?dots", "...", typed).replace("{,}", ",") if not typed[-1].isdigit() or "{" in typed else typed
    )
    body, dots = (typed[:-3], "...") if typed.endswith("...") else (typed, "")
    if comma == "decimal" or body.count(".") > 1:
        return body.replace(".", "").replace(",", ".") + dots
    return (re.sub(r"\\,|,\\! *|[,']", "", body) if "," in body or "'" in body else body) + dots


def _meaning(found: re.Match[str]) -> tuple[str, str]:
    typed = found[0]
    match found.lastgroup:
        case "word":
            word = found["member"] or typed
            if spelling := SPELLINGS.get(word) or (word[0] != "\\" and SPELLINGS.get(word.lower())):
                return spelling
            if word == NOTHING:
                return "SKIP", ""
            raise Misfit(HINTS.get(word.lower(), f"{typed!r} is not understood"), found.start())
        case "transpose":
            return "TRANSPOSE", "T"
        case "superscript":
            return "SUPERSCRIPT", typed.translate(SUPERSCRIPTS)
        case "root":
            return "RADICAL", found["degree"]
        case "row":
            return "ROW", ";"
    name = found["opened"] or found["closed"]
    if name not in MATRIX_ENVIRONMENTS:
        raise Misfit(HINTS.get(name, f"{name} is not a matrix environment"), found.start())
    return ("OPEN" if found["opened"] else "CLOSE"), name


_ARGUMENT = re.compile(r"\s*(?:(\d)|(\{))")


def _bare_arguments(text: str, position: int, count: int, tokens: list[Token]) -> int:
    r"""In \frac12 and \sqrt2 an argument is one digit. Takes those that come before any braces."""
    for _ in range(count):
        found = _ARGUMENT.match(text, position)
        if not found or found[2]:
            break
        position = found.end()
        tokens += _braced(Token("NUMBER", found[1], position - 1))
    return position


def _braced(token: Token) -> list[Token]:
    return [Token("OPEN", "{", token.start), token._replace(space=""), Token("CLOSE", "}", token.start)]


@dataclass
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
    index = -1
    while (index := index + 1) < len(tokens):
        token, group = tokens[index], stack[-1]
        if owed and token.type == "NUMBER" and len(token.value) == 1:
            tokens[index : index + 1] = _braced(token)
            token = tokens[index]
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
        group.commas |= token.type == "COMMA"
        group.rows |= token.type == "ROW"
        owed = 2 if token.type == "FRAC" else group.arguments_left if token.type == "CLOSE" else 0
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
