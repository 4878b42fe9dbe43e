"""Trees as plain text that reads back the same, and as LaTeX."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pcaproofs.identities.expressions import Comparison, Node
from pcaproofs.identities.reading import parse

_SUM, _BIG_SUM, _PRODUCT, _POWER, _ATOM = range(5)
_LEVELS = {
    **{"add": _SUM, "negate": _SUM, "sum": _BIG_SUM, "multiply": _PRODUCT, "divide": _PRODUCT},
    **{"power": _POWER, "transpose": _POWER},
}
_BOUNDS = {"all": ("1", "r"), "head": ("1", "k"), "tail": ("k+1", "r")}
_GREEK = {"S": r"\Sigma", "Lambda": r"\Lambda", "sigma": r"\sigma", "lambda": r"\lambda", "mu": r"\mu"}
_RELATIONS = {"<=": r"\le", ">=": r"\ge", "!=": r"\ne"}
_FUNCTIONS = {
    "trace": ("tr", r"\operatorname{tr}"),
    "kappa": ("kappa", r"\kappa"),
    "det": ("det", r"\det"),
    "smallest": ("sigma_min", r"\sigma_{\min}"),
    "root": ("sqrt", ""),
}


@dataclass(frozen=True)
class Printer:
    """Plain text, or LaTeX."""

    latex: bool

    def __call__(self, node: Node) -> str:
        args = node.args
        match node.op:
            case "letter" | "identity" | "probe":
                return self._letter(node)
            case "number" | "zero":
                return node.name or "0"
            case "add":
                rest = (
                    f" - {self._within(term.args[0], _BIG_SUM)}"
                    if term.op == "negate"
                    else f" + {self._within(term, _BIG_SUM)}"
                    for term in args[1:]
                )
                return self._within(args[0], _SUM if args[0].op == "negate" else _BIG_SUM) + "".join(rest)
            case "negate":
                return "-" + self._within(args[0], _BIG_SUM)
            case "multiply":
                return self._product(args)
            case "divide" if self.latex:
                return rf"\frac{{{self(args[0])}}}{{{self(args[1])}}}"
            case "divide":
                return f"{self._within(args[0], _PRODUCT)}/{self._within(args[1], _POWER)}"
            case "transpose":
                return self._within(args[0], _ATOM) + (r"^\top" if self.latex else "^T")
            case "power":
                return self._within(args[0], _ATOM) + self._script("^", node.name)
            case "norm":
                bar = r"\|" if self.latex else "||"
                if args[0].shape == ("1", "1"):
                    bar = "|"
                return self._fenced(bar, self(args[0]), bar) + self._script("_", node.index)
            case "sum":
                start, end = _BOUNDS[node.index]
                return "\\" * self.latex + f"sum_{{{node.name}={start}}}^{end} {self._within(args[0], _BIG_SUM)}"
            case "grid":
                return self._grid(args, int(node.name))
            case "root" if self.latex:
                return rf"\sqrt{{{self(args[0])}}}"
        inside = self(args[0])
        return _FUNCTIONS[node.op][self.latex] + (inside if args[0].op == "grid" else self._fenced("(", inside, ")"))

    def relation(self, relation: str) -> str:
        return _RELATIONS.get(relation, relation) if self.latex else relation

    def statement(self, links: Sequence[Comparison]) -> str:
        """The comparisons, joined into a chain wherever one starts with the side that the last ended with."""
        printed = ""
        for place, link in enumerate(links):
            if not place or link.left != links[place - 1].right or link.left.op in ("zero", "number"):
                printed += ((r", \quad " if self.latex else "; ") if place else "") + self(link.left)
            if link.relation == "invertible":
                printed += r" \text{ is invertible}" if self.latex else " is invertible"
            else:
                printed += f" {self.relation(link.relation)} {self(link.right)}"
        return printed

    def prose(self, words: str) -> str:
        r"""Our own words, in which mathematics stands between backticks.

        >>> print(LATEX.prose("since `U^T U = I`"))
        since $U^\top U = I$
        """
        return re.sub("`([^`]*)`", lambda found: self._formula(found[1]), words)

    def _formula(self, formula: str) -> str:
        sides, relations = parse(formula)
        printed = self(sides[0]) + "".join(
            f" {self.relation(relation)} {self(side)}" for relation, side in zip(relations, sides[1:], strict=True)
        )
        return f"${printed}$" if self.latex else printed

    def _letter(self, node: Node) -> str:
        name = "I" if node.op == "identity" else "r" if node.name == "rho" else node.name
        if self.latex:
            name = r"\mathbf{1}" if node.symbol == "e" else _GREEK.get(name, name)
        return name + self._script("_", node.index)

    def _script(self, mark: str, script: str) -> str:
        return script and (f"{mark}{script}" if len(script) == 1 else f"{mark}{{{script}}}")

    def _fenced(self, opening: str, inside: str, closing: str) -> str:
        if re.search(r"\\(frac|sum|begin)", inside):
            return rf"\left{opening} {inside} \right{closing}"
        return f"{opening}{inside}{closing}"

    def _within(self, node: Node, level: int) -> str:
        """The node, in brackets if it binds less tightly than `level`."""
        own = _POWER if self.latex and node.op == "divide" else _LEVELS.get(node.op, _ATOM)
        return self(node) if own >= level else self._fenced("(", self(node), ")")

    def _product(self, factors: Sequence[Node]) -> str:
        printed = self._within(factors[0], _POWER)
        for factor in factors[1:]:
            piece = self._within(factor, _POWER)
            needs_sign = piece[0] in "0123456789." or (piece.startswith(r"\frac") and printed[-1].isdigit())
            printed += ((r" \cdot " if self.latex else " * ") if needs_sign else " ") + piece
        return printed

    def _grid(self, entries: Sequence[Node], width: int) -> str:
        return self.table([[self(entry) for entry in entries[at : at + width]] for at in range(0, len(entries), width)])

    def table(self, rows: Sequence[Sequence[str]]) -> str:
        """A matrix of entries that are already printed."""
        if self.latex:
            return r"\begin{bmatrix} " + r" \\ ".join(" & ".join(row) for row in rows) + r" \end{bmatrix}"
        return "[" + "; ".join(", ".join(row) for row in rows) + "]"


TEXT, LATEX = Printer(latex=False), Printer(latex=True)
