"""The table of spellings: which characters, words and LaTeX commands stand for which token.

Unicode is mapped by this table alone. Normalising it would turn 8²/4 into 82/4.
"""

import unicodedata
from typing import TypeAlias

Spelling: TypeAlias = tuple[str, str]  # a terminal of answer.lark, and its meaning

NOTHING = "\0"  # stands in for text that has been set aside, so that positions stay as typed


def _characters() -> dict[int, str]:
    table = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # full-width forms
    for zero in (0x0660, 0x06F0, 0x0966, 0x09E6):  # Arabic-Indic, Persian, Devanagari and Bengali digits
        table |= {zero + digit: str(digit) for digit in range(10)}
    for plain, variants in {
        "-": "−–—‒‐‑﹣",
        " ": "\u00a0\u2002\u2003\u2005\u2007\u2009\u200a\u202f\u3000\r",
        NOTHING: "\u200b\u200e\u200f\u2060\u2061\u2062\ufeff",
        ",": "、،",
        ";": "؛",
        ".": "٫",
        "%": "٪",
        "'": "′’",
        "/": "⁄∕÷",
        "*": "∗⋅∙•",
        "×": "✕⨯",
        "≈": "≃≅≒∼",
        "^": "ˆ",
        "⟨": "〈〈",
        "⟩": "〉〉",
    }.items():
        table |= dict.fromkeys(map(ord, variants), plain)
    return table


CHARACTERS = _characters()
SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+")
SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")

CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}

_TABLE: dict[Spelling, str] = {
    ("SIGN", "+"): "+",
    ("SIGN", "-"): "-",
    ("SIGN", "±"): r"± +/- \pm",
    ("SIGN", "∓"): r"∓ -/+ \mp",
    ("TIMES", "*"): r"* .* \cdot \ast",
    ("TIMES", "·"): "·",
    ("TIMES", "×"): r"× x \times",
    ("OVER", "/"): r"/ ./ \div",
    ("CARET", "^"): "^ **",
    ("PERCENT", "%"): r"% \% percent pct",
    ("TRANSPOSE", "T"): "' .' ᵀ ⊤ ᵗ",
    ("RADICAL", "2"): r"√ sqrt sqr \sqrt \surd",
    ("RADICAL", "3"): "∛ cbrt",
    ("RADICAL", "4"): "∜",
    ("FRAC", "/"): r"\frac \dfrac \tfrac \cfrac \nicefrac \sfrac",
    ("FUNCTION", "same"): "array asarray tensor c vector vec matrix mat rbind float float32 float64 int32 int64 mpf s",
    ("FUNCTION", "columns"): "cbind",
    ("FUNCTION", "diag"): r"diag diagonalmatrix \diag",
    ("FUNCTION", "transposed"): "t transpose",
    ("FUNCTION", "quotient"): "rational fraction frac",
    ("FUNCTION", "nth_root"): "root nthroot",
    ("OPEN", "("): "(",
    ("CLOSE", ")"): ")",
    ("OPEN", "["): r"[ \lbrack",
    ("CLOSE", "]"): r"] \rbrack",
    ("OPEN", "{"): r"{ \{ \lbrace",
    ("CLOSE", "}"): r"} \} \rbrace",
    ("OPEN", "<"): r"< ⟨ \langle",
    ("CLOSE", ">"): r"> ⟩ \rangle",
    ("COMMA", ","): ", & and",
    ("ROW", ";"): r"; | \mid \cr",
    ("RELATION", "="): "= == := &=",
    (
        "RELATION",
        "≈",
    ): r"≈ &\approx ~ ~= ~~ =~ \approx \simeq \sim \cong \doteq about approx approx. approximately roughly",
    # These only decide whether there is a gap between their neighbours.
    ("WIDE", " "): r"\quad \qquad",
    (
        "SKIP",
        "",
    ): r"$ ` \( \) \[ \] \, \; \: \! \left \right \big \Big \bigg \Bigg \bigl \bigr \Bigl \Bigr \biggl \biggr"
    r" \displaystyle \textstyle \boxed \mathbf \boldsymbol \bm \mathrm \textbf"
    r" \hline \toprule \midrule \bottomrule \num \ensuremath",
}

SPELLINGS: dict[str, Spelling] = {word: token for token, words in _TABLE.items() for word in words.split()}
SPELLINGS["\\ "] = ("SKIP", "")
for _glyph in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑⅒":
    SPELLINGS[_glyph] = ("VULGAR", unicodedata.normalize("NFKD", _glyph).replace("⁄", "/"))

MATRIX_ENVIRONMENTS = (
    "matrix",
    "pmatrix",
    "bmatrix",
    "Bmatrix",
    "smallmatrix",
    "psmallmatrix",
    "bsmallmatrix",
    "array",
    "tabular",
)

# Why some things that are not read are not.
HINTS = {
    "or": "give one answer, not a choice",
    "vmatrix": "vmatrix is a determinant; use bmatrix or pmatrix",
    "Vmatrix": "Vmatrix is a norm; use bmatrix or pmatrix",
    **dict.fromkeys(("...", "…", r"\ldots", r"\dots", r"\cdots"), "every entry must be written out"),
    **dict.fromkeys(("i", "j"), "the numbers here are real"),
    **dict.fromkeys(("inf", "infinity", "∞", r"\infty", "nan"), "a finite number is needed"),
}
