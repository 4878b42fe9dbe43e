"""Settling a statement: a quick look for a counterexample, the search for a proof, and then a longer look."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from pcaproofs.errors import InputError
from pcaproofs.identities.derivation import Derivation, Stuck, derive
from pcaproofs.identities.expressions import Comparison
from pcaproofs.identities.printing import LATEX, TEXT
from pcaproofs.identities.reading import read
from pcaproofs.identities.recipes import recipes
from pcaproofs.identities.refutation import Example, find
from pcaproofs.identities.results import Proved, Refuted, Result, Unknown, Words
from pcaproofs.identities.search.knowledge import listed
from pcaproofs.identities.search.rows import Row
from pcaproofs.identities.trusted.setting import Setting
from pcaproofs.identities.trusted.shapes import fitted

_QUICK_LOOK = 4  # examples of each size
_Heading = tuple[str, str, str, str, tuple[Words, ...]]


def decide(setting: Setting, statement: Sequence[Comparison], rows: Sequence[Row] = ()) -> Result:
    """The outcome for a statement. A proof is set out as `rows`, if they are given."""
    links = [fitted(link, setting) for link in statement]
    assumptions = tuple(_words([fitted(link, setting)]) for link in setting.assumptions)
    heading: _Heading = (
        TEXT.statement(links),
        LATEX.statement(links),
        setting.observations,
        setting.divisor,
        assumptions,
    )
    if assumptions and not find(setting, recipes(setting)):
        raise InputError(
            f"no example was found in which {listed(words.text for words in assumptions)}: "
            "the assumptions contradict each other or the setting, or hold only for data too special to be tried"
        )
    looks_false = not rows and any(find(setting, recipes(setting, _QUICK_LOOK), link) for link in links)
    if looks_false and (refuted := _refuted(setting, links, heading)):
        return refuted
    found = derive(setting, links, rows)
    if isinstance(found, Derivation):
        hypotheses = tuple(Words.of(f"{fact.formula}: {fact.why}") for fact in found.used)
        return Proved(*heading, _scope(setting, assumptions), found.lines, hypotheses, found.theorems)
    remainder = Words(TEXT(found.remainder), f"${LATEX(found.remainder)}$") if found.remainder else None
    return _refuted(setting, links, heading) or Unknown(*heading, _why_not(setting, found), remainder)


def _words(links: Sequence[Comparison]) -> Words:
    return Words(TEXT.statement(links), f"${LATEX.statement(links)}$")


def _scope(setting: Setting, assumptions: Sequence[Words]) -> Words:
    """For which sizes and components the statement is proved."""
    named = [index for index in setting.components if index.isdigit() and index != "1"][-1:]
    provisos = [f"there are at least {index} components" for index in named]
    provisos += ["`k < r`"] * ("k+1" in setting.components) + ["`i != j`"] * ({"i", "j"} <= set(setting.components))
    parts = [*assumptions, *map(Words.of, provisos)]
    text, latex = (listed(getattr(part, form) for part in parts) for form in ("text", "latex"))
    return Words(
        "True for all n and p" + (text and f", provided that {text}") + ".",
        "True for all $n$ and $p$" + (latex and f", provided that {latex}") + ".",
    )


def _refuted(setting: Setting, links: Sequence[Comparison], heading: _Heading) -> Refuted | None:
    for link in links:
        if model := find(setting, chain(recipes(setting), recipes(setting, _QUICK_LOOK)), link):
            example = Example.of(model, [link])
            verdict = Words.of(f"False, as an example with `n = {example.n}` and `p = {example.p}` shows.")
            return Refuted(*heading, verdict, example)
    return None


def _why_not(setting: Setting, stuck: Stuck) -> Words:
    if not stuck.missing:
        return Words.of("No proof and no counterexample was found" + (stuck.obstacle and f": {stuck.obstacle}") + ".")
    needs = [
        replace(need, relation="!=") if need.relation == "invertible" and need.right.shape == ("1", "1") else need
        for need in stuck.missing
    ]
    said = listed(
        f"`{TEXT(n.left)}` is invertible" if n.relation == "invertible" else f"`{TEXT.statement([n])}`" for n in needs
    )
    reason = f"The statement has no meaning unless {said}, which is not known."
    for extra in ([TEXT.statement([need]) for need in needs], ["S invertible"]):
        if _is_proved_with(setting, extra):
            remedy = "that" if extra != ["S invertible"] else "that `S` is invertible"
            return Words.of(f"{reason} It is proved if you assume {remedy}.")
    return Words.of(f"{reason} No counterexample was found where it has one.")


def _is_proved_with(setting: Setting, extra: Sequence[str]) -> bool:
    try:
        stronger = replace(
            setting, assumptions=(*setting.assumptions, *(link for text in extra for link in read(text)))
        )
        refitted = [fitted(link, stronger) for link in setting.mentions]
        return bool(find(stronger, recipes(stronger))) and isinstance(derive(stronger, refitted), Derivation)
    except InputError:
        return False
