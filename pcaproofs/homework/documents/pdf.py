"""PDF through Typst, which needs no TeX. It compiles in threads, while Python draws the next student's numbers."""

import io
import os
import threading
import unicodedata
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from types import TracebackType

import typst

from pcaproofs.errors import InputError
from pcaproofs.homework.documents.escaping import typst_string

_UNSEEN = ("Cc", "Cf", "Zs")


class Typesetter:
    """Typst's root is an empty folder, so a document can read no file."""

    def __init__(self) -> None:
        self._root = TemporaryDirectory()
        self._pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 4))
        self._own = threading.local()

    def __enter__(self) -> "Typesetter":
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._pool.shutdown(cancel_futures=True)
        self._root.cleanup()

    def _compiler(self) -> typst.Compiler:
        if not hasattr(self._own, "compiler"):
            self._own.compiler = typst.Compiler(root=self._root.name)
        compiler: typst.Compiler = self._own.compiler
        return compiler

    def _compile(self, source: str, name: str, tagged: bool) -> bytes:
        try:
            pdf = self._compiler().compile(source.encode(), format="pdf", pdf_tags=tagged)
        except typst.TypstError as error:
            raise InputError(f"Typst cannot typeset it: {error}", name) from None
        assert isinstance(pdf, bytes)
        return pdf

    def submit(self, source: str, name: str, tagged: bool = True) -> Future[bytes]:
        """A `tagged` PDF has the structure and the alt text that screen readers use, and takes longer."""
        return self._pool.submit(self._compile, source, name, tagged)

    def unprintable(self, texts: Iterable[str]) -> dict[str, list[str]]:
        """For each script that no font here has, the texts that use it. Typst would print empty boxes silently."""
        missing: dict[str, list[str]] = {}
        texts = [text for text in texts if not text.isascii()]
        lacking = self._lacking(
            sorted(
                {
                    char
                    for text in texts
                    for char in text
                    if unicodedata.category(char) not in _UNSEEN and not char.isascii()
                }
            )
        )
        for text in texts:
            for script in {unicodedata.name(char, "UNNAMED").split()[0] for char in text if char in lacking}:
                missing.setdefault(script, []).append(text)
        return missing

    def _lacking(self, chars: list[str]) -> set[str]:
        try:
            if chars:  # PDF/A forbids the empty box, so there Typst does complain
                source = (
                    f"#set document(date: datetime(year: 2000, month: 1, day: 1))\n#{typst_string(' '.join(chars))}"
                )
                self._compiler().compile(source.encode(), format="pdf", pdf_standards=["a-2b"])
        except typst.TypstError:
            half = len(chars) // 2
            return self._lacking(chars[:half]) | self._lacking(chars[half:]) if half else set(chars)
        return set()


def join(pdfs: Iterable[bytes], target: Path, two_sided: bool = False) -> None:
    """For `two_sided` printing, a blank page follows any of odd length, so that each starts on a new leaf."""
    import pikepdf

    with pikepdf.new() as joined:
        for pdf in pdfs:
            with pikepdf.open(io.BytesIO(pdf)) as own:
                for page in own.pages:
                    joined.pages.append(page)
                if two_sided and len(own.pages) % 2:
                    box = own.pages[0].mediabox
                    joined.add_blank_page(page_size=(float(box[2]), float(box[3])))
        joined.save(
            target,
            deterministic_id=True,
            fix_metadata_version=False,
            stream_decode_level=pikepdf.StreamDecodeLevel.none,
        )
