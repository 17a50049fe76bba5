"""Speed of the tagger alone on one core, against NLTK; and time and memory on awkward text.

    python benchmarks/tagging_speed.py [--megabytes 60 | --awkward | --patterns 5000]

The tagger starts with no word cached. Loading and compiling are not timed, for either side.
"""

import argparse
import multiprocessing
import os
import random
import re
import resource
import tempfile
import time
from pathlib import Path

import numpy as np
from measure import files_in
from threadpoolctl import threadpool_limits

from lexsem.corpus.layout import Reading
from lexsem.corpus.reader import read_batches
from lexsem.tagging import load_tagger
from lexsem.tagging.sentences import split

BATCH_BYTES = 4 << 20
NLTK_BYTES = 100_000  # from each of three batches
WARM_UP = b"The Geese were flying higher than French birds."
REPEATED = {
    "no full stop": "the old dog and ",
    "emoji": "😀👍🏽👨‍👩‍👧🇫🇷",
    "other scripts": "Привет мир 你好世界 مرحبا ",
    "URLs": "http://a.example/x_(y)?z=1 me@a.example ",
    "control characters": "a\x00\x07\x1b[0m\u200b\x85",
    "one word": "a",
    "marks": "a-b+c.(",
}
SCRAPS = [*"aAnt5 .,'’`\"()-+/:@&_!=…。é你😀🇫\u200d\u0301", "http:", "www.", "Mr", "non-", "000"]


def batches(folder, size):
    held = b""
    for path in files_in(folder):
        held += re.sub(rb"</?doc[^\n]*", b"", path.read_bytes()) + b"\n\n"
        if len(held) >= BATCH_BYTES:
            yield held, np.array([0, *(gap.end() for gap in re.finditer(rb"\n\s*\n", held))])
            size, held = size - len(held), b""
            if size <= 0:
                return


def warm_tagger():
    tagger = load_tagger()
    tagger.annotate(WARM_UP, [0, len(WARM_UP)])
    return tagger


def rate(work):
    start = time.process_time()
    tokens = sum(work)
    return tokens, tokens / (time.process_time() - start)


def against_nltk(folder, size):
    import nltk  # not at the top, where it would count towards the tagger's memory

    texts, tagger, peer = list(batches(folder, size)), warm_tagger(), nltk.PerceptronTagger()
    sample = " ".join(text[:NLTK_BYTES].decode(errors="ignore") for text, _ in texts[:3])
    nltk.word_tokenize("Warm up.")

    def with_nltk():
        for sentence in nltk.sent_tokenize(sample):
            yield len(peer.tag(nltk.word_tokenize(sentence, preserve_line=True)))

    tokens, ours = rate(len(tagger.annotate(*batch).types) for batch in texts)
    theirs = rate(with_nltk())[1]
    print(f"{folder.name:20}{tokens:12,}{ours:12,.0f}{theirs:10,.0f}{ours / theirs:7.0f}x")


def awkward(name):
    """CPU seconds to read and tag one line of 10 MB and one of 100 MB, then peak megabytes."""
    rng, seconds = np.random.default_rng(0), []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "line.txt")
        for megabytes in (1, 10, 100):  # The first warms up.
            with path.open("wb") as file:
                for _ in range(megabytes):
                    file.write(megabyte(name, rng))
            start = time.process_time()
            for _ in read_batches([path], Reading(format="text", any_language=True)):
                pass
            seconds.append(time.process_time() - start)
    return *seconds[1:], resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10


def megabyte(name, rng):
    if name in REPEATED:
        return REPEATED[name].encode() * (10**6 // len(REPEATED[name].encode()))
    letters = rng.integers(ord("a"), ord("z") + 1, 10**6, np.uint8)
    letters[::9] = ord(" ")
    return letters.tobytes()


def slowest_patterns(count):
    """Repeat random scraps of text: a rule that looks too far ahead shows as a slow one."""
    rng, costs = random.Random(0), []
    for _ in range(count):
        head, body, tail = ("".join(rng.choices(SCRAPS, k=rng.randint(k, 4))) for k in (0, 1, 0))
        text = np.frombuffer((head + body * (50_000 // len(body)) + tail).encode(), np.uint8)
        start = time.process_time()
        list(split(text, np.array([0, len(text)])))
        costs.append(((time.process_time() - start) / len(text) * 1e9, head, body, tail))
    return sorted(costs[1:], reverse=True)  # The first compiles.


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=60)
    parser.add_argument("--awkward", action="store_true", help="Time the awkward texts instead.")
    parser.add_argument("--patterns", type=int, help="Search this many texts for a slow one.")
    options = parser.parse_args()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if options.awkward:
        print(f"{'':20}{'10 MB':>9}{'100 MB':>9}{'peak':>9}")
        for name in [*REPEATED, "distinct words"]:
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                small, large, peak = pool.apply(awkward, [name])
            print(f"{name:20}{small:7.2f} s{large:7.2f} s{peak:6} MB")
    elif options.patterns:
        for cost, head, body, tail in slowest_patterns(options.patterns)[:5]:
            print(f"{cost:6.0f} ns a byte: {head!a} + {body!a} * n + {tail!a}")
    else:
        print(f"{'':20}{'tokens':>12}{'tokens/s':>12}{'NLTK':>10}{'ratio':>8}")
        with threadpool_limits(1):
            for corpus in ("wikipedia", "oanc"):
                folder = Path(os.environ["LEXSEM_DATA"], "corpus", corpus)
                against_nltk(folder, options.megabytes << 20)
