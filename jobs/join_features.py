"""Join corpus features and similarities: `lexsem features` for spark-submit, with its options."""

import sys

from lexsem.cli import main

if __name__ == "__main__":
    main(["features", *sys.argv[1:]])
