"""Real algebraic numbers, and the exact SVD and PCA built on them."""
