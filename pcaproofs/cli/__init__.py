"""The command line. Each command is a thin module with a `run` function, which imports its work when called."""

import codecs
import gc
import io
import os
import sys
from importlib import import_module

import typer

from pcaproofs.cli.console import spell_out
from pcaproofs.errors import Error, InputError

COMMANDS = ("solve", "check", "verify", "prove", "sheets", "grade", "bank", "preview", "stress", "new")


def build() -> typer.Typer:
    """The application, with every command."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_about)
    for name in COMMANDS:
        # A typed matrix, claim or statement may start with a minus sign.
        settings = {
            "ignore_unknown_options": name
            in ("solve", "check", "verify", "prove", "sheets", "grade", "bank", "preview", "stress", "new")
        }
        app.command(name, context_settings=settings)(import_module(f"pcaproofs.cli.{name}").run)
    return app


def _about() -> None:
    """Exact PCA and SVD: set homework, mark it, verify worked examples, prove identities.

    \b
    Example:
      pcaproofs solve "[2, 1; 4, 1; 6, 4]"

    Exit status: 0 all holds, 1 something does not hold or is undecided, 2 bad input.
    """


def main(arguments: list[str] | None = None) -> None:
    """Run one command, and turn every expected failure into a message and an exit status."""
    gc.set_threshold(50_000)  # the default of 700 spends a tenth of a short run on looking for garbage
    codecs.register_error("pcaproofs.spell", spell_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="pcaproofs.spell")
    try:
        try:
            build()(args=arguments, prog_name="pcaproofs")
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except InputError as error:
        _fail(str(error), 2)
    except Error as error:
        _fail(str(error), 1)
    except OSError as error:
        _fail(f"{error.filename or 'output'}: {error.strerror}", 2)


def _fail(message: str, status: int) -> None:
    print(f"error: {message}", file=sys.stderr)
    sys.exit(status)
