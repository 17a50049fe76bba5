"""Tables and results that the noun benchmarks share. Each is made once, and kept in a folder."""

import argparse
import logging
from pathlib import Path

from measure import data_folder, files_in

import lexsem
from lexsem.nouns.entries import EVALUATION
from lexsem.store import artefacts

CORPORA = ("wikipedia", "oanc")


class Runs:
    def __init__(self, output):
        self.data, self.output = data_folder(), Path(output)

    def gold(self, name):
        return self.data / "nouns" / f"{name}-sense.tsv"

    def stored(self, name):
        folder = self.output / "stored" / name
        if not (folder / "run.json").exists():
            lexsem.tag(self.data / "corpus" / name, folder)
        return folder

    def tables(self, name="both", collocates=False):
        """Of one corpus, of both, or as "wikipedia-16" of every 16th of its files."""
        folder = self.output / "tables" / name
        steps = {"counts": lexsem.count} | ({"collocates": lexsem.collocates} if collocates else {})
        for table, step in steps.items():
            if not ((folder / "run.json").exists() and lexsem.open_run(folder).has(table)):
                step(self._inputs(name), folder)
        return folder

    def _inputs(self, name):
        corpus, _, step = name.partition("-")
        if not step:
            return [self.stored(each) for each in (CORPORA if name == "both" else [name])]
        return files_in(self.data / "corpus" / corpus)[:: int(step)]

    def scores(self, name, corpus="both", test=None, shuffle=False, **settings):
        folder, settings = self.output / "scores" / name, lexsem.NounSettings(**settings)
        if not artefacts.exists(folder, EVALUATION):
            tables = self.tables(corpus, settings.method == "default")
            options = {"test_tables": test and self.tables(test), "shuffle_labels": shuffle}
            lexsem.evaluate_nouns(tables, folder, settings, **options)
        return artefacts.load(folder, EVALUATION).json("metrics.json")


def main(description, sections):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("sections", nargs="*", metavar="|".join(sections))
    parser.add_argument("--output", default="out/nouns")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(sections):
        parser.error(f"there is no section {min(unknown)}")
    logging.getLogger("lexsem").setLevel(logging.ERROR)
    for name in options.sections or sections:
        sections[name](Runs(options.output))
