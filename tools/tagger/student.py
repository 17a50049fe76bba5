"""Step 4 of `make tagger`: train the packaged model on the treebanks and the teacher's labels.

python tools/tagger/student.py BUILD MODEL
"""

import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
from prepare import read

from lexsem.tagging.training import Examples, Knowledge, train

PASSES, TREEBANK_REPEATS = 6, 6
LOWERED_SHARE = 0.1  # Web text often has no capitals, and the raw corpus always has them.


def join(gold: list[dict], raw: list[dict], labels: dict) -> Examples:
    names = list(map(str, labels["names"]))
    for number in np.flatnonzero(np.random.default_rng(0).random(len(raw)) < LOWERED_SHARE):
        raw[number] = {"words": [word.lower() for word in raw[number]["words"]]}
    words = [word for sentence in gold + raw for word in sentence["words"]]
    gold_tags = np.array([names.index(tag) for sentence in gold for tag in sentence["tags"]])
    tags = np.vstack([np.repeat(gold_tags[:, None], labels["tags"].shape[1], 1), labels["tags"]])
    shares = np.vstack([np.ones((len(gold_tags), tags.shape[1])), labels["shares"]])
    return Examples(
        pa.array(words, pa.large_string()),
        np.cumsum([0] + [len(sentence["words"]) for sentence in gold + raw]),
        names,
        tags.astype(np.uint8),
        (shares / shares.sum(1, keepdims=True)).astype(np.float32),
    )


def main(build: Path, output: Path) -> None:
    gold = read(build / "train.jsonl")
    raw = read(build / "raw.jsonl")
    examples = join(gold, raw, dict(np.load(build / "labels.npz")))
    numbers = np.arange(len(gold) + len(raw))
    one_pass = np.append(np.tile(numbers[: len(gold)], TREEBANK_REPEATS - 1), numbers)
    model = train(examples, Knowledge(**np.load(build / "knowledge.npz")), [one_pass] * PASSES)
    model.save(output, {"made_by": "make tagger", "tokens": len(examples.words)})


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
