"""Everything that is taken without proof: the definitions of the letters, and that the SVD exists."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, permutations, product

from pcaproofs.identities.expressions import Comparison, conditions
from pcaproofs.identities.printing import TEXT
from pcaproofs.identities.trusted.kernel import Claim, Given, Theorem
from pcaproofs.identities.trusted.setting import Setting, stated
from pcaproofs.identities.trusted.shapes import fitted
from pcaproofs.identities.trusted.translation import Translator, plane
from pcaproofs.identities.trusted.words import Poly

SVD, CENTRING, MEAN = "the SVD", "centring", "the mean observation"
CENTRING_MATRIX = "the definition of `H`"
ASSUMED, ORTHONORMAL = "assumed", "the columns are orthonormal"
_ORDER = "the singular values are in decreasing order"
_FULL_RANK = "every singular value is positive, as assumed"


@dataclass(frozen=True)
class Fact:
    """A theorem with words for it. Both `formula` and `why` have mathematics between backticks."""

    theorem: Theorem
    formula: str
    why: str


def _data(setting: Setting) -> Iterator[tuple[str, str]]:
    pick = setting.pick
    yield f"{setting.data} = U S V^T", SVD
    yield pick("X = H Y", "A = Y H"), CENTRING
    yield "H = I - e e^T/n", CENTRING_MATRIX
    yield pick("mu = Y^T e/n", "mu = Y e/n"), MEAN
    yield "e^T e = n", "the vector `e` holds `n` ones"
    yield f"C = {pick('X^T X', 'A A^T')}/{setting.over}", "the definition of `C`"
    yield f"Lambda = S^2/{setting.over}", "the definition of `Lambda`"
    yield "z^T z = 1", "`z` is a unit vector"
    for factor in "UV":
        yield f"{factor}^T {factor} = I", ORTHONORMAL
        rows, columns = setting.shape(factor)
        if rows == columns:
            yield f"{factor} {factor}^T = I", f"by the assumptions `{factor}` is square, so it is orthogonal"
    yield "S ⪰ 0", "singular values are not negative"
    yield "sigma_1 I - S ⪰ 0", _ORDER
    yield "sigma_1^2 I - S^2 ⪰ 0", _ORDER
    yield "sigma_1 S - S^2 ⪰ 0", _ORDER
    if setting.full_rank:
        yield "S invertible", _FULL_RANK


def _components(setting: Setting) -> Iterator[tuple[str, str]]:
    for index in setting.components:
        e, sigma = f"e_{{{index}}}", f"sigma_{{{index}}}"
        column = f"multiplying by the standard basis vector `{e}` picks out a column"
        yield f"u_{{{index}}} = U {e}", column
        yield f"v_{{{index}}} = V {e}", column
        yield f"S {e} = {sigma} {e}", "`S` is diagonal"
        yield f"{e}^T {e} = 1", "standard basis vectors are orthonormal"
        yield f"lambda_{{{index}}} = {sigma}^2/{setting.over}", "the definition of the variances"
        yield (
            (f"{sigma} > 0", _FULL_RANK) if setting.full_rank else (f"{sigma} >= 0", "singular values are not negative")
        )
        if index.isdigit() and index != "1" and all(str(j) in setting.components for j in range(1, int(index))):
            earlier = "".join(f" + (sigma_{j}^2 - {sigma}^2) e_{j} e_{j}^T" for j in range(1, int(index)))
            yield f"{sigma}^2 I{earlier} - S^2 ⪰ 0", _ORDER
    if "r" in setting.components:
        yield "S^2 - sigma_r^2 I ⪰ 0", _ORDER
        yield "S - sigma_r I ⪰ 0", _ORDER
        if setting.sizes["r"] == setting.sizes["n"]:
            yield "sigma_r = 0", "centred data have rank below `n`, and `r = n` by the assumptions"
        factor = setting.pick("V", "U")
        yield (
            f"sigma_r {factor} {factor}^T = sigma_r I",
            f"centred data have rank below `n`, so `sigma_r = 0` unless `{factor}` is square",
        )
    for a, b in permutations(setting.components, 2):
        if a < b and setting.distinct(a, b):
            yield f"e_{{{a}}}^T e_{{{b}}} = 0", f"`{a}` and `{b}` are different components"
        if setting.at_most(a, b):
            yield f"sigma_{{{a}}} >= sigma_{{{b}}}", _ORDER
            yield f"sigma_{{{a}}}^2 >= sigma_{{{b}}}^2", _ORDER


def _truncation(setting: Setting) -> Iterator[tuple[str, str]]:
    first = "`E_k` is the first `k` columns of the identity"
    yield f"{setting.data}_k = U_k S_k V_k^T", f"the definition of `{setting.data}_k`"
    yield "U_k = U E_k", first
    yield "V_k = V E_k", first
    yield "E_k^T E_k = I", first
    yield "S E_k = E_k S_k", "`S` is diagonal, and `S_k` is its leading block"
    yield "S_k ⪰ 0", "singular values are not negative"
    yield "sigma_1^2 I - S_k^2 ⪰ 0", _ORDER
    if setting.sizes["k"] == setting.sizes["r"]:
        yield "E_k E_k^T = I", "every component is kept, as assumed"
    if setting.full_rank or setting.assumes_positive("k"):
        yield "S_k invertible", "the first `k` singular values are positive, as assumed"
    for a, b in combinations(setting.components, 2):
        if setting.distinct(a, b):
            yield f"e_{{{a}}}^T E_k E_k^T e_{{{b}}} = 0", "`E_k E_k^T` is diagonal"
    for index in setting.components:
        if setting.at_most(index, "k"):
            yield f"E_k E_k^T e_{{{index}}} = e_{{{index}}}", f"component `{index}` is among the first `k`"
        if setting.before("k", index):
            yield f"E_k^T e_{{{index}}} = 0", f"component `{index}` is not among the first `k`"
        if index in ("k", "k+1"):
            yield f"S_k^2 - sigma_{{{index}}}^2 I ⪰ 0", _ORDER
            yield f"sigma_{{{index}}}^2 (I - E_k E_k^T) - (S^2 - E_k S_k^2 E_k^T) ⪰ 0", _ORDER


def _catalogue(setting: Setting) -> Iterator[tuple[str, str]]:
    if "W" in setting.letters:
        yield "W^T W = I", "the columns of `W` are orthonormal"


def assumed(setting: Setting) -> list[Comparison]:
    """The assumptions, and that what they mention has a value."""
    links = [fitted(link, setting) for link in setting.assumptions]
    return [part for link in links for part in (*(fitted(need, setting) for need in conditions(link)), link)]


def hypotheses(translate: Translator) -> list[Fact]:
    """The assumptions, then the facts about the letters in play. `M ⪰ 0` says that no xᵀMx is negative."""
    setting, facts = translate.setting, []
    for link in assumed(setting):
        words = f"`{TEXT(link.left)}` is invertible" if link.relation == "invertible" else f"`{TEXT.statement([link])}`"
        facts.append(Fact(Theorem(translate.claim(link), Given()), words, ASSUMED))
    truncation = _truncation(setting) if setting.truncated else ()
    for text, why in (*_data(setting), *_components(setting), *truncation, *_catalogue(setting)):
        claim = translate.claim(fitted(stated(text.replace("⪰", "=")), setting))
        words = f"`{text}`".replace(" invertible`", "` is invertible").replace(" ⪰ 0`", "` is positive semidefinite")
        facts.append(Fact(Theorem(Claim(claim.poly, ">=") if "⪰" in text else claim, Given()), words, why))
    for first, second in product(plane(), repeat=2) if setting.catalogue else ():
        inner = first.T * second - Poly.scalar() if first == second else first.T * second
        facts.append(Fact(Theorem(Claim(inner, "="), Given()), "", "multiplying out"))
    return facts
