import json
import re
import shutil
from decimal import Decimal
from pathlib import Path

import pytest
from programs import needs, pdflatex

import pcaproofs as pp
from pcaproofs.resources import PROBLEMS

SAMPLES, BUNDLED = Path(__file__).parents[2] / "docs/samples", sorted((PROBLEMS / "examples").glob("*.toml"))
LINE = 'data = "[2, 1; 4, 1; 6, 4]"\n'


def places(findings):
    return [(int(finding.place.rpartition(":")[2]), finding.holds) for finding in findings]


def test_the_bundled_examples_hold_and_numpy_agrees(cli):
    run = cli("verify", "--json")
    assert run.status == 0 and len(run.json["examples"]) == len(BUNDLED)
    assert all(example["numeric"]["holds"] and example["numeric"]["checks"] for example in run.json["examples"])


@pytest.mark.parametrize("path", BUNDLED, ids=lambda path: path.stem)
def test_changing_any_one_bundled_figure_fails(path, tmp_path):
    shutil.copytree(path.parent, tmp_path, dirs_exist_ok=True)
    text = path.read_text(encoding="utf-8")
    values = re.compile(r'(?m)^  "[^=≈]*[=≈](.*)",$').finditer(text)
    figures = [figure for value in values for figure in re.compile(r"\d+(\.\d+)?").finditer(text, *value.span(1))]
    assert figures
    for figure in figures:
        changed = Decimal(figure[0]) + 3 * Decimal(10) ** Decimal(figure[0]).as_tuple().exponent
        (tmp_path / path.name).write_text(f"{text[: figure.start()]}{changed}{text[figure.end() :]}", encoding="utf-8")
        assert not all(finding.holds for finding in pp.verify(tmp_path / path.name)), text[
            figure.start() - 20 : figure.end()
        ]


def test_the_sample_chapter_has_one_error_and_two_that_follow():
    failing = [finding for finding in pp.verify(SAMPLES / "chapter.tex") if not finding.holds]
    assert places(failing) == [(13, False), (14, False), (15, False)]
    assert [finding.follows_from for finding in failing] == [None, *failing[:2]]


def test_the_sample_lesson_is_told_which_line_to_change(cli):
    run = cli("verify", SAMPLES / "lesson.md")
    assert run.status == 1 and run.out.count("error:") == 1
    assert 'lesson.md:6: error: every claim holds with divisor = "n"' in run.out


@needs("pdflatex", "pdftotext")
def test_the_chapter_compiles_and_prints_only_the_values(cli, tmp_path):
    shutil.copy(SAMPLES / "chapter.tex", tmp_path)
    cli("new", "package", tmp_path)
    text = pdflatex(tmp_path / "chapter.tex")
    assert "79.5%" in text and "ratios" not in text and "observations" not in text


@pytest.mark.parametrize(
    ("claim", "change"),
    [
        ("mean = 3/2, 5/2, 5", 'observations = "columns"'),
        ("variances = 1.866, 0.134", "standardize = true"),
        ("AtA = [56, 30; 30, 18]", "matrix in place of data"),
        ("covariance = [2/3, 1/√3; 1/√3, 2/3]", None),
    ],
)
def test_another_convention_is_named(cli, saved, claim, change):
    (example,) = cli("verify", saved("e.toml", f'{LINE}claims = ["{claim}"]'), "--json").json["examples"]
    assert (change in example["convention"]["change"]) if change else example["convention"] is None


def test_rounding_on_the_way_is_traced_and_an_unrelated_slip_is_not(saved):
    claims = '["variances = 6.5, 0.5", "ratios[1] = 0.9286", "ratios[2] = 0.0800"]'
    first, second, third = pp.verify(saved("e.toml", f"{LINE}claims = {claims}"))
    assert (second.follows_from, third.follows_from) == (first, None)


def test_latex_comments_verbatim_and_included_files(saved):
    saved("part.tex", "\n\\pca{rank}{2}")
    book = saved(
        "book.tex",
        r"""\pcagiven{matrix}{[1, 0; 0, 2]} 5\% \pca{rank}{2} % \pca{rank}{9}
\begin{verbatim} \pca{rank}{9} % \end{verbatim} \verb|\pca{rank}{9}| \iffalse \pca{rank}{9} \fi
\pca{ratios[1]}{80\%} $\approx \pca{condition_number}{2}$ \\% \pca{rank}{9}
\input{part} \pca{rank}
  {1}
\end{document} \pca{rank}{9}""",
    )
    assert places(pp.verify(book)) == [(1, True), (3, True), (3, True), (2, True), (4, False)]
    assert len(pp.verify(book.parent)) == 5


