"""Steps to the singular vectors, the scores and the reconstructions."""

from collections.abc import Iterator

from pcaproofs.analysis.working.features import after_the_data
from pcaproofs.analysis.working.values import eigenproblem
from pcaproofs.analysis.working.writer import MOST_TERMS, Method, Writer
from pcaproofs.exact.forms import is_short, simplest_multiple
from pcaproofs.exact.radicals import sqrt
from pcaproofs.exact.real import Real, dot
from pcaproofs.notation.printing import subscript


def _solved(w: Writer, i: int, letter: str, unit: list[Real]) -> Iterator[str]:
    w.after("roots")
    name, matrix, values = eigenproblem(w)
    j, symbol, size = subscript(i + 1), "λ" if name == "C" or w.plain else "t", len(unit)
    tied = sum(value == values[i] for value in values) > 1
    repeated = " The eigenvalue is repeated, so any orthonormal solutions will do." * tied
    yield f"Solve $({name} − {symbol}{j}I)w = 0$, and scale $w$ to length one.{repeated}"
    multiple = simplest_multiple(unit) if size <= 4 else unit
    if size <= 4 and is_short([values[i], *multiple]):
        shifted = [[w.number(matrix[r, c] - values[i] * int(r == c)) for c in range(size)] for r in range(size)]
        solution = w.style.vector([w.number(entry) for entry in multiple])
        yield f"{w.style.matrix(shifted)} w = 0 \u2003⇒\u2003 w = {solution}"
        yield f"‖w‖ = {w.number(sqrt(dot(multiple, multiple)))},\u2003 {letter}{j} {w.equals([unit])}"
    else:
        yield f"{letter}{j} {w.equals([unit])}"


def _paired(w: Writer, i: int, letter: str, product: str, unit: list[Real]) -> Iterator[str]:
    j, sigma = subscript(i + 1), w.d.singular_values[i]
    w.after("singular_values")
    if not sigma.sign():
        yield f"Since $σ{j} = 0$, ${letter}{j}$ is any unit vector orthogonal to the earlier ones."
        yield f"{letter}{j} {w.equals([unit])}"
        return
    yield f"Divide ${product}$ by $σ{j}$. This fixes the sign of ${letter}{j}$."
    image = w.array([[entry * sigma for entry in unit]])
    yield f"{product} {'=' if is_short(entry * sigma for entry in unit) else '≈'} {image}"
    yield f"{letter}{j} = {w.style.ratio(product, f'σ{j}')} {w.equals([unit])}"


def directions(w: Writer, i: int) -> Iterator[str]:
    letters, unit = w.letters, w.d.directions.column(i)
    if not w.wide:
        return _solved(w, i, letters.direction, unit)
    w.after("partners", index=i)
    back = f"{letters.data}ᵀ" if w.d.in_rows else letters.data
    return _paired(w, i, letters.direction, f"{back}{letters.partner}{subscript(i + 1)}", unit)


def partners(w: Writer, i: int) -> Iterator[str]:
    letters, unit = w.letters, w.d.left.column(i)
    if w.wide:
        return _solved(w, i, letters.partner, unit)
    w.after("directions", index=i)
    return _paired(w, i, letters.partner, f"{letters.applied}{letters.direction}{subscript(i + 1)}", unit)


def scores(w: Writer, i: int) -> Iterator[str]:
    after_the_data(w)
    w.after("directions", index=i)
    vector = f"{w.letters.direction}{subscript(i + 1)}"
    yield f"The scores on component {i + 1} are the observations' dot products with ${vector}$."
    yield f"{w.letters.applied}{vector} {w.equals([w.d.scores.column(i)])}"


def loadings(w: Writer, i: int) -> Iterator[str]:
    w.after("directions", index=i)
    w.after("sdev")
    j = subscript(i + 1)
    yield f"Scale ${w.letters.direction}{j}$ by its component's standard deviation."
    yield f"{w.style.root(f'λ{j}')} {w.letters.direction}{j} {w.equals([w.d.loadings.column(i)])}"


def reconstruction(w: Writer, k: int) -> Iterator[str]:
    x, v, terms = w.letters.data, w.letters.direction, []
    for i in range(min(k, MOST_TERMS)):
        w.after("scores", index=i)
        j = subscript(i + 1)
        terms.append(f"({x}{v}{j}){v}{j}ᵀ" if w.d.in_rows else f"{v}{j}({x}ᵀ{v}{j})ᵀ")
    yield "Multiply the scores that are kept by their directions" + (", and add." if k > 1 else ".")
    yield f"{x}{subscript(k)} {'= ' + ' + '.join(terms) if 0 < k < 3 else ''} {w.laid_out(w.d.reconstruction(k))}"


def restored(w: Writer, k: int) -> Iterator[str]:
    w.after("reconstruction", k)
    if not w.plain:
        yield (
            "Multiply each feature by its standard deviation, and add" if w.d.givens.standardize else "Add"
        ) + " each feature's mean back."
        yield f"Y{subscript(k)} {w.laid_out(w.d.restored(k))}"


def squared_error(w: Writer, k: int) -> Iterator[str]:
    w.after("squared_singular_values")
    x, left_out = w.letters.data, w.d.values[k:]
    yield "The squared error is the sum of the squared singular values that are left out."
    work = w.chain(w.added(left_out), w.d.squared_error(k)) if left_out else "= 0"
    yield f"‖{x} − {x}{subscript(k)}‖² {work}"


STEPS: tuple[Method, ...] = (directions, partners, scores, loadings, reconstruction, restored, squared_error)
