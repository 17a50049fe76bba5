"""Counted candidates -> rows of the table `terms`."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.terms import spelling
from lexsem.terms.entries import is_name, is_phrase, is_whole, share
from lexsem.terms.ranking import BEST_FIRST, scores
from lexsem.terms.spelling import as_text, has_space, mask, matches
from lexsem.terms.words import TermWords

SCHEMA = pa.schema(
    {
        "term": pa.string(),
        "form": pa.string(),
        "freq": pa.int64(),
        "documents": pa.int64(),
        "score": pa.float64(),
        "forms": pa.list_(pa.string()),
        "long_form": pa.string(),
        "kind": pa.string(),
        "entry": pa.bool_(),
    }
)


def term_table(candidates: pa.Table, corpus_words: pa.Table, min_freq: int) -> pa.Table:
    """The best term comes first."""
    if not len(candidates):
        return SCHEMA.empty_table()
    words, kinds = TermWords.of(as_text(candidates["key"]), corpus_words), _kinds(candidates)
    whole = is_whole(candidates, words)
    # The rarest phrases are mostly words that met by chance.
    is_frequent = ~is_phrase(candidates, words) | (candidates["freq"].to_numpy() > min_freq)
    columns = dict(zip(candidates.column_names, candidates.columns, strict=True)) | {
        "term": _nouns(candidates),
        "score": scores(candidates, words, whole).round(4),
        "kind": kinds,
        "entry": whole & is_frequent & (kinds != "adjective"),
    }
    return pa.table(columns).select(SCHEMA.names).cast(SCHEMA).sort_by(BEST_FIRST)


def _kinds(candidates: pa.Table) -> np.ndarray:
    is_acronym = matches(candidates["form"], r"^\p{Ll}?\p{Lu}[\p{Lu}\d.&-]*[\p{Lu}\d.]s?$")
    kinds = {
        "acronym": is_acronym | candidates["long_form"].is_valid().to_numpy(),
        "name": is_name(candidates),
        "adjective": (share(candidates, "as_adjective") > 0.5) & ~matches(candidates["form"], " "),
    }
    return np.select([*kinds.values()], [*kinds], "noun")


def keeps_plural(candidates: pa.Table) -> np.ndarray:
    """Whether each phrase's final s is no plural of the whole: United States, bill of rights."""
    is_fixed = (share(candidates, "as_plural") < 0.1) | matches(candidates["key"], " of ")
    return is_fixed & mask(pc.ends_with(as_text(candidates["form"]), "s"))


def _nouns(candidates: pa.Table) -> pa.Array:
    """How each term is spelled in the column `noun`: as its key, unless that would mislead."""
    keys, forms = as_text(candidates["key"]), as_text(candidates["form"])
    nouns = spelling.with_plural_kept(keys, forms, has_space(keys) & keeps_plural(candidates))
    # An ordinary noun such as "e-mail" has the same row with terms as without.
    is_one_token = share(candidates, "as_one_token") > 0.5
    is_one_token &= matches(forms, r"^\p{Ll}+(-\p{Ll}+)+$")
    return pc.if_else(is_one_token, pc.replace_substring(nouns, " ", "-"), nouns)
