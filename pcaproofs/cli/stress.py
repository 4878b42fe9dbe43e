"""`pcaproofs stress`."""

from typing import Annotated, Literal

import typer

from pcaproofs.cli.common import Json, finish, print_json, with_progress
from pcaproofs.cli.givens import Divisor
from pcaproofs.cli.preview import Level


def run(
    problems: Annotated[
        list[str] | None, typer.Argument(help="Files or names; none for the whole bank.", metavar="[PROBLEM]...")
    ] = None,
    count: Annotated[int, typer.Option(min=1, max=100_000, help="Variants for each layout.", metavar="N")] = 1000,
    level: Level = 1,
    observations: Annotated[Literal["rows", "columns", "both"], typer.Option(help="The layouts to try.")] = "both",
    divisor: Divisor = "n-1",
    seed: Annotated[str, typer.Option(metavar="S", help="The seed of the draws.")] = "stress",
    as_json: Json = False,
) -> None:
    """Draw and check many variants; report failures, duplicates and the commonest answer's share.

    \b
    Example:
      pcaproofs stress my-problem.md --count 200
    """
    from pcaproofs.homework.assignments import one_problem
    from pcaproofs.homework.problems import bank
    from pcaproofs.homework.stress import stress

    results = []
    for name in problems or bank():
        for layout in ("rows", "columns") if observations == "both" else (observations,):
            assignment = one_problem(name, level=level, observations=layout, divisor=divisor)
            results.append(found := stress(assignment, with_progress(range(count)), f"{seed}|{layout}"))
            if not as_json:
                print(found, *(f"  {failure}" for failure in found.failures[:3]), sep="\n")
    if as_json:
        print_json([vars(found) | {"holds": found.holds} for found in results])
    finish(all(found.holds for found in results))
