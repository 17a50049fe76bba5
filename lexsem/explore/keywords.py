"""Key terms: those that some documents use more than others do, or than general English does.

keywords("out", where="genre=news", against="genre=science").to_pandas()
"""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from lexsem import storage
from lexsem.corpus.documents import Selection
from lexsem.errors import LexsemError
from lexsem.explore import words
from lexsem.explore.association import log_likelihood
from lexsem.explore.search import Deadline, targets_for
from lexsem.explore.stretch import Stretch
from lexsem.explore.text import Subcorpus, Text, Where
from lexsem.interning import Interner
from lexsem.storage import Path
from lexsem.store import Run, manifest, open_run
from lexsem.terms import general, spelling
from lexsem.terms.targets import TermList

# Kilgarriff's (2009) simple maths adds this to both rates per million, so that rare terms sink.
SMOOTHING = 10
_KEPT_TOKENS = 200_000_000  # A counter keeps what it has counted of a corpus up to this size.
_KNOWN = pa.schema({"term": pa.string(), "form": pa.string(), "entry": pa.bool_()})


class _Counts(NamedTuple):
    """A row for each document of a stretch, and a column for each term."""

    hits: sparse.csr_array
    tokens: np.ndarray


class _Frequencies:
    def __init__(self) -> None:
        self.tokens, self.freq = 0, np.zeros(0)

    def add(self, counts: _Counts, chosen: np.ndarray) -> None:
        freq = chosen.astype(np.int32) @ counts.hits
        size = max(len(freq), len(self.freq))
        self.freq = _padded(self.freq, size) + _padded(freq, size)
        self.tokens += int(counts.tokens[chosen].sum())


def _padded(sums: np.ndarray, terms: int) -> np.ndarray:
    """With zeros for the terms that have been numbered since."""
    return np.pad(sums, [(0, 0)] * (sums.ndim - 1) + [(0, max(terms - sums.shape[-1], 0))])


