"""`grade`: mark a class's responses against the manifest, into one folder."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pcaproofs import folders
from pcaproofs.errors import InputError, located, unknown
from pcaproofs.grading import gradebooks, pages, review
from pcaproofs.grading.marking import Marker, Result
from pcaproofs.grading.matching import Entry, match
from pcaproofs.grading.repeats import Clock
from pcaproofs.grading.responses import read_responses
from pcaproofs.grading.swaps import swaps
from pcaproofs.homework import manifest as manifests
from pcaproofs.homework.assignments import DEFAULT_CREDIT
from pcaproofs.homework.enrolment import file_stem
from pcaproofs.homework.manifest import Manifest, Sheet
from pcaproofs.plurals import counted, some
from pcaproofs.rendering import environment, render
from pcaproofs.tables.writing import as_csv, as_workbook

_RECORD = "marks.json"
_KEEP = ("last", "first", "best")


@dataclass
class Graded:
    """`missing` are the sheets of students with no marked submission; `held` counts rows whose student is in doubt."""

    folder: Path
    manifest: Manifest
    results: list[Result]
    missing: list[Sheet]
    held: int
    to_review: int
    keep: str
    changes: list[dict[str, Any]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        students = [
            {
                "code": r.entry.owner.code,
                "name": r.name,
                "total": r.total,
                "pending": r.pending,
                "submissions": r.submissions,
            }
            | {"parts": [mark.as_json() for mark in r.marks]}
            for r in self.results
        ]
        missing = [{"code": sheet.code, "name": sheet.student.name} for sheet in self.missing]
        counts = {"held": self.held, "to_review": self.to_review, "out_of": gradebooks.out_of(self.manifest)}
        return {"students": students, "missing": missing, **counts, "changes": self.changes, "warnings": self.warnings}

    def summary(self) -> Iterator[str]:
        yield f"Marked {len(self.results)} of {counted(len(self.manifest.sheets), 'student')} into {self.folder}."
        if repeated := sum(result.submissions > 1 for result in self.results):
            yield f"{repeated} sent more than one submission; the {self.keep} one counts."
        if self.missing:
            yield f"No submission from {len(self.missing)}: {some([s.student.name or s.code for s in self.missing])}."
        if self.to_review:
            rows = f", {self.held} of them whole rows whose student is in doubt" * bool(self.held)
            advice = f"Fill in the decisions in {self.folder / review.NAME}, and run this again."
            yield f"{self.to_review} to review{rows}. {advice}"
        if waiting := sum(bool(result.pending) for result in self.results):
            yield f"Until then, the Canvas and Moodle files leave out {counted(waiting, 'student')}."
        if self.changes:
            shown = [
                f"{c['code']} {c['part']} from {_shown(c['before'])} to {_shown(c['after'])}" for c in self.changes
            ]
            yield f"{counted(len(shown), 'mark')} changed: {some(shown)}. See {self.folder / 'changes.csv'}."


def _shown(points: float | None) -> str:
    return "none" if points is None else f"{points:g}"


def grade(
    folder: str | Path,
    responses: str | Path,
    output: str | Path,
    *,
    columns: Mapping[str, str] | None = None,
    keep: str = "last",
    progress: Callable[[list[Sheet]], Iterable[Sheet]] = iter,
) -> Graded:
    """Mark `responses` against the sheets in `folder`. Decisions in `output`'s review table are applied and kept."""
    if keep not in _KEEP:
        raise unknown("rule for repeated submissions", keep, _KEEP)
    manifest, output = manifests.load(Path(folder)), Path(output)
    if not manifest.sheets:
        raise InputError("the manifest has no sheets", str(folder))
    before, table = _earlier_marks(output, manifest), review.Review(output / review.NAME)
    parts = manifest.sheets[0].parts
    submissions, strange = read_responses(Path(responses), [part.id for part in parts], columns or {})
    entries, held = match(manifest.sheets, submissions, table)
    doubtful = set[str]().union(*held)
    by_owner: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_owner[entry.owner.code].append(entry)
    marker, clock, results = Marker(manifest.places, DEFAULT_CREDIT | manifest.credit, table), Clock(entries), []
    for sheet in progress([sheet for sheet in manifest.sheets if sheet.code in by_owner]):
        sent = clock.in_order(by_owner[sheet.code])
        with located(f"{Path(folder) / manifests.NAME}, sheet {sheet.code}"):
            marked = [marker.mark(entry) for entry in {"last": sent[-1:], "first": sent[:1], "best": sent[::-1]}[keep]]
        results.append(
            replace(max(marked, key=lambda result: result.total), submissions=len(sent), held=sheet.code in doubtful)
        )
    missing = [sheet for sheet in manifest.sheets if sheet.code not in by_owner]
    graded = Graded(output, manifest, results, missing, len(held), table.open, keep)
    if submissions and (absent := [p.id for p in parts if p.answer and p.id not in submissions[0].answers]):
        graded.warnings.append(f'no column was found for {some(absent)}; name one with --map "{absent[0]}=HEADING"')
    graded.warnings += [f"{place}: this decision names no marked part, and was not applied" for place in table.unused()]
    if strange:
        graded.warnings.append(f"this assignment has no part {some(strange)}; are these the right responses?")
    graded.warnings += swaps(manifest, results)
    _write(graded, table, before)
    return graded


