"""Mathematics on a console that cannot show it."""

_SPELT = dict(
    zip(
        "σλΣκ√≈−–×·±ᵀ²³‖…⇒▸≥≤\u2003\u0304ₖⱼᵢ₀₁₂₃₄₅₆₇₈₉",
        [
            *("sigma", "lambda", "Sigma", "kappa", "sqrt", "~", "-", "-", "x", "*", "+/-", "^T ", "^2", "^3", "||"),
            *("...", "=>", ">>", ">=", "<=", "  ", "bar", "_k", "_j", "_i", *(f"_{digit}" for digit in range(10))),
        ],
        strict=True,
    )
)


def spell_out(error: UnicodeError) -> tuple[str, int]:
    """A codec error handler that writes σ as sigma."""
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end]
    return "".join(_SPELT.get(char) or char.encode("ascii", "backslashreplace").decode() for char in missing), error.end
