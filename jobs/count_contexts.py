"""Count each noun's contexts: `lexsem count` for spark-submit, with the same options."""

import sys

from lexsem.cli import main

if __name__ == "__main__":
    main(["count", *sys.argv[1:]])