def _fingerprint(manifest: Manifest) -> str:
    first = manifest.sheets[0]
    return review.key_of(first.code, *(json.dumps(problem.given, sort_keys=True) for problem in first.problems))


def _earlier_marks(output: Path, manifest: Manifest) -> dict[str, dict[str, float | None]] | None:
    if not (output / _RECORD).exists():
        return None
    try:
        record = json.loads((output / _RECORD).read_bytes())
        assignment, marks = record["assignment"], {code: dict(own) for code, own in record["marks"].items()}
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError(
            "this record of the last run is damaged; delete it, and run this again", str(output / _RECORD)
        ) from None
    if assignment != _fingerprint(manifest):
        raise InputError("this folder holds the marks of another assignment; use a new one", str(output))
    return marks


def _write(graded: Graded, table: review.Review, before: dict[str, dict[str, float | None]] | None) -> None:
    manifest, results, jinja = graded.manifest, graded.results, environment()
    marks = {r.entry.owner.code: {m.id: None if m.pending else m.points for m in r.marks} for r in results}
    for sheet in manifest.sheets if before is not None else ():
        old, new = (source.get(sheet.code, {}) for source in (before or {}, marks))
        graded.changes += [
            {
                "code": sheet.code,
                "name": sheet.student.name,
                "part": part,
                "before": old.get(part),
                "after": new.get(part),
            }
            for part in old | new
            if old.get(part) != new.get(part)
        ]
    book, moodle = gradebooks.gradebook(manifest, results, graded.missing), gradebooks.moodle_upload(manifest, results)
    if 0 < len(moodle) - 1 < (settled := sum(not result.pending for result in results)):
        graded.warnings.append(
            f"{settled - len(moodle) + 1} students have no email or ID, and are not in upload-moodle.csv"
        )
    with folders.drafted(graded.folder, first=review.NAME) as draft:
        draft.write(review.NAME, table.encoded())
        draft.write("gradebook.csv", as_csv(book))
        draft.write("gradebook.xlsx", as_workbook({"Marks": book}))
        draft.write("upload-canvas.csv", as_csv(gradebooks.canvas_upload(manifest, results), for_excel=False))
        draft.write("upload-moodle.csv", as_csv(moodle, for_excel=False))
        if before is not None:
            draft.write(
                "changes.csv",
                as_csv([["code", "name", "part", "before", "after"], *(list(c.values()) for c in graded.changes)]),
            )
        for result in results:
            draft.write(
                _feedback_name(result.entry.owner),
                render(jinja, "grading/feedback.html", pages.feedback_context(manifest, result)),
            )
        extra = {
            "summary": list(graded.summary())[1:],
            "missing": graded.missing,
            "marked": len(results),
        }
        draft.write(
            "report.html", render(jinja, "grading/report.html", pages.report_context(manifest, results) | extra)
        )
        draft.write(_RECORD, json.dumps({"format": 1, "assignment": _fingerprint(manifest), "marks": marks}))
    for sheet in graded.missing:  # feedback from an earlier run would now be wrong
        (graded.folder / _feedback_name(sheet)).unlink(missing_ok=True)


def _feedback_name(sheet: Sheet) -> str:
    return f"feedback/{file_stem(sheet)}.html"
