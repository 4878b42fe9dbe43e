"""The code that decides what counts as proved. It never imports the search."""
