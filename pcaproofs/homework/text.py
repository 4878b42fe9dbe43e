"""A piece of a problem's text. It may print values and choose with `if`, and nothing else.

A problem file may come from a stranger. With no loops, arithmetic, attributes or includes, it cannot run code, read
a file or take long.
"""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from jinja2 import StrictUndefined, TemplateError, TemplateSyntaxError, UndefinedError, nodes
from jinja2.sandbox import ImmutableSandboxedEnvironment

from pcaproofs.errors import InputError, unknown
from pcaproofs.homework.documents.markup import check_markdown

_ALLOWED = (
    *(nodes.Output, nodes.TemplateData, nodes.Name, nodes.Const, nodes.Call),
    *(nodes.If, nodes.CondExpr, nodes.Compare, nodes.Operand, nodes.Not, nodes.And, nodes.Or),
)
_MOST_NODES = 1000


@cache
def _jinja() -> ImmutableSandboxedEnvironment:
    jinja = ImmutableSandboxedEnvironment(undefined=StrictUndefined, trim_blocks=True, optimized=False)
    jinja.globals.clear()
    return jinja


class Text:
    """`source` starts at line `first` of the file called `name`."""

    def __init__(self, source: str, name: str, first: int) -> None:
        self._source, self._name, self._first, self._checked = source, name, first, False
        try:
            tree = _jinja().parse(source)
        except TemplateSyntaxError as error:
            hint = " (in LaTeX, put a space between { and {{)" * ("{{{" in source)
            raise InputError(f"{error.message}{hint}", self._at(error.lineno)) from None
        except RecursionError:
            raise InputError("this text is too deeply nested", self._at(1)) from None
        self._nodes = list(tree.find_all(nodes.Node))
        for count, node in enumerate(self._nodes):
            if not isinstance(node, _ALLOWED) or count > _MOST_NODES:
                cause = (
                    "a problem's text may print values and use if, but has no arithmetic, loops, filters or attributes"
                )
                raise InputError(cause, self._at(node.lineno or 1))
        self._template = _jinja().from_string(tree)

    def uses(self, name: str) -> bool:
        return any(isinstance(node, nodes.Name) and node.name == name for node in self._nodes)

    @property
    def place(self) -> str:
        return self._at(1)

    def _at(self, line: int) -> str:
        return f"{self._name}:{self._first + line - 1}"

    def _line_of(self, piece: str) -> str:
        return self._at(self._source.count("\n", 0, max(self._source.find(piece), 0)) + 1)

    def __call__(self, values: Mapping[str, Any]) -> str:
        try:
            text = self._template.render(values).strip()
        except UndefinedError as error:
            name = "".join(re.findall(r"'(\w+)'", str(error))[:1])
            line = next((node.lineno for node in self._nodes if getattr(node, "name", None) == name), 1)
            raise InputError(unknown("name", name, values).cause, self._at(line)) from None
        except InputError as error:
            quoted = (node.value for node in self._nodes if isinstance(node, nodes.Const))
            error.place = error.place or self._line_of(
                next((str(q) for q in quoted if str(q).partition("[")[0] in error.cause), "")
            )
            raise
        except (TemplateError, TypeError) as error:
            raise InputError(f"a function is called wrongly here: {error}", self.place) from None
        if not self._checked:
            check_markdown(text, self._line_of)
            self._checked = True
        return text
