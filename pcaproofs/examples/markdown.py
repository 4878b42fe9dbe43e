"""Marks in Markdown, Quarto and notebooks: spans that show only their content, or the LaTeX macros inside maths."""

import html
import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from markdown_it import MarkdownIt
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from pcaproofs.errors import InputError, unknown
from pcaproofs.examples.latex import line_finder, macros
from pcaproofs.examples.marks import Mark, as_printed, blanked

_UNREAD = re.compile(
    r"<!--.*?(?:-->|\Z)|<(pre|code)\b.*?</\1>|(?<![`\\])(`+)(?!`)(?:(?!\n[ \t]*\n).)*?(?<!`)\2(?!`)", re.DOTALL
)
_ATTRIBUTE = re.compile(r"""([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>}]+))""")
_QUOTED = r"""(?:"[^"]*"|'[^']*'|[^"'%s])*"""
_TAG = re.compile(
    rf"<(?P<tag>\w+)(?=[^<]*?pca)\s(?P<attributes>{_QUOTED % '>'})>"
    r"(?=(?P<content>.{0,200000}?)(?P<close></(?P=tag)>)|)",
    re.DOTALL | re.IGNORECASE,
)
# Fences that GitHub and Jupyter Book render as maths or as prose.
_RENDERED = re.compile(
    r"math$|\{(?:math|note|tip|hint|important|warning|caution|attention|admonition"
    r"|seealso|margin|dropdown|prf:\w+|exercise|solution)\}"
)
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
    _blank_code(lines, 0, len(lines))
    visible = _UNREAD.sub(lambda found: blanked(found[0]), "\n".join(lines))
    found = list(macros(visible, place))
    for span in (*_TAG.finditer(visible), *(_BRACKETED.finditer(visible) if "]{" in visible else ())):
        found += [(span.start(), mark) for mark in _span_marks(span, text, place)]
    return [mark for _, mark in sorted(found, key=lambda pair: pair[0])]


def _blank_code(lines: list[str], start: int, stop: int, depth: int = 0) -> None:
    parser = MarkdownIt().use(dollarmath_plugin).use(admon_plugin).use(deflist_plugin)
    parser.use(footnote_plugin, move_to_end=False).disable("inline")
    for token in parser.parse("\n".join(lines[start:stop])):
        if token.type in ("fence", "code_block") and token.map:
            first, last = (start + line for line in token.map)
            if token.type == "fence" and _RENDERED.match(token.info.strip()) and depth < 9:
                lines[first], lines[last - 1] = blanked(lines[first]), lines[last - 1].replace("`", " ")
                _blank_code(lines, first, last, depth + 1)
            else:
                lines[first:last] = map(blanked, lines[first:last])


def _shown(markup: str) -> str:
    """What a span's content looks like, without its emphasis."""
    markup = re.sub(r"<sup>(.*?)</sup>", r"^(\1)", re.sub(r"<sub>(.*?)</sub>", r"_\1", markup)).replace("^(T)", "^T")
    markup = html.unescape(re.sub(r"</?(?:b|i|em|strong|code|u|var|mark)>", "", markup)).strip()
    return re.sub(r"^(\*{1,3}|_{1,3})(.*)\1$", r"\2", markup, flags=re.DOTALL)


def _span_marks(span: re.Match[str], text: str, place: Callable[[int], str]) -> Iterator[Mark]:
    attributes = {
        found[1].lower().removeprefix("data-"): (html.unescape(found[2] or found[3] or found[4] or ""), found.start())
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
                yield Mark(
                    "given", "data_file" if key == "file" else key, given, place(span.start("attributes") + offset)
                )
        return
    if span["content"] is None:
        raise InputError("this tag is never closed", here)
    content = _shown(text[slice(*span.span("content"))])
    if kind == "pca-given":
        yield Mark("given", value, content, here)
    else:
        end = span.end("close") if "close" in span.groupdict() else span.end()
        yield Mark("claim", value, as_printed(content, span.string, span.start(), end), here)
