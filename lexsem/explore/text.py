"""The corpus that a search reads: its index if it has one, or else its files."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from os.path import dirname
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from lexsem import storage
from lexsem.contexts import values
from lexsem.contexts.syntax import Test
from lexsem.corpus.documents import (
    SCHEMA,
    Selection,
    check_fields,
    describe_fields,
    field_values,
    join_documents,
)
from lexsem.corpus.index.segment import Segment, open_segment
from lexsem.corpus.layout import Reading
from lexsem.errors import LexsemError
from lexsem.explore.stretch import Scanned, Stretch
from lexsem.storage import Path
from lexsem.store import Run, manifest

if TYPE_CHECKING:
    from lexsem.corpus.files import Source

log = logging.getLogger("lexsem")

Paths = Path | Sequence[Path]
Where = str | Sequence[str]
_SLOW_SCAN = 20_000_000  # Tokens after which a scan mentions the index.


@dataclass(frozen=True)
class Subcorpus:
    """The documents that pass `--where` and a query's `within`."""

    where: Selection = field(default_factory=Selection)
    within: Test | None = None

    def __bool__(self) -> bool:
        return bool(self.where or self.within)

    @property
    def fields(self) -> list[str]:
        tested = values.comparisons_in(self.within) if self.within else ()
        return [*self.where.fields, *(comparison.attribute for comparison in tested)]

    def mask(self, documents: pa.Table) -> np.ndarray:
        chosen = self.where.mask(documents)
        if self.within:
            chosen &= values.evaluate(
                self.within,
                len(documents),
                lambda test: values.compare(test, field_values(documents, test.attribute)),
            )
        return chosen

    def none_passes(self, documents: pa.Table) -> LexsemError:
        known = describe_fields(documents, 12)
        shown = "".join(
            f" The commonest values of {each.name}: {', '.join(v.value for v in each.values)}."
            for each in known
            if each.name in self.fields
        )
        return LexsemError(f"No document has {str(self.where) or 'what the query asks'}.{shown}")


@dataclass
class Text:
    sources: "list[Source]"
    reading: Reading
    indexed: Run | None = None  # The folder whose index holds just these sources.

    @classmethod
    def given(cls, paths: Paths, reading: Reading | None = None) -> "Text":
        from lexsem.corpus.files import list_sources

        sources, reading = list(list_sources(paths).sources.values()), reading or Reading()
        return cls(sources, reading, _indexed([source.uri for source in sources], reading))

    @classmethod
    def counted(cls, run: Run, table: str = "counts") -> "Text":
        """Refuses files that have changed, since their lines would not add up to the counts."""
        step = run.step(table)
        reading, read = (
            Reading(**step.settings.reading),
            manifest.read_ledger(run.folder, step.ledger),
        )
        uris = [f"{run.folder}/{file.path.removeprefix('./')}" for file in read.files]
        if indexed := _indexed(uris, reading, run):
            return cls([], reading, indexed)
        from lexsem.corpus.ledger import counted_sources

        sources, reading = counted_sources(run, table)
        return cls(sources, reading, _indexed([source.uri for source in sources], reading))

    @classmethod
    def of(cls, run: Run, *preferred: str) -> "Text":
        """What the first of these tables counted, or else the folder's stored corpus."""
        if table := next(filter(run.has, (*preferred, "counts", "collocates", "terms")), None):
            return cls.counted(run, table)
        return cls([], Reading(), run) if _has_index(run) else cls.given(run.folder)

    def stretches(
        self, subcorpus: Subcorpus | None = None, fields: Sequence[str] = (), budget: float = np.inf
    ) -> Iterator[Stretch]:
        """The corpus in order. `fields` must exist. A scan ends after `budget` tokens."""
        subcorpus = subcorpus or Subcorpus()
        wanted, seen, first, any_chosen = (
            [*fields, *subcorpus.fields],
            SCHEMA.empty_table(),
            0,
            False,
        )
        if wanted and self.indexed:
            filesystem, path = storage.locate(self.indexed.files("documents")[0])
            check_fields(wanted, pq.read_schema(path, filesystem=filesystem).names)
        counted = Selection(self.reading.where if self.indexed else ())
        for tokens in self._segments() if self.indexed else self._scan(budget):
            chosen = counted.mask(tokens.documents) if counted else None
            if subcorpus:
                chosen = subcorpus.mask(tokens.documents) & (True if chosen is None else chosen)
            any_chosen = any_chosen or chosen is None or bool(chosen.any())
            if wanted:  # A sample of them is enough for the messages below.
                seen = join_documents([seen, tokens.documents[: max(100_000 - len(seen), 0)]])
            yield Stretch(tokens, first, chosen)
            first += len(tokens)
        check_fields(wanted, seen.column_names)
        if subcorpus and not any_chosen:
            raise subcorpus.none_passes(seen)

    def _segments(self) -> Iterator[Segment]:
        assert self.indexed
        return map(open_segment, self.indexed.files("index"))

    def _scan(self, budget: float) -> Iterator[Scanned]:
        from tqdm import tqdm

        from lexsem.corpus.chunks import Split
        from lexsem.corpus.reader import CorpusReader
        from lexsem.corpus.receipt import Receipt

        shown: dict[str, Any] = {"unit_scale": True, "delay": 2, "leave": False, "disable": None}
        receipt = Receipt()
        with tqdm(desc="Searching", unit=" tokens", **shown) as progress:
            for batch in CorpusReader(self.reading).read(map(Split, self.sources), receipt):
                if len(batch.types):
                    yield Scanned(batch)
                progress.update(len(batch.types))
                if receipt.tokens >= budget:
                    return
        receipt.require_tokens(
            self.sources[0].uri + " and the other files" * (len(self.sources) > 1)
        )
        for reason, case in receipt.set_aside.items():
            log.warning("Warning: %s: %s. The first: %s", reason, case["count"], case["first"])
        if receipt.tokens > _SLOW_SCAN:
            command = "lexsem index" if list(receipt.layouts) == ["stored"] else "lexsem tag"
            log.info("This corpus was read from end to end. `%s` gives it an index.", command)


def _indexed(uris: list[str], reading: Reading, run: Run | None = None) -> Run | None:
    folder = dirname(dirname(uris[0]))
    if reading.retag or not uris[0].endswith(".parquet"):
        return None
    if not run and (content := manifest.load(folder)):
        run = Run(folder, content)
    if not (run and _has_index(run)):
        return None
    stored = [f"{run.folder}/corpus/{name}" for name in run.manifest.tables["corpus"].files]
    return run if stored == uris and storage.entry(uris[0]) else None


def _has_index(run: Run) -> bool:
    """People delete an index to save room. The corpus is then scanned."""
    return run.has("index") and bool(storage.names(f"{run.folder}/index"))
