"""The corpus that lines are read from: given paths, or the files that some tables counted."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from tqdm import tqdm

from lexsem.batch import TYPE_SCHEMA, TokenBatch, Vocabulary
from lexsem.corpus.chunks import Split
from lexsem.corpus.files import Source, list_sources
from lexsem.corpus.layout import Reading
from lexsem.corpus.ledger import counted_sources
from lexsem.corpus.parquet import open_parquet
from lexsem.corpus.reader import CorpusReader
from lexsem.corpus.receipt import Receipt
from lexsem.corpus.sniff import sniff
from lexsem.storage import Path
from lexsem.store import Run

_THREADS = min(pa.cpu_count(), 4)


@dataclass
class Text:
    sources: list[Source]
    reading: Reading
    is_stored: bool

    @classmethod
    def given(cls, paths: Path | Sequence[Path], reading: Reading | None = None) -> "Text":
        sources, reading = list(list_sources(paths).sources.values()), reading or Reading()
        is_stored = all(
            source.uri.endswith(".parquet") and sniff(source.uri, reading).format == "stored"
            for source in sources
        )
        return cls(sources, reading, is_stored and not reading.retag)

    @classmethod
    def counted(cls, run: Run, table: str = "counts") -> "Text":
        """Refuses files that have changed, since their lines would not add up to the counts."""
        sources, reading = counted_sources(run, table)
        is_stored = list(run.step(table).layouts) == ["stored"] and not reading.retag
        return cls(sources, reading, is_stored)

    def batches(self, lemmas: Sequence[str] = (), budget: float = np.inf) -> Iterator[TokenBatch]:
        """The corpus in order, until `budget` tokens were decoded.

        Given lower-case `lemmas`, sentences with none of them may be left out.
        """
        if not (lemmas and self.is_stored):
            batches = CorpusReader(self.reading).read(map(Split, self.sources), Receipt())
            return _until(((batch, len(batch.types)) for batch in batches), budget)
        found = _ahead(lambda source: _sentences_with(source.uri, lemmas), self.sources)
        next(found)  # Reading starts now, while the caller loads the matcher.
        return _until(filter(None, found), budget)


def _until(batches: Iterator[tuple[TokenBatch, int]], budget: float) -> Iterator[TokenBatch]:
    shown: dict[str, Any] = {"unit_scale": True, "delay": 2, "leave": False, "disable": None}
    with tqdm(desc="Searching", unit=" tokens", **shown) as progress:
        for batch, tokens in batches:
            yield batch
            progress.update(tokens)
            if (budget := budget - tokens) <= 0:
                return


def _ahead(work: Callable[[Source], Any], sources: list[Source]) -> Iterator[Any]:
    """None once the threads are busy, then `map`. They stay only a few files ahead."""
    pool, jobs = ThreadPoolExecutor(_THREADS), iter(sources)
    try:
        waiting = deque(pool.submit(work, source) for source in islice(jobs, 4 * _THREADS))
        yield None
        while waiting:
            waiting.extend(pool.submit(work, source) for source in islice(jobs, 1))
            yield waiting.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _sentences_with(uri: str, lemmas: Sequence[str]) -> tuple[TokenBatch, int] | None:
    """The sentences of a stored file that hold any of the lemmas, and its number of tokens."""
    wanted = pa.array(lemmas, pa.string())
    with open_parquet(uri, ("document", *TYPE_SCHEMA.names)) as file:
        # The first row brings the column's whole dictionary, at a tenth of the cost of all rows.
        first = next(file.iter_batches(1, columns=["lemma"], use_threads=False))["lemma"]
        if not pc.is_in(pc.utf8_lower(first.dictionary), wanted).true_count:
            return None
        table = file.read(["document", "starts", *TYPE_SCHEMA.names], use_threads=False)
    rows = table.combine_chunks().to_batches()[0]
    is_lemma = pc.is_in(pc.utf8_lower(rows["lemma"].dictionary), wanted)
    tokens = pc.indices_nonzero(is_lemma.take(rows["lemma"].indices)).to_numpy()
    bounds = np.r_[np.flatnonzero(rows["starts"].to_numpy() != 0), len(rows)]
    sentences = np.unique(bounds.searchsorted(tokens.astype(np.int64), "right") - 1)
    kept, offsets = spans(bounds[sentences], bounds[sentences + 1])
    rows, vocabulary = rows.take(kept), Vocabulary()
    vocabulary.extend(*(rows[f.name].dictionary_decode().cast(f.type) for f in TYPE_SCHEMA))
    batch = TokenBatch(vocabulary, np.arange(len(kept), dtype=np.int32), offsets)
    batch.documents = offsets[:-1]
    batch.document_ids = rows["document"].take(batch.documents).to_pylist()
    return batch, len(table)


def spans(starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """All of each `range(start, end)`, joined, and the offsets of the ranges within that."""
    offsets = np.r_[0, np.cumsum(ends - starts)].astype(np.int64)
    return np.arange(offsets[-1]) + np.repeat(starts - offsets[:-1], ends - starts), offsets
