"""`python -m pcaproofs` is the `pcaproofs` command."""

from pcaproofs.cli import main

if __name__ == "__main__":
    main()
