"""A worked PCA with one slip planted in it. Every later step follows rightly from the slip."""

from random import Random

from pcaproofs.exact.forms import simplest_multiple
from pcaproofs.exact.radicals import sqrt
from pcaproofs.exact.real import total
from pcaproofs.homework.generators.base import Brief, Draw
from pcaproofs.homework.generators.points import Points
from pcaproofs.judge.carried import Carried, stated_by
from pcaproofs.judge.questions import question
from pcaproofs.notation.printing import LATEX

_STEPS = ("covariance", "variances", "singular_values", "ratios", "directions[1]")


class Slip(Points, frozen=True):
    """Facts: `step1` to `step5` as printed, the `slip`'s number, the `slipped` quantity, and the `reason`."""

    def draw(self, random: Random, brief: Brief) -> Draw:
        given = super().draw(random, brief).given
        d = given.decomposition()
        other = d.variant(divisor="n" if brief.divisor == "n-1" else "n-1")
        (a, b), (_, c) = d.covariance.rows()
        sigmas = d.singular_values
        name, rows, reason = random.choice(
            [
                ("covariance", other.covariance.rows(), "It uses the wrong divisor."),
                ("covariance", d.inner.rows(), "It leaves out the divisor."),
                ("covariance", [[a, -b], [-b, c]], "The covariance of the two features has the wrong sign."),
                (
                    "variances",
                    [sorted([a, c], reverse=True)],
                    "These are the diagonal entries of $C$, not its eigenvalues.",
                ),
                (
                    "singular_values",
                    [[sqrt(v) for v in d.variances]],
                    "It takes the roots without undoing the division.",
                ),
                ("singular_values", [d.values], "These are the squares of the singular values."),
                (
                    "ratios",
                    [[s / total(sigmas) for s in sigmas]],
                    "These are shares of the singular values, not of their squares.",
                ),
                ("directions[1]", [simplest_multiple(d.directions.column(0))], "The vector does not have length one."),
                ("directions[1]", [d.directions.column(1)], "This is the eigenvector of the smaller eigenvalue."),
            ]
        )
        slip = _STEPS.index(name)
        carried = Carried(d, stated_by(d, question(name), rows, False)) if slip < 2 else d
        facts = {"slip": str(slip + 1), "slipped": name, "reason": reason}
        for number, step in enumerate(_STEPS):
            value = rows if number == slip else question(step).rows(carried if number > slip else d)
            if step == "ratios":
                facts["step4"] = r"\approx " + LATEX.array([[LATEX.rounded(ratio, -3) for ratio in value[0]]])
            else:
                facts[f"step{number + 1}"] = "= " + LATEX.value(value, step.startswith("directions"))
        return Draw(given, facts)
