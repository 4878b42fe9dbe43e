"""The steps towards one question after another."""

from collections.abc import Iterable

from pcaproofs.analysis.working import features, values, vectors
from pcaproofs.analysis.working.writer import MOST_TERMS, Step, Writer
from pcaproofs.errors import UndefinedError
from pcaproofs.exact.decomposition import Decomposition
from pcaproofs.judge.questions import Question
from pcaproofs.notation.printing import TEXT, Style


class Working(Writer):
    """Never gives the same step twice, nor one for what is already `known`."""

    def __init__(self, d: Decomposition, style: Style, places: int = 4, known: Iterable[Question] = ()) -> None:
        super().__init__(d, style, places, (*features.STEPS, *values.STEPS, *vectors.STEPS))
        for asked in known:
            self.take_as_known(asked)

    def take_as_known(self, asked: Question) -> None:
        self.done.add((self._step_for(asked), asked.parameter, asked.index))
        self.known |= set() if asked.index else {asked.name}

    def _step_for(self, asked: Question) -> str:
        if asked.name in ("U", "V", "Vt"):
            return "directions" if (asked.name != "U") == self.d.in_rows else "partners"
        return "directions" if asked.name in ("components", "eigenvectors") else asked.name

    def towards(self, asked: Question) -> list[Step]:
        """The steps that this question still needs."""
        asked.whole(self.d)
        name, self.steps = self._step_for(asked), []
        if asked.quantity.factor:
            for j in asked.index or range(min(self.d.components, MOST_TERMS)):
                self.after(name, index=j)
            if not asked.index and self.d.components > 1:
                self.add("Together:", f"{self._symbol(asked)} {self.equals(asked.rows(self.d), matrix=True)}")
        else:
            self.after(name, asked.parameter)
        return self.steps

    def _symbol(self, asked: Question) -> str:
        direction = self.letters.direction.upper()
        scores = f"{self.letters.data}V" if self.d.in_rows else f"Uᵀ{self.letters.data}"
        symbols = {"directions": direction, "components": f"{direction}ᵀ", "Vt": "Vᵀ", "scores": scores}
        return (symbols | {"eigenvectors": "W", "loadings": "L"}).get(asked.name, asked.name)


def solution_text(d: Decomposition) -> str:
    """The whole analysis, worked step by step."""
    wanted = (
        ("singular_values", "V", "U")
        if d.givens.kind == "matrix"
        else ("variances", "ratios", "singular_values", "directions", "scores")
    )
    working, steps = Working(d, TEXT), []
    for name in wanted:
        try:
            steps += working.towards(Question(name))
        except UndefinedError:
            continue
    return "\n\n".join(
        "\n".join([f"{number}. {step.words}", *(f"     {line}" for line in step.formulas)])
        for number, step in enumerate(steps, 1)
    )
