"""Identities of PCA and the SVD, proved for all sizes or refuted by an exact example."""

from pcaproofs.identities.api import prove
from pcaproofs.identities.catalogue import ModelSolution, entries, model_solution
from pcaproofs.identities.derivation import Line
from pcaproofs.identities.results import Proved, Refuted, Result, Unknown

__all__ = ["Line", "ModelSolution", "Proved", "Refuted", "Result", "Unknown", "entries", "model_solution", "prove"]
