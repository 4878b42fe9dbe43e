"""Options that several commands share."""

from pathlib import Path

import click

PATH = click.Path(path_type=Path, readable=False)  # whoever opens it says what is wrong with it
# A typed matrix, claim or statement may start with a minus sign.
TAKES_MATHS = {"ignore_unknown_options": True}


def choice(*names: str) -> "click.Choice[str]":
    return click.Choice(names, case_sensitive=False)


as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")
observations = click.option(
    "--observations",
    type=choice("rows", "columns"),
    default="rows",
    help="Whether an observation is a row or a column.",
)
divisor = click.option("--divisor", type=choice("n-1", "n"), default="n-1", help="The divisor of a variance.")
level = click.option("--level", type=click.IntRange(1, 3), default=1, metavar="N", help="The level of difficulty.")
