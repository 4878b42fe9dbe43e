"""`pcaproofs bank`."""

import click

from pcaproofs.cli import options
from pcaproofs.cli.common import print_json


@click.command
@options.as_json
def run(as_json: bool) -> None:
    """List the bundled assignments and problems.

    \b
    Example:
      pcaproofs bank
    """
    from pcaproofs.homework.assignments import bundled, load_assignment
    from pcaproofs.homework.problems import bank, load_problem

    listing = {
        "assignments": {
            name: ", ".join(t.problem.name for t in load_assignment(path).tasks) for name, path in bundled().items()
        },
        "problems": {name: load_problem(path).summary for name, path in bank().items()},
    }
    if as_json:
        print_json(listing)
        return
    for heading, entries in listing.items():
        width = max(map(len, entries))
        print(heading.title(), *(f"  {name:<{width}}  {about}" for name, about in entries.items()), "", sep="\n")
