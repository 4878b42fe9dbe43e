"""Statements for all sizes: search, a small kernel, counterexamples."""
