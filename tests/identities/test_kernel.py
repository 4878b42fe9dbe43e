"""The kernel against damaged and dishonest certificates, and its hypotheses against data."""

import ast
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from pcaproofs.identities import prove, trusted
from pcaproofs.identities.models import FLOATS
from pcaproofs.identities.reading import read
from pcaproofs.identities.recipes import recipes
from pcaproofs.identities.refutation import find
from pcaproofs.identities.search.knowledge import Knowledge
from pcaproofs.identities.trusted import kernel
from pcaproofs.identities.trusted.certify import Certifier
from pcaproofs.identities.trusted.coefficients import ONE, Coefficient
from pcaproofs.identities.trusted.facts import assumed
from pcaproofs.identities.trusted.kernel import Claim, Combination, Given, RejectedError, Square, Step, Term, Theorem
from pcaproofs.identities.trusted.setting import Setting
from pcaproofs.identities.trusted.shapes import fitted
from pcaproofs.identities.trusted.words import Poly, defined

UNIT, TWO = Poly.scalar(), Poly.scalar(Coefficient.of(2))
poly = Knowledge(Certifier(Setting(mentions=read("sigma_i = k")))).poly


def given(text, relation="="):
    return Theorem(Claim(poly(text), relation), Given())


def _ancestry(theorem):
    yield theorem
    for premise in theorem.certificate.premises:
        yield from _ancestry(premise)


def _damaged(theorem):
    claim, certificate = theorem.claim, theorem.certificate
    yield (
        Claim(
            claim.poly + Poly.of((), claim.poly.shape[0])
            if claim.poly.shape[0] == claim.poly.shape[1]
            else TWO * claim.poly,
            claim.relation,
        ),
        certificate,
    )
    if not isinstance(certificate, Combination):
        for at in range(len(certificate.premises)):
            premises = (*certificate.premises[:at], given("n - p", ">"), *certificate.premises[at + 1 :])
            yield claim, replace(certificate, premises=premises)
        return
    for field in ("steps", "terms"):
        parts = getattr(certificate, field)
        for at, part in enumerate(parts):
            bent = (
                [replace(part, zero=given("H - I")), replace(part, left=-part.left)]
                if field == "steps"
                else [replace(part, weight=-part.weight)]
            )
            for instead in ([], [part, part], *([each] for each in bent)) if part.value() else ():
                yield claim, replace(certificate, **{field: (*parts[:at], *instead, *parts[at + 1 :])})


@pytest.mark.parametrize(
    "case",
    [
        ("||X - X_k||_F^2 = tr(S^2) - tr(S_k^2)",),
        ("||X z|| <= sigma_1",),
        ("||X||_2 = sigma_1",),
        ("(X^T X)^-1 = V S^-2 V^T", "S invertible"),
        ("lambda_i/tr(C) <= 1", "X != 0"),
    ],
    ids=str,
)
def test_damaged_certificates_are_rejected(case):
    (theorem,) = prove(case[0], assume=case[1:]).theorems
    parts = [
        part for part in dict.fromkeys(_ancestry(theorem)) if not isinstance(part.certificate, Given) and part.poly
    ]
    damaged = [pair for part in parts for pair in _damaged(part)]
    for part in parts:
        assert replace(part).claim == part.claim
    for claim, certificate in damaged:
        with pytest.raises(RejectedError):
            Theorem(claim, certificate)
    print(len(damaged))
    assert len(damaged) > 20


class Yes:
    premises = ()

    def gives(self, claim):
        return True


def _dishonest():
    sigma, c, n_minus_p = given("sigma_i", ">="), poly("c"), Coefficient.size("n") + -Coefficient.size("p")
    square, zero = Term(ONE, (Square(c),)), Claim(poly("sigma_i"), "=")
    inverse = Poly.of((defined("inverse", poly("S")),))
    return {
        "a rule of one's own": (zero, Yes()),
        "an inequality used as an equation": (zero, Combination((Step(sigma, UNIT, UNIT),))),
        "a square called zero": (Claim(poly("c^T c"), "="), Combination((), (square,))),
        "a square called positive": (Claim(poly("c^T c"), ">"), Combination((), (square,))),
        "a negative weight": (Claim(poly("-c^T c"), ">="), Combination((), (replace(square, weight=-ONE),))),
        "a weight of either sign": (Claim(poly("n - p"), ">="), Combination((), (Term(n_minus_p, ()),))),
        "a weight that may be zero": (
            Claim(poly("p - 1"), ">"),
            Combination((), (Term(Coefficient.size("p") + -ONE, ()),)),
        ),
        "a middle of unknown sign": (
            Claim(poly("-sigma_i"), ">="),
            Combination((), (Term(ONE, (Square(UNIT, given("-sigma_i", "!=")),)),)),
        ),
        "cancelling what may be zero": (Claim(poly("e^T u_i"), "="), kernel.Cancel((given("sigma_i e^T u_i"), sigma))),
        "roots of unknown sign": (
            Claim(poly("z^T c - sigma_i"), "="),
            kernel.Unsquare((given("(z^T c)^2 - sigma_i^2"), given("z^T c", "!="), sigma)),
        ),
        "a non-zero matrix inverted": (
            Claim(poly("S") * inverse - poly("I_r"), "="),
            kernel.Consequence((given("S", "!="),)),
        ),
        "a non-zero matrix called invertible": (
            Claim(poly("S"), "invertible"),
            kernel.Consequence((given("S", "!="),)),
        ),
        "a one-sided inverse": (Claim(poly("U^T"), "invertible"), kernel.Inverts((given("U^T U - I"),), poly("U"))),
        "a bound for one vector only": (
            Claim(Poly.of((defined("largest", poly("X")),)) - sigma.poly, "="),
            kernel.Stretch(
                (sigma, given("sigma_i^2 c^T c - ||X c||^2", ">="), given("c^T c - 1"), given("||X c||^2 - sigma_i^2")),
                "largest",
                poly("X"),
                c,
            ),
        ),
    }


