"""Nothing is proved that fails on data, and nothing is refuted that holds on the counterexample."""

import os
import random
from collections import Counter

import numpy as np
import pytest
from identities import oracle

from pcaproofs.identities import prove
from pcaproofs.identities.reading import read
from pcaproofs.identities.recipes import recipes
from pcaproofs.identities.refutation import find
from pcaproofs.identities.search.knowledge import Knowledge
from pcaproofs.identities.search.tactics import argue
from pcaproofs.identities.trusted.certify import Certifier
from pcaproofs.identities.trusted.setting import Setting
from pcaproofs.identities.trusted.shapes import fitted
from pcaproofs.identities.trusted.translation import UntranslatableError

THOROUGH = os.environ.get("HYPOTHESIS_PROFILE") == "thorough"
CONVENTIONS = [("rows", "n-1"), ("columns", "n")]


@pytest.mark.parametrize(
    ("layout", "divisor", "full_rank"), [("rows", "n-1", False), ("columns", "n", False), ("rows", "n", True)]
)
def test_the_kernel_alone_proves_no_equation_that_fails(layout, divisor, full_rank):
    """No counterexample is looked for first, so every false statement gets the search's best effort."""
    pairs = oracle.tempting_pairs(layout, divisor, 3000 if THOROUGH else 700, seed=full_rank + len(layout))
    statements = [read(f"{a.text} = {b.text}")[0] for a, b in pairs]
    setting = Setting(layout, divisor, read("S invertible") * full_rank, tuple(statements))
    certifier, models = Certifier(setting), oracle.models(layout, divisor, full_rank)
    knowledge, tally = Knowledge(certifier), Counter()
    for (a, b), statement in zip(pairs, statements, strict=True):
        link = fitted(statement, setting)
        try:
            theorem = knowledge.complete().zero(knowledge.translate.claim(link).poly)
        except UntranslatableError:
            continue
        is_true = all(oracle.holds(a, "=", b, model) for model in models)
        if theorem:
            certifier.certify(link, theorem, [])
            assert is_true, (a.text, b.text)
        tally[is_true, bool(theorem)] += 1
    print(tally)
    assert tally[False, False] > len(pairs) / 20
    assert tally[True, True] > 10 * tally[True, False]


def test_the_kernel_alone_proves_no_inequality_that_fails():
    rng, models = random.Random(1), oracle.models("rows", "n-1")
    numbers = [
        a for a in oracle.expressions("rows", 1500, 1) if a.shape == "11" and len(a.text) < 20 and "sum" not in a.text
    ]
    pairs = [
        sorted(rng.sample(numbers, 2), key=lambda a: a.value(models[0]).item()) for _ in range(300 if THOROUGH else 15)
    ]
    proved = 0
    for a, b in pairs:
        setting = Setting(mentions=read(f"{a.text} <= {b.text}"))
        certifier, link = Certifier(setting), fitted(setting.mentions[0], setting)
        if argument := argue(Knowledge(certifier), link, ()):
            certifier.certify(link, argument.theorem, [])
            assert all(oracle.holds(a, "<=", b, model) for model in models), (a.text, b.text)
            proved += 1
    print(proved, len(pairs))
    assert 0 < proved < len(pairs)


@pytest.mark.parametrize(("layout", "divisor"), CONVENTIONS)
def test_outcomes_agree_with_numpy(layout, divisor):
    models, tally = oracle.models(layout, divisor), Counter()
    for a, b in oracle.tempting_pairs(layout, divisor, 600 if THOROUGH else 30, seed=9):
        result = prove(f"{a.text} = {b.text}", layout, divisor=divisor)
        tally[result.outcome] += 1
        assert "kernel rejected" not in result.summary
        if result.outcome == "proved":
            assert all(oracle.holds(a, "=", b, model) for model in models), result.statement
        elif result.outcome == "refuted":
            assert not oracle.holds(a, "=", b, _counterexample(result, layout, divisor)), result.statement
        else:
            print(result.statement, result.summary)
    print(tally)
    assert tally["proved"] and tally["refuted"] > tally["unknown"]


def _counterexample(result, layout, divisor):
    """The exact model in floats, once it is seen to be an SVD of centred data."""
    setting = Setting(layout, divisor, mentions=read(result.statement))
    exact = find(setting, recipes(setting), fitted(setting.mentions[0], setting))
    assert (exact.counts["n"], exact.counts["p"]) == (result.counterexample.n, result.counterexample.p)

    class Floats(dict):
        def __missing__(self, name):
            if name.startswith("I_"):
                return np.eye(exact.counts[name[2]])
            return np.array([[float(entry) for entry in row] for row in exact.letter(name)])

    model = Floats()
    model |= {name: model[name] for name in ("U", "S", "V", "Y", "Lambda", "n", "p", "r", "k", *setting.letters)}
    model |= {name: model[name] for name in ("I_n", "I_p", "I_r", "I_k", "u_i", "v_i", "sigma_i", "lambda_i")}
    u, s, v, y = (model[name] for name in "USVY")
    assert np.allclose(u @ s @ v.T, y - y.mean(axis=int(layout == "columns"), keepdims=True))
    assert np.allclose(u.T @ u, np.eye(len(s))) and np.allclose(v.T @ v, np.eye(len(s)))
    assert np.allclose(np.diag(s), np.linalg.svd(s, compute_uv=False))
    return dict(model) | {
        name: model[name] for name in (node.symbol for node in setting.mentions[0].walk() if node.op == "letter")
    }
