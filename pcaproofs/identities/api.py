"""`prove`: check what the user gave, and hand it to the prover or the catalogue."""

import re
from collections.abc import Iterable

from pcaproofs.errors import InputError, LimitError
from pcaproofs.identities import limits
from pcaproofs.identities.catalogue import entry
from pcaproofs.identities.expressions import Comparison
from pcaproofs.identities.prover import decide
from pcaproofs.identities.reading import read, within_limits
from pcaproofs.identities.results import Result
from pcaproofs.identities.trusted.setting import Setting

_BETWEEN = r"(?<!\\)[;,](?![^=<>]*(?:⟩|rangle))|\band\b"  # two assumptions in one string


def is_name(statement: object) -> bool:
    """Whether the statement looks like the name or number of a catalogue entry."""
    return isinstance(statement, str) and bool(re.fullmatch(r"[0-9]{1,3}|[a-z][a-z-]{3,60}", statement.strip()))


def prove(statement: object, observations: str = "rows", assume: object = (), divisor: str = "n-1") -> Result:
    """Prove a statement for all n and p, refute it, or say that neither could be done.

    The statement and each assumption are text, LaTeX, a SymPy relation, or a pair of SymPy expressions.
    The statement may also name an entry of the catalogue.

    >>> prove("X^T X = V S^2 V^T")
    Proved('X^T X = V S^2 V^T')
    >>> prove("C = X^T X/n").summary
    'False for n = 2, p = 1, X = [1; -1], where C = 2 and X^T X/n = 1.'
    >>> prove("U = X V S^-1").outcome, prove("U = X V S^-1", assume=["S invertible"]).outcome
    ('unknown', 'proved')
    """
    listed = assume if isinstance(assume, Iterable) and not isinstance(assume, str) else [assume] * (assume is not None)
    given = [part for each in listed for part in (re.split(_BETWEEN, each) if isinstance(each, str) else [each])]
    if len(given) > limits.ASSUMPTIONS:
        raise LimitError(f"there are more than the limit of {limits.ASSUMPTIONS} assumptions")
    if is_name(statement):
        if given:
            raise InputError("a catalogue entry has its own assumptions, and takes no others")
        return entry(str(statement)).result(observations, divisor)
    links = _links(statement)
    return decide(Setting(observations, divisor, tuple(a for each in given for a in _links(each)), links), links)


def _links(statement: object) -> tuple[Comparison, ...]:
    if isinstance(statement, str):
        return read(statement)
    from pcaproofs.identities.symbolic import from_sympy

    return within_limits((from_sympy(statement),))
