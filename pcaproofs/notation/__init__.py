"""Typed mathematics in; LaTeX and plain text out."""
