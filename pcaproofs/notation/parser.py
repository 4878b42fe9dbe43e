"""Tokens to a tree, by the grammar in answer.lark."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from pcaproofs.notation.tokens import Misfit, Token

_UNEXPECTED = {
    "$END": "it stops short",
    "NUMBER": "a sign or a comma is missing before this number",
    "CLOSE": "a number is missing before this bracket",
    "RADICAL": "a root cannot stand here",
    "FUNCTION": "this word is not understood here",
    "GAP": "something is missing at this space",
}


class Node(NamedTuple):
    rule: str
    children: list[Any]


@cache
def _lark() -> Any:
    from lark import Lark
    from lark.lexer import Lexer

    class NoLexer(Lexer):
        """The tokens are made by `tokens.scan`, and fed to the parser one by one."""

        def __init__(self, settings: object) -> None:
            pass

        def lex(self, *arguments: object) -> Any:
            return iter(())

    grammar = Path(__file__).with_name("answer.lark").read_text(encoding="utf-8")
    return Lark(grammar, start="answer", parser="lalr", lexer=NoLexer, tree_class=Node)


def parse(tokens: list[Token], end: int) -> Node:
    """The tree of a whole answer, whose text ends at `end`."""
    from lark import UnexpectedToken

    feed = _lark().parse_interactive().feed_token
    try:
        for token in tokens:
            feed(token)
        tree: Node = feed(token := Token("$END", "", end))
    except UnexpectedToken:
        raise Misfit(_UNEXPECTED.get(token.type, f"{token.value!r} cannot stand here"), token.start) from None
    return tree
