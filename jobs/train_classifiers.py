"""Score classifiers and save a model: `evaluate` and `train` of `lexsem nouns` or `relations`.

Lists of labels are small, so the work is done on the driver.
"""

import sys

from lexsem.cli.classifiers import train_classifiers

if __name__ == "__main__":
    train_classifiers(sys.argv[1:])
