"""Full-size runs on one machine: scale.py [PART...]. It needs about 20 GB of temporary space.

Parts: billions, gzip, files, lexicon, workers.
"""

import sys
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from counting import count
from measure import BIN, CORES, data_folder, measure, row, table
from xopen import xopen

import lexsem

COPIES = {"200M": 42, "500M": 104, "2B": 414}
NEW_TYPES_PER_COPY = 24_000  # 414 copies then hold 10 million types.


@cache
def benchmark_text():
    """The benchmark file, cut after the word and after the lemma of its rarest tokens."""
    text = (data_folder() / "bench/wikipedia.vert").read_bytes()
    lines = pc.split_pattern(pa.array([text], pa.large_binary()), b"\n").values
    ids = lines.dictionary_encode().indices.to_numpy()
    is_rare = (np.bincount(ids)[ids] == 1) & np.array(pc.match_substring(lines, b"\t"))
    starts = np.r_[0, np.cumsum(pc.binary_length(lines).to_numpy() + 1)]
    chosen = np.random.default_rng(0).choice(np.flatnonzero(is_rare), NEW_TYPES_PER_COPY, False)
    cuts = [at for i in np.sort(chosen) for at in (text.index(b"\t", starts[i]), starts[i + 1] - 1)]
    return [text[a:b] for a, b in zip([0, *cuts], [*cuts, len(text)], strict=True)]


def growing_corpus(work, size):
    """Compressed copies, each with words that no other has."""
    files = [work / f"{number}.vert.gz" for number in range(COPIES[size])]
    for number, file in enumerate(files):
        if not file.exists():
            with xopen(file, "wb", compresslevel=1, threads=0) as stream:
                stream.write((b"x%d" % number).join(benchmark_text()))
    return files


def report(name, found, step):
    speed = step["tokens"] / step["timings"]["work"] / 1e6
    row(name, f"{step['tokens']:,}", f"{step['nouns']:,}", *found[:2], speed)
    return speed


def heading():
    table("Input", "Tokens", "Nouns", "s", "GB", "M tokens/s after Spark's start")


def billions(work):
    heading()
    speeds = [
        report(f"{COPIES[size]} gzip files", *count(growing_corpus(work, size), work, repeats=1))
        for size in ("200M", "2B")
    ]
    print(f"\nSpeed at 2B tokens: {speeds[1] / speeds[0]:.0%} of that at 200M")


def gzip(work):
    with open(work / "huge.gz", "wb") as huge:
        for file in growing_corpus(work, "500M"):
            huge.write(file.read_bytes())
    heading()
    report("One gzip file", *count([work / "huge.gz"], work, repeats=1))
    (work / "huge.gz").unlink()


def files(work):
    sentences = b"".join(benchmark_text()).split(b"<s>\n")[1:]
    for number in range(100_000):
        (folder := work / f"small/{number // 1000}").mkdir(parents=True, exist_ok=True)
        first = 10 * number % (len(sentences) - 10)
        (folder / f"{number}.vert").write_bytes(
            b"<s>\n".join([b"", *sentences[first : first + 10]])
        )
    heading()
    report("100,000 files", *count([work / "small"], work, repeats=1))


def lexicon(work):
    out = work / "lexicon"
    corpus, tables = ("--input", *growing_corpus(work, "500M"), "--output", out), ("--tables", out)
    table("500M tokens", "s", "GB")
    for name, *options in [
        ("count", *corpus),
        ("collocates", *corpus),
        ("nouns train", *tables, "--output", out / "model"),
        ("nouns predict", *tables, "--model", out / "model", "--output", out / "result"),
    ]:
        row(f"`{name}`", *measure(BIN / "lexsem", *name.split(), *options)[:2])
    step = lexsem.open_run(out).step("collocates")
    print(f"\n`collocates` shuffles {step.shuffled_bytes / step.tokens:.2f} bytes a token")


def workers(work):
    table(
        "Workers", "s after Spark's start", "Bytes shuffled per token", "Core-hours for 100B tokens"
    )
    for cores in sorted({1, 2, CORES}):
        master = ("--master", f"local[{cores}]")
        _, step = count(growing_corpus(work, "200M"), work, repeats=1, spark=master)
        seconds, tokens = step["timings"]["work"], step["tokens"]
        row(cores, seconds, step["shuffled_bytes"] / tokens, cores * seconds / tokens * 1e11 / 3600)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (billions, gzip, files, lexicon, workers)}
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or parts:
            parts[name](Path(folder))