class _Spread:
    """How each term is spread over some documents."""

    def __init__(self) -> None:
        self.tokens, self._sums = 0, np.zeros((3, 0))
        self._open: _Counts | None = None  # The last document, which the next stretch may go on.

    def add(self, counts: _Counts, chosen: np.ndarray, continues: bool) -> None:
        hits, tokens = counts.hits[chosen], counts.tokens[chosen]
        if self._open and continues and chosen[0]:
            self._open.hits.resize(1, hits.shape[1])
            self._open = _Counts(self._open.hits + hits[:1], self._open.tokens + tokens[:1])
            hits, tokens = hits[1:], tokens[1:]
        if len(tokens):
            self._close()
            self._sum(hits[:-1], tokens[:-1])
            self._open = _Counts(hits[-1:], tokens[-1:])

    def _close(self) -> None:
        if self._open:
            self._sum(*self._open)
        self._open = None

    def _sum(self, hits: sparse.csr_array, tokens: np.ndarray) -> None:
        rates = hits.data / tokens.repeat(np.diff(hits.indptr))
        addends = hits.data, None, hits.data * np.log(rates)
        self._sums = _padded(self._sums, hits.shape[1])
        self._sums += [np.bincount(hits.indices, each, self._sums.shape[1]) for each in addends]
        self.tokens += int(tokens.sum())

    def result(self, terms: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Frequency, documents and dispersion.

        Dispersion is exp(-KL) of the term's shares of the documents from their shares of the tokens
        (after Gries 2020): 1 if it is spread evenly, and if in one document, that one's share.
        """
        self._close()
        freq, documents, logs = _padded(self._sums, terms)
        hits = np.maximum(freq, 1)
        return freq, documents, np.minimum(hits / max(self.tokens, 1) * np.exp(-logs / hits), 1)


class KeywordFinder:
    """With `keep`, an index's counts by document stay in memory for the next question."""

    def __init__(self, run: Run, keep: bool = False) -> None:
        self._run, self._text, self._names = run, Text.of(run), Interner()
        table = next(filter(run.has, ("counts", "collocates")), None)
        terms, self._known = words.terms_with(run, table), _KNOWN.empty_table()
        if run.has("terms"):
            self._known = run.table("terms", _KNOWN.names)
            terms = terms or TermList(self._known["term"].filter(self._known["entry"]))
        # Such as mellitus, which the corpus has only inside a term.
        pieces = self._known["term"].filter(pc.invert(self._known["entry"]))
        self._pieces = pieces.filter(pc.invert(pc.match_substring(pieces, " ")))
        self._targets = targets_for(terms)
        is_small = self._text.indexed and self._text.indexed.step("corpus").tokens <= _KEPT_TOKENS
        self._kept: dict[int, _Counts] | None = {} if keep and is_small else None

    def keywords(
        self,
        where: Where = (),
        against: Where = (),
        reference: Path | None = None,
        top: int | None = None,
        min_count: int = 1,
        seconds: float | None = None,
    ) -> pa.Table:
        if against and reference:
            raise LexsemError("Compare with --against or with --reference, not with both.")
        focus, other, deadline = _Spread(), _Frequencies(), Deadline(seconds)
        is_general = not (where or against or reference)
        ours, theirs = Subcorpus(Selection(where)), Subcorpus(Selection(against))
        for stretch, chosen, rest in self._parts(ours, theirs, not (is_general or reference)):
            counts = self._counts(stretch, chosen | rest, deadline, self._kept)
            focus.add(counts, chosen, stretch.tokens.continues)
            other.add(counts, rest)
        for stretch in _reference(reference) if reference else ():
            chosen = stretch.chosen_mask()
            other.add(self._counts(stretch, chosen, deadline, None), chosen)
        freq, documents, dispersion = focus.result(len(self._names))
        kept = np.flatnonzero(freq >= max(min_count, 1))
        terms = self._names.values().take(kept).cast(pa.string())
        if not focus.tokens:
            raise LexsemError("--against leaves no other document. Name some with --where.")
        if is_general:
            others, other_tokens = _general_frequencies(terms), general.tokens()
        elif other_tokens := other.tokens:
            others = _padded(other.freq, len(freq))[kept]
        else:
            raise LexsemError("No other document is left to compare with. Give --reference DIR.")
        columns = {"documents": documents[kept].astype(np.int64), "dispersion": dispersion[kept]}
        return self._ranked(terms, freq[kept], focus.tokens, others, other_tokens, columns, top)

    def _parts(
        self, ours: Subcorpus, theirs: Subcorpus, compare: bool
    ) -> Iterator[tuple[Stretch, np.ndarray, np.ndarray]]:
        """Masks of the two sides' documents. A side without conditions has the other's rest."""
        for side in filter(None, (ours, theirs)):
            # This ends at the first document that passes, or else in an error.
            any(stretch.chosen_mask().any() for stretch in self._text.stretches(side))
        for stretch in self._text.stretches():
            counted, documents = stretch.chosen_mask(), stretch.tokens.documents
            chosen, rest = (side.mask(documents) & counted for side in (ours, theirs))
            chosen = chosen & ~rest if theirs and not ours else chosen
            yield stretch, chosen, rest & ~chosen & compare

    def _counts(
        self,
        stretch: Stretch,
        needed: np.ndarray,
        deadline: Deadline,
        kept: dict[int, _Counts] | None,
    ) -> _Counts:
        if kept is not None and stretch.first in kept:
            return kept[stretch.first]
        stretch = Stretch(stretch.tokens, stretch.first, needed if kept is None else None)
        tokens, cells = stretch.tokens.documents["tokens"].to_numpy(), [np.empty((3, 0), np.int32)]
        for excerpt in stretch.excerpts(stretch.ranges()):
            deadline.check()
            spans = self._targets.find(excerpt.batch)
            documents = stretch.document_at(excerpt.starts).repeat(np.diff(excerpt.batch.sentences))
            keys, hits = np.unique(documents[spans.heads] << 32 | spans.nouns, return_counts=True)
            cells.append(
                np.array([keys >> 32, self._numbers(keys.astype(np.int32)), hits], np.int32)
            )
        rows, columns, hits = np.hstack(cells)
        matrix = sparse.csr_array((hits, (rows, columns)), (len(tokens), len(self._names)))
        if kept is not None:
            kept[stretch.first] = _Counts(matrix, tokens)
        return _Counts(matrix, tokens)

    def _numbers(self, nouns: np.ndarray) -> np.ndarray:
        """The targets' ids, which start afresh with each vocabulary -> ours."""
        used = np.flatnonzero(np.bincount(nouns))
        numbers = np.zeros(nouns.max(initial=0) + 1, np.int32)
        numbers[used] = self._names.intern_strings(self._targets.spell(used))
        return numbers[nouns]

    def _ranked(
        self,
        terms: pa.Array,
        freq: np.ndarray,
        tokens: int,
        others: np.ndarray,
        other_tokens: int,
        spread: dict[str, np.ndarray],
        top: int | None,
    ) -> pa.Table:
        rate, other_rate = freq * 1e6 / tokens, others * 1e6 / other_tokens
        # A term that fills one document says little about the rest.
        keyness = (rate * np.sqrt(spread["dispersion"]) + SMOOTHING) / (other_rate + SMOOTHING)
        is_key = (rate > other_rate) & spelling.mask(pc.invert(pc.is_in(terms, self._pieces)))
        at = np.flatnonzero(is_key)
        at = at[keyness[at] >= np.sort(keyness[at])[-(top or len(at)) :][:1].max(initial=0)]
        g2 = log_likelihood(freq[at], tokens, freq[at] + others[at], tokens + other_tokens)
        terms = terms.take(at)
        known = self._known.filter(pc.is_in(self._known["term"], terms))
        columns = {
            "term": terms,
            "form": pc.coalesce(known["form"].take(pc.index_in(terms, known["term"])), terms),
            "keyness": keyness[at],
            "freq": freq[at].astype(np.int64),
            "per_million": rate[at],
            "reference_freq": np.rint(others[at]).astype(np.int64),
            "reference_per_million": other_rate[at],
            # Half an occurrence stands in for none (Hardie 2014).
            "log_ratio": np.log2(rate[at] * other_tokens / 1e6 / np.maximum(others[at], 0.5)),
            "loglikelihood": g2,
            "p": np.array([math.erfc(math.sqrt(abs(each) / 2)) for each in g2.tolist()]),
            **{name: column[at] for name, column in spread.items()},
        }
        return pa.table(columns).sort_by([("keyness", "descending"), ("term", "ascending")])[:top]


def _reference(path: Path) -> Iterable[Stretch]:
    """A folder of results, or any corpus."""
    content = manifest.load(storage.resolve(path))
    return (Text.of(open_run(path)) if content and content.tables else Text.given(path)).stretches()


def _general_frequencies(terms: pa.Array) -> np.ndarray:
    keys = spelling.term_keys(terms)
    is_phrase = spelling.mask(pc.match_substring(keys, " "))
    rates = np.where(is_phrase, general.phrase_rates(keys), general.word_rates(keys))
    return rates * general.tokens() / 1e6


def keywords(
    tables: Path,
    *,
    where: Where = (),
    against: Where = (),
    reference: Path | None = None,
    top: int | None = 100,
    min_count: int = 1,
) -> pa.Table:
    """The nouns and terms that are commoner in the documents of `where`, the most key first.

    They are compared with those of `against`, with the corpus `reference`, or else with the other
    documents. With no conditions, the whole corpus is compared with general English.
    """
    return KeywordFinder(open_run(tables)).keywords(where, against, reference, top, min_count)
