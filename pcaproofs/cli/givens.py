"""The options that say what DATA is, which `solve` and `check` share."""

import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from pcaproofs import limits
from pcaproofs.errors import InputError, LimitError

if TYPE_CHECKING:
    from pcaproofs.analysis.api import Analysis

Data = Annotated[
    str, typer.Argument(help="A CSV file or workbook, - for standard input, or a typed matrix.", metavar="DATA")
]
Given = Annotated[
    Literal["data", "matrix", "covariance", "singular_values"],
    typer.Option(
        help="What DATA is. A matrix is not centred.",
        case_sensitive=False,
        metavar="data|matrix|covariance|singular_values",
    ),
]
Divisor = Annotated[Literal["n-1", "n"], typer.Option(help="The divisor of a variance.", case_sensitive=False)]
Standardize = Annotated[
    bool, typer.Option("--standardize", "--standardise", help="Scale each feature to variance one.")
]
StdDivisor = Annotated[Literal["n-1", "n"] | None, typer.Option(help="The divisor for scaling, if it differs.")]
Count = Annotated[
    int | None, typer.Option("--n", help="The number of observations behind singular values or a covariance matrix.")
]
Columns = Annotated[str | None, typer.Option(help="The columns to use, by name or number: a,b or 2-5.")]
Header = Annotated[
    bool | None, typer.Option("--header/--no-header", help="Whether the first row is names, if it is unclear.")
]


def analyse(data: str, given: Any, columns: str | None, header: bool | None, **conventions: Any) -> "Analysis":
    from pcaproofs.analysis.api import Analysis
    from pcaproofs.analysis.making import decompose

    chosen = columns.split(",") if columns else None
    return Analysis(*decompose(given, _source(data, chosen, header), columns=chosen, header=header, **conventions))


def _source(data: str, columns: list[str] | None, header: bool | None) -> object:
    if data == "-":
        from pcaproofs import files
        from pcaproofs.tables.dataset import read_dataset

        content = sys.stdin.buffer.read(limits.FILE_BYTES + 1)
        if len(content) > limits.FILE_BYTES:
            raise LimitError(f"standard input is over the limit of {limits.FILE_BYTES >> 20} MB")
        typed = content.lstrip().startswith((b"[", b"(", b"\\", b"array("))
        return (
            files.decode(content, "standard input")
            if typed
            else read_dataset(content, "standard input", columns, header)
        )
    if data.startswith("--"):
        raise InputError(f"there is no option {data}; see --help")
    looks_like_a_name = re.search(r"\.[A-Za-z]{2,5}$|^[^\W\d][\w./\\-]*$", data) and not data.lower().startswith("sqrt")
    return Path(data) if looks_like_a_name or (len(data) < 250 and Path(data).exists()) else data
