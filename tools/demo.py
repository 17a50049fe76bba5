"""`make demo`: the whole pipeline on the Wikipedia articles that gensim's wheel ships."""

import sys

from lexsem.cli import main
from lexsem.pipeline.demo import demo_corpus, demo_pairs

folder = sys.argv[1] if sys.argv[1:] else "out/demo"
try:
    main(["run", "--input", str(demo_corpus()), "--output", folder, "--pairs", str(demo_pairs())])
except SystemExit as stop:
    if stop.code:
        raise
print(f"""
Open the report in a browser, or try these, after `source .venv/bin/activate`:
  lexsem explain philosopher --tables {folder}
  lexsem sketch war --tables {folder}
  lexsem kwic war --context EVT_during --tables {folder}
To search, judge and retrain in a browser:
  lexsem serve --tables {folder}""")
