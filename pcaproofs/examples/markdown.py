"""Marks in Markdown, Quarto and notebooks: spans that show only their content, or the LaTeX macros inside maths."""

import html
import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from pcaproofs.errors import InputError, unknown
from pcaproofs.examples.latex import line_finder, macros
from pcaproofs.examples.marks import Mark, as_printed, blanked

_UNREAD = re.compile(
    r"<!--.*?(?:-->|\Z)|<(pre|code)\b.*?</\1>|(?<![`\\])(`+)(?!`)(?:(?!\n[ \t]*\n).)*?(?<!`)\2(?!`)", re.DOTALL
)
_ATTRIBUTE = re.compile(r"""([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>}]+))""")
_QUOTED = r"""(?:"[^"]*"|'[^']*'|[^"'%s])*"""
_SPAN = re.compile(rf"<span\b(?P<attributes>{_QUOTED % '>'})>(?=(?P<content>.*?)</span>|)", re.DOTALL | re.IGNORECASE)
# Pandoc's own spelling of a span, which Quarto uses.
_BRACKETED = re.compile(rf"\[(?P<content>(?:[^][]|\[[^][]*\]){{0,5000}})\]\{{(?P<attributes>{_QUOTED % '}'})\}}")
_KINDS = ("pca", "pca-given", "pca-example")


def markdown_marks(path: Path, text: str) -> list[Mark]:
    return _marks(text, line_finder(str(path), text))


def notebook_marks(path: Path, text: str) -> list[Mark]:
    """The marks in a notebook's Markdown cells, each placed at its line of the file."""
    try:
        cells = [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(text)["cells"]]
    except (ValueError, KeyError, TypeError):
        raise InputError("is not a Jupyter notebook", str(path)) from None
    # Jupyter saves each line of a cell on a line of its own.
    starts = list(re.finditer(r'"source"\s*:\s*(?:\[(\s*))?', text))
    marks, line, counted = [], 1, 0
    for (kind, source), start in zip(cells, starts, strict=False):
        line, counted = line + text.count("\n", counted, start.end()), start.end()
        if kind == "markdown":
            marks += _marks(source, line_finder(str(path), source if "\n" in (start[1] or "") else "", line))
    return marks


def _marks(text: str, place: Callable[[int], str]) -> list[Mark]:
    if "pca" not in text:
        return []
    lines = text.split("\n")
    for token in MarkdownIt().use(dollarmath_plugin).disable("inline").parse(text):
        if token.type in ("fence", "code_block") and token.map:
            lines[slice(*token.map)] = [" " * len(line) for line in lines[slice(*token.map)]]
    text = _UNREAD.sub(blanked, "\n".join(lines))
    found = [(offset, mark) for offset, mark in macros(text, place) if isinstance(mark, Mark)]
    for span in (*_SPAN.finditer(text), *(_BRACKETED.finditer(text) if "]{" in text else ())):
        found += [(span.start(), mark) for mark in _span_marks(span, place)]
    return [mark for _, mark in sorted(found, key=lambda pair: pair[0])]


def _span_marks(span: re.Match[str], place: Callable[[int], str]) -> Iterator[Mark]:
    attributes = {
        re.sub("^data-(?=pca)", "", found[1].lower()): (
            html.unescape(found[2] or found[3] or found[4] or ""),
            found.start(),
        )
        for found in _ATTRIBUTE.finditer(span["attributes"])
    }
    kind, here = next((name for name in attributes if name.startswith("pca")), None), place(span.start())
    if kind is None:
        return
    if kind not in _KINDS:
        raise InputError(unknown("attribute", kind, _KINDS).cause, here)
    value = attributes.pop(kind)[0]
    if kind == "pca-example":
        yield Mark("example", "", value, here)
        for key, (given, offset) in attributes.items():
            if key not in ("id", "class", "style"):
                yield Mark("given", key, given, place(span.start("attributes") + offset))
        return
    if span["content"] is None:
        raise InputError("this span is never closed", here)
    content = re.sub(r"^(\*{1,3}|_{1,3})(.*)\1$", r"\2", html.unescape(span["content"]).strip(), flags=re.DOTALL)
    before = span.string[max(0, span.start() - 30) : span.start()]
    yield (
        Mark("claim", value, as_printed(content, before), here)
        if kind == "pca"
        else Mark("given", value, content, here)
    )
