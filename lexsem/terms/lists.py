"""The list of terms to count: from a user's list, from the table `terms`, or as a job kept it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem import storage
from lexsem.errors import LexsemError
from lexsem.lists import ListSource, is_path, name_of, read_words
from lexsem.store import Run, open_run
from lexsem.store.kinds import COLLOCATES, COUNT
from lexsem.terms import general, spelling
from lexsem.terms.ranking import BEST_FIRST
from lexsem.terms.resolver import typed_terms
from lexsem.terms.spelling import mask
from lexsem.terms.targets import TermList

MAX_TERMS = 10_000_000
MAX_TERM_CHARACTERS = 300
# The table in which each step keeps the list that it counted.
LIST_TABLES = {COUNT.name: "count_terms", COLLOCATES.name: "collocate_terms"}


def read_terms(source: ListSource) -> TermList:
    """The terms of a list, or the entries that `lexsem terms` found in a folder."""
    if is_path(source) and (found := storage.entry(storage.resolve(source))) and found.is_folder:
        is_table = storage.name_of(found.uri) == "terms" and "run.json" not in storage.names(
            found.uri
        )
        folder = found.uri.removesuffix("/terms") if is_table else found.uri
        if "run.json" not in storage.names(folder):
            raise LexsemError(
                f"{source} holds no terms. Give a list with a term on each line, or the output"
                " of `lexsem terms`."
            )
        return found_terms(open_run(folder))
    typed = typed_terms(read_words(source, keep_case=True))
    if len(long := typed.filter(pc.greater(pc.utf8_length(typed), MAX_TERM_CHARACTERS))):
        raise LexsemError(
            f"{name_of(source)}: {long[0].as_py()[:60]!r}... is over {MAX_TERM_CHARACTERS}"
            " characters long. Put one term on each line."
        )
    return _limited(_listed(typed), name_of(source))


def found_terms(run: Run, seeds: Iterable[str] = ()) -> TermList:
    """The entries of the table `terms`, and those of the user's `seeds` that they lack."""
    table = run.table("terms", ["term", "entry"])
    found, is_entry = TermList(table["term"]), table["entry"].to_numpy()
    typed = _listed(typed_terms(seeds))
    is_typed = mask(pc.is_in(found.keys, typed.keys))
    # "Asthma" in a list of seeds is the common noun, unless the corpus makes it a name.
    lowered = pc.utf8_lower(found.nouns)
    is_typed &= ~(mask(pc.utf8_is_title(found.nouns)) & mask(pc.is_in(lowered, found.nouns)))
    new = typed.nouns.filter(pc.invert(pc.is_in(typed.keys, found.keys)))
    # An ordinary noun is counted anyway, and to list it would make `run` count again. Any other
    # word that the table lacks may be one that the tagger never takes for a noun.
    is_word = ~spelling.has_space(new) & mask(pc.equal(new, pc.utf8_lower(new)))
    any_tag = is_word & (~general.is_ordinary(new) | mask(pc.ends_with(new, "ing")))
    is_name = ~is_word & mask(pc.is_in(pc.utf8_lower(new), found.nouns))
    is_added = any_tag | ~(is_word | is_name)
    is_kept = is_entry | is_typed
    listed = TermList(
        pa.concat_arrays([found.nouns.filter(is_kept), new.filter(is_added)]),
        any_tag=np.r_[np.zeros(is_kept.sum(), bool), any_tag[is_added]],
    )
    return _limited(listed, f"{run.folder}/terms")


def _limited(terms: TermList, name: str) -> TermList:
    if len(terms) > MAX_TERMS:
        raise LexsemError(f"{name} has over {MAX_TERMS:,} terms. Keep the frequent ones.")
    return terms


def _listed(typed: pa.Array) -> TermList:
    """Each typed term as the column `noun` spells it."""
    plain = spelling.plain_words(typed)
    keys = spelling.singular_heads(plain)
    is_phrase = spelling.has_space(keys)
    phrases, written = keys.filter(is_phrase), plain.filter(is_phrase)
    is_plural = mask(pc.not_equal(phrases, written))
    plurals = phrases.filter(is_plural)
    is_plural[is_plural] = general.keeps_plural(plurals) | mask(pc.match_substring(plurals, " of "))
    # A word may be a plural, or a name that ends like one. Only what occurs gets rows.
    words = typed.filter(~is_phrase)
    names = spelling.word_names(words, pa.repeat(spelling.text("NNP"), len(words)), words)
    singles = [names, keys.filter(~is_phrase)]
    keys = pa.concat_arrays([phrases, *singles])
    nouns = pa.concat_arrays([spelling.with_plural_kept(phrases, written, is_plural), *singles])
    is_first = (
        np.diff(np.maximum.accumulate(mask(keys.dictionary_encode().indices)), prepend=-1) > 0
    )
    is_first &= mask(pc.not_equal(keys, ""))
    return TermList(nouns.filter(is_first), keys.filter(is_first))


def kept_terms(run: Run, table: str) -> TermList:
    """The list that the step which made `table` counted."""
    return _read_kept(tuple(run.files(LIST_TABLES[run.manifest.tables[table].step])))


@lru_cache(2)
def _read_kept(uris: tuple[str, ...]) -> TermList:
    return TermList.read(uris)


def best_entries(run: Run, count: int) -> list[dict[str, Any]]:
    """Rows of the table `terms`, best first."""
    entries = run.table("terms", ["term", "form", "freq", "documents", "score"], pc.field("entry"))
    return entries.take(pc.select_k_unstable(entries, count, BEST_FIRST)).to_pylist()
