"""Hits of the counting matcher, and their concordance lines."""

import difflib
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.batch import TokenBatch, Vocabulary
from lexsem.contexts.automaton import compile_contexts
from lexsem.contexts.files import RELATIONS, one_slot
from lexsem.contexts.matcher import Hits, Matcher
from lexsem.contexts.parser import Definitions, parse_query
from lexsem.contexts.syntax import ANYTHING, MAX_QUERY_CHARACTERS, Context, Query
from lexsem.errors import LexsemError
from lexsem.explore.text import spans
from lexsem.store import Run

ANYWHERE = Context("", "", (Query((), ANYTHING, (), "@[]"),))
WIDTH = 10
LINES = pa.schema(
    {name: pa.string() for name in ("document", "left", "word", "right", "noun", "collocate")}
)
FIELDS = ("noun", "word", "pos", "collocate", "document", "left", "right")
_STRING = re.compile(r""""(?:[^"\\]|\\.|"")*"|'(?:[^'\\]|\\.|'')*'""", re.DOTALL)
_LISTED_WORD = re.compile(r"(?:\\\W|[^][\\|(){}?*+^$.])+")


def counted_context(run: Run, name: str, tables: Sequence[str]) -> Context:
    """A context or relation by name, exactly as one of the tables counted it."""
    known = {
        context["name"]: (context, table)
        for table in filter(run.has, tables)
        for context in (each.describe() for each in run.step(table).settings.contexts)
    }
    described, table = known[choose_name(name, list(known))]
    queries = tuple(map(_parse_spelled_out, described["queries"]))
    context = Context(described["name"], described["group"], queries)
    return one_slot(context) if table == "counts" else context


def _parse_spelled_out(text: str) -> Query:
    """run.json spells word lists out. Long ones become lists again, or the query is too long."""
    lists: dict[str, list[str]] = {}

    def shorten(string: re.Match[str]) -> str:
        pattern = string[0][1:-1].replace('""', '"')
        words = _LISTED_WORD.findall(pattern)
        if len(text) <= MAX_QUERY_CHARACTERS or len(words) < 2 or "|".join(words) != pattern:
            return string[0]
        lists[name := f"list{len(lists)}"] = [re.sub(r"\\(\W)", r"\1", word) for word in words]
        return f"${name}"

    return parse_query(_STRING.sub(shorten, text), Definitions({}, lists))


def choose_name(name: str, names: Sequence[str]) -> str:
    spelling = {known.lower(): known for known in names}
    if name.lower() in spelling:
        return spelling[name.lower()]
    close = [known for known in names if name.lower() in known.lower()]
    close = close or difflib.get_close_matches(name, names, 5, 0.5) or list(names)
    raise LexsemError(f"There is no context or relation {name!r}. Try: {', '.join(close[:12])}.")


def query_context(query: Query) -> Context:
    return Context("query", RELATIONS if query.has_other else "", (query,))


@dataclass
class Found:
    """Some hits in one batch."""

    batch: TokenBatch
    hits: Hits

    def __len__(self) -> int:
        return len(self.hits.tokens)

    def __getitem__(self, at: np.ndarray | slice) -> "Found":
        return replace(self, hits=Hits(*(column[at] for column in self.hits)))

    def lines(self, width: int = WIDTH, tags: bool = False) -> pa.Table:
        """Up to `width` tokens on each side of each hit, within its sentence."""
        tokens = self.hits.tokens.astype(np.int64)
        sentences = self.batch.sentences.searchsorted(tokens, "right")
        first = np.maximum(tokens - width, self.batch.sentences[sentences - 1])
        end = np.minimum(tokens + 1 + width, self.batch.sentences[sentences])
        left, word, right = (
            self._phrases(starts, ends, tags)
            for starts, ends in ((first, tokens), (tokens, tokens + 1), (tokens + 1, end))
        )
        columns = [self.field("document"), left, word, right]
        return pa.table([*columns, self.field("noun"), self.field("collocate")], LINES)

    def field(self, name: str) -> pa.Array:
        """One of FIELDS for each hit. `left` and `right` are the adjacent words."""
        tokens = self.hits.tokens
        if name == "document":
            return self.batch.documents_at(tokens).dictionary_decode()
        if name in ("left", "right"):
            return pc.utf8_lower(self.lines(1)[name].combine_chunks())
        if name in ("word", "pos"):
            return self._attribute(name, tokens)
        lemmas = self._attribute("lemma", tokens if name == "noun" else self.hits.others)
        return pc.if_else(name == "noun" or self.hits.others >= 0, pc.utf8_lower(lemmas), "")

    def _attribute(self, name: str, tokens: np.ndarray) -> pa.Array:
        return self.batch.vocabulary.since()[name].take(self.batch.types[tokens]).cast(pa.string())

    def _phrases(self, starts: np.ndarray, ends: np.ndarray, tags: bool) -> pa.Array:
        tokens, offsets = spans(starts, ends)
        words = self._attribute("word", tokens)
        if tags:
            words = pc.binary_join_element_wise(words, self._attribute("pos", tokens), "/")
        return pc.binary_join(pa.LargeListArray.from_arrays(offsets, words), " ")


class Lemmas:
    """For each type of a batch, the place of its lower-case lemma among some words, or -1."""

    def __init__(self, words: Sequence[str]) -> None:
        self._words = pa.array(words, pa.large_string())
        self._vocabulary: Vocabulary | None = None
        self._places = np.empty(0, np.int32)

    def of(self, batch: TokenBatch) -> np.ndarray:
        if batch.vocabulary is not self._vocabulary:
            self._vocabulary, self._places = batch.vocabulary, self._places[:0]
        new = pc.utf8_lower(batch.vocabulary.since(len(self._places))["lemma"])
        self._places = np.r_[self._places, pc.index_in(new, self._words).fill_null(-1).to_numpy()]
        return self._places


def find(
    batches: Iterable[TokenBatch],
    context: Context,
    noun: str | None = None,
    collocate: str | None = None,
    nouns_only: bool = True,
) -> Iterator[Found]:
    """Every hit, in the order of the corpus."""
    matcher = Matcher(compile_contexts([context], nouns_only))
    nouns, collocates = Lemmas([noun or ""]), Lemmas([collocate or ""])
    for batch in batches:
        for hits in matcher.hits(batch, nouns.of(batch) == 0 if noun else None):
            found = Found(batch, hits)
            yield found[collocates.of(batch)[batch.types[hits.others]] == 0] if collocate else found
