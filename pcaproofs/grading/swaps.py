"""Submissions that answer another student's sheet: handed the wrong one, or copied."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from pcaproofs.errors import InputError
from pcaproofs.exact.rounding import fixed
from pcaproofs.grading.marking import Result
from pcaproofs.homework.manifest import Manifest
from pcaproofs.notation.reader import best_reading

_FROM = 3  # wrong answers that must all be right for one other sheet


def _look(part: str, text: str) -> tuple[str, ...]:
    """The sizes of an answer's numbers, which are the same in any notation and with any signs."""
    try:
        return part, *(fixed(abs(figure.value), 2) for row in best_reading(text).best for figure in row)
    except InputError:
        return ()


def swaps(manifest: Manifest, results: Sequence[Result]) -> Iterator[str]:
    """A warning for each student most of whose answers are the key of one other sheet."""
    wrong = {
        id(result): [mark for mark in result.marks if mark.verdict == "wrong" and mark.reading] for result in results
    }
    suspects = [r for r in results if len(wrong[id(r)]) >= max(_FROM, 0.6 * sum(bool(m.reading) for m in r.marks))]
    sheets_with = defaultdict(list)
    for sheet in manifest.sheets if suspects else ():
        for part in (part for problem in sheet.problems for part in problem.parts if part.quantity):
            sheets_with[_look(part.id, part.answer or "")].append(sheet.code)
    for result in suspects:
        votes = Counter(code for mark in wrong[id(result)] for code in sheets_with[_look(mark.id, mark.typed)])
        for code, count in votes.most_common(1):
            if count >= max(_FROM, 0.75 * len(wrong[id(result)])):
                who = f"{result.name} ({result.entry.owner.code})".strip()
                yield f"{count} wrong answers of {who} are right for sheet {code}: check which sheet they worked from"
