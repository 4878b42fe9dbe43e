"""`pcaproofs prove`."""

from typing import Annotated, Literal

import typer

from pcaproofs.cli.common import Json, Observations, finish, print_json
from pcaproofs.errors import InputError


def run(
    statement: Annotated[
        str | None, typer.Argument(help="A statement, or the name of a catalogue entry. None: the whole catalogue.")
    ] = None,
    assume: Annotated[
        list[str] | None, typer.Option(help="A hypothesis, such as 'S invertible' or 'V V^T = I'. May be repeated.")
    ] = None,
    observations: Observations = "rows",
    divisor: Annotated[Literal["n-1", "n"], typer.Option(help="The divisor of C and lambda_i.")] = "n-1",
    form: Annotated[Literal["text", "latex", "html"], typer.Option("--format", help="How to print it.")] = "text",
    as_json: Json = False,
) -> None:
    """Prove an identity for all sizes, or refute it with an exact example.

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
        result = values["result"] = prove(statement, observations, assume or (), divisor)
        report, holds = result.as_json(), result.outcome == "proved"
    if as_json:
        print_json(report)
    elif form == "text":
        print(values["review"] or values["result"])
    else:
        from pcaproofs.identities.documents import render

        print(render("document.html" if form == "html" else "document.tex", **values), end="")
    finish(holds)
