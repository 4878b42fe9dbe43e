"""The letters and the words for a set of conventions, so that every output states them alike."""

from pcaproofs.exact.givens import Givens


class Letters:
    """With observations in rows the data are X and the directions are v; in columns they are A and u."""

    def __init__(self, givens: Givens) -> None:
        self.in_rows = givens.observations == "rows"
        self.centred = "X" if self.in_rows and givens.kind != "matrix" else "A"
        self.data = "Z" if givens.standardize else self.centred  # the matrix that is decomposed
        self.direction, self.partner = ("v", "u") if self.in_rows else ("u", "v")
        self.gram = self.product(self.data)
        self.divisor = "n − 1" if givens.divisor == "n-1" else "n"
        self.over_divisor = "/(n − 1)" if givens.divisor == "n-1" else "/n"
        self.times_divisor = self.over_divisor[1:]
        self.applied = self.data if self.in_rows else f"{self.data}ᵀ"  # sends a direction to its scores

    def product(self, letter: str, of_features: bool = True) -> str:
        """The Gram matrix that has a row for each feature, or else for each observation."""
        return f"{letter}ᵀ{letter}" if self.in_rows == of_features else f"{letter}{letter}ᵀ"


def conventions(givens: Givens) -> str:
    """One sentence, with formulas between dollar signs."""
    if givens.kind == "matrix":
        return "The matrix is taken as it is, with no centring."
    scaling = "standardised" if givens.standardize else "not standardised"
    if givens.standardize and givens.std_divisor not in (None, givens.divisor):
        scaling += f" with divisor ${'n' if givens.std_divisor == 'n' else 'n − 1'}$"
    if givens.kind == "covariance" and givens.n is None:
        return f"The features are {scaling}."
    features = (
        ""
        if givens.kind == "singular_values"
        else f" the features are centred, {'and ' * givens.standardize}{scaling};"
    )
    return f"Observations are in {givens.observations};{features} the divisor is ${Letters(givens).divisor}$."
