"""`pcaproofs check`."""

from typing import Annotated

import typer

from pcaproofs.cli import givens
from pcaproofs.cli.common import Json, Observations, finish, print_json


def run(
    data: givens.Data,
    claims: Annotated[list[str], typer.Argument(help="QUANTITY = VALUE, or QUANTITY ≈ VALUE.", metavar="CLAIM...")],
    given: givens.Given = "data",
    observations: Observations = "rows",
    divisor: givens.Divisor = "n-1",
    standardize: givens.Standardize = False,
    std_divisor: givens.StdDivisor = None,
    n: givens.Count = None,
    columns: givens.Columns = None,
    header: givens.Header = None,
    as_json: Json = False,
) -> None:
    """Judge claims about the data, and name the mistake behind a wrong one.

    \b
    Example:
      pcaproofs check "[2, 1; 4, 1; 6, 4]" "mean = 4, 2" "variances = (7 ± √37)/2"
    """
    from pcaproofs.notation.printing import TEXT
    from pcaproofs.notation.symbols import conventions

    options = {"observations": observations, "divisor": divisor, "standardize": standardize}
    analysis = givens.analyse(data, given, columns, header, std_divisor=std_divisor, n=n, **options)
    judgements = analysis.check(*claims)
    stated = TEXT.prose(conventions(analysis.decomposition.givens))
    if as_json:
        print_json({"conventions": stated, "judgements": [judgement.as_json() for judgement in judgements]})
    else:
        print(stated + "".join(f" Set aside: {note}." for note in analysis.dataset.set_aside))
        for judgement in judgements:
            print(f"\n{judgement.verdict:<10} {judgement.claim}")
            if judgement.reading:
                print(f"{'':<10} read as {judgement.reading}")
            if not judgement.holds:
                print(f"{'':<10} {judgement.sentence}")
    finish(all(judgement.holds for judgement in judgements))
