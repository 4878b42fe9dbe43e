"""Outcomes and the catalogue as HTML and LaTeX, through templates/proofs."""

from markupsafe import Markup

from pcaproofs.rendering import environment, mathml


def _html_prose(words: str) -> Markup:
    return Markup().join(mathml(piece) if place % 2 else piece for place, piece in enumerate(words.split("$")))


def _maths_prose(words: str) -> str:
    """Words with mathematics between dollars, for use inside a formula."""
    return "".join(
        piece if place % 2 or not piece else rf"\text{{{piece}}}" for place, piece in enumerate(words.split("$"))
    )


def render(template: str, **values: object) -> str:
    """One of the templates, filled in. The words in it are our own; a user's statement is printed from its tree."""
    jinja = environment()
    jinja.filters |= {"prose": _html_prose, "in_maths": _maths_prose}
    return jinja.get_template(f"proofs/{template}").render(values)
