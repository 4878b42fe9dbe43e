"""`sheets`: issue an assignment to a class, into one folder."""

import secrets
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pcaproofs import folders
from pcaproofs.errors import InputError, unknown
from pcaproofs.homework import manifest as manifests
from pcaproofs.homework.assignments import Assignment, load_assignment
from pcaproofs.homework.class_files import answers_context, write_class_files
from pcaproofs.homework.documents.escaping import fits_pdflatex
from pcaproofs.homework.documents.formats import TEMPLATE_SUFFIX, Renderer, paper
from pcaproofs.homework.drawing import Dealer
from pcaproofs.homework.enrolment import enrol, file_stem
from pcaproofs.homework.lms import EXPORTS
from pcaproofs.homework.manifest import Manifest, Sheet, Student
from pcaproofs.homework.roster import check_class_size, read_roster
from pcaproofs.homework.variants import Variant

if TYPE_CHECKING:
    from pcaproofs.homework.documents.pdf import Typesetter

_SPELLINGS = {"latex": "tex", "markdown": "md", "qti": "canvas"}
_AHEAD = 16  # documents that may wait for the typesetter


@dataclass(frozen=True)
class Issued:
    """`warnings` are things that the instructor must be told."""

    folder: Path
    manifest: Manifest
    added: int
    formats: list[str]
    warnings: list[str]


def parse_formats(formats: str | Iterable[str]) -> list[str]:
    known = [*TEMPLATE_SUFFIX, *EXPORTS]
    names = [name.strip().lower() for name in (formats.split(",") if isinstance(formats, str) else formats)]
    names = known if "all" in names else [_SPELLINGS.get(name, name) for name in names if name]
    for name in names or [""]:
        if name not in known:
            raise unknown("format", name, known)
    return list(dict.fromkeys(names))


def sheets(
    assignment: str | Path,
    folder: str | Path,
    *,
    count: int | None = None,
    roster: str | Path | None = None,
    seed: int | str | None = None,
    formats: str | Iterable[str] = "pdf",
    paper: str | None = None,
    templates: str | Path | None = None,
    progress: Callable[[list[Sheet]], Iterable[Sheet]] = iter,
) -> Issued:
    """Write a different sheet, and its key, for each of `count` students or each one on a `roster`.

    A folder that holds a manifest keeps every variant in it, and gains those of the new students.
    """
    wanted, folder = parse_formats(formats), Path(folder)
    if count is not None and roster is not None:
        raise InputError("give --count or --roster, not both")
    if count is not None and count < 1:
        raise InputError(f"the count must be 1 or more, not {count}")
    check_class_size(count or 0)
    if templates and not Path(templates).is_dir():
        raise InputError("there is no such folder of templates", str(templates))
    loaded = load_assignment(assignment, paper=paper)
    manifest = _manifest(folder, loaded, None if seed is None else str(seed))
    before = len(manifest.sheets)
    if count is None and roster is None and not before:
        raise InputError("say who gets a sheet, with --count N or --roster FILE")
    absent = enrol(manifest, read_roster(Path(roster))) if roster else []
    enrol(manifest, [Student()] * (count - sum(s.student != Student() for s in manifest.sheets)) if count else [])
    warnings = [f"{len(absent)} students who are not on this roster keep their sheets"] * bool(absent)
    # Formats that the folder already has are kept up to date, so that no late student is left out of them.
    wanted += [name for name in manifest.formats if name not in wanted]
    manifest.formats = wanted
    with folders.drafted(folder, first=manifests.NAME) as draft:
        warnings += _Run(loaded, manifest, draft, Renderer([Path(templates)] if templates else [])).write(progress)
    return Issued(folder, manifest, len(manifest.sheets) - before, wanted, warnings)


def _manifest(folder: Path, assignment: Assignment, seed: str | None) -> Manifest:
    settings = assignment.settings
    if not (folder / manifests.NAME).exists():
        seed = str(secrets.randbelow(10**15)) if seed is None else seed
        return Manifest(
            format=manifests.FORMAT,
            title=settings.title,
            seed=seed,
            places=settings.places,
            credit=assignment.credit,
            sheets=[],
        )
    manifest = manifests.load(folder)
    if seed not in (None, manifest.seed):
        raise InputError(
            f"its sheets were drawn with seed {manifest.seed}; leave out --seed, or use a new folder", str(folder)
        )
    if manifest.places != settings.places:
        raise _changed(folder, "the number of decimal places")
    for sheet in manifest.sheets[:1]:
        if [record.use for record in sheet.problems] != [task.problem.name for task in assignment.tasks]:
            raise _changed(folder, "the list of problems")
    if manifest.setup not in ([], [task.setup for task in assignment.tasks]):
        raise _changed(folder, "a convention, a level or a generator's setting")
    manifest.title, manifest.credit = settings.title, assignment.credit
    return manifest


