"""Train and score classifiers: `lexsem nouns evaluate` or `lexsem relations evaluate`.

It takes the options of either, and `--pairs` tells them apart. Gold lists are small, so the work
is done on the driver.
"""

import sys

from lexsem.cli import main

if __name__ == "__main__":
    arguments = sys.argv[1:]
    has_pairs = any(argument.partition("=")[0] == "--pairs" for argument in arguments)
    task = "relations" if has_pairs else "nouns"
    if arguments[:1] in (["nouns"], ["relations"]):
        task = arguments.pop(0)
    main([task, "evaluate", *arguments])
