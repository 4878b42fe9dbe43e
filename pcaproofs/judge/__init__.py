"""The one judge: quantities, precision rules and known mistakes."""