def _changed(folder: Path, what: str) -> InputError:
    return InputError(f"{what} differs from the sheets that were issued here; use a new folder", str(folder))


class _Run:
    def __init__(self, assignment: Assignment, manifest: Manifest, draft: folders.Draft, render: Renderer) -> None:
        self._assignment, self._manifest, self._draft, self._render = assignment, manifest, draft, render
        taken: set[str] = set()
        self._dealers = [Dealer(task, manifest.seed, taken) for task in assignment.tasks]
        self._typesetter: Typesetter | None = None
        self._waiting: deque[tuple[str, Future[bytes]]] = deque()
        manifest.setup = [task.setup for task in assignment.tasks]

    def write(self, progress: Callable[[list[Sheet]], Iterable[Sheet]]) -> list[str]:
        manifest, formats = self._manifest, self._manifest.formats
        exports = [EXPORTS[name](self._assignment, self._render) for name in formats if name in EXPORTS]
        for sheet in manifest.sheets:
            for dealer, record in zip(self._dealers, sheet.problems, strict=False):
                dealer.note_issued(record)
        with ExitStack() as stack:
            if "pdf" in formats:
                from pcaproofs.homework.documents.pdf import Typesetter

                self._typesetter = stack.enter_context(Typesetter())
            for sheet in progress(manifest.sheets):
                variants = self._variants(sheet)
                own = paper(self._assignment, sheet, variants)
                sheet.file = file_stem(sheet)
                for suffix in (name for name in formats if name in TEMPLATE_SUFFIX):
                    self._document("sheet", own.sheet, f"sheets/{sheet.file}", suffix)
                    self._document("key", own.key, f"keys/{sheet.file}-key", suffix)
                for export in exports:
                    export.add(sheet, variants, own.key)
            for suffix in ["html", *["pdf"] * ("pdf" in formats)]:
                self._document("answers", answers_context(self._assignment, manifest), "keys/answers", suffix)
            write_class_files(self._draft, manifest, own.sheet)
            for export in exports:
                export.save(self._draft)
            self._collect(0)
            warnings = list(self._font_warnings())
        if "pdf" in formats:
            from pcaproofs.homework.documents.pdf import two_sided

            two_sided(
                [self._draft.root / f"sheets/{s.file}.pdf" for s in manifest.sheets], self._draft.path("all-sheets.pdf")
            )
        self._draft.write(manifests.NAME, manifest.encoded())
        return [*(w for source in (*self._dealers, *exports) for w in source.warnings()), *warnings]

    def _variants(self, sheet: Sheet) -> Sequence[Variant]:
        if not sheet.problems:
            variants = [dealer.deal(sheet.stream) for dealer in self._dealers]
        else:
            variants = [
                d.reissue(sheet.stream, record) for d, record in zip(self._dealers, sheet.problems, strict=True)
            ]
            for variant, record in zip(variants, sheet.problems, strict=True):
                if [(p.id, p.quantity, p.answer) for p in variant.record().parts] != [
                    (p.id, p.quantity, p.answer) for p in record.parts
                ]:
                    raise _changed(self._draft.root.parent, f"a part of {record.use}")
        sheet.problems = [variant.record() for variant in variants]
        return variants

    def _document(self, template: str, context: dict[str, Any], stem: str, suffix: str) -> None:
        source = self._render(f"{template}.{TEMPLATE_SUFFIX[suffix]}", context)
        if suffix == "pdf" and self._typesetter:
            self._waiting.append((f"{stem}.pdf", self._typesetter.submit(source, f"{stem}.pdf", template == "sheet")))
            self._collect(_AHEAD)
        else:
            self._draft.write(f"{stem}.{suffix}", source)

    def _collect(self, leave: int) -> None:
        while len(self._waiting) > leave:
            name, pdf = self._waiting.popleft()
            self._draft.write(name, pdf.result())

    def _font_warnings(self) -> Iterator[str]:
        settings = self._assignment.settings
        texts = [
            settings.title,
            settings.course,
            settings.instructions,
            *(s.student.name for s in self._manifest.sheets),
        ]
        for script, found in (self._typesetter.unprintable(texts) if self._typesetter else {}).items():
            font = (
                "Noto Sans CJK"
                if script in ("CJK", "HIRAGANA", "KATAKANA", "HANGUL")
                else f"Noto Sans {script.title()}"
            )
            yield f"no font here has the {script} letters of {_some(found)}: install {font}, and run this again"
        if "tex" in self._manifest.formats and (found := [text for text in texts if not fits_pdflatex(text)]):
            yield f"pdflatex has no font for {_some(found)}: use xelatex or lualatex, and a font that suits"


def _some(texts: list[str]) -> str:
    return ", ".join(texts[:3]) + f" and {len(texts) - 3} more" * (len(texts) > 3)
