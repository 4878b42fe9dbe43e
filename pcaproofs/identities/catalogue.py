"""The named identities. Their derivations are in catalogue.toml, and every step is proved before it is shown."""

import re
import tomllib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from pcaproofs.errors import UndecidedError, unknown
from pcaproofs.identities.derivation import Line, chains, steps
from pcaproofs.identities.expressions import Comparison
from pcaproofs.identities.printing import LATEX, TEXT
from pcaproofs.identities.prover import decide
from pcaproofs.identities.reading import parse, read
from pcaproofs.identities.results import Proved, Result, Words
from pcaproofs.identities.search.rows import Row
from pcaproofs.identities.trusted.setting import Setting, stated
from pcaproofs.identities.trusted.shapes import fitted

_LINE = re.compile(r"\s*(<=|>=|=|<|>|)([^#]+)#?(.*)")


@dataclass(frozen=True)
class Entry:
    """One identity. catalogue.toml describes the fields."""

    number: int
    name: str
    title: str
    rows: str
    near_miss: tuple[str, ...]
    columns: str = ""
    assume: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    sample: str = ""
    observations: str = ""
    is_false: bool = False

    def _setting(self, observations: str, divisor: str) -> Setting:
        Setting(observations, divisor)  # refuses a misspelt layout, even where the entry has its own
        bare = Setting(self.observations or observations, divisor, catalogue=True)
        return replace(bare, assumptions=tuple(link for text in self.assume for link in read(_filled(text, bare))))

    def laid_out(self, observations: str, divisor: str) -> tuple[Setting, list[Comparison], list[Row]]:
        """The setting, the statement that each chain ends up making, and the rows of all the chains."""
        setting = self._setting(observations, divisor)
        written = _filled(setting.pick(self.rows, self.columns or self.rows), setting)
        rows = [
            Row(m[1], parse(m[2])[0][0], m[3].strip()) for line in written.splitlines() for m in _LINE.finditer(line)
        ]
        setting = replace(setting, mentions=tuple(steps(rows)))
        links = iter(fitted(link, setting) for link in setting.mentions)
        statement: list[Comparison] = []
        for at, row in enumerate(rows):
            if row.relation:
                link = next(links)
                rows[at] = replace(row, expression=link.right)
                if not rows[at - 1].relation:
                    rows[at - 1] = replace(rows[at - 1], expression=link.left)
                    statement.append(link)
                relation = statement[-1].relation if row.relation == "=" else row.relation
                statement[-1] = Comparison(statement[-1].left, relation, link.right)
        return setting, statement, rows

    def proof(self, observations: str, divisor: str) -> Proved:
        """The derivation; for a false statement, that of its correction."""
        setting, statement, rows = self.laid_out(observations, divisor)
        proved = decide(setting, statement, rows)
        if not isinstance(proved, Proved):
            raise UndecidedError(f"the derivation of {self.name} does not check: {proved.summary}")
        return replace(proved, notes=tuple(Words.of(_filled(note, setting)) for note in self.notes))

    def miss(self, observations: str, divisor: str) -> Result:
        """The outcome for the statement that is nearly this one."""
        setting = self._setting(observations, divisor)
        link = stated(_filled(setting.pick(self.near_miss[0], self.near_miss[-1]), setting))
        return decide(replace(setting, mentions=(link,)), [link])

    def result(self, observations: str, divisor: str) -> Result:
        """The proof; for a false statement, the counterexample, with the correction as a note."""
        if not self.is_false:
            return self.proof(observations, divisor)
        statement = self.laid_out(observations, divisor)[1]
        correction = Words(f"Correction: {TEXT.statement(statement)}.", f"Correction: ${LATEX.statement(statement)}$.")
        return replace(self.miss(observations, divisor), notes=(correction, *self.proof(observations, divisor).notes))


def _filled(text: str, setting: Setting) -> str:
    marks = {"N": setting.over, "M": "(n-1)" if setting.divisor == "n" else "n", "X": setting.data}
    marks |= {"v": setting.pick("v", "u"), "V": setting.pick("V", "U"), "Y": setting.pick("Y", "Y^T")}
    return re.sub("%(.)", lambda mark: marks[mark[1]], text)


@cache
def entries() -> tuple[Entry, ...]:
    """The catalogue, in order."""
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))["entry"]
    return tuple(Entry(**{key: tuple(v) if isinstance(v, list) else v for key, v in table.items()}) for table in tables)  # type: ignore[arg-type]


def entry(name: str | int) -> Entry:
    """The entry with this name, or the first with this number."""
    name = str(name).strip()
    for candidate in entries():
        if name in (candidate.name, str(candidate.number)):
            return candidate
    raise unknown("catalogue entry", name, [candidate.name for candidate in entries()])


@dataclass(frozen=True)
class Part:
    """One statement, as LaTeX, and the chain that proves it."""

    statement: str
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class ModelSolution:
    """An entry for an answer key. `title` and `assumptions` are words with LaTeX between dollars."""

    name: str
    title: str
    assumptions: tuple[str, ...]
    parts: tuple[Part, ...]

    @property
    def statements(self) -> tuple[str, ...]:
        return tuple(part.statement for part in self.parts)

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple(line for part in self.parts for line in part.lines)


@cache
def model_solution(name: str | int, observations: str = "rows", divisor: str = "n-1") -> ModelSolution:
    r"""The statements and the certified derivation of a catalogue entry.

    >>> print(*model_solution("scores").statements, sep=";  ")
    X V = U \Sigma;  X v_i = \sigma_i u_i;  \|X v_i\| = \sigma_i
    """
    found = entry(name)
    proved = found.proof(observations, divisor)
    statement = found.laid_out(observations, divisor)[1]
    pairs = zip(statement, chains(proved.lines), strict=True)
    parts = tuple(Part(LATEX.statement([link]), tuple(chain)) for link, chain in pairs)
    return ModelSolution(found.name, LATEX.prose(found.title), tuple(a.latex for a in proved.assumptions), parts)
