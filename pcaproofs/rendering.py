"""The one Jinja environment behind every document, and typeset maths for web pages."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from jinja2 import FileSystemLoader, StrictUndefined, select_autoescape
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup
from math_core import LatexError, LatexToMathML

from pcaproofs.errors import InputError
from pcaproofs.resources import TEMPLATES


@cache
def _converter() -> LatexToMathML:
    return LatexToMathML(fancy_error=False)


def mathml(latex: str, display: bool = False) -> Markup:
    """LaTeX maths as MathML, which browsers typeset offline."""
    try:
        return Markup(_converter().convert_with_local_state(latex, displaystyle=display))
    except LatexError as error:
        raise InputError(f"cannot typeset ${latex}$: {error}") from None


def environment(overrides: Sequence[Path] = ()) -> ImmutableSandboxedEnvironment:
    """Templates from `overrides`, then the bundled ones. Those named `.html` or `.xml` escape what they print."""
    jinja = ImmutableSandboxedEnvironment(
        loader=FileSystemLoader([*overrides, TEMPLATES]),
        autoescape=select_autoescape(["html", "xml"], default_for_string=False),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    jinja.filters["mathml"] = mathml
    return jinja
