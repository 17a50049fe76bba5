"""Reading and counting on one core, by input format and kind of query: formats.py [NAME...].

The text is the first 2M and 20M tokens of corpus/wikipedia, but for the MediaWiki dump, which is
the demo's, repeated. Each run is a process of its own, timed once its kernels are loaded.
"""

import bz2
import multiprocessing
import os
import re
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import orjson
import pyarrow as pa
import pyarrow.compute as pc
from measure import CONTEXTS, data_folder, files_in, own_peak, row, table
from xopen import xopen

from lexsem.contexts.automaton import compile_contexts
from lexsem.contexts.counter import Counter
from lexsem.contexts.files import load_contexts
from lexsem.corpus.chunks import Split
from lexsem.corpus.files import list_sources
from lexsem.corpus.layout import Reading
from lexsem.corpus.reader import CorpusReader, read_batches
from lexsem.corpus.receipt import Receipt
from lexsem.corpus.tagsets import to_upos
from lexsem.pipeline.demo import demo_corpus

SIZES = {"warm": 1, "small": 10, "large": 100}  # Files of about 200,000 tokens.
QUERIES = {
    "`[]*` in every query": lambda text: text.replace("@[]", "[]* @[] []*"),
    "Case-blind regular expressions": lambda text: re.sub(
        r'(word|lemma)="([^"]*)"(%c)?', r'\1="(un)?(\2)s?"%c', text
    ),
}


def join(*parts):
    return pc.binary_join_element_wise(*parts, "")


class Sentences:
    """A batch as Arrow columns, with made-up heads and ids so that hardly two lines are alike."""

    def __init__(self, batch, first):
        types = batch.vocabulary.since().take(batch.types)
        self.word, self.tag, self.lemma = (column.cast(pa.string()) for column in types.columns)
        tags, self.offsets = self.tag.dictionary_encode(), batch.sentences.astype(np.int32)
        self.upos = pa.array(map(to_upos, tags.dictionary.to_pylist())).take(tags.indices)
        places = np.arange(len(types)) - np.repeat(self.offsets[:-1], np.diff(self.offsets))
        self.index = pa.array(places + 1).cast(pa.string())
        self.head = self.index.take(np.random.default_rng(0).permutation(len(places)))
        self.id = pa.array(first + np.arange(len(self.offsets) - 1)).cast(pa.string())
        self.text = self.each(self.word, " ")

    def each(self, tokens, between=""):
        return pc.binary_join(pa.ListArray.from_arrays(self.offsets, tokens), between)

    def rows(self, *columns, separator="\t"):
        return self.each(join(pc.binary_join_element_wise(*columns, separator), "\n"))


def vertical(s):
    return join("<s>\n", s.rows(s.word, s.tag, s.lemma), "</s>\n")


def six_columns(s):
    return join("<s>\n", s.rows(s.word, s.lemma, s.tag, s.index, s.head, s.upos), "</s>\n")


def conllu(s):
    rows = s.rows(s.index, s.word, s.lemma, s.upos, s.tag, "_", s.head, "dep", s.head, "_")
    return join("# sent_id = ", s.id, "\n# text = ", s.text, "\n", rows, "\n")


TAGGED = {
    "Vertical": vertical,
    "Vertical, a sentence a document": lambda s: join(
        '<text id="', s.id, '">\n', vertical(s), "</text>\n"
    ),
    "Vertical, no lemmas": lambda s: join(s.rows(s.word, s.tag), "\n"),
    "Vertical, spaces": lambda s: join(s.rows(s.word, s.tag, s.lemma, separator=" "), "\n"),
    "Six columns": six_columns,
    "Six columns, gzip": six_columns,
    "CoNLL-U": conllu,
    "word/TAG": lambda s: join(s.each(join(s.word, "/", s.tag), " "), "\n"),
}


def json_lines(texts):
    return b"".join(orjson.dumps({"text": text}) + b"\n" for text in texts if text.strip())


RAW = {
    "wikiextractor": str.encode,
    "JSON Lines": lambda text: json_lines(re.split("</?doc.*", text)),
    "JSON Lines, a sentence a document": lambda text: json_lines(
        re.split(r"(?<=\.) |</?doc.*|\n", text)
    ),
}
DUMP = "MediaWiki dump"


def write_inputs(names, files, folder):
    folder.mkdir()
    with ExitStack() as stack:
        paths = {name: folder / f"{i}{'.gz' * ('gzip' in name)}" for i, name in enumerate(names)}
        out = {n: stack.enter_context(xopen(p, "wb", threads=0)) for n, p in paths.items()}
        for number, batch in enumerate(read_batches(files) if TAGGED.keys() & out else ()):
            sentences = Sentences(batch, number << 20)
            for name in TAGGED.keys() & out:
                out[name].write("".join(TAGGED[name](sentences).to_pylist()).encode())
        for name in RAW.keys() & out:
            out[name].writelines(RAW[name](file.read_text()) for file in files)
        if DUMP in out:
            dump = bz2.decompress(demo_corpus().read_bytes())
            start, end = dump.index(b"<page>"), dump.rindex(b"</mediawiki>")
            out[DUMP].write(dump[:start] + dump[start:end] * -(-len(files) // 10) + dump[end:])
    return paths


def count(warm, path, contexts):
    """Nanoseconds per token, and the process's peak in GB."""
    automaton = compile_contexts(load_contexts(contexts))
    for file in (warm, path):
        receipt, began = Receipt(), time.process_time()
        splits = map(Split, list_sources(file).sources.values())
        for tally in Counter(automaton).count(CorpusReader(Reading(), False).read(splits, receipt)):
            list(tally.pieces(2))
    return 1e9 * (time.process_time() - began) / receipt.tokens, own_peak()


def main(work, chosen):
    files = files_in(data_folder() / "corpus/wikipedia")
    names = ["Vertical", *(n for n in (*TAGGED, *RAW, DUMP) if n in chosen and n != "Vertical")]
    inputs = [write_inputs(names, files[:n], work / size) for size, n in SIZES.items()]
    cases = {name: (name, CONTEXTS) for name in names}
    for name in filter(QUERIES.__contains__, chosen):
        cases[name] = "Vertical", work / f"{len(cases)}.toml"
        cases[name][1].write_text(QUERIES[name](CONTEXTS.read_text()))
    table("Input", "ns per token, small", "ns per token, 10x", "Against vertical", "GB")
    costs = {}
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for name, (kind, contexts) in cases.items():
            warm, *paths = (paths[kind] for paths in inputs)
            (small, _), (costs[name], peak) = (
                pool.apply(count, (warm, p, contexts)) for p in paths
            )
            row(name, round(small), round(costs[name]), costs[name] / costs["Vertical"], peak)


if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As in a Spark task.
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), sys.argv[1:] or [*TAGGED, *RAW, DUMP, *QUERIES])
