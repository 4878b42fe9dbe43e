"""Questions gathered by group while students go by one at a time."""

import zlib
from collections.abc import Hashable, Iterator
from typing import Generic, TypeVar

from pcaproofs.homework.documents.escaping import printable

K = TypeVar("K", bound=Hashable)


class Spool(Generic[K]):
    """Kept compressed, since a large class has hundreds of megabytes of them."""

    def __init__(self) -> None:
        self._groups: dict[K, list[bytes]] = {}

    def add(self, group: K, xml: str) -> None:
        self._groups.setdefault(group, []).append(zlib.compress(printable(xml).encode(), 1))

    def __iter__(self) -> Iterator[tuple[K, Iterator[bytes]]]:
        return ((group, map(zlib.decompress, items)) for group, items in self._groups.items())
