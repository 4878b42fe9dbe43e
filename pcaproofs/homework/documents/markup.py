"""Markdown with LaTeX maths, written out in each format. Raw HTML, images and links are plain text here."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from html import escape

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from pcaproofs.errors import InputError
from pcaproofs.homework.documents.escaping import checked_maths, latex_text, printable, typst_maths, typst_string
from pcaproofs.rendering import mathml

_MATHS_OR_CODE = re.compile(r"\\[\\$]|\$\$.*?\$\$|\$.*?\$|`.*?`", re.DOTALL)
_STRAY_LATEX = re.compile(r"\\(?:[A-Za-z]{2,}|[(\[])")
_TALL = "\\displaystyle "
_LONG = 110  # characters of LaTeX from which a displayed formula may need shrinking


@dataclass(frozen=True, eq=False)
class Dialect:
    """How one format writes text, maths and code. `around` has a pattern with %s for each Markdown container."""

    text: Callable[[str], str]
    inline: Callable[[str], str]
    display: Callable[[str], str]
    code: Callable[[str], str]
    listing: Callable[[str], str]
    around: Mapping[str, str]


def _tags(**names: str) -> dict[str, str]:
    return {node: f"<{tag}>%s</{tag}>" for node, tag in names.items()}


_HTML = _tags(paragraph="p", em="em", strong="strong", bullet_list="ul", ordered_list="ol", list_item="li")


def _html(inline: Callable[[str], str], display: Callable[[str], str]) -> Dialect:
    def text(words: str) -> str:
        return escape(printable(words))

    return Dialect(text, inline, display, lambda c: f"<code>{text(c)}</code>", lambda c: f"<pre>{text(c)}</pre>", _HTML)


def _typst_inline(latex: str) -> str:
    formula = f"${typst_maths(latex.removeprefix(_TALL)).strip()}$"
    return (
        f"#box(inset: (y: 2pt), $#math.display({formula})$);"
        if "matrix" in latex or latex.startswith(_TALL)
        else formula
    )


def _typst_display(latex: str) -> str:
    formula = f"$ {typst_maths(latex)} $"
    return f"#fit({formula})" if len(latex) > _LONG else formula


def _latex_listing(code: str) -> str:
    lines = (latex_text(line).replace(" ", "~") or "~" for line in code.rstrip().split("\n"))
    return (
        "\\begin{quote}\\ttfamily\\small\n"
        + "\\\\\n".join(lines).replace("\\_", "{\\char95}").replace("\\textgreater{}", "{>}")
        + "\n\\end{quote}\n"
    )


DIALECTS = {
    "html": _html(lambda latex: mathml(checked_maths(latex)), lambda latex: mathml(checked_maths(latex), True)),
    # Moodle and Canvas typeset with MathJax.
    "lms": _html(
        lambda latex: rf"\({escape(checked_maths(latex))}\)", lambda latex: f"<p>$${escape(checked_maths(latex))}$$</p>"
    ),
    "typ": Dialect(
        lambda text: f"#{typst_string(text)};",
        _typst_inline,
        _typst_display,
        lambda code: f"#raw({typst_string(code)});",
        lambda code: f"#raw({typst_string(code.rstrip())}, block: true)\n",
        {"paragraph": "%s\n\n", "em": "#emph[%s];", "strong": "#strong[%s];", "list_item": "[%s],"}
        | {"bullet_list": "#list(%s)\n\n", "ordered_list": "#enum(%s)\n\n"},
    ),
    "tex": Dialect(
        latex_text,
        lambda latex: f"${checked_maths(latex)}$",
        lambda latex: (
            f"\\[ \\fit{{{checked_maths(latex)}}} \\]\n" if len(latex) > _LONG else f"\\[ {checked_maths(latex)} \\]\n"
        ),
        lambda code: "\\texttt{" + latex_text(code).replace("\\_", "{\\char95}") + "}",
        _latex_listing,
        {"paragraph": "%s\n\n", "em": "\\emph{%s}", "strong": "\\textbf{%s}", "list_item": "\\item %s"}
        | {
            f"{kind}_list": f"\\begin{{{name}}}\n%s\\end{{{name}}}\n"
            for kind, name in (("bullet", "itemize"), ("ordered", "enumerate"))
        },
    ),
}


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "typographer": True}).enable("smartquotes")
    parser.disable(["link", "image", "autolink", "reference", "heading", "lheading", "hr", "blockquote", "code"])
    return parser.use(dollarmath_plugin, allow_labels=False, double_inline=True)


def _written(node: SyntaxTreeNode, dialect: Dialect) -> str:
    match node.type:
        case "text":
            return dialect.text(node.content) if node.content else ""
        case "softbreak" | "hardbreak":
            return dialect.text(" ")
        case "math_inline":
            return dialect.inline(node.content.strip())
        case "math_block" | "math_inline_double":
            return dialect.display(node.content.strip())
        case "code_inline":
            return dialect.code(node.content)
        case "fence":
            return dialect.listing(node.content)
    inside = "".join(_written(child, dialect) for child in node.children)
    return dialect.around.get(node.type, "%s") % inside


@lru_cache(maxsize=2048)
def _tree(source: str, inline: bool) -> SyntaxTreeNode:
    return SyntaxTreeNode(_parser().parseInline(source) if inline else _parser().parse(source))


@lru_cache(maxsize=4096)
def convert(source: str, dialect: str, inline: bool = False) -> str:
    """The Markdown in a dialect. With `inline` it is one run of text, with no paragraph around it."""
    return _written(_tree(source, inline), DIALECTS[dialect]).rstrip()


def check_markdown(source: str, place_of: Callable[[str], str]) -> None:
    """Refuse formulas that cannot be typeset. `place_of` finds where a piece of the source stands in its file."""
    for node in _tree(source, False).walk():
        if node.type == "inline" and (stray := _STRAY_LATEX.search(_MATHS_OR_CODE.sub("", node.content))):
            raise InputError(f"{stray[0]} is outside any formula; put maths between $ or $$", place_of(stray[0]))
        if node.type.startswith("math"):
            try:
                checked_maths(node.content.strip())
            except InputError as error:
                error.place = place_of(node.content.strip()[:8])
                raise
