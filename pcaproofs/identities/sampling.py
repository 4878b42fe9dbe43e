"""The numeric witness: NumPy's SVD of random data, and by how much a statement misses there."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pcaproofs.identities.expressions import Comparison
from pcaproofs.identities.models import FLOATS, Model
from pcaproofs.identities.recipes import catalogue_letters
from pcaproofs.identities.trusted.facts import assumed
from pcaproofs.identities.trusted.setting import Setting

Array: TypeAlias = NDArray[np.float64]
OBSERVATIONS = 30
_K = 2
_SPECTRA = {"tied": [5.0, 3.0, 3.0, 2.0, 1.0], "conditioned": [50.0, 20.0, 3.0, 1.0, 0.05]}


def _centred(raw: Array) -> Array:
    return np.asarray(raw - raw.mean(axis=0))


def _raw(kind: str, random: np.random.Generator) -> Array:
    """Random data with observations in rows, of the kind that a catalogue entry asks for."""
    raw = random.normal(3, 1, (OBSERVATIONS, 2 if kind == "two-features" else 5))
    if kind in _SPECTRA:
        left, _, right = np.linalg.svd(_centred(raw), full_matrices=False)
        return np.asarray(left * _SPECTRA[kind] @ right + raw.mean(axis=0))
    if kind == "constant":
        raw[:, 0] = 7
    if kind == "two-features":
        raw[:, 1] += raw[:, 0]
    return raw


def _miss(left: Array, relation: str, right: Array) -> float:
    """How far the relation is from holding, as a share of the largest entry if that is above 1."""
    gap = left - right
    worst = {"<": gap, ">": -gap, "=": abs(gap)}.get(relation[0], 0 * gap).max()
    return float(max(worst, 0) / max(1, abs(left).max(), abs(right).max()))


def _further(kind: str, raw: Array) -> list[tuple[Array, Array]]:
    """Pairs that should be equal, for what an entry says in words beyond its statement."""
    centred = _centred(raw)
    if kind == "full":
        _, values, right = np.linalg.svd(centred)
        rectangular = np.eye(*raw.shape) * values
        return [(centred.T @ centred, right.T @ rectangular.T @ rectangular @ right)]
    if kind not in ("standardised", "two-features"):
        return []
    _, values, right = np.linalg.svd(centred / raw.std(axis=0, ddof=1), full_matrices=False)
    variances, correlation = values**2 / (len(raw) - 1), np.asarray(np.corrcoef(raw.T))
    if kind == "two-features":
        return [(variances, 1 + correlation[0, 1] * np.array([1, -1])), (abs(right), np.full((2, 2), 0.5**0.5))]
    units = 10.0 ** np.arange(raw.shape[1])
    return [(right.T * variances @ right, correlation), ((raw * units).std(axis=0), raw.std(axis=0) * units)]


def residual(setting: Setting, links: Sequence[Comparison], kind: str, seed: int = 0) -> tuple[float, tuple[int, int]]:
    """The largest miss among the assumptions and the links, and the n and p of the data."""
    random = np.random.default_rng(seed)
    raw = _raw(kind, random)
    n, p = raw.shape
    in_rows = setting.observations == "rows"
    left, values, right = np.linalg.svd(_centred(raw) if in_rows else _centred(raw).T, full_matrices=False)
    z = np.eye(p)[0] if kind == "constant" else random.normal(size=p)
    if kind == "beyond":
        first = (right.T if in_rows else left)[:, :_K]
        z = z - first @ (first.T @ z)
    arrays = {"Y": raw if in_rows else raw.T, "U": left, "S": np.diag(values), "V": right.T}
    arrays |= {"z": (z / np.linalg.norm(z))[:, None], "c": random.normal(size=(p, 1))}
    arrays |= {"D": np.diag(raw.std(axis=0, ddof=1))}
    if kind == "two-features":
        arrays["rho"] = np.asarray(np.corrcoef(raw.T))[:1, 1:]
    given = catalogue_letters(n, p, _K, FLOATS) | {name: array.tolist() for name, array in arrays.items()}
    model = Model(setting, FLOATS, given, {"n": n, "p": p, "r": p, "k": _K, "i": min(2, p), "j": min(3, p)})
    compared: list[tuple[Array, str, Array]] = [
        (np.array(model.value(a.left)), a.relation, np.array(model.value(a.right))) for a in (*assumed(setting), *links)
    ]
    compared += [(first, "=", second) for first, second in _further(kind, raw)]
    return max(_miss(*each) for each in compared), (n, p)
