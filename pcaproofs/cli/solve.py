"""`pcaproofs solve`."""

from pathlib import Path
from typing import Annotated

import typer

from pcaproofs.cli import givens
from pcaproofs.cli.common import Json, Observations, finish, print_json


def run(
    data: givens.Data,
    given: givens.Given = "data",
    observations: Observations = "rows",
    divisor: givens.Divisor = "n-1",
    standardize: givens.Standardize = False,
    std_divisor: givens.StdDivisor = None,
    n: givens.Count = None,
    columns: givens.Columns = None,
    header: givens.Header = None,
    steps: Annotated[bool, typer.Option("--steps", help="Give the worked solution.")] = False,
    plot: Annotated[
        Path | None, typer.Option(help="Save scree and score plots as PNG, SVG or PDF.", metavar="FILE")
    ] = None,
    digits: Annotated[int | None, typer.Option(help="Significant digits.  [default: 6; with --json, 15]")] = None,
    show: Annotated[list[str] | None, typer.Option(help="Print this quantity too.", metavar="QUANTITY")] = None,
    polynomials: Annotated[
        bool, typer.Option("--polynomials", help="Give the eigenvalues' minimal polynomials.")
    ] = False,
    as_json: Json = False,
) -> None:
    """The exact PCA or SVD, with NumPy's held against it.

    \b
    Examples:
      pcaproofs solve "[2, 1; 4, 1; 6, 4]" --steps
      pcaproofs solve iris.csv --standardize --plot iris.png
    """
    from pcaproofs.analysis import report
    from pcaproofs.analysis.api import check_digits
    from pcaproofs.judge.questions import question

    digits = (15 if as_json else 6) if digits is None else digits
    check_digits(digits)
    extra = [question(name) for name in show or ()]
    conventions = {"observations": observations, "divisor": divisor, "standardize": standardize}
    analysis = givens.analyse(data, given, columns, header, std_divisor=std_divisor, n=n, **conventions)
    d, check, more = analysis.decomposition, analysis.cross_check(), {}
    if steps:
        more["steps"] = analysis.steps()
    if polynomials:
        found = analysis.minimal_polynomials("eigenvalues")[: d.components]
        more["polynomials"] = "\n".join(f"eigenvalue {j} is a root of {p}" for j, p in enumerate(found, 1))
    if plot:
        analysis.plot(plot)
    if as_json:
        print_json(report.report_json(d, analysis.dataset, check, digits, extra) | more)
    else:
        print(report.report_text(d, analysis.dataset, check, digits, extra), *more.values(), sep="\n\n")
    finish(check.holds)
