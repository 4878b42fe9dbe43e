"""Outside programs that some tests use."""

import os
import shutil
import subprocess

import pytest


def needs(*programs):
    """Skip without them, except in CI, which installs them."""
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing) and not os.environ.get("CI"), reason=f"needs {', '.join(missing)}")


def pdf_text(path):
    return subprocess.run(["pdftotext", "-layout", path, "-"], capture_output=True, check=True).stdout.decode()


def pdflatex(path):
    done = subprocess.run(["pdflatex", "-interaction=nonstopmode", path.name], cwd=path.parent, capture_output=True)
    assert done.returncode == 0, done.stdout.decode(errors="replace")[-2000:]
    assert b"Overfull \\hbox" not in done.stdout, done.stdout.decode(errors="replace")[-2000:]
    return pdf_text(path.with_suffix(".pdf"))


def chromium(page, folder):
    """The page's DOM, after its scripts have run."""
    flags = "--headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update"
    as_root = ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = ["chromium", *flags.split(), *as_root, f"--user-data-dir={folder}", "--dump-dom", page.as_uri()]
    return subprocess.run(command, capture_output=True, check=True, timeout=120).stdout.decode()
