"""`count` beside the DuckDB peer, as whole processes: counting.py [PART...].

Parts: peer (copies of the benchmark file), real (corpus/ as lexsem tags it), memory, contexts, raw.
"""

import random
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from collections import Counter
from pathlib import Path

import msgspec
import xxhash
from measure import (
    BIN,
    CHECKOUT,
    CONTEXTS,
    CORES,
    copies,
    data_folder,
    files_in,
    measure,
    row,
    submit,
    table,
)

import lexsem

REPEATS = 3


def count(inputs, work, contexts=CONTEXTS, repeats=REPEATS, job="count_contexts.py", spark=()):
    """The measurement, and the step as run.json records it."""
    chosen = ("--contexts", contexts) if contexts else ()
    paths = ("--input", *inputs, "--output", work / "out")
    found = submit(job, *paths, *chosen, repeats=repeats, spark=spark)
    step = lexsem.open_run(work / "out").step("counts" if "contexts" in job else "collocates")
    return found, msgspec.to_builtins(step)


def against_peer(title, small, large, work):
    table(title, "lexsem, s", "GB", "DuckDB, s", "GB", "Ratio")
    runs = []
    for files in (small, large):
        ours, step = count(files, work)
        peer = measure(sys.executable, CHECKOUT / "benchmarks/duckdb_peer.py", *files)
        assert int(peer.output) == sum(step["hits"].values()), "the two disagree"
        row(f"{step['tokens']:,} tokens", *ours[:2], *peer[:2], peer.seconds / ours.seconds)
        runs.append((step["tokens"], ours.seconds, peer.seconds))
    tokens, ours, peer = (b - a for a, b in zip(*runs, strict=True))
    row("ns per added token", 1e9 * ours / tokens, "", 1e9 * peer / tokens, "", peer / ours)
    began = time.monotonic()
    for file in large:
        with open(file, "rb") as stream:
            while block := stream.read(1 << 20):
                xxhash.xxh3_64(block)
    limit = 1e9 * (time.monotonic() - began) / runs[1][0] / CORES
    row("ns per token to read and hash the bytes", limit, "", "", "", "")


def peer(work):
    files = sorted(copies(work / "one.vert", 13, work / "13").iterdir())
    against_peer("Copies of the benchmark file", files[:1], files, work)


def real(work):
    submit("tag_corpus.py", "--input", data_folder() / "corpus", "--output", work / "stored")
    with open(work / "real.vert", "wb") as whole:
        subprocess.run([BIN / "lexsem", "export", work / "stored"], stdout=whole, check=True)
    with open(work / "real.vert", "rb") as whole:
        head = whole.read(70_000_000)
    (work / "head.vert").write_bytes(head[: head.rindex(b"</text>\n") + 8])
    against_peer("corpus/, tagged by lexsem", [work / "head.vert"], [work / "real.vert"], work)
    row("The same, stored", *count([work / "stored"], work)[0][:2], "", "", "")


def memory(work):
    found, step = count([copies(work / "one.vert", 125, work / "125")], work, repeats=1)
    table("Memory", "s", "GB")
    row(f"{step['tokens']:,} tokens", *found[:2])


def thousand_contexts(work):
    """Each cue of the benchmark again and again, with other frequent lemmas in it."""
    lines = (work / "one.vert").read_text().split("\n")
    lemmas = Counter(line.rpartition("\t")[2] for line in lines if "\t" in line)
    frequent = [lemma for lemma, _ in lemmas.most_common(3000) if lemma.isalpha()]
    groups = tomllib.loads(CONTEXTS.read_text())["marked"].values()
    shapes = [cue for group in groups for cue in group.values() if 'lemma="' in cue]
    draw, cues = random.Random(0), set()
    while len(cues) < 1000:
        before, _, after = draw.choice(shapes).partition('lemma="')
        value = "|".join(draw.sample(frequent, 3))
        value = f".+({draw.choice(frequent)[-4:]})" if after.startswith(".+") else value
        cues.add(f'{before}lemma="{value}"{after.partition(chr(34))[2]}')
    text = "".join(f"c{number} = '{cue}'\n" for number, cue in enumerate(sorted(cues)))
    (work / "1000.toml").write_text("[marked.X]\n" + text)
    return work / "1000.toml"


def contexts(work):
    large = [copies(work / "one.vert", 13, work / "again")]
    table("Queries", "s for 63M tokens", "GB", "ns per added token")
    for name, file, job in [
        ("97 contexts", CONTEXTS, "count_contexts.py"),
        ("1,000 contexts", thousand_contexts(work), "count_contexts.py"),
        ("Default contexts", None, "count_contexts.py"),
        ("Default relations (`collocates`)", None, "count_collocates.py"),
    ]:
        (small, first), (found, step) = (
            count(i, work, file, 2, job) for i in ([work / "one.vert"], large)
        )
        added = 1e9 * (found.seconds - small.seconds) / (step["tokens"] - first["tokens"])
        row(name, *found[:2], added)


def nltk_speed(files):
    """Tokens a second for NLTK's splitter, tokenizer and tagger, once they are loaded."""
    import nltk

    tagger, text = nltk.PerceptronTagger(), "\n".join(f.read_text()[:10_000] for f in files)
    nltk.word_tokenize("Load it.")
    began = time.process_time()
    sentences = nltk.sent_tokenize(text)
    tagged = [tagger.tag(nltk.word_tokenize(s, preserve_line=True)) for s in sentences]
    return sum(map(len, tagged)) / (time.process_time() - began)


def raw(work):
    table("Raw text to counts, one core", "Added tokens/s", "GB", "NLTK, tokens/s", "Ratio")
    for name in ("wikipedia", "oanc"):
        folder = data_folder() / "corpus" / name
        files = files_in(folder)
        one_core = ("--master", "local[1]")
        (small, first), (large, step) = (
            count(inputs, work, repeats=2, spark=one_core) for inputs in (files[::10], [folder])
        )
        ours = (step["tokens"] - first["tokens"]) / (large.seconds - small.seconds)
        theirs = nltk_speed(files[:: len(files) // 60])
        row(name, f"{ours:,.0f}", large.gigabytes, f"{theirs:,.0f}", ours / theirs)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (peer, real, memory, contexts, raw)}
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(data_folder() / "bench/wikipedia.vert", Path(folder, "one.vert"))
        for name in sys.argv[1:] or parts:
            parts[name](Path(folder))
