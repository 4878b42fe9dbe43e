"""Times pcaproofs beside its peers, in one run, on fresh random inputs: `make bench`."""
