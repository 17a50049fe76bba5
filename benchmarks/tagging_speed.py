"""Speed of the tagger alone on one core, against NLTK; and time and memory on awkward text.

    python benchmarks/tagging_speed.py [--megabytes 60]

The tagger starts with no word cached. Loading and compiling are not timed, for either side.
"""

import argparse
import multiprocessing
import os
import re
import resource
import time
from pathlib import Path

import nltk
import numpy as np
from threadpoolctl import threadpool_limits

from lexsem.tagging import load_tagger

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


def batches(folder, size):
    held = b""
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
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
    """Seconds for 3.2 MB and for 32 MB as one paragraph, then this process's peak megabytes."""
    tagger, rng, seconds = warm_tagger(), np.random.default_rng(0), []
    for size in (3_200_000, 32_000_000):
        if name in REPEATED:
            text = REPEATED[name].encode() * (size // len(REPEATED[name].encode()))
        else:
            letters = rng.integers(ord("a"), ord("z") + 1, size, np.uint8)
            letters[::9] = ord(" ")
            text = letters.tobytes()
        start = time.process_time()
        tagger.annotate(text, [0, len(text)])
        seconds.append(time.process_time() - start)
    return *seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=60)
    parser.add_argument("--awkward", action="store_true", help="Time the awkward texts instead.")
    options = parser.parse_args()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if options.awkward:
        print(f"{'':20}{'3.2 MB':>9}{'32 MB':>9}{'peak':>9}")
        for name in [*REPEATED, "distinct words"]:
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                small, large, peak = pool.apply(awkward, [name])
            print(f"{name:20}{small:7.2f} s{large:7.2f} s{peak:6} MB")
    else:
        print(f"{'':20}{'tokens':>12}{'tokens/s':>12}{'NLTK':>10}{'ratio':>8}")
        with threadpool_limits(1):
            for corpus in ("wikipedia", "oanc"):
                folder = Path(os.environ["LEXSEM_DATA"], "corpus", corpus)
                against_nltk(folder, options.megabytes << 20)
