"""Worked examples in files and manuscripts, and their reports."""
