"""The exports, parsed back and marked by each system's own rule."""

import html
import re
import zipfile
from decimal import Decimal
from xml.etree import ElementTree

import numpy as np
import pytest

import pcaproofs as pp

GAP = re.compile(r"\{(\d+):(NUMERICAL|MULTICHOICE):(.*?)(?<!\\)\}")
QTI = {"q": "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"}


@pytest.fixture(scope="module", params=["rows", "columns"])
def issued(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lms")
    uses = "".join(f'[[problem]]\nuse = "{name}"\n' for name in ("pca-by-hand", "svd-2x2", "tied-values"))
    (folder / "a.toml").write_text(f'title = "A/B <&> ]]>"\nobservations = "{request.param}"\n{uses}')
    return pp.sheets(folder / "a.toml", folder / "out", count=8, seed=3, formats="moodle,canvas")


def answers(problem, ddof=1, centre=True):
    """A student's numbers for each part, by NumPy, with the signs that the wording asks for."""
    given = problem.given
    y = np.array(pp.read(given.get("data") or given["matrix"]).value.tolist(), float)
    y = y.T if given["observations"] == "columns" else y
    x = y - y.mean(axis=0) * (centre and "data" in given)
    _, sigmas, vt = np.linalg.svd(x)
    v = vt.T * np.sign(vt.T[0])
    if "matrix" in given:
        return [x.T @ x, sigmas, v, x @ v / sigmas]
    return [
        y.mean(axis=0),
        x.T @ x / (len(x) - ddof),
        sigmas**2 / (len(x) - ddof),
        v[:, 0],
        x @ v[:, 0],
        sigmas[:1] ** 2 / sum(sigmas**2),
    ]


def rounded(parts):
    return [f"{value:.3f}" for part in parts for value in part.ravel()]


def moodle_share(alternatives, typed):
    """The first alternative that matches wins, and a tolerance is absolute and inclusive."""
    for alternative in alternatives.split("~"):
        credit, value, tolerance = re.fullmatch(r"(=|%[\d.]+%)(-?[\d.]+):([\d.]+)(?:#.*)?", alternative).groups()
        if abs(Decimal(typed) - Decimal(value)) <= Decimal(tolerance):
            return 1 if credit == "=" else float(credit.strip("%")) / 100
    return 0


def test_moodle(issued):
    questions = ElementTree.parse(issued.folder / "keys/moodle.xml").getroot()
    assert questions[0].findtext("category/text") == "$course$/top/A-B <&> ]]>/Problem 1 PCA by hand"
    cloze = {q.findtext("name/text"): q for q in questions if q.get("type") == "cloze"}
    assert sum(q.get("type") == "essay" for q in questions) == 8 and any("3b" in w for w in issued.warnings)
    partial = 0
    for sheet in issued.manifest.sheets:
        for number, problem in enumerate(sheet.problems[:2], 1):
            question = cloze[f"P{number} variant {sheet.code}"]
            text = question.findtext("questiontext/text")
            gaps, key = GAP.findall(text), rounded(answers(problem))
            assert "first non-zero entry is positive" in text and "Answer" in question.findtext("generalfeedback/text")
            assert [moodle_share(gap[2], typed) for gap, typed in zip(gaps, key, strict=True)] == [1] * len(key)
            for slip in (
                answers(problem, ddof=0),
                answers(problem, centre=False),
                [-part for part in answers(problem)],
                [part + 0.0011 for part in answers(problem)],
            ):
                shares = [
                    moodle_share(gap[2], typed)
                    for gap, typed, right in zip(gaps, rounded(slip), key, strict=True)
                    if float(typed) != float(right)
                ]
                assert all(share < 1 for share in shares) or _is_tie(answers(problem))
                partial += 0.5 in shares
            weights = iter(int(gap[0]) for gap in gaps)
            per_part = [sum(next(weights) for _ in part.ravel()) for part in answers(problem)]
            assert len({weight / part.points for weight, part in zip(per_part, problem.parts, strict=True)}) == 1
    assert partial >= 8


def _is_tie(parts):
    return any(abs(abs(value) * 1000 % 1 - 0.5) < 1e-6 for part in parts for value in part.ravel())


def test_canvas(issued):
    archive = zipfile.ZipFile(issued.folder / "keys/canvas.zip")
    listed = {
        file.get("href") for file in ElementTree.fromstring(archive.read("imsmanifest.xml")).iterfind(".//{*}file")
    }
    assert listed | {"imsmanifest.xml"} == set(archive.namelist())
    name = next(name for name in listed if "meta" not in name)
    quiz = ElementTree.fromstring(archive.read(name)).find("q:assessment", QTI)
    assert name.split("/")[0] == quiz.get("ident") and quiz.get("title") == "A/B <&> ]]>"
    groups = quiz.findall("q:section/q:section", QTI)
    assert sum(float(group.findtext(".//q:points_per_item", namespaces=QTI)) for group in groups) == pytest.approx(
        23, abs=0.01
    )
    sheets, seen = {sheet.code: sheet for sheet in issued.manifest.sheets}, 0
    for group in groups:
        items = group.findall("q:item", QTI)
        assert len(items) == 8
        for item in items:
            part, _, code = item.get("title").split()
            text = html.unescape(item.findtext(".//q:mattext", namespaces=QTI))
            assert code in text and "bmatrix" in text
            if part[0] == "3":
                continue
            entry = re.search(r"row (\d), column (\d)|number (\d) of", text)
            place = tuple(int(index) - 1 for index in entry.groups() if index) if entry else 0
            right = answers(sheets[code].problems[int(part[0]) - 1])["abcdef".index(part[1])][place]
            # Canvas gives full marks to every range that it imports, whatever its score.
            ((low, high),) = zip(
                *([Decimal(e.text) for e in item.iterfind(f".//q:{tag}", QTI)] for tag in ("vargte", "varlte")),
                strict=True,
            )
            assert low <= Decimal(f"{right:.3f}") <= high and high - low <= Decimal("0.001")
            assert low.as_tuple().exponent >= -4
            seen += 1
    assert seen > 200