@pytest.mark.parametrize("name", _dishonest())
def test_dishonest_certificates_are_rejected(name):
    with pytest.raises(RejectedError):
        Theorem(*_dishonest()[name])


def test_a_denominator_that_may_vanish_cannot_be_made():
    n, p, r, k = map(Coefficient.size, "nprk")
    assert all(ONE.over(safe) for safe in (n + -ONE, p * k, -n, r + -k + ONE))
    assert not any(ONE.over(risky) for risky in (n + -p, p + -ONE, r + -k, n + -r, n + Coefficient.of(-2), ONE + -ONE))
    with pytest.raises(ZeroDivisionError):
        Coefficient(ONE.top, (n + -p).top)


def test_a_theorem_must_be_about_the_statement_and_rest_on_the_setting():
    setting = Setting(mentions=read("S^-1 = S^-1"))
    certifier, link = Certifier(setting), fitted(read("V V^T = I")[0], setting)
    with pytest.raises(RejectedError, match="not in the setting"):
        certifier.certify(link, given("V V^T - I"), [])
    with pytest.raises(RejectedError, match="another statement"):
        certifier.certify(link, certifier.facts[0].theorem, [])
    trivial = Theorem(Claim(poly("S - S"), "="), Combination(()))
    with pytest.raises(RejectedError, match="not shown to exist"):
        certifier.certify(fitted(setting.mentions[0], setting), trivial, [])


def _value(fact, model):
    def word(letters, size):
        product = np.eye(model.count(size))
        for x in letters:
            product = product @ (np.array(model.letter(x.name)).T if x.transposed else model.letter(x.name))
        return product

    sizes = [model.counts[size] for size in "nprk"]
    total = np.zeros([model.count(size) for size in fact.shape])
    for (loops, letters), weight in fact.terms.items():
        number = np.prod([np.trace(word(loop, loop[0].rows)) for loop in loops])
        total += float(weight.top(*sizes) / weight.bottom(*sizes)) * number * word(letters, fact.shape[0])
    return total


@pytest.mark.parametrize("layout", ["rows", "columns"])
@pytest.mark.parametrize(
    "assumption",
    [
        "z^T z = 1",
        "C invertible",
        "V V^T = I",
        "U U^T = I",
        "n = p",
        "k = r",
        "k = p",
        "i <= k",
        "i > k",
        "sigma_k > 0",
        "sigma_{k+1} <= sigma_j",
        "sigma_3 <= sigma_2",
    ],
)
def test_every_hypothesis_holds_in_every_model_and_some_model_has_data(layout, assumption):
    setting = Setting(layout, "n-1", read(assumption), read("sigma_i sigma_k sigma_r z^T mu = 0"))
    facts, assumptions = Certifier(setting).facts, assumed(setting)
    assert any(entry != 0 for row in find(setting, recipes(setting)).letter(setting.data) for entry in row)
    models = [
        recipe.model(setting, FLOATS)
        for recipe in recipes(replace(setting, assumptions=(), mentions=(*setting.mentions, *setting.assumptions)), 3)
    ]
    models = [model for model in models if all(map(model.holds, assumptions))]
    assert models
    for model in models[:: 1 + len(models) // 8]:
        for fact in facts:
            value = _value(fact.theorem.poly, model)
            holds = {
                "=": lambda v: np.allclose(v, 0, atol=1e-7),
                ">=": lambda v: np.linalg.eigvalsh(v).min() > -1e-7,
                ">": lambda v: v.item() > 1e-7,
                "invertible": lambda v: np.linalg.matrix_rank(v) == len(v),
            }
            assert holds[fact.theorem.claim.relation](value), (fact.formula, model.counts)


def test_the_trusted_code_does_not_import_the_search():
    allowed = ("trusted", "expressions", "reading", "printing", "limits")
    for path in Path(trusted.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("pcaproofs.identities"):
                assert [*node.module.split("."), node.names[0].name][2] in allowed, path.name
