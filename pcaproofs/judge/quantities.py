"""Every quantity that can be asked for, claimed or set as homework. A new one is one more line in `QUANTITIES`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from pcaproofs.exact.decomposition import Decomposition
from pcaproofs.exact.forms import simplest_multiple
from pcaproofs.exact.matrix import Matrix
from pcaproofs.exact.real import Real, rational

Side: TypeAlias = Literal["features", "observations"]


@dataclass(frozen=True)
class Factor:
    """How the vectors of a quantity stand to the singular vectors, for one layout."""

    side: Side
    family: str  # quantities of one family state the same vectors
    across: bool = False  # one vector in each row
    scale: Callable[[Decomposition], list[Real]] | None = None
    any_length: bool = False


@dataclass(frozen=True)
class Quantity:
    """`value` takes the decomposition, and the `parameter` if there is one. Vectors come one in each column.

    The kinds: a `number`; a list with one entry a `feature`; a `spectrum`, with one value a component, which may
    be reordered; a `running` sum over components; a `matrix`; and `vectors`, which have a `factor`.
    """

    name: str
    kind: Literal["number", "feature", "spectrum", "running", "matrix", "vectors"]
    value: Callable[..., Any]
    aliases: str = ""
    parameter: Literal["rank", "share"] | None = None
    factor: Callable[[Decomposition], Factor] | None = None


def _singular(letter: str, across: bool = False) -> Callable[[Decomposition], Factor]:
    def factor(d: Decomposition) -> Factor:
        side: Side = "features" if (letter == "V") == d.in_rows else "observations"
        return Factor(side, side, across)

    return factor


def _u(d: Decomposition) -> Matrix:
    return d.left if d.in_rows else d.directions


def _v(d: Decomposition) -> Matrix:
    return d.directions if d.in_rows else d.left


def _eigenvectors(d: Decomposition) -> Matrix:
    return Matrix.of([simplest_multiple(d.directions.column(j)) for j in range(d.components)]).T


_TABLE = (
    Quantity("mean", "feature", lambda d: d.mean, "means μ mu xbar centroid"),
    Quantity("std", "feature", lambda d: d.std, "stds sd"),
    Quantity("centered", "matrix", lambda d: d.laid_out(d.centered), "centred"),
    Quantity("standardized", "matrix", lambda d: d.laid_out(d.standardized), "standardised"),
    Quantity("covariance", "matrix", lambda d: d.covariance, "C cov"),
    Quantity("correlation", "matrix", lambda d: d.correlation, "R cor corr"),
    Quantity("scatter", "matrix", lambda d: d.inner),
    Quantity("AtA", "matrix", lambda d: d.inner if d.in_rows else d.outer, "XtX"),
    Quantity("AAt", "matrix", lambda d: d.outer if d.in_rows else d.inner, "XXt"),
    Quantity("singular_values", "spectrum", lambda d: d.singular_values, "σ sigma sigmas"),
    Quantity("squared_singular_values", "spectrum", lambda d: d.squared_singular_values),
    Quantity("variances", "spectrum", lambda d: d.variances, "explained_variance"),
    Quantity("sdev", "spectrum", lambda d: d.sdev),
    Quantity("eigenvalues", "spectrum", lambda d: d.eigenvalues, "λ lambda lambdas"),
    Quantity("ratios", "spectrum", lambda d: d.ratios, "explained_variance_ratio shares"),
    Quantity("cumulative", "running", lambda d: d.cumulative),
    Quantity("total_variance", "number", lambda d: d.total_variance),
    Quantity("directions", "vectors", lambda d: d.directions, "PC", factor=lambda d: Factor("features", "features")),
    Quantity(
        "eigenvectors", "vectors", _eigenvectors, factor=lambda d: Factor("features", "eigenvectors", any_length=True)
    ),
    Quantity(
        "loadings",
        "vectors",
        lambda d: d.loadings,
        factor=lambda d: Factor("features", "features", scale=lambda d: d.sdev),
    ),
    Quantity("U", "vectors", _u, factor=_singular("U")),
    Quantity("V", "vectors", _v, factor=_singular("V")),
    Quantity("Vt", "vectors", _v, "Vh", factor=_singular("V", across=True)),
    Quantity(
        "components", "vectors", lambda d: d.directions, factor=lambda d: Factor("features", "features", across=True)
    ),
    Quantity(
        "scores",
        "vectors",
        lambda d: d.scores,
        factor=lambda d: Factor("observations", "scores", not d.in_rows, lambda d: d.singular_values),
    ),
    Quantity("reconstruction", "matrix", lambda d, k: d.laid_out(d.reconstruction(k)), "", "rank"),
    Quantity("restored", "matrix", lambda d, k: d.laid_out(d.restored(k)), "", "rank"),
    Quantity("squared_error", "number", lambda d, k: d.squared_error(k), "", "rank"),
    Quantity("components_for", "number", lambda d, s: d.components_for(s), "", "share"),
    Quantity("rank", "number", lambda d: rational(d.rank)),
    Quantity("condition_number", "number", lambda d: d.condition_number, "κ kappa cond"),
    Quantity("gram_condition_number", "number", lambda d: d.gram_condition_number),
)

QUANTITIES = {quantity.name: quantity for quantity in _TABLE}
SYMMETRIC = ("covariance", "correlation", "scatter", "AtA", "AAt")
