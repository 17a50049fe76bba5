"""Count each noun's collocates: `lexsem collocates` for spark-submit, with the same options."""

import sys

from lexsem.cli import main

if __name__ == "__main__":
    main(["collocates", *sys.argv[1:]])
