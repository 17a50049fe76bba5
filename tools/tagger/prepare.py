"""Step 1 of `make tagger`: the sentences that the teacher and the tagger learn from.

    python tools/tagger/prepare.py DATA BUILD

Writes train.jsonl and tune.jsonl (treebanks), raw.jsonl (a sample of the raw corpus) and
words.parquet (how often each word occurs in all of the raw corpus, away from a sentence's start).
"""

import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import orjson
import pyarrow as pa
import pyarrow.parquet as pq
from tqdm import tqdm

from lexsem.corpus.reader import read_batches
from lexsem.interning import Interner
from lexsem.kernels import with_room
from lexsem.tagging.sentences import split

RAW_TOKENS = 2_000_000
LONGEST_SENTENCE = 70
OVERLAP_WORDS = 7
# The corpus is mostly encyclopaedic, so talk of "I" and "you" is sampled more often.
INFORMAL_WORDS, INFORMAL_WEIGHT, OANC_WEIGHT = ["I", "you", "You", "my", "your", "?", "!"], 3, 1.5


def treebank(source: str, paths: list[Path]) -> Iterator[dict]:
    for batch in read_batches(paths):
        tokens = batch.vocabulary.since().take(batch.types).to_pydict()
        for start, end in zip(batch.sentences, batch.sentences[1:], strict=False):
            words, tags = tokens["word"][start:end], tokens["pos"][start:end]
            yield {"source": source, "words": words, "tags": tags}


def read(path: Path) -> list[dict]:
    return [orjson.loads(line) for line in path.read_bytes().splitlines()]


def write(path: Path, *parts: Iterable[dict]) -> None:
    path.write_bytes(b"".join(orjson.dumps(row) + b"\n" for part in parts for row in part))


def phrases(words: list[str]) -> Iterator[tuple]:
    return zip(*(words[k:] for k in range(OVERLAP_WORDS)), strict=False)


def tokenize(corpus: Path) -> tuple[Interner, np.ndarray, np.ndarray, np.ndarray]:
    """The words, each token's word, and each sentence's length and whether it is OANC's."""
    words, ids, lengths, is_oanc = Interner(), [], [], []
    for path in tqdm(
        sorted(p for p in corpus.rglob("*") if p.is_file()), "Tokenizing", disable=None
    ):
        content = re.sub(rb"</?doc[^\n]*", b"", path.read_bytes())
        breaks = [match.end() for match in re.finditer(rb"\n\s*\n", content)]
        text = np.frombuffer(content, np.uint8)
        for block in split(text, np.array([0, *breaks, len(text)])):
            ids.append(words.intern(text, block.starts, block.ends))
            lengths.append(np.diff(block.sentences))
            is_oanc.append(np.full(len(lengths[-1]), path.is_relative_to(corpus / "oanc")))
    return words, np.concatenate(ids), np.concatenate(lengths), np.concatenate(is_oanc)


def sample_raw(corpus: Path, build: Path, held_out: Iterable[dict]) -> Iterator[dict]:
    interner, ids, lengths, is_oanc = tokenize(corpus)
    words = interner.values().cast(pa.large_string())
    starts = np.cumsum(lengths) - lengths
    counts = np.bincount(ids) - with_room(np.bincount(ids[starts]), len(words))[: len(words)]
    pq.write_table(pa.table({"word": words, "count": counts}), build / "words.parquet")

    spellings = np.array(words.to_pylist(), object)
    informal = np.isin(ids, interner.intern_strings(pa.array(INFORMAL_WORDS)))
    weights = np.where(np.logical_or.reduceat(informal, starts), INFORMAL_WEIGHT, 1.0)
    weights *= np.where(is_oanc, OANC_WEIGHT, 1.0)
    # GUM holds Wikipedia articles too, so what overlaps a test set is left out.
    taboo = {phrase for sentence in held_out for phrase in phrases(sentence["words"])}
    total = 0
    for n in np.argsort(np.random.default_rng(0).exponential(size=len(lengths)) / weights):
        sentence = spellings[ids[starts[n] : starts[n] + lengths[n]]].tolist()
        if len(sentence) <= LONGEST_SENTENCE and taboo.isdisjoint(phrases(sentence)):
            yield {"words": sentence}
            total += len(sentence)
            if total >= RAW_TOKENS:
                return


def main(data: Path, build: Path) -> None:
    build.mkdir(parents=True, exist_ok=True)
    ewt = {part: [data / f"treebanks/en_ewt-ud-{part}.conllu"] for part in ("train", "dev", "test")}
    gum = sorted((data / "treebanks/gum/train").iterdir())
    gum_tune = gum[4::8]
    gum_train = [path for path in gum if path not in gum_tune]
    write(build / "train.jsonl", treebank("ewt", ewt["train"]), treebank("gum", gum_train))
    write(build / "tune.jsonl", treebank("ewt", ewt["dev"]), treebank("gum", gum_tune))
    held_out = [*treebank("ewt", ewt["test"]), *treebank("gum", [data / "treebanks/gum/dev"])]
    write(build / "raw.jsonl", sample_raw(data / "corpus", build, held_out))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
