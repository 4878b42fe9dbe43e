r"""The marks of pcaproofs.sty in LaTeX source: \pcaexample{title}, \pcagiven{key}{value} and \pca{quantity}{value}."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from pcaproofs import files
from pcaproofs.errors import InputError, unknown
from pcaproofs.examples.marks import Mark, as_printed, blanked

# One pass from left to right, since a % inside verbatim text starts no comment, and the reverse.
_UNREAD = re.compile(
    r"""\\begin\{(?P<name>verbatim\*?|[BL]?Verbatim\*?|lstlisting|minted|comment|filecontents\*?)\}.*?(?:\\end\{(?P=name)\}|\Z)
      | \\(?:lstinline(?:\[[^]\n]*\])?|mintinline\{\w+\})\{[^\n]*?\}(?![{}])
      | \\(?:verb\*?|lstinline(?:\[[^]\n]*\])?|mintinline\{\w+\})(?P<fence>[^A-Za-z\s])[^\n]*?(?P=fence)
      | \\(?:url|href|path)\{[^{}\n]*\}
      | \\end\{document\}.*
      | (?P<escaped>\\[\\%])
      | %[^\n]*""",
    re.VERBOSE | re.DOTALL,
)
# \ifthenelse and its kin take arguments, and have no \fi.
_CONDITIONAL = re.compile(
    r"\\(?:(?:newif|let)\s*\\[a-zA-Z@]+\s*=?\s*(?:\\if(?:false|true))?|(iffalse|fi|else|if(?!f\b)[a-z]*+(?!\{))\b)"
)
_COMMAND = re.compile(
    r"""\\(?:\\
      | (?:(?:re)?newcommand|providecommand|def|let)\*?\s*\{?\\pca[A-Za-z]*
      | (?P<name>pca[A-Za-z]*)\*?
      | (?P<pull>input|include|subfile|(?:sub)?import\*?\{(?P<folder>[^{}]*)\})
        (?:\s*\{(?P<braced>[^{}]*)\}|[ ]+(?P<bare>[^\s{}\\]+)))""",
    re.VERBOSE,
)
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_KINDS: dict[str, Any] = {"pcaexample": "example", "pcagiven": "given", "pca": "claim"}


def latex_marks(path: Path, text: str, included: set[Path], root: Path | None = None) -> Iterator[Mark]:
    r"""The marks of a file and of those that it pulls in, which are added to `included`."""
    text = _without_false_branches(_UNREAD.sub(lambda found: found["escaped"] or blanked(found[0]), text))
    place, root = line_finder(str(path), text), root or path.parent
    for found in _COMMAND.finditer(text):
        if found["name"]:
            yield from _mark(found, place(found.start()))
        elif found["pull"] and "#" not in (
            target := (found["folder"] or "") + (found["braced"] or found["bare"] or "").strip()
        ):
            candidates = (folder / (target + suffix) for folder in (root, path.parent) for suffix in (".tex", ""))
            file = next((candidate for candidate in candidates if candidate.is_file()), None)
            if file is None:  # it may well be one of TeX's own
                yield Mark(
                    "warning", "", f"{target} was not found, so any claims in it are not checked", place(found.start())
                )
            elif file.resolve() not in included:
                included.add(file.resolve())
                yield from latex_marks(file, files.read_text(file), included, root)


def _without_false_branches(text: str) -> str:
    depth, start, pieces = 0, 0, []
    for found in _CONDITIONAL.finditer(text):
        word = found[1] or ""
        if not depth and word == "iffalse":
            pieces.append(text[start : found.start()])
            depth, start = 1, found.start()
        elif depth and not (depth := depth + word.startswith("if") - (word == "fi" or (word == "else" and depth == 1))):
            pieces.append(blanked(text[start : found.end()]))
            start = found.end()
    return "".join(pieces) + text[start:]


def line_finder(name: str, text: str, first: int = 1) -> Callable[[int], str]:
    """A function from an offset in the text, which starts at line `first`, to `file:line`."""
    ends = [found.start() for found in re.finditer("\n", text)]
    return lambda offset: f"{name}:{bisect_left(ends, offset) + first}"


def macros(text: str, place: Callable[[int], str]) -> Iterator[tuple[int, Mark]]:
    """Each of our macros in some other kind of document, with its offset."""
    for found in _COMMAND.finditer(text):
        if found["name"]:
            yield from ((found.start(), mark) for mark in _mark(found, place(found.start())))


def _mark(found: re.Match[str], place: str) -> Iterator[Mark]:
    name, text = found["name"], found.string
    if name not in _KINDS:
        # One that takes no argument, or that this file defines, is the author's own.
        if text.startswith("{", found.end()) and not re.search(rf"(?:command|def|Operator)\*?\{{?\\{name}\b", text):
            raise InputError(unknown("command", f"\\{name}", (f"\\{known}" for known in _KINDS)).cause, place)
        return
    first, end = _argument(text, found.end(), place)
    key, (value, end) = ("", (first, end)) if name == "pcaexample" else (first, _argument(text, end, place))
    if "#" in key + value:
        raise InputError("a mark inside a macro's definition cannot be checked; mark the printed value", place)
    yield Mark(_KINDS[name], key, as_printed(value, text, found.start(), end) if name == "pca" else value, place)


def _argument(text: str, start: int, place: str) -> tuple[str, int]:
    """The braced argument at `start`, and the offset after it."""
    while text[start : start + 1].isspace():
        start += 1
    if text[start : start + 1] != "{":
        raise InputError("this mark needs two arguments in braces, as in \\pca{variances[1]}{11.42}", place)
    depth = 0
    for found in _BRACE.finditer(text, start):
        depth += (found[0] == "{") - (found[0] == "}")
        if not depth:
            return text[start + 1 : found.start()], found.end()
    raise InputError("a brace of this mark is never closed", place)
