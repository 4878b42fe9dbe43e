"""Worked solutions. `solve --steps` prints them as text, and homework keys typeset them.

A step is a function, named for its quantity, that calls `after` for what it builds on and then yields its words and
its formulas. Symbols are written in Unicode, and the style turns them into LaTeX.
"""
