"""Questions to one folder of results, for a process that stays up: a server or a notebook.

Explorer("out/demo").page("war", context="modifier=civil", sort="right")
"""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from lexsem.corpus.documents import SCHEMA, Field, describe_fields, join_documents
from lexsem.errors import LexsemError
from lexsem.explore import display, words
from lexsem.explore.found import WIDTH
from lexsem.explore.keywords import KeywordFinder
from lexsem.explore.kwic import Concordance
from lexsem.explore.pairs import open_pairs
from lexsem.explore.similar import similar_nouns
from lexsem.explore.sketch import Sketch, SketchDifference, sketch, sketch_difference
from lexsem.explore.text import Text, Where
from lexsem.storage import Path
from lexsem.store import open_run

SECONDS = 10.0  # After which a search raises `TimeUp`.


@dataclass
class Line:
    document: str
    left: str
    word: str
    right: str
    noun: str
    collocate: str
    position: int  # The number of the word's first token in the corpus, from 0.
    length: int


@dataclass
class Page:
    total: int  # All hits, also with a sample.
    start: int
    lines: list[Line]
    hint: str

    def _repr_html_(self) -> str:
        return display.page_html(self)


@dataclass
class Passage:
    document: str
    fields: dict[str, str]
    left: str
    word: str
    right: str


class Explorer:
    """It is safe to share between threads, and sees the folder as it was when it was made."""

    def __init__(self, tables: Path) -> None:
        self.run, self._lock = open_run(tables), threading.Lock()

    def page(
        self,
        what: str | None = None,
        *,
        noun: str | None = None,
        context: str | None = None,
        where: Where = (),
        any_pos: bool = False,
        start: int = 0,
        size: int = 50,
        sort: str | None = None,
        sample: int | None = None,
        seed: int = 0,
        width: int = WIDTH,
        seconds: float | None = SECONDS,
    ) -> Page:
        """Some lines of a concordance, and its total. The arguments are those of `kwic`."""
        concordance = self._concordance(what, noun, context, where, any_pos, seconds)
        tables = concordance.lines(size, sample, seed, width, sort=sort, start=start, count=True)
        lines = [Line(**row) for table in tables for row in table.to_pylist()]
        hints = [*concordance.hints, *concordance.closing_hints()]
        return Page(concordance.total, start, lines, " ".join(hints))

    def frequencies(
        self,
        what: str | None = None,
        by: Sequence[str] = ("noun",),
        *,
        noun: str | None = None,
        context: str | None = None,
        where: Where = (),
        any_pos: bool = False,
        top: int = 100,
        seconds: float | None = SECONDS,
    ) -> pa.Table:
        concordance = self._concordance(what, noun, context, where, any_pos, seconds)
        return concordance.frequencies([by] if isinstance(by, str) else by)[:top]

    def _concordance(
        self,
        what: str | None,
        noun: str | None,
        context: str | None,
        where: Where,
        any_pos: bool,
        seconds: float | None,
    ) -> Concordance:
        return Concordance(
            what,
            tables=self.run,
            noun=noun,
            context=context,
            where=where,
            any_pos=any_pos,
            seconds=seconds,
        )

    def passage(self, position: int, length: int = 1, sentences: int = 3) -> Passage:
        """A line's words with some more sentences on each side, within its document."""
        for stretch in Text.of(self.run).stretches():
            if 0 <= (at := position - stretch.first) < len(stretch):
                bounds, starts = stretch.tokens.sentences, stretch.tokens.document_starts
                sentence, row = stretch.sentence_at(np.array(at)), stretch.document_at(np.array(at))
                document = stretch.tokens.documents[row : row + 1].to_pylist()[0]
                first = max(bounds[max(sentence - sentences, 0)], starts[row])
                last = bounds[min(sentence + sentences + 1, len(bounds) - 1)]
                end = min(last, starts[row] + document["tokens"])
                cuts = np.array([first, at, min(at + max(length, 1), end), end])
                fields = {k: v for k, v in document.items() if v and k not in SCHEMA.names}
                texts = stretch.phrases(cuts[:-1], cuts[1:]).to_pylist()
                return Passage(document["document"], fields, *texts)
        raise LexsemError(f"The corpus has no token {position}. Search again: it may have changed.")

    def sketch(
        self,
        word: str,
        *,
        where: Where = (),
        measure: str = "logdice",
        top: int = 10,
        min_count: int | None = None,
        as_collocate: bool | None = None,
        seconds: float | None = SECONDS,
    ) -> Sketch:
        return sketch(
            word,
            self.run,
            where=where,
            measure=measure,
            top=top,
            min_count=min_count,
            as_collocate=as_collocate,
            seconds=seconds,
        )

    def difference(
        self,
        word: str,
        word2: str | None = None,
        *,
        where: Where = (),
        against: Where = (),
        top: int = 10,
        seconds: float | None = SECONDS,
    ) -> SketchDifference:
        return sketch_difference(
            word, word2, tables=self.run, where=where, against=against, top=top, seconds=seconds
        )

    def similar(self, word: str, top: int = 10) -> pa.Table:
        if not (found := words.find_noun(self.run, word)):
            raise words.unknown_noun(self.run, word)
        return similar_nouns(self.run, open_pairs(self.run), found[0], top)

    def keywords(
        self,
        *,
        where: Where = (),
        against: Where = (),
        reference: Path | None = None,
        top: int = 100,
        seconds: float | None = 60,
    ) -> pa.Table:
        """The first call reads the corpus, and later ones use its counts."""
        with self._lock:
            return self._keywords.keywords(where, against, reference, top, seconds=seconds)

    @cached_property
    def _keywords(self) -> KeywordFinder:
        return KeywordFinder(self.run, keep=True)

    def fields(self, top: int = 100) -> list[Field]:
        """The documents' fields, each with its `top` values. Only an index knows them."""
        text = Text.of(self.run)
        stretches = text.stretches() if text.indexed else ()
        return describe_fields(join_documents(each.chosen_documents() for each in stretches), top)
