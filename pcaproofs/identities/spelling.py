"""Unicode and LaTeX respelt as the plain text that the grammar reads."""

import re
from unicodedata import normalize

from pcaproofs.errors import UnreadableError

SUBSCRIPT = r"_\s*(?:\{[^{}]*\}|\([^()]*\)|\d+|[A-Za-z])"
SUPERSCRIPT = r"\^\s*(?:\{[^{}]*\}|\([^()]*\)|-?\s*(?:\d+(?:\.\d+)?|[A-Za-z]))"

_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻ʳᵏ", "0123456789-rk")
_LOWERED = str.maketrans("₀₁₂₃₄₅₆₇₈₉₊₌ᵢⱼₖᵣₙₚ", "0123456789+=ijkrnp")
_CHARACTERS = str.maketrans(
    {
        **dict.fromkeys("−–", "-"),
        **dict.fromkeys("·⋅∙×∗@", "*"),
        **dict.fromkeys("′’'ᵀ", "^T "),
        **dict.fromkeys("𝟏𝟙", " e"),
        **dict.fromkeys("≤⩽", "<="),
        **dict.fromkeys("≥⩾", ">="),
        **dict.fromkeys("‖∥", "||"),
        **dict.fromkeys("μµ", " mu"),
        **dict.fromkeys("$&~", " "),
        **{"≠": "!=", "÷": "/", "√": " sqrt ", "∑": " sum", "⊤": "T", "½": "(1/2)"},
        **{"σ": " sigma", "λ": " lambda", "κ": " kappa", "Σ": " Sigma", "Λ": " Lambda"},
    }
)
_COMMANDS = {
    **{name: f" {name}" for name in ("sigma", "lambda", "mu", "kappa", "Sigma", "Lambda", "sum", "sqrt", "det")},
    **dict.fromkeys(("top", "intercal", "T"), "T"),
    **dict.fromkeys(("cdot", "times"), "*"),
    **dict.fromkeys(("le", "leq", "leqslant"), "<="),
    **dict.fromkeys(("ge", "geq", "geqslant"), ">="),
    **dict.fromkeys(("ne", "neq"), "!="),
    **dict.fromkeys(("frac", "dfrac", "tfrac"), " frac"),
    **dict.fromkeys(("tr", "Tr", "trace"), " tr "),
    **dict.fromkeys(("Vert", "lVert", "rVert"), "||"),
    **dict.fromkeys(("vert", "lvert", "rvert"), "|"),
    **dict.fromkeys(("left", "right", "quad", "qquad", "displaystyle", "limits"), " "),
    **{size + side: " " for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r")},
    **{"lt": "<", "gt": ">", "langle": "⟨", "rangle": "⟩", "norm": " norm"},
}
_FONT = r"\\(?:math(?:bf|bb|rm|sf|it|ds)|boldsymbol|bm|vec|text(?:bf|rm|sf)?|operatorname)"
_BEFORE = (
    (r"\\(?:math(?:bf|bb|ds)|boldsymbol|bm|vec)\s*(?:\{\s*1\s*\}|1)", " e"),
    (_FONT + r"\s*\{([^{}]*)\}", r" \1 "),
    (_FONT + r"(?![A-Za-z])", " "),
    (r"\\[,;:! ()\[\]]", " "),
    (r"\\\|", "||"),
    (r"\^\s*\\prime|\^\{\s*\\prime\s*\}", "'"),
    (r"(?<!\^)(?<!\^\{)⊤", "'"),
)
_AFTER = (
    (r"\*\*", "^"),
    (r"==", "="),
    (r"\.T(?![A-Za-z])|(?<=[UV])t(?![a-z])", "^T "),
    (r"\b(?:trace|Trace|Tr)(?![a-z])", "tr"),
    (r"\bcond\b", "kappa"),
    (r"frac\s*(\d)", r"frac{\1}"),
    (r"(frac\{\d\})\s*(\w)", r"\1{\2}"),
    (r"(?<![\d.^_])11(?=\s*\^\s*\{?\s*T)", " e e"),
    (r"(?<![\d.^_])1_\{?[nm]\}?", " e"),
    (r"(?<=[HAY])1(?![\d.])", " 1"),
    (r"([UVSXA]|Sigma)k(?![a-z])", r"\1_k"),
    (r"(?<![a-z])([uv]|sigma|lambda)([ijk])(?![a-z])", r"\1_\2"),
    (rf"({SUPERSCRIPT})\s*({SUBSCRIPT})", r"\2\1"),
    (r"Sigma(?=\s*_\s*[{(]?\s*[ij])", "sum"),
    (r"[\s.,]+$", ""),
)


def respell(text: str) -> str:
    r"""The same statement in plain text, with each norm between ⟦ and ⟧.

    >>> " ".join(respell(r"\|X vᵢ\|² = \sigma^2_i").split())
    '⟦X v_{i}⟧^{2} = sigma_i^2'
    """
    for pattern, replacement in _BEFORE:
        text = re.sub(pattern, replacement, text)
    text = re.sub(r"\\([A-Za-z]+)", _command, text)
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻ʳᵏ]+", lambda run: f"^{{{run[0].translate(_RAISED)}}}", text.replace("⁻ᵀ", "^{-T}"))
    text = re.sub("[₀-₊₌ᵢⱼₖᵣₙₚ]+", lambda run: f"_{{{run[0].translate(_LOWERED)}}}", text)
    text = re.sub(
        "[\U0001d400-\U0001d7cd]", lambda styled: normalize("NFKC", styled[0]), text
    )  # bold and italic letters
    text = " ".join(text.translate(_CHARACTERS).split())
    for pattern, replacement in _AFTER:
        text = re.sub(pattern, replacement, text)
    return _paired_bars(text)


def _command(match: re.Match[str]) -> str:
    if match[1] not in _COMMANDS:
        raise UnreadableError(f"the LaTeX command {match[0]} is not one that the prover knows")
    return _COMMANDS[match[1]]


def _paired_bars(text: str) -> str:
    """A bar closes a norm if one is open and an operand has just ended, unless it is spaced as an inner norm is."""
    pieces, depth = re.split(r"(\|\|?)", text), 0
    for place in range(1, len(pieces), 2):
        before, bars_left = "".join(pieces[:place]), (len(pieces) - place) // 2 - 1
        is_inner = before.endswith(" ") and re.match(r"[A-Za-z(]", pieces[place + 1]) and bars_left > depth
        closes = depth > 0 and before.rstrip()[-1] not in "+-*/({[⟦" and not is_inner
        pieces[place] = "⟧" if closes else "⟦"
        depth += -1 if closes else 1
    return "".join(pieces)
