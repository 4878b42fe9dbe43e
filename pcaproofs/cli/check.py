"""`pcaproofs check`."""

from typing import Any

import click

from pcaproofs.cli import givens, options
from pcaproofs.cli.common import finish, print_json


@click.command(context_settings=options.TAKES_MATHS)
@givens.parameters
@click.argument("claims", nargs=-1, required=True, metavar="CLAIM...")
@options.as_json
def run(claims: tuple[str, ...], as_json: bool, **given: Any) -> None:
    """Judge claims about data, and name the mistake behind a wrong one.

    DATA is a CSV file or workbook, - for standard input, or a typed matrix. A CLAIM is
    QUANTITY = VALUE, or QUANTITY ≈ VALUE.

    \b
    Example:
      pcaproofs check "[2, 1; 4, 1; 6, 4]" "mean = 4, 2" "variances = (7 ± √37)/2"
    """
    from pcaproofs.notation.printing import TEXT
    from pcaproofs.notation.symbols import conventions

    analysis = givens.analyse(**given)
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
