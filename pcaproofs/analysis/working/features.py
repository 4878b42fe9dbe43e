"""Steps from the data to their covariance matrix."""

from collections.abc import Iterator
from itertools import combinations

from pcaproofs.analysis.working.writer import MOST_TERMS, Method, Writer
from pcaproofs.exact.forms import is_short
from pcaproofs.exact.real import ONE
from pcaproofs.notation.printing import TEXT, subscript


def mean(w: Writer) -> Iterator[str]:
    d = w.d
    yield f"Average each feature (each {'column' if d.in_rows else 'row'}) over the $n = {d.n}$ observations."
    for j in range(min(d.p, MOST_TERMS)):
        terms = w.added(d.data.raw.column(j)) if d.n <= MOST_TERMS else w.number(d.mean[j] * d.n)
        yield f"x̄{subscript(j + 1)} = {w.over(terms, ONE * d.n)} {w.one(d.mean[j])}"


def centered(w: Writer) -> Iterator[str]:
    w.after("mean")
    yield "Subtract each feature's mean from that feature."
    yield f"{w.letters.centred} {w.laid_out(w.d.centered)}"


def std(w: Writer) -> Iterator[str]:
    d = w.d
    if d.givens.kind == "covariance":
        yield "A standard deviation is the square root of a diagonal entry of the covariance matrix."
    else:
        w.after("centered")
        divisor = "n" if (d.givens.std_divisor or d.givens.divisor) == "n" else "n − 1"
        yield f"For each feature, divide the sum of the squared centred values by ${divisor}$ and take the square root."
    for j in range(min(d.p, MOST_TERMS)):
        inside = w.number(d.feature_variances[j])
        if d.givens.kind == "data" and d.feature_variances[j].sign():
            inside = w.over(w.number(d.data.squares[j]), d.data.squares[j] / d.feature_variances[j])
        yield f"s{subscript(j + 1)} = {w.style.root(inside)} {w.one(d.std[j])}"


def standardized(w: Writer) -> Iterator[str]:
    w.after("std")
    yield "Divide each centred feature by its standard deviation."
    yield f"Z {w.laid_out(w.d.standardized)}"


def after_the_data(w: Writer) -> None:
    if w.d.givens.kind == "data":
        w.after("standardized" if w.d.givens.standardize else "centered")


def scatter(w: Writer) -> Iterator[str]:
    after_the_data(w)
    yield f"Multiply out ${w.letters.gram}$."
    yield f"{w.letters.gram} {w.equals(w.d.inner.rows(), matrix=True)}"


def outer(w: Writer) -> Iterator[str]:
    after_the_data(w)
    name = w.letters.product(w.letters.data, of_features=False)
    yield f"Multiply out ${name}$" + (", the smaller of the two products." if w.wide else ".")
    yield f"{name} {w.laid_out(w.d.outer)}"


def AtA(w: Writer) -> tuple[()]:
    w.after("scatter" if w.d.in_rows else "outer")
    return ()


def AAt(w: Writer) -> tuple[()]:
    w.after("outer" if w.d.in_rows else "scatter")
    return ()


def covariance(w: Writer) -> Iterator[str]:
    d = w.d
    if d.givens.kind == "covariance":
        if d.givens.standardize:
            w.after("correlation")
            yield "The covariance matrix of the standardised features is their correlation matrix."
        return
    after_the_data(w)
    yield f"The covariance matrix is ${w.letters.gram}{w.letters.over_divisor}$."
    product = w.array(d.inner.rows(), matrix=True) if d.p <= 4 else w.letters.gram
    factor = (
        f"{w.style.quotient('1', w.number(d.divisor))} · "
        if w.style is TEXT or "frac" in product[:6]
        else w.style.quotient("1", w.number(d.divisor))
    )
    cells = [[w.number(value) for value in row] for row in d.covariance.rows()] if d.p <= 4 else None
    short = cells and is_short(value for row in d.covariance.rows() for value in row)
    yield f"C = {factor}{product} " + (f"= {w.style.matrix(cells)}" if cells and short else w.laid_out(d.covariance))


def correlation(w: Writer) -> Iterator[str]:
    d = w.d
    w.after("std")
    yield "A correlation is the covariance of two features over the product of their standard deviations."
    for i, j in list(combinations(range(min(d.p, 3)), 2)):
        covariance = d.correlation[i, j] * d.std[i] * d.std[j]
        bottom = f"{w.grouped(d.std[i])} · {w.grouped(d.std[j])}"
        name = f"r{subscript(i + 1)}{subscript(j + 1)}"
        yield f"{name} = {w.style.ratio(w.number(covariance), bottom)} {w.one(d.correlation[i, j])}"
    yield f"R {w.laid_out(d.correlation)}"


STEPS: tuple[Method, ...] = (mean, centered, std, standardized, scatter, outer, AtA, AAt, covariance, correlation)
