"""`pcaproofs sheets`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from pcaproofs.cli.common import Json, print_json, warn, with_progress
from pcaproofs.plurals import counted


def run(
    assignment: Annotated[
        str, typer.Argument(help="A TOML file, or a name that `pcaproofs bank` lists.", metavar="ASSIGNMENT")
    ],
    folder: Annotated[
        Path, typer.Option("--output", "-o", help="The folder to write, or to add late students to.", metavar="DIR")
    ],
    count: Annotated[int | None, typer.Option(help="How many sheets, with no names on them.", metavar="N")] = None,
    roster: Annotated[
        Path | None, typer.Option(help="A list of names, or an export from Canvas or Moodle.", metavar="FILE")
    ] = None,
    seed: Annotated[
        str | None, typer.Option(help="Keep it secret.  [default: random, and recorded]", metavar="S")
    ] = None,
    formats: Annotated[str, typer.Option("--format", help="Any of pdf,html,tex,md,moodle,canvas; or all.")] = "pdf",
    paper: Annotated[
        Literal["a4", "letter"] | None, typer.Option(help="In place of the assignment's.", case_sensitive=False)
    ] = None,
    templates: Annotated[
        Path | None, typer.Option(help="A folder of templates that override ours.", metavar="DIR")
    ] = None,
    as_json: Json = False,
) -> None:
    """Write a different sheet for every student, with its checked key.

    \b
    Example:
      pcaproofs sheets pca-basics --roster class.csv --format pdf,html -o homework-3
    """
    from pcaproofs.homework.issuing import sheets

    issued = sheets(
        assignment,
        folder,
        count=count,
        roster=roster,
        seed=seed,
        formats=formats,
        paper=paper,
        templates=templates,
        progress=with_progress,
    )
    total = len(issued.manifest.sheets)
    if as_json:
        print_json(
            {
                "folder": str(folder),
                "sheets": total,
                "added": issued.added,
                "seed": issued.manifest.seed,
                "formats": issued.formats,
                "warnings": issued.warnings,
            }
        )
    else:
        kept = f" ({issued.added} new, {total - issued.added} kept)" * (issued.added < total)
        print(f"{counted(total, 'sheet')}{kept} as {', '.join(issued.formats)}, with seed {issued.manifest.seed}.")
        printing = f" and {folder / 'all-sheets.pdf'}" * ("pdf" in issued.formats)
        if (folder / "sheets").is_dir():
            print(f"For students: {folder / 'sheets'}{printing}")
        print(f"For you alone: {folder / 'keys'} and {folder / 'manifest.json'}")
    warn(issued.warnings)
