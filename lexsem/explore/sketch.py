"""Word sketches (Kilgarriff et al. 2004): a word's collocates by relation, and similar nouns.

sketch("bus", "out/demo").collocates.to_pandas()
sketch_difference("bus", "train", tables="out/demo")
"""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.corpus.documents import Selection
from lexsem.errors import LexsemError
from lexsem.explore import display, words
from lexsem.explore.association import MEASURES, association, log_dice
from lexsem.explore.cues import Cue, first_hits, readable_text
from lexsem.explore.headings import headings
from lexsem.explore.named import ANYWHERE, counted_context
from lexsem.explore.pairs import ROWS, Pairs, open_pairs
from lexsem.explore.search import Deadline, NounMatcher, noun_ranges
from lexsem.explore.similar import SIMILAR, similar_nouns
from lexsem.explore.sums import Sums
from lexsem.explore.text import Subcorpus, Text, Where
from lexsem.storage import Path
from lexsem.store import Run, open_run

_SCANNED_FOR_EXAMPLES = 2_000_000
_FAVOURED = 2  # The difference in logDice, four times the Dice, from which a side is favoured.
SIDES = ("first", "both", "second")


@dataclass
class Sketch:
    word: str
    freq: int | None  # As a noun. None if the tables lack `nouns`.
    is_noun: bool  # If not, the word fills the other slot, and its collocates are nouns.
    # relation, collocate, count, each of MEASURES, and for a relation's first row an example.
    collocates: pa.Table
    similar: pa.Table  # noun, similarity (0 to 1), freq
    headings: dict[str, str]  # Each relation in words.
    measure: str

    def to_dict(self) -> dict[str, Any]:
        return _as_json(self)

    def _repr_html_(self) -> str:
        return display.as_html(display.sketch_view(self))


@dataclass
class SketchDifference:
    first: str  # A word, with its part of the corpus if it has one.
    second: str
    # relation, collocate, count1, count2, logdice1, logdice2, and which of SIDES it favours.
    collocates: pa.Table
    headings: dict[str, str]
    words: tuple[str, str]  # As the tables have them.
    is_noun: bool

    def to_dict(self) -> dict[str, Any]:
        return _as_json(self)

    def _repr_html_(self) -> str:
        return display.as_html(display.difference_view(self))


def _as_json(record: object) -> dict[str, Any]:
    return {k: v.to_pylist() if isinstance(v, pa.Table) else v for k, v in vars(record).items()}


class _Profile(NamedTuple):
    word: str
    freq: int | None
    as_collocate: bool
    rows: pa.Table  # ROWS, without punctuation.
    floor: int


def sketch(
    word: str,
    tables: Path | Run,
    *,
    measure: str = "logdice",
    top: int = 10,
    min_count: int | None = None,
    as_collocate: bool | None = None,
    where: Where = (),
    seconds: float | None = None,
) -> Sketch:
    """The `top` collocates of each relation. `min_count` grows with the word's frequency.

    A word that is seldom a noun, or any with `as_collocate`, gets the nouns that it goes with.
    """
    if measure not in MEASURES:
        raise LexsemError(f"The measure is one of {', '.join(MEASURES)}, not {measure!r}.")
    run = tables if isinstance(tables, Run) else open_run(tables)
    pairs, subcorpus = open_pairs(run), Subcorpus(Selection(where))
    profile = _profile(run, pairs, word, as_collocate, subcorpus, Deadline(seconds))
    floor = min_count or max(profile.floor, 3 if measure == "pmi" else 1)
    rows = profile.rows.filter(pc.greater_equal(profile.rows["count"], floor))
    scores = association(*(rows[name].to_numpy().astype(float) for name in ROWS.names[2:]))
    for name, column in scores.items():
        rows = rows.append_column(name, pa.array(column))
    titles = headings(rows["relation"].unique().to_pylist(), profile.word, profile.as_collocate)
    best = _best(rows, _order(rows, titles), scores[measure], top).drop_columns(ROWS.names[3:])
    best = best.append_column("example", _examples(run, profile, best, subcorpus))
    is_noun = not profile.as_collocate
    similar = similar_nouns(run, pairs, profile.word, top) if is_noun else SIMILAR.empty_table()
    return Sketch(profile.word, profile.freq, is_noun, best, similar, titles, measure)


