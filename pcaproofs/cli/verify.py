"""`pcaproofs verify`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from pcaproofs.cli.common import Json, finish, print_json
from pcaproofs.errors import InputError


def run(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            help="Example files, manuscripts or folders; none for the bundled ones.",
            metavar="[PATH]...",
            readable=False,
        ),
    ] = None,
    html: Annotated[Path | None, typer.Option(help="Also write the report as a web page.", metavar="FILE")] = None,
    quiet: Annotated[bool, typer.Option("--quiet", "-q", help="Leave out the claims that hold.")] = False,
    as_json: Json = False,
) -> None:
    """Judge every claim of worked examples, in TOML, LaTeX, Markdown or notebooks.

    \b
    Example:
      pcaproofs verify chapter.tex --html report.html
    """
    from pcaproofs import files
    from pcaproofs.examples import reports
    from pcaproofs.examples.collecting import collect
    from pcaproofs.examples.verifying import verified

    done, errors = [], []
    for example in collect(paths or ()):
        try:
            if isinstance(example, InputError):
                raise example
            done.append(verified(example))
        except InputError as error:
            errors.append(error)
            print(f"{error.place}: error: {error.cause}", file=sys.stderr)
    if html:
        files.write(html, reports.as_html(done, errors))
    if as_json:
        print_json(reports.as_json(done, errors))
    elif done:
        print(
            *(line for report in done for line in reports.lines(report, quiet)), reports.summary(done, errors), sep="\n"
        )
    if errors:
        raise typer.Exit(2)
    finish(all(report.holds for report in done))
