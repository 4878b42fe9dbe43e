"""Options and output that several commands share."""

import json
from typing import Annotated, Literal, NoReturn

import typer

Json = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]
Observations = Annotated[
    Literal["rows", "columns"], typer.Option(help="Whether an observation is a row or a column.", case_sensitive=False)
]


def print_json(value: object) -> None:
    """ASCII only, so that it survives any console."""
    print(json.dumps(value, indent=2))


def finish(holds: bool) -> NoReturn:
    """Exit with 0 if all holds, else 1."""
    raise typer.Exit(0 if holds else 1)
