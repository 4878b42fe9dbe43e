"""Exact PCA and SVD for people who teach them: homework with keys, verified examples, checked answers."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from pcaproofs.errors import Error, InputError, LimitError, UndecidedError, UnreadableError

if TYPE_CHECKING:
    pass

# Loaded on first use, so that a command pays only for what it runs.
_HOMES: dict[str, str] = {}

__all__ = ["Error", "InputError", "LimitError", "UndecidedError", "UnreadableError"]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'pcaproofs' has no attribute {name!r}")
    return getattr(import_module(f"pcaproofs.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
