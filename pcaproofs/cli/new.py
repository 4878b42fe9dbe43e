"""`pcaproofs new`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from pcaproofs.cli.common import Json, print_json
from pcaproofs.errors import InputError


def run(
    kind: Annotated[Literal["assignment", "problem", "templates", "package"], typer.Argument(help="What to start.")],
    path: Annotated[Path | None, typer.Argument(help="Where to put it.", metavar="[PATH]")] = None,
    like: Annotated[
        str | None, typer.Option(help="The bundled assignment or problem to start from.", metavar="NAME")
    ] = None,
    as_json: Json = False,
) -> None:
    """Start an assignment or a problem, copy the templates, or write the LaTeX package pcaproofs.sty.

    \b
    Examples:
      pcaproofs new assignment week-3.toml
      pcaproofs new problem my-problem.md --like pca-by-hand
    """
    from pcaproofs import files
    from pcaproofs.homework.preview import starter

    copies = starter(kind, path, like)
    if taken := next((target for target in copies if target.exists()), None):
        raise InputError("this exists already, and is left as it is", str(taken))
    for target, source in copies.items():
        files.write(target, source.read_bytes())
    if as_json:
        print_json({"written": [str(target) for target in copies]})
    else:
        first = next(iter(copies))
        print(f"Wrote {first}." if len(copies) == 1 else f"Wrote {len(copies)} files in {first.parent}.")
