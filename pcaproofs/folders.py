"""An output folder that gets all of a run's files or none of them."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pcaproofs.errors import InputError


class Draft:
    """Files on their way to a folder."""

    def __init__(self, root: Path) -> None:
        self.root, self.names = root, list[str]()
        self._made = {root}

    def path(self, name: str) -> Path:
        """Where to write the file that will be called `name`."""
        self.names.append(name)
        path = self.root / name
        if path.parent not in self._made:
            path.parent.mkdir(exist_ok=True)
            self._made.add(path.parent)
        return path

    def write(self, name: str, content: str | bytes) -> None:
        self.path(name).write_bytes(content.encode() if isinstance(content, str) else content)


@contextmanager
def drafted(folder: Path, first: str = "") -> Iterator[Draft]:
    """Move what was written into `folder`, `first` first, but only if the block ends without an exception."""
    if folder.exists() and not folder.is_dir():
        raise InputError("this is a file, not a folder", str(folder))
    is_new, root = not folder.exists(), folder / ".unfinished"
    shutil.rmtree(root, ignore_errors=True)  # left by a run that was killed
    try:
        root.mkdir(parents=True)
        yield (draft := Draft(root))
        for name in sorted(draft.names, key=lambda name: name != first):
            (folder / name).parent.mkdir(exist_ok=True)
            (root / name).replace(folder / name)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(folder)) from None
    finally:
        shutil.rmtree(root, ignore_errors=True)
        if is_new and folder.is_dir() and not any(folder.iterdir()):
            folder.rmdir()
