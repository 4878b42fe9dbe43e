"""Sheets and keys as PDF, HTML, LaTeX and Markdown, all through Jinja from one source."""
