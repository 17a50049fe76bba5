"""Concordances. They come from the counting matcher, so the number of lines equals the count.

kwic("war", tables="out/demo", context="EVT_during", sample=10).to_pandas()
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress

import numpy as np
import pyarrow as pa

from lexsem.contexts import files
from lexsem.contexts.parser import parse_query
from lexsem.contexts.syntax import Context
from lexsem.corpus.layout import Reading
from lexsem.errors import LexsemError
from lexsem.explore import search
from lexsem.explore.search import FIELDS, LINES, WIDTH, Found
from lexsem.explore.text import Text
from lexsem.explore.words import as_lemma
from lexsem.storage import Path
from lexsem.store import Run, open_run

_PIECE_TOKENS = 1 << 20  # How much text is spelled out at once.


class Concordance:
    """A search. `what` is a CQL query, or a noun. `total` is the number of hits seen so far.

    `context` names a context or relation of `contexts` or `tables`; `modifier=red` also fixes the
    collocate. Lines are read from `inputs`, or else from the files that `tables` counted.
    """

    def __init__(
        self,
        what: str | None = None,
        *,
        tables: Path | None = None,
        inputs: Path | Sequence[Path] = (),
        noun: str | None = None,
        context: str | None = None,
        contexts: Path | None = None,
        any_pos: bool = False,
        reading: Reading | None = None,
    ) -> None:
        query = what if what and re.search(r'[\["@]', what) else None
        if (query and context) or (what and not query and noun) or not (what or noun or context):
            raise LexsemError("Give a query or a context, a noun, or a noun with either of those.")
        if not (tables or inputs):
            raise LexsemError("Say where to search, with --tables or --input.")
        noun = noun if query else noun or what
        name, _, collocate = (context or "").partition("=")
        run = open_run(tables) if tables else None
        self._noun = as_lemma(noun) if noun else None
        self._collocate = as_lemma(collocate) if collocate else None
        self._nouns_only, self._context, self.total = not any_pos, search.ANYWHERE, 0
        if query:
            parsed = parse_query(query, files.load_definitions(contexts))
            self._context = search.query_context(parsed)
        elif name:
            self._context = _named(name, contexts, run, bool(collocate))
        self.has_collocate = self._context.queries[0].has_other
        if collocate and not self.has_collocate:
            raise LexsemError(f"{name} has no other:[] slot, so drop '={collocate}'.")
        self._text = self._open(run, inputs, reading)

    def _open(
        self, run: Run | None, inputs: Path | Sequence[Path], reading: Reading | None
    ) -> Text:
        if inputs or not run:
            return Text.given(inputs, reading)
        preferred = ("collocates", "counts")[:: 1 if self.has_collocate else -1]
        table = next(filter(run.has, preferred), None)
        return Text.counted(run, table) if table else Text.given(run.folder)

    def _found(self, size: int) -> Iterator[Found]:
        self.total, batches = 0, self._text.batches([self._noun] if self._noun else [])
        hits = search.find(batches, self._context, self._noun, self._collocate, self._nouns_only)
        for found in hits:
            self.total += len(found)
            yield from (found[start : start + size] for start in range(0, len(found), size))

    def lines(
        self,
        limit: int | None = None,
        sample: int | None = None,
        seed: int = 0,
        width: int = WIDTH,
        tags: bool = False,
    ) -> Iterator[pa.Table]:
        """Lines in the order of the corpus: all, the first `limit`, or a random `sample`."""
        pieces = self._found(max(_PIECE_TOKENS // (2 * width + 1), 1))
        if sample is not None:
            yield _sample(pieces, sample, seed, width, tags)[:limit]
            return
        for found in pieces:
            lines = found[:limit].lines(width, tags)
            yield lines
            if limit is not None and not (limit := limit - len(lines)):
                return

    def count(self) -> int:
        return sum(map(len, self._found(_PIECE_TOKENS)))

    def frequencies(self, by: Sequence[str]) -> pa.Table:
        """The number of hits for each value of some of FIELDS, the commonest first."""
        by = list(dict.fromkeys(by))
        if unknown := [name for name in by if name not in FIELDS]:
            raise LexsemError(f"Hits cannot be counted by {unknown[0]!r}. Use {', '.join(FIELDS)}.")
        if "collocate" in by and not self.has_collocate:
            raise LexsemError("To count by collocate, give a relation or a query with other:[].")
        schema = pa.schema({**dict.fromkeys(by, pa.string()), "count": pa.int64()})

        def summed(parts: list[pa.Table]) -> pa.Table:
            groups = pa.concat_tables(parts).group_by(by).aggregate([("count", "sum")])
            return groups.select([*by, "count_sum"]).rename_columns(schema.names)

        parts, waiting = [schema.empty_table()], 0
        for found in self._found(_PIECE_TOKENS):
            parts.append(pa.table([*map(found.field, by), np.ones(len(found), np.int64)], schema))
            if (waiting := waiting + len(found)) > max(len(parts[0]), _PIECE_TOKENS):
                parts, waiting = [summed(parts)], 0
        return summed(parts).sort_by([("count", "descending"), *((n, "ascending") for n in by)])


def _named(name: str, path: Path | None, run: Run | None, is_pair: bool) -> Context:
    if run and not path and (run.has("counts") or run.has("collocates")):
        return search.counted_context(run, name, ("counts", "collocates")[:: 1 if is_pair else -1])
    defined = list(files.load_relations(path) if not path or files.has_relations(path) else ())
    with suppress(LexsemError) if defined else nullcontext():  # A file may hold only relations.
        defined += files.load_contexts(path)
    known = {context.name: context for context in defined}
    return known[search.choose_name(name, list(known))]


def _sample(pieces: Iterator[Found], size: int, seed: int, width: int, tags: bool) -> pa.Table:
    """Each hit draws a number and the lowest stay, whatever the batches and the file format."""
    random, draws, lines, bar = np.random.default_rng(seed), np.empty(0), LINES.empty_table(), 1.0
    for found in pieces:
        new = random.random(len(found))
        fresh, draws = np.flatnonzero(new < bar), np.r_[draws, new[new < bar]]
        kept = np.sort(np.argsort(draws, kind="stable")[:size])
        old, added = kept[kept < len(lines)], fresh[kept[kept >= len(lines)] - len(lines)]
        lines = pa.concat_tables([lines.take(old), found[added].lines(width, tags)])
        draws = draws[kept]
        bar = draws.max(initial=0) if len(draws) == size else 1.0
    return lines


def kwic(
    what: str | None = None,
    *,
    tables: Path | None = None,
    inputs: Path | Sequence[Path] = (),
    noun: str | None = None,
    context: str | None = None,
    contexts: Path | None = None,
    any_pos: bool = False,
    reading: Reading | None = None,
    limit: int | None = None,
    sample: int | None = None,
    seed: int = 0,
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
        reading=reading,
    )
    if count_by:
        fields = [count_by] if isinstance(count_by, str) else count_by
        return concordance.frequencies(fields)[:limit]
    lines = concordance.lines(limit, sample, seed, width, tags)
    return pa.concat_tables([LINES.empty_table(), *lines])
