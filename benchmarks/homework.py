"""Sheets in each format and from each family, and marking, for small and large classes."""

import csv
import json
import os
import random
import shutil
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.timing import PCAPROOFS, Row, process, timed
from pcaproofs.homework.assignments import one_problem
from pcaproofs.homework.problems import bank
from pcaproofs.homework.stress import stress


def _sheets(folder: Path, count: int, form: str, seed: int) -> tuple[float, float]:
    return process(PCAPROOFS, "sheets", "pca-basics", "--count", count, "--seed", seed, "--format", form, "-o", folder)[
        :2
    ]


def _pdflatex(sources: list[Path], workers: int) -> float:
    def compile_one(path: Path) -> None:
        subprocess.run(
            ["pdflatex", "-interaction=batchmode", path.name], cwd=path.parent, capture_output=True, check=True
        )

    with ThreadPoolExecutor(workers) as pool:
        return timed(lambda: list(pool.map(compile_one, sources)))[0]


def _grade(folder: Path) -> tuple[float, float]:
    """A class in which one answer in five is another student's, and so nearly always wrong."""
    sheets = json.loads((folder / "manifest.json").read_bytes())["sheets"]
    keys = [
        {part["id"]: part["answer"] for problem in sheet["problems"] for part in problem["parts"]} for sheet in sheets
    ]
    with (folder / "answers.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["code", *keys[0]])
        for sheet, key in zip(sheets, keys, strict=True):
            writer.writerow(
                [sheet["code"], *((random.choice(keys) if random.random() < 0.2 else key)[part] for part in key)]
            )
    return process(PCAPROOFS, "grade", folder, folder / "answers.csv", "-o", folder / "marks")[:2]


def rows() -> Iterator[Row]:
    seed = random.randrange(10**9)
    with TemporaryDirectory() as name:
        root = Path(name)
        for form in ("html", "tex", "md", "moodle", "canvas"):
            yield Row(f"`sheets`, 300 students, {form}", _sheets(root / form, 300, form, seed)[0])
        seconds, _ = _sheets(root / "pdf", 300, "pdf", seed)
        if shutil.which("pdflatex"):
            sources, work = sorted((root / "tex").rglob("*.tex")), "`sheets`, 300 students, PDF sheets and keys"
            yield Row(work, seconds, "pdflatex, one at a time", _pdflatex(sources, 1), 10)
            yield Row(work, seconds, "pdflatex, on every core", _pdflatex(sources, os.cpu_count() or 1))
        yield Row("`sheets`, 1 student, PDF", _sheets(root / "one", 1, "pdf", seed)[0])
        yield Row("`grade`, 300 students", _grade(root / "pdf")[0])
        for work, (seconds, memory) in (
            ("`sheets`, 3,000 students, PDF", _sheets(root / "large", 3000, "pdf", seed)),
            ("`grade`, 3,000 students", _grade(root / "large")),
        ):
            yield Row(work, seconds)
            yield Row(f"{work}: memory", memory, unit="MB")
    families = [name for name in bank() if not name.startswith("prove-")]
    times = {name: timed(partial(stress, one_problem(name), range(200), str(seed)))[0] / 200 for name in families}
    for name in (min(times, key=times.__getitem__), max(times, key=times.__getitem__)):
        yield Row(f"One checked variant with its solution: `{name}`", times[name])
    yield Row(f"The same, median of the {len(times)} computational families", median(times.values()))
