"""NumPy's SVD and covariance routes, held against the exact result."""
