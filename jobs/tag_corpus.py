"""Tokenize, tag and store a corpus: `lexsem tag` for spark-submit, with the same options."""

import sys

from lexsem.cli import main

if __name__ == "__main__":
    main(["tag", *sys.argv[1:]])
