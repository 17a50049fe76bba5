"""Hits in a stretch of the corpus, and their concordance lines."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.batch import MAX_SENTENCE_TOKENS
from lexsem.corpus.documents import field_values
from lexsem.explore.stretch import Stretch

WIDTH = 10
LINES = pa.schema(
    {name: pa.string() for name in ("document", "left", "word", "right", "noun", "collocate")}
)
# With the number of the hit's first token in the corpus, and how many tokens it has.
PLACED_LINES = pa.schema([*LINES, ("position", pa.int64()), ("length", pa.int64())])
FIELDS = ("noun", "lemma", "word", "pos", "collocate", "document", "left", "right")
SORTS = ("left", "right", "word")
_SORTED_TOKENS = 4
_WORD = re.compile(r"(?<![\w'’])\w+")  # Not the s of a possessive.


@dataclass
class Found:
    stretch: Stretch
    starts: np.ndarray
    ends: np.ndarray  # After each hit's last token.
    others: np.ndarray | None = None  # The token in the `other:` slot, or -1.
    contexts: np.ndarray | None = None
    # As the tables name them. Without these, they go by their lemmas.
    nouns: pa.Array | None = None
    collocates: pa.Array | None = None

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, at: np.ndarray | slice) -> "Found":
        numbers = (self.starts, self.ends, self.others, self.contexts)
        names = (self.nouns, self.collocates)
        return Found(
            self.stretch,
            *(column if column is None else column[at] for column in numbers),  # type: ignore[arg-type]
            *(n if n is None else n[at] if isinstance(at, slice) else n.take(at) for n in names),
        )

    def with_collocate(self, name: str) -> "Found":
        return self[pc.indices_nonzero(pc.equal(self.field("collocate"), name)).to_numpy()]

    def _reach(self, width: int) -> tuple[np.ndarray, np.ndarray]:
        """Up to `width` tokens on each side of each hit, within its sentence."""
        bounds, at = self.stretch.tokens.sentences, self.stretch.sentence_at(self.starts)
        return np.maximum(self.starts - width, bounds[at]), np.minimum(
            self.ends + width, bounds[at + 1]
        )

    def lines(self, width: int = WIDTH, tags: bool = False) -> pa.Table:
        """PLACED_LINES."""
        first, end = self._reach(width)
        sides = (first, self.starts), (self.starts, self.ends), (self.ends, end)
        texts = [self.stretch.phrases(*side, tags=tags) for side in sides]
        places = self.starts.astype(np.int64) + self.stretch.first, self.ends - self.starts
        names = self.field("noun"), self.field("collocate")
        return pa.table([self.field("document"), *texts, *names, *places], PLACED_LINES)

    def examples(self) -> pa.Array:
        """The words from the target to the far end of its collocate, which may be a term."""
        assert self.others is not None
        bounds = np.array([self.starts, self.ends]).T
        sentences = zip(*self._reach(MAX_SENTENCE_TOKENS), strict=True)
        names = self.field("collocate").to_pylist()
        for at, (other, name, (first, end)) in enumerate(
            zip(self.others, names, sentences, strict=True)
        ):
            words = self.stretch.tokens.attribute("word", np.arange(first, end)).to_pylist()
            # A term to the right of the target may start at its token. Any other ends there.
            starts_here = other > self.starts[at] and name.startswith(
                f"{words[other - first].lower()} "
            )
            step = 1 if starts_here else -1
            missing = len(_WORD.findall(name)) - len(_WORD.findall(words[other - first]))
            while " " in name and missing > 0 and first <= other + step < end:
                other += step
                missing -= len(_WORD.findall(words[other - first]))
            bounds[at] = (
                min(self.starts[at], other),
                max(self.ends[at], other + 1, self.others[at] + 1),
            )
        return self.stretch.phrases(*bounds.T)

    def field(self, name: str) -> pa.Array:
        """One of FIELDS, or a field of the document. `left` and `right` are the adjacent words."""
        if name in ("left", "right"):
            return self.sort_keys(name, 1)
        if name in ("word", "pos"):
            return self.stretch.phrases(self.starts, self.ends, name)
        if name == "noun" and self.nouns is not None:
            return self.nouns
        if name in ("noun", "lemma"):
            return pc.utf8_lower(self.stretch.phrases(self.starts, self.ends, "lemma"))
        if name != "collocate":
            values = field_values(self.stretch.tokens.documents, name)
            return values.take(self.stretch.document_at(self.starts))
        if self.collocates is not None or self.others is None:
            return pa.repeat("", len(self)) if self.collocates is None else self.collocates
        return pc.utf8_lower(self.stretch.phrases(self.others, self.others + 1, "lemma"))

    def sort_keys(self, side: str, tokens: int = _SORTED_TOKENS) -> pa.Array:
        """The words on one of SORTS in lower case, the nearest first."""
        first, end = self._reach(tokens)
        if side == "left":
            return pc.utf8_lower(self.stretch.phrases(first, self.starts, backwards=True))
        return pc.utf8_lower(
            self.stretch.phrases(self.ends if side == "right" else self.starts, end)
        )
