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
      | (?<!\\let)\\iffalse\b(?:\\if(?!f\b)[a-z]+\b.*?\\fi\b|.)*?(?:\\fi\b|\\else\b)
      | \\end\{document\}.*
      | (?P<escaped>\\[\\%])
      | %[^\n]*""",
    re.VERBOSE | re.DOTALL,
)
_COMMAND = re.compile(r"\\(?:\\|(?P<name>pca[A-Za-z]*|input|include|subfile)(?![A-Za-z])\*?\s*(?=\{))")
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_KINDS: dict[str, Any] = {"pcaexample": "example", "pcagiven": "given", "pca": "claim"}


def latex_marks(path: Path, text: str, included: set[Path], root: Path | None = None) -> Iterator[Mark]:
    r"""The marks of a file and of those that it pulls in with \input or \include, which are added to `included`."""
    text = _UNREAD.sub(lambda found: found["escaped"] or blanked(found), text)
    place = line_finder(str(path), text)
    for _, mark in macros(text, place, (path.parent, root or path.parent)):
        if isinstance(mark, Mark):
            yield mark
        elif mark.resolve() not in included:
            included.add(mark.resolve())
            yield from latex_marks(mark, files.read_text(mark), included, root or path.parent)


def line_finder(name: str, text: str, first: int = 1) -> Callable[[int], str]:
    """A function from an offset in the text, which starts at line `first`, to `file:line`."""
    ends = [found.start() for found in re.finditer("\n", text)]
    return lambda offset: f"{name}:{bisect_left(ends, offset) + first}"


def macros(text: str, place: Callable[[int], str], folders: tuple[Path, ...] = ()) -> Iterator[tuple[int, Mark | Path]]:
    """Each of our macros, and each file in `folders` that is pulled in, with its offset."""
    for found in _COMMAND.finditer(text):
        name, start = found["name"], found.start()
        if name in _KINDS:
            first, end = _argument(text, found.end(), place(start))
            key, value = ("", first) if name == "pcaexample" else (first, _argument(text, end, place(start))[0])
            if "#" in key + value:
                raise InputError(
                    "a mark inside a macro's definition cannot be checked; mark the printed value", place(start)
                )
            yield (
                start,
                Mark(
                    _KINDS[name],
                    key,
                    as_printed(value, text[max(0, start - 30) : start]) if name == "pca" else value,
                    place(start),
                ),
            )
        elif name and name.startswith("pca"):
            if not re.search(rf"(?:command|def|Operator)\*?\{{?\\{name}\b", text):
                raise InputError(
                    unknown("command", f"\\{name}", (f"\\{known}" for known in _KINDS)).cause, place(start)
                )
        elif name:
            target = _argument(text, found.end(), place(start))[0].strip()
            candidates = (folder / (target + suffix) for folder in reversed(folders) for suffix in (".tex", ""))
            if file := next((candidate for candidate in candidates if candidate.is_file()), None):
                yield start, file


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
