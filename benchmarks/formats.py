"""Reading and counting on one core, by input format and kind of query.

    python benchmarks/formats.py [--files N] [NAME...]

The text is the first N files of corpus/wikipedia, of about 200,000 tokens each, but for the
MediaWiki dump, which is the demo's, repeated. Each input is timed in a process of its own, in CPU
time, once the kernels are loaded.
"""

import argparse
import bz2
import csv
import html
import io
import multiprocessing
import os
import re
import tempfile
import time
import zipfile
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
        self.sentence = np.repeat(np.arange(len(self.id)), np.diff(self.offsets))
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


def bnc(s):
    """With Penn tags where the BNC has CLAWS5's, which costs the same."""
    word, lemma = (pc.replace_substring_regex(c, '[<>&"]', "'") for c in (s.word, s.lemma))
    words = join('<w xpos="', s.tag, '" hw="', lemma, '" pos="', s.upos, '">', word, " </w>")
    return join('<s n="', s.id, '">', s.each(words), "</s>\n")


AROUND = {
    "BNC XML": ("<TEI><teiHeader></teiHeader><text>\n", "</text></TEI>"),
    "Table of tokens": ("doc_id\tsentence_id\ttoken\tlemma\txpos\n", ""),
}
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
    "BNC XML": bnc,
    "Table of tokens": lambda s: s.rows("d", s.id.take(s.sentence), s.word, s.lemma, s.tag),
    "word/TAG": lambda s: join(s.each(join(s.word, "/", s.tag), " "), "\n"),
}


def json_lines(texts):
    return b"".join(orjson.dumps({"text": text}) + b"\n" for text in texts if text.strip())


def csv_rows(texts):
    rows = io.StringIO()
    csv.writer(rows).writerows([("id", "text"), *enumerate(texts)])
    return rows.getvalue().encode()


def paragraphs(text):
    return "".join(f"<p>{html.escape(line)}</p>\n" for line in text.split("\n") if line)


def page(text, links=0):
    menu = "".join(f'<li class="item"><a href="/{n}">Section {n}</a></li>' for n in range(links))
    return f"<!doctype html><title>A</title><nav><ul>{menu}</ul></nav>{paragraphs(text)}".encode()


def wet(texts):
    head = b"WARC/1.0\r\nWARC-Type: conversion\r\nContent-Length: %d\r\n\r\n%b\r\n\r\n"
    return b"".join(head % (len(content), content) for content in map(str.encode, texts))


def zipped(texts):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for number, text in enumerate(texts):
            archive.writestr(f"{number}.txt", text)
    return data.getvalue()


def sentences_of(texts):
    return [sentence for text in texts for sentence in re.split(r"(?<=\.) |\n", text)]


# Each takes the articles, and gives a file or a list of files.
RAW = {
    "Plain text": lambda texts: "".join(texts).encode(),
    "Plain text, an article a file": lambda texts: map(str.encode, texts),
    "Plain text, zipped": zipped,
    "wikiextractor": lambda texts: "".join(f'<doc id="1">{t}</doc>\n' for t in texts).encode(),
    "JSON Lines": json_lines,
    "JSON Lines, a sentence a document": lambda texts: json_lines(sentences_of(texts)),
    "CSV": csv_rows,
    "WET": wet,
    "HTML": lambda texts: map(page, texts),
    "HTML with a menu of 30 links": lambda texts: (page(text, 30) for text in texts),
    "TEI": lambda texts: f"<TEI><text>{paragraphs(''.join(texts))}</text></TEI>".encode(),
}
DUMP = "MediaWiki dump"


def write_inputs(names, files, folder):
    """A folder for each name."""
    folders = {name: folder / str(number) for number, name in enumerate(names)}
    batches = read_batches(files) if TAGGED.keys() & folders else ()
    tagged = [Sentences(batch, number << 20) for number, batch in enumerate(batches)]
    texts = [t for file in files for t in re.split("</?doc.*", file.read_text()) if t.strip()]
    for name, own in folders.items():
        if name in TAGGED:
            start, end = AROUND.get(name, ("", ""))
            lines = (line for batch in tagged for line in TAGGED[name](batch).to_pylist())
            made = "".join([start, *lines, end]).encode()
        else:
            made = RAW[name](texts) if name in RAW else dump(len(files))
        own.mkdir(parents=True)
        for number, content in enumerate([made] if isinstance(made, bytes) else made):
            with xopen(own / f"{number}{'.gz' * ('gzip' in name)}", "wb", threads=0) as file:
                file.write(content)
    return folders


def dump(files):
    pages = bz2.decompress(demo_corpus().read_bytes())
    start, end = pages.index(b"<page>"), pages.rindex(b"</mediawiki>")
    return pages[:start] + pages[start:end] * -(-files // 10) + pages[end:]


def count(warm, path, contexts):
    """Nanoseconds per token, and the process's peak in GB."""
    automaton = compile_contexts(load_contexts(contexts))
    for file in (warm, path):
        receipt, began = Receipt(), time.process_time()
        splits = map(Split, list_sources(file).sources.values())
        for tally in Counter(automaton).count(CorpusReader(Reading(), False).read(splits, receipt)):
            list(tally.pieces(2))
    return 1e9 * (time.process_time() - began) / receipt.tokens, own_peak()


def main(work, chosen, size):
    files = files_in(data_folder() / "corpus/wikipedia")
    names = [n for n in (*TAGGED, *RAW, DUMP) if n in (*chosen, "Vertical", "Plain text")]
    warm, inputs = (write_inputs(names, files[:n], work / str(n)) for n in (1, max(size, 2)))
    cases = {name: (name, CONTEXTS) for name in names}
    for name in filter(QUERIES.__contains__, chosen):
        cases[name] = "Vertical", work / f"{len(cases)}.toml"
        cases[name][1].write_text(QUERIES[name](CONTEXTS.read_text()))
    table("Input", "ns per token", "Against vertical or plain text", "GB")
    costs = {}
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for name, (kind, contexts) in cases.items():
            costs[name], peak = pool.apply(count, (warm[kind], inputs[kind], contexts))
            base = costs["Vertical" if kind in TAGGED else "Plain text"]
            row(name, round(costs[name]), costs[name] / base, peak)


if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As in a Spark task.
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=[*TAGGED, *RAW, DUMP, *QUERIES])
    parser.add_argument("--files", type=int, default=15)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), options.names, options.files)
