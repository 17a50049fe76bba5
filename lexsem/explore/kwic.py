"""Concordances. They come from the counting matcher, so the number of lines equals the count.

kwic("war", tables="out/demo", context="EVT_during", sample=10).to_pandas()
"""

import logging
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.contexts.syntax import Context
from lexsem.corpus.documents import Selection, UnknownField, field_values
from lexsem.corpus.layout import Reading
from lexsem.errors import LexsemError
from lexsem.explore import words
from lexsem.explore.found import FIELDS, LINES, PLACED_LINES, SORTS, WIDTH, Found
from lexsem.explore.hints import tag_hints
from lexsem.explore.named import ANYWHERE, named_context, search_of
from lexsem.explore.pairs import open_pairs
from lexsem.explore.search import Deadline, NounSearch, TokenSearch
from lexsem.explore.stretch import Stretch
from lexsem.explore.sums import Sums
from lexsem.explore.text import Paths, Subcorpus, Text, Where
from lexsem.storage import Path
from lexsem.store import Run, open_run

_PIECE_TOKENS = 1 << 20  # How much text is spelled out at once.
_QUERY = re.compile(r"""[\["“@]|^\s*('.*'|<s>|\(\s*')""")


class Concordance:
    """A search. `what` is a CQL query, a noun or a term. `total` is the number of hits seen so far.

    `context` names a context or relation of `contexts` or `tables`; `modifier=red` also fixes the
    collocate. Lines are read from `inputs`, or else from the files that `tables` counted.
    """

    def __init__(
        self,
        what: str | None = None,
        *,
        tables: Path | Run | None = None,
        inputs: Paths = (),
        noun: str | None = None,
        context: str | None = None,
        contexts: Path | None = None,
        any_pos: bool = False,
        where: Where = (),
        reading: Reading | None = None,
        seconds: float | None = None,
    ) -> None:
        query = what if what and _QUERY.search(what) else None
        if (query and context) or (what and not query and noun) or not (what or noun or context):
            raise LexsemError("Give a query or a context, a noun, or a noun with either of those.")
        if not (tables or inputs):
            raise LexsemError("Say where to search, with --tables or --input.")
        run = tables if isinstance(tables, Run) else open_run(tables) if tables else None
        self._run, self._deadline, self.total = run, Deadline(seconds), 0
        self._typed = noun if query else noun or what
        name, _, collocate = (context or "").partition("=")
        chosen, is_phrase, within = ANYWHERE, False, None
        if query:
            queries, is_phrase, within = search_of(query, contexts)
            chosen = Context("query", "", queries)
        elif name:
            chosen = named_context(name, contexts, run, bool(collocate))
        if is_phrase and noun:
            raise LexsemError("With --noun, put @ before the token that is the noun, as in @[].")
        self.has_collocate = chosen.queries[0].has_other and not is_phrase
        if collocate and not self.has_collocate:
            raise LexsemError(f"{name} has no other:[] slot, so drop '={collocate}'.")
        self.hints = tag_hints(chosen.queries) if query or contexts else []
        self._nouns_only = not (any_pos or is_phrase)

        # The search chooses the documents, since it can say more than a reader if none is left.
        reading = reading or Reading()
        self._subcorpus = Subcorpus(Selection((*Selection(where).texts, *reading.where)), within)
        preferred = ("collocates", "counts") if self.has_collocate else ("counts", "collocates")
        if run and not inputs:
            self._text = Text.of(run, *preferred)
        else:
            self._text = Text.given(inputs, replace(reading, where=()))

        self._search: NounSearch | TokenSearch
        is_term = " " in (self._typed or "").strip()
        if (query and not noun) or (any_pos and not is_term):
            lemmas = (words.as_lemma(word) if word else "" for word in (self._typed, collocate))
            self._search = TokenSearch(chosen, is_phrase, self._nouns_only, *lemmas)
        else:
            table = next(filter(run.has, preferred), None) if run else None
            noun = words.name_of(run, self._typed)[0] if self._typed else ""
            terms = words.terms_with(run, table, noun)
            self._search = NounSearch(chosen, noun, words.as_collocate(collocate, terms), terms)

    def closing_hints(self) -> list[str]:
        """What may explain, once the search is over, why it found little or nothing."""
        run, typed, search = self._run, self._typed, self._search
        if self.hints or not self._nouns_only:
            return []
        hint = "Targets are common nouns, named by their lemma. --any-pos takes other words too."
        if run and typed and isinstance(search, NounSearch) and run.has("sketches"):
            lemma = words.as_lemma(typed)
            if open_pairs(run).is_seldom_a_noun(search.noun, lemma):
                return [f"{typed} is seldom a noun here. --any-pos shows all its uses."]
        if self.total or (typed and words.name_of(run, typed)[1]):
            return []
        if typed and " " in typed.strip():
            query = " ".join(f'"{word}"%c' for word in typed.split())
            hint = f"A term ends in a noun. For any words, give a query: '{query}'"
        nearest = words.nearest_nouns(run, typed) if run and typed else []
        return [hint, f"The nouns most like it: {', '.join(nearest)}."] if nearest else [hint]

    def _stretches(self, fields: Sequence[str] = ()) -> Iterator[Stretch]:
        self.total = 0
        return self._text.stretches(self._subcorpus, fields)

    def _in(self, stretch: Stretch, size: int) -> Iterator[Found]:
        for found in self._search.find(stretch, self._deadline):
            self.total += len(found)
            for start in range(0, len(found), size):
                self._deadline.check()
                yield found[start : start + size]
        self._deadline.check()

    def found(self, size: int = _PIECE_TOKENS) -> Iterator[Found]:
        """All hits in the order of the corpus, at most `size` at a time."""
        return (found for stretch in self._stretches() for found in self._in(stretch, size))

    def lines(
        self,
        limit: int | None = None,
        sample: int | None = None,
        seed: int = 0,
        width: int = WIDTH,
        tags: bool = False,
        sort: str | None = None,
        start: int = 0,
        count: bool = False,
    ) -> Iterator[pa.Table]:
        """PLACED_LINES from number `start` on, up to `limit`, of all hits or of a random `sample`.

        They are in the order of the corpus, or by the words at one of SORTS. With `count`, the
        search goes on to the end, for the `total`.
        """
        if sort not in (None, *SORTS):
            raise LexsemError(f"Lines are sorted by {', '.join(SORTS)}, not by {sort!r}.")
        size = max(_PIECE_TOKENS // (2 * width + 1), 1)

        def spelled(found: Found) -> pa.Table:
            keys = found.sort_keys(sort) if sort else pa.nulls(len(found))
            return found.lines(width, tags).append_column("order", keys)

        if sample is not None:
            # Each hit draws a number and the lowest stay, whatever the pieces and the file format.
            random = np.random.default_rng(seed)
            lines = _lowest(
                self.found(), sample, lambda f: pa.array(random.random(len(f))), spelled
            )
        elif sort:
            kept = None if limit is None else start + limit
            lines = _lowest(self.found(size), kept, lambda found: found.sort_keys(sort), spelled)
        else:
            for found in self.found(size):
                found, start = found[start:][:limit], max(start - len(found), 0)
                if len(found):
                    yield found.lines(width, tags)
                if limit is not None and not (limit := limit - len(found)) and not count:
                    break
            return
        lines = lines.sort_by("order") if sort and len(lines) else lines
        yield lines[start:][:limit].select(PLACED_LINES.names)

    def count(self) -> int:
        return sum(map(len, self.found(1 << 31)))

    def frequencies(self, by: Sequence[str]) -> pa.Table:
        """The number of hits for each value of some of FIELDS, the commonest first.

        With fields of the documents, it adds the tokens that have the value, and hits per million.
        """
        by = list(dict.fromkeys(name.lower() for name in by))
        if not by:
            raise LexsemError(f"Name what to count by: {', '.join(FIELDS)}, or a document's field.")
        if "collocate" in by and not self.has_collocate:
            raise LexsemError("To count by collocate, give a relation or a query with other:[].")
        fields = [name for name in by if name not in FIELDS]
        hits, sizes = Sums(len(by)), Sums(len(fields))
        try:
            for stretch in self._stretches(fields):
                for found in self._in(stretch, _PIECE_TOKENS):
                    hits.add(list(map(found.field, by)), np.ones(len(found), np.int64))
                if fields:
                    documents = stretch.chosen_documents()
                    sizes.add(
                        [field_values(documents, name) for name in fields], documents["tokens"]
                    )
        except UnknownField as error:
            if error.name not in fields:
                raise
            raise LexsemError(
                f"Hits cannot be counted by {error.name!r}. Use {', '.join(FIELDS)}, or a field of"
                f" the documents. {error}"
            ) from None
        table = hits.table([*by, "count"])
        if fields:
            totals = sizes.table([*fields, "tokens"])
            keys = (
                pc.binary_join_element_wise(*t.select(fields).columns, "\0")
                for t in (table, totals)
            )
            table = table.append_column("tokens", totals["tokens"].take(pc.index_in(*keys)))
            rates = table["count"].to_numpy() * 1e6 / table["tokens"].to_numpy()
            table = table.append_column("per_million", pa.array(rates))
        return table.sort_by([("count", "descending"), *((name, "ascending") for name in by)])


def _lowest(
    pieces: Iterator[Found],
    size: int | None,
    keys_of: Callable[[Found], pa.Array],
    spelled: Callable[[Found], pa.Table],
) -> pa.Table:
    """The lines of the `size` hits with the lowest keys, in the order of the corpus."""
    tables, bar = [], None
    for found in pieces:
        keys = keys_of(found)
        new = (
            np.arange(len(keys))
            if bar is None
            else pc.indices_nonzero(pc.less(keys, bar)).to_numpy()
        )
        if not len(new):
            continue
        new = new[_first_by(keys.take(new), size)]
        tables.append(spelled(found[new]).append_column("key", keys.take(new)))
        if size and sum(map(len, tables)) >= size:
            lines = pa.concat_tables(tables)
            tables = [lines.take(_first_by(lines["key"], size))]
            bar = pc.max(tables[0]["key"])
    return pa.concat_tables(tables or [PLACED_LINES.empty_table()])


def _first_by(keys: pa.Array, size: int | None) -> np.ndarray:
    """The places of the lowest keys, ascending. Of equal keys, the earlier wins."""
    if size is None or size >= len(keys) or not size:
        return np.arange(len(keys))[:size]
    bar = pc.max(keys.take(pc.bottom_k_unstable(keys, size)))
    low = pc.indices_nonzero(pc.less_equal(keys, bar))
    return np.sort(low.take(pc.sort_indices(keys.take(low))[:size]).to_numpy())


def kwic(
    what: str | None = None,
    *,
    tables: Path | None = None,
    inputs: Paths = (),
    noun: str | None = None,
    context: str | None = None,
    contexts: Path | None = None,
    any_pos: bool = False,
    where: Where = (),
    reading: Reading | None = None,
    limit: int | None = None,
    sample: int | None = None,
    seed: int = 0,
    sort: str | None = None,
    width: int = WIDTH,
    tags: bool = False,
    count_by: str | Sequence[str] = (),
) -> pa.Table:
    """Lines (document, left, word, right, noun, collocate), or with `count_by` a frequency list."""
    concordance = Concordance(
        what,
        tables=tables,
        inputs=inputs,
        noun=noun,
        context=context,
        contexts=contexts,
        any_pos=any_pos,
        where=where,
        reading=reading,
    )
    for hint in concordance.hints:
        logging.getLogger("lexsem").warning("Warning: %s", hint)
    if count_by:
        fields = [count_by] if isinstance(count_by, str) else count_by
        return concordance.frequencies(fields)[:limit]
    lines = concordance.lines(limit, sample, seed, width, tags, sort)
    return pa.concat_tables([PLACED_LINES.empty_table(), *lines]).select(LINES.names)
