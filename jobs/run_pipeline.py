"""Run every step, from corpus to report: `lexsem run` for spark-submit, with the same options."""

import sys

from lexsem.cli import main

if __name__ == "__main__":
    main(["run", *sys.argv[1:]])
