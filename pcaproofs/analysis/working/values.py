"""Steps to the singular values, the variances and what follows from them."""

from collections.abc import Iterator
from itertools import combinations

from pcaproofs.analysis.working.writer import Method, Writer
from pcaproofs.exact.forms import is_short
from pcaproofs.exact.matrix import Matrix
from pcaproofs.exact.real import Real, dot, total
from pcaproofs.exact.rounding import fixed
from pcaproofs.judge.questions import Question


def eigenproblem(w: Writer) -> tuple[str, Matrix, list[Real]]:
    """The symmetric matrix that is solved by hand: its name, itself, and its eigenvalues."""
    d = w.d
    if w.wide:
        return w.letters.product(w.letters.data, of_features=False), d.outer, d.values
    return (w.letters.gram, d.inner, d.values) if w.plain else ("C", d.covariance, d.variances)


def roots(w: Writer) -> Iterator[str]:
    w.after("outer" if w.wide else "scatter" if w.plain else "covariance")
    name, matrix, values = eigenproblem(w)
    symbol = "λ" if name == "C" or w.plain else "t"
    if len(values) in (2, 3) and is_short(value for row in matrix.rows() for value in row):
        yield f"The eigenvalues of ${name}$ are the roots of its characteristic polynomial."
        yield f"det({symbol}I − {name}) = {_characteristic(w, matrix, symbol)} = 0"
    else:
        yield f"Find the eigenvalues of ${name}$."
    yield from (f"{symbol}{j} {w.one(values[i])}" for i, j in w.each())


def _characteristic(w: Writer, matrix: Matrix, symbol: str) -> str:
    size, m = matrix.shape[0], matrix.rows()
    minors = total(m[i][i] * m[j][j] - m[i][j] * m[j][i] for i, j in combinations(range(size), 2))
    coefficients = [-total(m[i][i] for i in range(size)), minors]
    if size == 3:
        cofactors = [m[1][j] * m[2][k] - m[1][k] * m[2][j] for j, k in ((1, 2), (2, 0), (0, 1))]
        coefficients.append(-dot(m[0], cofactors))
    powers = [f"{symbol}³", f"{symbol}²", symbol, ""][3 - size :]
    text = powers[0]
    for coefficient, power in zip(coefficients, powers[1:], strict=True):
        if coefficient.sign():
            factor = w.number(abs(coefficient))
            factor = w.grouped(abs(coefficient)) if " " in factor or (power and "/" in factor) else factor
            text += f" {'−' if coefficient.sign() < 0 else '+'} {'' if factor == '1' and power else factor}{power}"
    return text


def _has_squares_first(w: Writer) -> bool:
    return w.wide or w.plain or w.d.givens.kind == "singular_values" or "singular_values" in w.known


def _goes_backwards(w: Writer) -> bool:
    """Whether the reader was given the variances, and not the singular values."""
    return "variances" in w.known and "singular_values" not in w.known


def squared_singular_values(w: Writer) -> Iterator[str]:
    d = w.d
    if "singular_values" in w.known or (d.givens.kind == "singular_values" and not _goes_backwards(w)):
        yield "Square the singular values."
        yield from (f"σ{j}² {w.one(d.values[i])}" for i, j in w.each())
    elif _has_squares_first(w) and not _goes_backwards(w):
        w.after("roots")
    else:
        w.after("variances")
        yield f"Undo the division: $σⱼ² = {w.letters.times_divisor}λⱼ$."
        for i, j in w.each():
            yield f"σ{j}² = {w.number(d.divisor)} · {w.grouped(d.variances[i])} {w.one(d.values[i])}"


def singular_values(w: Writer) -> Iterator[str]:
    d = w.d
    if d.givens.kind != "singular_values" or _goes_backwards(w):
        w.after("squared_singular_values")
        yield f"The singular values are the square roots{' of these eigenvalues' * (w.plain or w.wide)}."
        for i, j in w.each():
            root, value = w.style.root(w.number(d.values[i])), w.one(d.singular_values[i])
            yield f"σ{j} {value}" if value.startswith(f"= {root}") else f"σ{j} = {root} {value}"


