"""`pcaproofs grade`."""

from pathlib import Path
from typing import Annotated

import typer

from pcaproofs.cli.common import Json, print_json, warn, with_progress
from pcaproofs.errors import InputError


def run(
    folder: Annotated[Path, typer.Argument(help="The folder that `sheets` wrote.", metavar="DIR", readable=False)],
    responses: Annotated[
        Path, typer.Argument(help="A CSV file or workbook of answers.", metavar="RESPONSES", readable=False)
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder for marks and feedback.", metavar="OUT")],
    mapping: Annotated[
        list[str] | None,
        typer.Option(
            "--map", help="The column that holds a part, or code, id, email, name or time.", metavar="1a=HEADING"
        ),
    ] = None,
    keep: Annotated[str, typer.Option(help="Which of repeated submissions counts: last, first or best.")] = "last",
    as_json: Json = False,
) -> None:
    """Mark a class, with partial credit, follow-through, feedback and gradebooks.

    \b
    Example:
      pcaproofs grade homework-3 responses.csv -o marks-3
    """
    from pcaproofs.grading.run import grade

    pairs = [item.partition("=") for item in mapping or ()]
    if not all(sign for _, sign, _ in pairs):
        raise InputError('--map takes a part and a heading, as in --map "1a=Question 1"')
    columns = {key.strip(): heading.strip() for key, _, heading in pairs}
    graded = grade(folder, responses, output, columns=columns, keep=keep, progress=with_progress)
    if as_json:
        print_json(graded.as_json())
    else:
        print(*graded.summary(), sep="\n")
    warn(graded.warnings)