def test_no_latex_mark_is_passed_over_in_silence(cli, saved):
    saved("one.tex", r"\pca{rank}{9}")
    saved("two.tex", r"\pca{rank}{9}")
    text = r"""\newcommand{\pca}[2]{#2} \pcagiven{matrix}{[1, 0; 0, 2]} \input one \import{./}{two} \input{gone}
\url{http://example.org/a%20b} \pca{rank}{9} \iffalse \ifthenelse{a}{b}{c} \ifx ab \fi \pca{rank}{8} \fi \pca{rank}{9}
\pca{ratios[1]}{0.8}\% \pca{ratios[1]}{80}\,\% $\approx{}& \pca{sigma_1}{2}$"""
    assert [finding.holds for finding in pp.verify(saved("a.tex", text))] == [False] * 5 + [True] * 2
    assert "a.tex:1: warning: gone was not found" in cli("verify", "-q", saved("a.tex", text)).out


def test_no_markdown_mark_is_passed_over_in_silence(saved):
    wrong = '<span pca="rank">9</span>'
    text = f"""<span pca-example="x" data-matrix="[1, 0; 0, 2]"></span>[^1] <td pca="σ1">σ<sub>1</sub> = <b>`2`</b></td>

```{{note}}
{wrong} `{wrong}`
```
```math
\\pca{{rank}}{{9}}
```
[^1]: A note.

    {wrong}
"""
    assert [finding.holds for finding in pp.verify(saved("a.md", text))] == [True, False, False, False]


def test_a_sign_error_is_not_blamed_on_an_unrelated_claim(saved):
    claims = '["total_variance = 8", "v1 = (0.763, 0.646)", "scores[1] = 2.17, 0.65, -2.82"]'
    last = pp.verify(saved("e.toml", f"{LINE}claims = {claims}"))[-1]
    assert (last.mistake, last.follows_from) == ("unpaired-signs", None)


MARKDOWN = """<span data-pca-example="One" matrix="[1, 0; 0, 2]"></span>
`<span pca="rank">9</span>` <!-- <span pca="rank">9</span> --> [2]{pca="rank"}

    <span pca="rank">9</span>

$$\\pca{sigma_1}{2}$$ <span pca-example="Two" matrix="[3]"></span>
<span pca="rank">**2**</span> <span pca="identity">$X V = U$</span>
"""


def test_markdown_and_notebooks(saved):
    assert places(pp.verify(saved("a.qmd", MARKDOWN))) == [(2, True), (6, True), (7, False), (7, False)]
    cells = [{"cell_type": kind, "source": MARKDOWN.splitlines(keepends=True)} for kind in ("code", "markdown")]
    notebook = saved("a.ipynb", json.dumps({"cells": cells}, indent=1))
    lines = notebook.read_text().split("\n")
    assert ["**2**" in lines[line - 1] for line, _ in places(pp.verify(notebook))] == [False, False, True, True]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (
            "e.toml",
            f'{LINE}devisor = "n"\nclaims = ["rank = 2"]',
            "e.toml:2: error: unknown key 'devisor'; did you mean 'divisor'",
        ),
        (
            "e.toml",
            f'{LINE}claims = [\n"rank = 2", # "x"\n"varainces = 2"]',
            "e.toml:4: error: .* did you mean 'variances'",
        ),
        ("e.toml", f'{LINE}claims = ["rank = \\frac42"]', "e.toml:2: .*single quotes"),
        ("e.toml", f'{LINE}standardize = "yes"\nclaims = ["rank = 2"]', "e.toml:2: .*true or false"),
        ("e.toml", f'title = "x"\n{LINE}matrix = "[1]"\nclaims = ["rank = 2"]', "e.toml:2: .*not data and matrix"),
        ("e.toml", f"{LINE}claims = [", "e.toml:2: .*not valid TOML"),
        ("e.toml", LINE, "no claims"),
        ("e.tex", "\\pca[x]{rank}{1}", "e.tex:1: .*two arguments"),
        ("e.tex", "% \\pca{rank}{1}", "no claims"),
        ("e.tex", "\n\\pca{rank}{1}", "e.tex:2: .*has none"),
        ("e.tex", "\\pcagiven{matrix}{[1]}\n\\pca{rank}{1", "e.tex:2: .*never closed"),
        ("e.md", '\n<span pca-example="x" divsor="n"></span>', "e.md:2: .*did you mean 'divisor'"),
        ("e.ipynb", "{", "not a Jupyter notebook"),
    ],
)
def test_bad_input_is_placed(cli, saved, name, text, message):
    run = cli("verify", saved(name, text))
    assert run.status == 2 and re.search(message, run.err)


def test_the_web_page_typesets_maths_and_keeps_text_as_text(cli, saved, tmp_path):
    path = saved(
        "e.toml",
        f'title = "<script>x</script>"\n{LINE}claims = ["rank = <img src=x>", "σ1 = √2", "identity: X V = U S"]',
    )
    assert cli("verify", path, "--html", tmp_path / "r.html").status == 1
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "<msqrt>" in page and "<script" not in page and "<img" not in page and "http" not in page
