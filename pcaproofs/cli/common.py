"""Output that several commands share."""

import json
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import NoReturn, TypeVar

import click

T = TypeVar("T")
_QUIET_SECONDS = 5


def print_json(value: object) -> None:
    """ASCII only, so that it survives any console."""
    print(json.dumps(value, indent=2))


def warn(messages: Iterable[str]) -> None:
    for message in messages:
        print(f"warning: {message}", file=sys.stderr)


def with_progress(items: Sequence[T]) -> Iterator[T]:
    """The items, with a bar on a terminal, or elsewhere a line every few seconds."""
    if sys.stderr.isatty():
        with click.progressbar(items, file=sys.stderr, show_pos=True) as bar:
            yield from bar
        return
    said = time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() - said > _QUIET_SECONDS:
            print(f"{done} of {len(items)}", file=sys.stderr)
            said = time.monotonic()
        yield item


def finish(holds: bool) -> NoReturn:
    """Exit with 0 if all holds, else 1."""
    sys.exit(0 if holds else 1)
