"""Typed text as tokens of answer.lark, for each meaning that a comma between digits can have."""

import re
from typing import NamedTuple

from pcaproofs.errors import UnreadableError
from pcaproofs.notation.spellings import (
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


class TwoWays(Misfit):
    """One way of reading the text has two meanings. Only a way that has the expected shape can outweigh it."""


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
    re.escape(s)
    for s in sorted(SPELLINGS, key=len, reverse=True)
    if len(s) > 1 and (not s[-1].isalpha() or s[0] == "&")
)
_TOP = r"(?:[Tt]\b|⊤|\\top|\\intercal|\\prime)"
_LEXEMES = rf"""
    (?P<space>\s+)
  | (?P<number>(?>NUMBER){_TAIL})
  | (?P<braced>\{{\d+\}})
  | (?P<transpose>\^\s*(?:\{{{NOTHING}*\s*(?:\\(?:!|mathsf|mathrm|rm|sf)\s*)*{_TOP}{NOTHING}*\s*\}}
        |{NOTHING}*{_TOP})|(?<=[)\]])\.?T\b)
  | (?P<superscript>[⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+)
  | (?P<root>\\sqrt\s*\[\s*(?P<degree>\d{{1,9}})\s*\])
  | (?P<begin>\\begin\s*\{{(?P<opened>\w+)\*?\}}(?:\s*\{{(?:[lcr| ]|@\{{\}})+\}}|\[[lcr]\])?)
  | (?P<end>\\end\s*\{{(?P<closed>\w+)\*?\}})
  | (?P<row>\\\\(?:\[[-\d.]+\s*[a-z]{{2}}\])?)
  | (?P<word>{_SYMBOLS}|\\[A-Za-z]+|(?:np|numpy|math|sp|sympy|torch)\.(?P<member>\w+)|[A-Za-z]+|\.\.\.|.)
"""
_PATTERNS: dict[str, re.Pattern[str]] = {}

_PHANTOM = re.compile(r"\\h?phantom\s*(?:\{[^{}]*\}|-)")
_WRAPPER = re.compile(r"(\\(?:text|textrm|textbf|mathrm|mathsf|operatorname|mbox)\s*\{)([A-Za-z .%]*)\}")
# A name for the value, such as λ₁, PC 1, \mathbf{v}_2, AᵀA, Var(PC1) or σ₁²/(n-1), and the sign after it.
_LABEL = re.compile(
    rf"""(?P<label>(?:[^\W\d]|\\[A-Za-z]+)
        (?:[\w^{{}}'ᵀ⊤̂̄⃗ {NOTHING}]|\.(?=\w)|\\(?!approx|sim|cong|doteq|sqrt|[dt]?frac)[A-Za-z]+
          |_\{{\d+(?:,\s?\d+)+\}}|\([\w^ ]{{1,20}}\)|\[\d+\]|/\s*(?:\([nm] ?- ?1\)|[nm]\b)){{0,60}}?)
        \s*(?:(?P<colon>:(?!=))|(?=[=≈~:]|\\approx|\\sim))""",
    re.VERBOSE,
)
_RELATION = re.compile(r"[=:≈~]|\\approx|\\sim")
_COMMA_IN_DIGITS = re.compile(r"\d(?:,|\{,\})\d")
_FIRST_WORD = re.compile(r"\\?[A-Za-z]+|.")
_NOT_A_NAME = re.compile(r"\b(?:or|not|and)\b", re.IGNORECASE)
_BEFORE_LABEL = frozenset({"COMMA", "ROW", "RELATION"})


def comma_meanings(text: str) -> list[str]:
    """The meanings that a comma between digits could have here, the usual one first."""
    if not _COMMA_IN_DIGITS.search(text):
        return ["separator"]
    return ["separator"] * ("{,}" not in text) + ["decimal", "thousands"]


def scan(text: str, comma: str) -> list[Token]:
    """The tokens, with white space not yet given a meaning."""
    if comma not in _PATTERNS:
        _PATTERNS[comma] = re.compile(_LEXEMES.replace("NUMBER", _NUMBERS[comma]), re.VERBOSE | re.DOTALL | re.ASCII)
    lexeme, tokens, position, space, depth = _PATTERNS[comma].match, list[Token](), 0, "", 0
    if "\\" in text:
        text = _PHANTOM.sub(lambda found: NOTHING * len(found[0]), text)
        text = _WRAPPER.sub(lambda found: NOTHING * len(found[1]) + found[2] + NOTHING, text)
    labelled = _RELATION.search(text)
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
        if kind == "number":
            kind, value = "NUMBER", _digits(typed, comma)
        else:
            kind, value = SPELLINGS.get(typed) or _meaning(found)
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
        case "braced":
            return "BRACED", typed[1:-1]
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
        tokens.append(Token("BRACED", found[1], position - 1))
    return position
