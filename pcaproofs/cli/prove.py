"""`pcaproofs prove`."""

import click

from pcaproofs.cli import options
from pcaproofs.cli.common import finish, print_json
from pcaproofs.errors import InputError


@click.command(context_settings=options.TAKES_MATHS)
@click.argument("statement", required=False)
@click.option("--assume", multiple=True, help="A hypothesis, such as 'S invertible' or 'V V^T = I'. May be repeated.")
@options.observations
@options.divisor
@click.option("--format", "form", type=options.choice("text", "latex", "html"), default="text", help="How to print it.")
@options.as_json
def run(
    statement: str | None, assume: tuple[str, ...], observations: str, divisor: str, form: str, as_json: bool
) -> None:
    """Prove an identity for all sizes, or refute it with an example.

    STATEMENT may also name an entry of the catalogue. With none, the whole catalogue is gone through.

    \b
    The letters: raw data Y; ones e; H = I - e e^T/n; centred data X = U S V^T
    (A in columns); covariance C; rank-k parts U_k, S_k, V_k, X_k; one component
    u_i, v_i, sigma_i, lambda_i; any vector c; any unit vector z; sizes n, p, r, k.

    \b
    Examples:
      pcaproofs prove "X^T X = V S^2 V^T"
      pcaproofs prove "U = X V S^-1" --assume "S invertible"
      pcaproofs prove --format html > identities.html
    """
    from pcaproofs.identities.api import is_name, prove

    values: dict[str, object] = {"review": None, "result": None}
    if statement is None or is_name(statement):
        from pcaproofs.identities.catalogue import entry
        from pcaproofs.identities.review import Review, check, review

        if assume:
            raise InputError("--assume needs a statement; the catalogue's entries have their own assumptions")
    if statement is None:
        found = values["review"] = review(observations, divisor)
        report, holds = found.as_json(), found.holds
    elif is_name(statement):
        checked = check(entry(statement), observations, divisor)
        values["review"] = Review((checked,))
        report, holds = checked.as_json(), checked.holds and not checked.entry.is_false
    else:
        result = values["result"] = prove(statement, observations, assume, divisor)
        report, holds = result.as_json(), result.outcome == "proved"
    if as_json:
        print_json(report)
    elif form == "text":
        print(values["review"] or values["result"])
    else:
        from pcaproofs.identities.documents import render

        print(render("document.html" if form == "html" else "document.tex", **values), end="")
    finish(holds)