def variances(w: Writer) -> Iterator[str]:
    d = w.d
    if not _has_squares_first(w):
        w.after("roots")
        return
    w.after("squared_singular_values")
    here = f"${w.letters.divisor} = {w.number(d.divisor)}$"
    yield f"A component's variance is $λⱼ = σⱼ²{w.letters.over_divisor}$, and here {here}."
    for i, j in w.each():
        yield f"λ{j} {w.chain(w.over(w.number(d.values[i]), d.divisor), d.variances[i])}"


def eigenvalues(w: Writer) -> Iterator[str]:
    w.after("roots" if w.plain else "variances")
    if len(w.d.eigenvalues) > w.d.components:
        yield "The larger matrix has these eigenvalues too, and the rest of its eigenvalues are zero."


def sdev(w: Writer) -> Iterator[str]:
    w.after("variances")
    yield "A component's standard deviation is the square root of its variance."
    yield from (f"{w.style.root(f'λ{j}')} {w.one(w.d.sdev[i])}" for i, j in w.each())


def _shares(w: Writer) -> tuple[str, list[Real]]:
    """What the ratios are taken of: the variances if they are at hand, else the squares."""
    if _has_squares_first(w) and ("variances", None, ()) not in w.done:
        w.after("squared_singular_values")
        return "squared singular values", w.d.values
    w.after("variances")
    return "variances", w.d.variances


def total_variance(w: Writer) -> Iterator[str]:
    d = w.d
    if d.givens.kind == "singular_values" or ("variances", None, ()) in w.done:
        w.after("variances")
        yield "The total variance is the sum of the components' variances."
        yield f"{w.added(d.variances)} {w.one(d.total_variance)}"
    else:
        w.after("variances" if w.plain else "covariance")
        yield "The total variance is the trace of the covariance matrix."
        terms = d.variances if w.plain else [d.covariance[j, j] for j in range(d.p)]
        yield f"{w.added(terms)} {w.one(d.total_variance)}"


def ratios(w: Writer) -> Iterator[str]:
    name, values = _shares(w)
    whole = w.d.squared_error(0) if values is w.d.values and name != "variances" else w.d.total_variance
    yield f"Divide each of the {name} by their sum, ${w.number(whole)}$."
    for i, _ in w.each():
        yield w.chain(w.over(w.number(values[i]), whole), w.d.ratios[i]).removeprefix("= ")


def cumulative(w: Writer) -> Iterator[str]:
    w.after("ratios")
    yield "Add up the ratios, from the first component on."
    yield from (f"c{j} ≈ {fixed(w.d.cumulative[i], w.places)}" for i, j in w.each())


def components_for(w: Writer, share: object) -> Iterator[str]:
    w.after("cumulative")
    asked = Question("components_for", parameter=share)  # type: ignore[arg-type]
    percent = str(asked).partition("[")[2][:-1]
    yield f"The first cumulative ratio to reach {percent} is that of $k = {w.number(asked.whole(w.d))}$."


def rank(w: Writer) -> Iterator[str]:
    name, _ = _shares(w)
    yield f"The rank is the number of {name} that are not zero, which is {w.d.rank}."


def condition_number(w: Writer) -> Iterator[str]:
    w.after("singular_values" if w.d.givens.kind != "covariance" else "sdev")
    values = w.d.sdev if w.d.givens.kind == "covariance" else w.d.singular_values
    yield "The condition number is the largest singular value over the smallest."
    yield f"κ({w.letters.data}) {w.chain(w.over(w.number(values[0]), values[-1]), w.d.condition_number)}"


def gram_condition_number(w: Writer) -> Iterator[str]:
    w.after("condition_number")
    yield f"The singular values of ${w.letters.gram}$ are the squares $σⱼ²$, so the condition number is squared."
    yield f"κ({w.letters.gram}) = {w.grouped(w.d.condition_number)}² {w.one(w.d.gram_condition_number)}"


STEPS: tuple[Method, ...] = (
    roots,
    squared_singular_values,
    singular_values,
    variances,
    eigenvalues,
    sdev,
    total_variance,
    ratios,
    cumulative,
    components_for,
    rank,
    condition_number,
    gram_condition_number,
)
