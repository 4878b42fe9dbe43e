"""Every family of the bank, against NumPy on the numbers in its manifest record."""

import numpy as np
import pytest
import sympy

import pcaproofs as pp
from pcaproofs.homework.assignments import one_problem
from pcaproofs.homework.drawing import BadKeyError, Dealer
from pcaproofs.homework.problems import bank
from pcaproofs.homework.stress import stress
from pcaproofs.homework.variants import Part

COMPUTATIONAL = [name for name in bank() if not name.startswith("prove-")]
SETTINGS = [("rows", "n-1", 1), ("columns", "n", 2), ("columns", "n-1", 3), ("rows", "n", 3)]


def array(text):
    value = pp.read(text).value
    return np.array(value.evalf(20).tolist() if isinstance(value, sympy.MatrixBase) else [[value.evalf(20)]], float)


def by_numpy(given, quantity):
    """The sizes of a quantity's entries, row by row; None where a tie leaves it free."""
    name, _, inside = quantity.rstrip("]").partition("[")
    in_rows, ddof, known = given["observations"] == "rows", given["divisor"] == "n-1", {}
    if "singular_values" in given:
        sigmas, divisor = array(given["singular_values"]).ravel(), given["n"] - ddof
    elif "covariance" in given:
        v, squares, _ = np.linalg.svd(array(given["covariance"]))
        sigmas, divisor, known = (
            np.sqrt(squares),
            1,
            {"directions": v if squares[-1] < squares[-2] - 1e-9 else None, "eigenvectors": v},
        )
    else:
        raw = array(given.get("data") or given["matrix"])
        y = raw if in_rows else raw.T
        mean = y.mean(axis=0) * ("data" in given)
        x, divisor = (y - mean) / (y.std(axis=0, ddof=ddof) if given.get("standardize") else 1), len(y) - ddof
        u, sigmas, vt = np.linalg.svd(x, full_matrices=False)
        first, laid = np.outer(x @ vt[0], vt[0]), (lambda m: m if in_rows else m.T)
        known = {
            "mean": mean,
            "std": y.std(axis=0, ddof=ddof),
            "centered": laid(x),
            "covariance": x.T @ x / divisor,
            "correlation": x.T @ x / divisor,
        }
        known |= {
            "directions": vt.T,
            "scores": u * sigmas,
            "VU"[in_rows]: u,
            "UV"[in_rows]: vt.T,
            "AtA": raw.T @ raw,
            "AAt": raw @ raw.T,
        }
        known |= {"reconstruction": laid(first), "restored": laid(first + mean)}
    shares = np.cumsum(sigmas**2) / np.sum(sigmas**2)
    if name in ("components_for", "squared_error"):
        return (
            np.sum(sigmas[int(inside) :] ** 2)
            if name == "squared_error"
            else 1 + np.argmax(shares >= float(inside[:-1]) / 100)
        )
    known |= {
        "singular_values": sigmas,
        "variances": sigmas**2 / divisor,
        "ratios": sigmas**2 / np.sum(sigmas**2),
        "cumulative": shares,
    }
    known["total_variance"] = np.sum(sigmas**2) / divisor
    if name.endswith("condition_number"):
        return (sigmas[0] / sigmas[-1]) ** (1 + name.startswith("gram"))
    value = known[name]
    return value[..., int(inside) - 1] if inside and name not in ("reconstruction", "restored") else value


@pytest.mark.parametrize("name", COMPUTATIONAL)
def test_keys_agree_with_numpy(name):
    for observations, divisor, level in SETTINGS:
        dealer = Dealer(one_problem(name, observations=observations, divisor=divisor, level=level).tasks[0], "test")
        for student in "abc":
            record = dealer.deal(student).record()
            for part in (part for part in record.parts if part.quantity or part.changed):
                expected = by_numpy(record.changed if part.changed else record.given, part.quantity or part.changed)
                if expected is not None:
                    answer = array(part.answer).ravel()
                    answer /= np.linalg.norm(answer) if "eigenvectors" in str(part.quantity) else 1
                    np.testing.assert_allclose(np.abs(answer), np.abs(expected).ravel(), atol=1e-9, err_msg=str(record))


@pytest.mark.parametrize("name", bank())
def test_a_short_stress_test(name):
    found = stress(one_problem(name, observations="columns"), range(15), "test")
    assert found.holds and (name not in COMPUTATIONAL or found.commonest < 0.35)


def test_the_elbow_is_at_the_largest_drop():
    dealer = Dealer(one_problem("scree-plot").tasks[0], "test")
    for student in range(100):
        record = dealer.deal(str(student)).record()
        drops = -np.diff(array(record.given["singular_values"]).ravel() ** 2)
        assert record.parts[0].choices["ABCD".index(record.parts[0].answer)] == str(drops.argmax() + 1)


def test_the_planted_slip_is_the_first_step_that_is_wrong():
    dealer = Dealer(one_problem("find-the-slip").tasks[0], "test")
    for student in range(40):
        record = dealer.deal(str(student)).record()
        steps = enumerate(("covariance", "variances", "singular_values", "ratios", "directions[1]"), 1)
        judged = pp.pca(record.given["data"]).check(*(f"{name} {record.facts[f'step{k}']}" for k, name in steps))
        assert [j.holds for j in judged].index(False) == "ABCDE".index(record.parts[0].answer)


def test_a_wrong_key_is_never_issued(monkeypatch):
    monkeypatch.setattr(Part, "decimal", lambda part, style: "0.123")
    with pytest.raises(BadKeyError, match="judged wrong"):
        Dealer(one_problem("condition-number").tasks[0], "test").deal("a")


def test_variants_in_which_a_mistake_gives_the_answer_are_drawn_again():
    dealer = Dealer(one_problem("choose-k").tasks[0], "test")
    for student in range(60):
        record = dealer.deal(str(student)).record()
        sigmas, share = array(record.given["singular_values"]).ravel(), float(record.facts["threshold"][:-1]) / 100
        assert 1 + np.argmax(np.cumsum(sigmas) / sigmas.sum() >= share - 1e-12) != int(record.parts[1].answer)
