"""Counted candidates -> rows of the table `terms`, and which of them are entries of a lexicon."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.terms import general, spelling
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

# The share of its occurrences in which a term must stand alone.
_PHRASE_ALONE, _NAME_ALONE = 0.05, 0.1
# A word is a mere piece if it hardly ever stands alone, and one phrase holds most of it.
_PIECE_ALONE, _PIECE_IN_PHRASE, _PIECE_FREQ = 0.01, 0.85, 3
# "Apple" needs this share of the uses of "apple", or it is only the noun in a heading.
_LOOKALIKE_SHARE = 0.1
# Nearly any two nouns can meet across "of". In a term, the rarer one does so this often.
_OF_SHARE = 0.1
_NUMBER = "one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|thirty|hundred|thousand"
_UNIT = "h|hr|hour|day|week|month|year|min|minute|second|fold|percent|mm|cm|m|mg|ml|mile|point"
_MONTH = "january|february|march|april|may|june|july|august|september|october|november|december"
_NO_TERMS = (
    rf"(^| )([\d.,]+|{_NUMBER}) ({_UNIT})s?( |$)|^({_NUMBER}) [^ ]+$|^year old",  # Measures.
    rf"(^| )({_MONTH}|figure|fig\.|table|chapter|section|page|step|day|lane) \d",
    # "in-patient" shares its key with every "in patients", which would swamp it.
    r"^(in|at|on|of|to|for|by|with|from|as|per|an?|the|no|and|or) [^ ]+$|^(to|of|and|the) ",
)


def term_table(candidates: pa.Table, corpus_words: pa.Table, min_freq: int) -> pa.Table:
    """The best term comes first."""
    if not len(candidates):
        return SCHEMA.empty_table()
    keys, forms = as_text(candidates["key"]), as_text(candidates["form"])
    words, kinds = TermWords.of(keys, corpus_words), _kinds(candidates, forms)
    is_phrase = (words.sizes > 1) & (_share(candidates, "as_one_token") <= 0.5)
    is_whole = np.where(
        is_phrase, _is_whole_phrase(candidates, words, kinds), _is_whole_word(candidates, words)
    )
    # The rarest phrases are mostly words that met by chance.
    is_frequent = ~is_phrase | (candidates["freq"].to_numpy() > min_freq)
    columns = {
        "term": _nouns(candidates, keys, forms),
        "score": scores(candidates, words, is_whole).round(4),
        "kind": kinds,
        "entry": is_whole & is_frequent & (kinds != "adjective"),
    }
    table = pa.table(
        [columns[n] if n in columns else candidates[n] for n in SCHEMA.names], SCHEMA.names
    )
    return table.cast(SCHEMA).sort_by(BEST_FIRST)


def _share(candidates: pa.Table, column: str) -> np.ndarray:
    return candidates[column].to_numpy() / candidates["freq"].to_numpy()


def _kinds(candidates: pa.Table, forms: pa.Array) -> np.ndarray:
    is_acronym = matches(forms, r"^\p{Ll}?\p{Lu}[\p{Lu}\d.&-]*[\p{Lu}\d.]s?$")
    kinds = {
        "acronym": is_acronym | candidates["long_form"].is_valid().to_numpy(),
        "name": (_share(candidates, "as_name") > 0.5) & matches(forms, r"(^|[ -])\p{Lu}[^ -]+$"),
        "adjective": (_share(candidates, "as_adjective") > 0.5) & ~matches(forms, " "),
    }
    return np.select([*kinds.values()], [*kinds], "noun")


def keeps_plural(candidates: pa.Table) -> np.ndarray:
    """Whether each phrase's final s is no plural of the whole: United States, bill of rights."""
    is_fixed = (_share(candidates, "as_plural") < 0.1) | matches(candidates["key"], " of ")
    return is_fixed & mask(pc.ends_with(as_text(candidates["form"]), "s"))


def _nouns(candidates: pa.Table, keys: pa.Array, forms: pa.Array) -> pa.Array:
    """How each term is spelled in the column `noun`: as its key, unless that would mislead."""
    is_phrase = has_space(keys)
    is_plural = is_phrase & keeps_plural(candidates)
    kept = spelling.with_plural_kept(keys.filter(is_plural), forms.filter(is_plural))
    nouns = pc.replace_with_mask(keys, is_plural, kept)
    # An ordinary noun such as "e-mail" has the same row with terms as without.
    is_one_token = is_phrase & (_share(candidates, "as_one_token") > 0.5)
    is_one_token &= matches(forms, r"^\p{Ll}+(-\p{Ll}+)+$")
    hyphenated = pc.replace_substring(nouns.filter(is_one_token), " ", "-")
    return pc.replace_with_mask(nouns, is_one_token, hyphenated)


def _is_whole_phrase(candidates: pa.Table, words: TermWords, kinds: np.ndarray) -> np.ndarray:
    keys, freq = as_text(candidates["key"]), candidates["freq"].to_numpy()
    is_whole = _share(candidates, "alone") >= np.where(kinds == "name", _NAME_ALONE, _PHRASE_ALONE)
    is_whole |= general.phrase_rates(keys) > 0
    has_of = matches(keys, " of ") & (kinds != "name")
    is_loose = has_of & (freq < _OF_SHARE * words.least(words.values("freq")))
    return is_whole & ~is_loose & ~matches(keys, "|".join(_NO_TERMS))


def _is_whole_word(candidates: pa.Table, words: TermWords) -> np.ndarray:
    keys, freq, alone = (
        candidates["key"],
        candidates["freq"].to_numpy(),
        _share(candidates, "alone"),
    )
    is_piece = words.least(words.values("in_phrase")) >= _PIECE_IN_PHRASE * freq
    is_piece &= (alone <= _PIECE_ALONE * ~general.is_ordinary(as_text(keys))) & (
        freq >= _PIECE_FREQ
    )
    is_piece &= words.sizes == 1
    is_name = (_share(candidates, "as_name") > 0.9) | matches(keys, r"\p{Lu}")
    is_piece |= is_name & ((alone < _NAME_ALONE) | matches(keys, r"^.\.?$"))
    is_heading = matches(keys, r"\p{Lu}") & candidates["long_form"].is_null().to_numpy()
    is_heading &= alone * freq < _LOOKALIKE_SHARE * words.least(words.values("freq"))
    return ~is_piece & ~is_heading
