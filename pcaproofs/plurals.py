"""A number with its noun."""


def counted(number: float, noun: str) -> str:
    """For example "1 point", "0.5 points" or "1,797 observations"."""
    return f"{number:,.10g} {noun}{'s' * (number != 1)}"
