"""Find and rank a corpus's terms: `lexsem terms` for spark-submit, with the same options."""

import sys

from lexsem.cli import main

if __name__ == "__main__":
    main(["terms", *sys.argv[1:]])
