"""`pcaproofs preview`."""

from pathlib import Path
from typing import Annotated

import typer

from pcaproofs.cli.common import Json, Observations, print_json
from pcaproofs.cli.givens import Divisor

Problem = Annotated[
    str, typer.Argument(help="A problem file, or a name that `pcaproofs bank` lists.", metavar="PROBLEM")
]
Level = Annotated[int, typer.Option(min=1, max=3, help="The level of difficulty.")]


def run(
    problem: Problem,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A .pdf, .html, .tex or .md file.", metavar="FILE")
    ] = None,
    sheet: Annotated[bool, typer.Option("--sheet", help="Show what the student gets, and not the key.")] = False,
    level: Level = 1,
    observations: Observations = "rows",
    divisor: Divisor = "n-1",
    seed: Annotated[str, typer.Option(help="Another seed gives another variant.", metavar="S")] = "1",
    as_json: Json = False,
) -> None:
    """Show one variant of a problem, with its solution.

    \b
    Example:
      pcaproofs preview pca-by-hand --observations columns -o key.pdf
    """
    import msgspec

    from pcaproofs import files
    from pcaproofs.homework.assignments import one_problem
    from pcaproofs.homework.preview import preview

    assignment = one_problem(problem, level=level, observations=observations, divisor=divisor)
    record, document = preview(assignment, seed, "sheet" if sheet else "key", output.suffix[1:] if output else "md")
    if output:
        files.write(output, document)
    if as_json:
        print_json(msgspec.to_builtins(record))
    else:
        print(f"Wrote {output}." if output else document)
