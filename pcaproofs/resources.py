"""Where the bundled problems and templates are: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

PROBLEMS = _ROOT / "problems"
TEMPLATES = _ROOT / "templates"
