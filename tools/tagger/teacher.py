"""Step 3 of `make tagger`: train a slow, accurate tagger, and let it label the raw sample.

    python tools/tagger/teacher.py BUILD

The teacher is a two-way LSTM over a frozen pretrained encoder, spelling and word knowledge.
Writes labels.npz: the likeliest tags of each raw token, with their probabilities.
"""

import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import numpy as np
import pyarrow as pa
import torch
from prepare import read
from torch import nn
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from lexsem.tagging.features import EXACT, FOLDED, FeatureIndex, describe

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
ENCODER_LAYERS = 4  # The lower layers know parts of speech.
WIDTH, HIDDEN = 256, 160
EPOCHS, LEARNING_RATE, BATCH_WORDS = 8, 3e-3, 512
DROPOUT, WORD_DROPOUT = 0.25, 0.25
KEPT_TAGS = 3


@dataclass
class Batch:
    """Sentences of one length. Tensors start with (sentence, word)."""

    numbers: list[int]
    dense: torch.Tensor
    features: torch.Tensor


class Reader:
    """Turns sentences into the teacher's inputs, none of which is trained."""

    def __init__(self, train: list[dict], knowledge: dict) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(ENCODER)
        self.encoder = AutoModel.from_pretrained(
            ENCODER, num_hidden_layers=ENCODER_LAYERS, add_pooling_layer=False
        )
        keys, counts = np.unique(_keys(train), return_counts=True)
        self.features, self.size = FeatureIndex(keys[counts > 2]), int(sum(counts > 2))
        self.known = FeatureIndex(knowledge["keys"])
        self.vectors = torch.tensor(np.pad(knowledge["vectors"], [(0, 1), (0, 0)]))

    @torch.no_grad()
    def batches(self, sentences: list[dict], task: str) -> Iterator[Batch]:
        words = list({word for sentence in sentences for word in sentence["words"]})
        encoded = self.tokenizer(words, add_special_tokens=False)["input_ids"]
        # A long word keeps its first pieces and its ending.
        pieces = {
            word: ids[:2] + ids[2:][-1:] or [self.tokenizer.unk_token_id]
            for word, ids in zip(words, encoded, strict=True)
        }
        lines = [[pieces[word] for word in sentence["words"]] for sentence in sentences]
        order = sorted(range(len(lines)), key=lambda n: (len(lines[n]), sum(map(len, lines[n]))))
        groups = []
        for length, run in groupby(order, lambda n: len(lines[n])):
            numbers = list(run)
            parts = min(len(numbers), -(-len(numbers) * length // BATCH_WORDS))
            groups += [part.tolist() for part in np.array_split(numbers, parts)]
        for group in tqdm(groups, task, mininterval=20):
            keys = _keys([sentences[n] for n in group])
            keys = keys.reshape(len(group), -1, keys.shape[1])
            # The two treebanks differ in places. Raw text is tagged as EWT would have it.
            is_gum = torch.tensor([sentences[n].get("source") == "gum" for n in group])
            dense = [
                self._encode([lines[n] for n in group]),
                self.vectors[self.known.rows(keys[..., FOLDED])],
                is_gum[:, None, None].expand(-1, keys.shape[1], 1),
            ]
            yield Batch(group, torch.cat(dense, 2), torch.tensor(self.features.rows(keys)))

    def _encode(self, lines: list[list[list[int]]]) -> torch.Tensor:
        """For each word, the mean of the encoder's states at its first and last pieces."""
        start, end = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id
        ids = [torch.tensor([start, *(p for word in line for p in word), end]) for line in lines]
        padded = nn.utils.rnn.pad_sequence(ids, True, self.tokenizer.pad_token_id)
        states = self.encoder(padded, padded != self.tokenizer.pad_token_id).last_hidden_state
        sizes = torch.tensor([[len(word) for word in line] for line in lines])
        rows, lasts = torch.arange(len(lines))[:, None], sizes.cumsum(1)
        return (states[rows, lasts - sizes + 1] + states[rows, lasts]) / 2


def _keys(sentences: list[dict]) -> np.ndarray:
    return describe(pa.array([w for s in sentences for w in s["words"]], pa.large_string()))[0]


class Teacher(nn.Module):
    def __init__(self, dense: int, features: int, tags: int) -> None:
        super().__init__()
        self.spelling = nn.EmbeddingBag(features + 1, 64, mode="sum", padding_idx=features)
        nn.init.normal_(self.spelling.weight, std=0.05)
        self.mix = nn.Linear(dense + 64, WIDTH)
        self.lower = nn.LSTM(WIDTH, WIDTH // 2, batch_first=True, bidirectional=True)
        self.upper = nn.LSTM(WIDTH, HIDDEN, batch_first=True, bidirectional=True)
        self.output = nn.Linear(WIDTH + 2 * HIDDEN, tags)

    def _drop(self, values: torch.Tensor, share: float = DROPOUT) -> torch.Tensor:
        return values * (torch.rand_like(values) > share) / (1 - share) if self.training else values

    def forward(self, batch: Batch) -> torch.Tensor:
        features = batch.features.flatten(0, 1).clone()
        if self.training:
            dropped = torch.rand(len(features)) < WORD_DROPOUT
            features[dropped, EXACT] = features[dropped, FOLDED] = self.spelling.padding_idx
        spelling = self.spelling(features).unflatten(0, batch.features.shape[:2])
        words = self.mix(torch.cat([self._drop(batch.dense, 0.15), self._drop(spelling)], 2))
        words = self._drop(words, 0.15)
        lower = words + self._drop(self.lower(words)[0])
        upper = self._drop(self.upper(lower)[0])
        return self.output(torch.cat([lower, upper], 2)).flatten(0, 1)


def gold(batch: Batch, sentences: list[dict], names: list[str]) -> torch.Tensor:
    return torch.tensor([names.index(tag) for n in batch.numbers for tag in sentences[n]["tags"]])


def fit(reader: Reader, train: list[dict], tune: list[dict], names: list[str]) -> Teacher:
    examples = [(batch, gold(batch, train, names)) for batch in reader.batches(train, "Encoding")]
    checks = {}
    for source in ("ewt", "gum"):
        part = [sentence for sentence in tune if sentence["source"] == source]
        checks[source] = [(b, gold(b, part, names)) for b in reader.batches(part, "Encoding")]
    model = Teacher(examples[0][0].dense.shape[2], reader.size, len(names))
    optimizer = torch.optim.AdamW(model.parameters(), LEARNING_RATE, (0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / 100, 1 - step / (EPOCHS * len(examples)))
    )
    for epoch in range(EPOCHS):
        model.train()
        for batch, tags in random.sample(examples, len(examples)):
            loss = nn.functional.cross_entropy(model(batch), tags, reduction="sum")
            (loss / BATCH_WORDS).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
        model.eval()
        for source, pairs in checks.items():
            right = torch.cat([model(batch).argmax(1) == tags for batch, tags in pairs])
            print(f"Epoch {epoch + 1}, {source}: {right.float().mean():.2%}", flush=True)
    return model


@torch.no_grad()
def label(model: Teacher, reader: Reader, sentences: list[dict]) -> dict[str, np.ndarray]:
    starts = np.cumsum([0] + [len(sentence["words"]) for sentence in sentences])
    tags = np.zeros((starts[-1], KEPT_TAGS), np.uint8)
    shares = np.zeros((starts[-1], KEPT_TAGS), np.float16)
    for batch in reader.batches(sentences, "Labelling"):
        best = model(batch).softmax(1).topk(KEPT_TAGS)
        rows = np.concatenate([np.arange(starts[n], starts[n + 1]) for n in batch.numbers])
        tags[rows], shares[rows] = best.indices.numpy(), best.values.numpy()
    return {"tags": tags, "shares": shares}


def main(build: Path) -> None:
    random.seed(0)
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    train = read(build / "train.jsonl")
    names = sorted({tag for sentence in train for tag in sentence["tags"]})
    reader = Reader(train, dict(np.load(build / "knowledge.npz")))
    model = fit(reader, train, read(build / "tune.jsonl"), names)
    np.savez(build / "labels.npz", names=names, **label(model, reader, read(build / "raw.jsonl")))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