def sketch_difference(
    word: str,
    word2: str | None = None,
    *,
    tables: Path | Run,
    where: Where = (),
    against: Where = (),
    top: int = 10,
    min_count: int | None = None,
    as_collocate: bool | None = None,
    seconds: float | None = None,
) -> SketchDifference:
    """Two words, or one word in the documents of `where` and in those of `against`.

    Each relation has up to `top` collocates that favour the first, both, and the second.
    """
    if not (word2 or against):
        raise LexsemError("Give a second word, or other documents with --against FIELD=VALUE.")
    run, deadline = tables if isinstance(tables, Run) else open_run(tables), Deadline(seconds)
    pairs, parts = open_pairs(run), (Selection(where), Selection(against or where))
    first = _profile(run, pairs, word, as_collocate, Subcorpus(parts[0]), deadline)
    second = _profile(run, pairs, word2 or word, first.as_collocate, Subcorpus(parts[1]), deadline)
    both = pa.concat_tables([first.rows, second.rows])
    keys = pc.binary_join_element_wise(both["relation"], both["collocate"], "=")
    places = keys.combine_chunks().dictionary_encode().indices.to_numpy()
    sides = np.repeat([0, 1], [len(first.rows), len(second.rows)])
    rows = both.select(["relation", "collocate"]).take(np.unique(places, return_index=True)[1])
    counts, scores = np.zeros((2, len(rows)), np.int64), np.full((2, len(rows)), -np.inf)
    counts[sides, places] = both["count"].to_numpy()
    scores[sides, places] = log_dice(*(both[name].to_numpy() for name in ROWS.names[2:5]))
    gap = scores[0] - scores[1]
    favours = np.select([gap >= _FAVOURED, gap <= -_FAVOURED], [0, 2], 1)
    is_common = counts >= np.array([[min_count or each.floor] for each in (first, second)])
    kept = np.choose(favours, [is_common[0], is_common.all(axis=0), is_common[1]])
    for side in (0, 1):
        rows = rows.append_column(f"count{side + 1}", pa.array(counts[side]))
    for side in (0, 1):
        rows = rows.append_column(
            f"logdice{side + 1}", pa.array(scores[side], mask=counts[side] == 0)
        )
    rows = rows.append_column("favours", pa.array(SIDES).take(favours)).filter(kept)
    shown = "/".join(dict.fromkeys([first.word, second.word]))
    titles = headings(rows["relation"].unique().to_pylist(), shown, first.as_collocate)
    ranks = np.choose(favours, [scores[0], scores.min(axis=0), scores[1]])[kept]
    best = _best(rows, _order(rows, titles) * len(SIDES) + favours[kept], ranks, top)
    labels = (
        f"{p.word} ({part})" if part else p.word
        for p, part in zip((first, second), parts, strict=True)
    )
    return SketchDifference(
        next(labels), next(labels), best, titles, (first.word, second.word), not first.as_collocate
    )


def _order(rows: pa.Table, titles: dict[str, str]) -> np.ndarray:
    return pc.index_in(rows["relation"], pa.array(titles.keys(), pa.string())).to_numpy()


def _best(rows: pa.Table, groups: np.ndarray, scores: np.ndarray, top: int) -> pa.Table:
    """The `top` rows of each group. Equal scores go by the alphabet."""
    keys = pa.table({"group": groups, "score": -scores, "collocate": rows["collocate"]})
    ranked = pc.sort_indices(keys, [(name, "ascending") for name in keys.column_names]).to_numpy()
    groups = groups[ranked]
    return rows.take(ranked[np.arange(len(ranked)) - groups.searchsorted(groups) < top])


def _profile(
    run: Run,
    pairs: Pairs,
    typed: str,
    as_collocate: bool | None,
    subcorpus: Subcorpus,
    deadline: Deadline,
) -> _Profile:
    noun, freq = words.name_of(run, typed)
    # "Eating" and "left" are collocates as they are typed, and "T-cells" as its noun.
    other = max((words.as_lemma(typed), noun), key=lambda word: pairs.hits(word, True))
    if as_collocate is None:
        as_collocate = pairs.is_seldom_a_noun(noun, other)
    word = other if as_collocate else noun
    if not (freq or pairs.hits(word, as_collocate)):
        raise words.unknown_noun(run, typed.strip())
    if subcorpus:
        rows, freq = _rows_within(run, pairs, word, as_collocate, subcorpus, deadline)
    else:
        rows = pairs.rows(word, as_collocate)
    floor = int(math.log10(max(pc.sum(rows["count"]).as_py() or 0, 10)))
    is_word = pc.match_substring_regex(rows["collocate"], r"[\pL\pN]")
    return _Profile(word, freq, as_collocate, rows.filter(is_word), floor)


def _rows_within(
    run: Run, pairs: Pairs, word: str, as_collocate: bool, subcorpus: Subcorpus, deadline: Deadline
) -> tuple[pa.Table, int | None]:
    """The word's ROWS in some documents, counted now, and its frequency there as a noun."""
    relations = [counted_context(run, each.name, ["collocates"]) for each in pairs.relations]
    matcher = NounMatcher([*relations, ANYWHERE], words.terms_with(run, "collocates"))
    names, sums, tokens = pa.array([*(each.name for each in relations), ""]), Sums(2), 0
    wanted = [(each, "", word) for each in relations] if as_collocate else [(ANYWHERE, word, "")]
    for stretch in Text.counted(run, "collocates").stretches(subcorpus):
        tokens += pc.sum(stretch.chosen_documents()["tokens"]).as_py() or 0
        for excerpt in stretch.excerpts(noun_ranges(stretch, wanted, whole=True)):
            deadline.check()
            for found in matcher.find(stretch, excerpt, [] if as_collocate else [word]):
                found = found.with_collocate(word) if as_collocate else found
                partners = found.nouns if as_collocate else found.collocates
                sums.add([names.take(found.contexts), partners], np.ones(len(found), np.int64))
    rows = sums.table(ROWS.names[:3])
    freq = pc.sum(rows["count"].filter(pc.equal(rows["relation"], ""))).as_py() or 0
    share = tokens / run.step("collocates").tokens
    return pairs.with_totals(rows, as_collocate, share), None if as_collocate else freq


def _examples(run: Run, profile: _Profile, best: pa.Table, subcorpus: Subcorpus) -> pa.Array:
    rows, examples, last = {}, [""] * len(best), None
    for at, row in enumerate(best.select(["relation", "collocate"]).to_pylist()):
        noun, other = (profile.word, row["collocate"])[:: -1 if profile.as_collocate else 1]
        if last != (last := row["relation"]):
            rows[Cue(noun, f"{last}={other}")] = at
    if rows and (text := readable_text(run, table="collocates")):
        needed = dict.fromkeys(rows, 1)
        for cues, found in first_hits(run, text, needed, _SCANNED_FOR_EXAMPLES, subcorpus):
            for cue, example in zip(cues, found.examples().to_pylist(), strict=True):
                examples[rows[cue]] = example
    return pa.array(examples, pa.string())
