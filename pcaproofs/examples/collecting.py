"""The examples in files and folders."""

from collections.abc import Iterable
from pathlib import Path

from pcaproofs import files
from pcaproofs.errors import InputError
from pcaproofs.examples.example_files import is_example, read_example
from pcaproofs.examples.latex import latex_marks
from pcaproofs.examples.marks import examples_of
from pcaproofs.examples.model import Example
from pcaproofs.resources import PROBLEMS

_MARKDOWN = (".md", ".markdown", ".qmd", ".rmd")
_SUFFIXES = (".toml", ".tex", *_MARKDOWN, ".ipynb")


def collect(paths: Iterable[Path]) -> list[Example | InputError]:
    """The examples in order, with an error in place of each file that cannot be read. No paths: the bundled ones."""
    found: list[Example | InputError] = []
    for path in list(paths) or [PROBLEMS / "examples"]:
        included: set[Path] = set()
        read = {
            file: _examples(file, included, file is path) for file in (_files_in(path) if path.is_dir() else [path])
        }
        # A chapter that its book pulls in has been read as part of the book.
        items = [item for file, own in read.items() if file is path or file.resolve() not in included for item in own]
        found += items or [InputError("there are no claims to verify here", str(path))]
    return found


def _files_in(folder: Path) -> list[Path]:
    def is_hidden(file: Path) -> bool:
        return any(part.startswith(".") for part in file.relative_to(folder).parts)

    return sorted(f for f in folder.rglob("*") if f.suffix.lower() in _SUFFIXES and not is_hidden(f) and f.is_file())


def _examples(path: Path, included: set[Path], named: bool) -> list[Example] | list[InputError]:
    suffix = path.suffix.lower()
    try:
        text = files.read_text(path)
        if suffix == ".toml":
            example = read_example(text, path) if named or is_example(text) else None
            if example and not example.claims:
                raise InputError("there are no claims to verify here", str(path))
            return [example] if example else []
        if suffix == ".tex":
            pulled_in = {path.resolve()}
            marks = list(latex_marks(path, text, pulled_in))
            included |= pulled_in - {path.resolve()}
        elif suffix in _SUFFIXES:
            from pcaproofs.examples.markdown import markdown_marks, notebook_marks

            marks = (notebook_marks if suffix == ".ipynb" else markdown_marks)(path, text)
        else:
            raise InputError(f"examples are read from {', '.join(_SUFFIXES)} files", str(path))
        return examples_of(marks, path.parent)
    except InputError as error:
        return [error]
