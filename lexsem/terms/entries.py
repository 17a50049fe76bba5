"""Which candidates are whole terms, and not pieces of longer ones or words that met by chance."""

from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.terms import general
from lexsem.terms.spelling import as_text, mask, matches, singular, term_keys
from lexsem.terms.words import TermWords
from lexsem.wordnet import load_wordnet

# The share of its occurrences in which a phrase, or a name, must stand alone.
_PHRASE_ALONE, _NAME_ALONE = 0.05, 0.1
# A word is a mere piece if it hardly ever stands alone, and one phrase holds most of it.
_PIECE_ALONE, _PIECE_IN_PHRASE, _PIECE_FREQ = 0.01, 0.85, 3
# Of all uses of a word, a name such as Apple needs this share, or it is only a noun in a heading.
# So does a rare noun, or it is only an adjective that was tagged wrongly.
_USE_SHARE = 0.1

# "Of" and these adjectives go with nearly any noun. A term has this share of its rarest word.
_LOOSE_SHARE = 0.1
_VAGUE = """bad|basic|better|big|brief|broad|chief|clear|close|common|complete|current|difficult
    |distinct|earlier|early|easy|effective|essential|exact|excellent|extensive|extra|famous|final
    |first|fourth|frequent|full|good|great|high|huge|individual|initial|interesting|key|known|large
    |late|later|limited|long|low|lower|main|major|modern|multiple|necessary|new|normal|notable
    |obvious|old|original|poor|popular|potential|present|principal|prominent|proper|rare|real
    |related|second|separate|serious|short|simple|single|slight|small|special|specific|strong
    |substantial|successful|sufficient|third|total|true|typical|unique|unusual|useful|usual|whole"""
_LOOSE = rf" of |^({''.join(_VAGUE.split())}) [^ ]+$"

_NUMBER = "one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|thirty|hundred|thousand"
_UNIT = "h|hr|hour|day|week|month|year|min|minute|second|fold|percent|mm|cm|m|mg|ml|mile|point"
_MONTH = "january|february|march|april|may|june|july|august|september|october|november|december"
_NO_TERMS = (
    rf"(^| )([\d.,]+|{_NUMBER}) ({_UNIT})s?( |$)|^({_NUMBER}) [^ ]+$|^year old",  # Measures.
    rf"(^| )({_MONTH}|figure|fig\.|table|chapter|section|page|step|day|lane) \d",
    r"^(amount|form|group|kind|lot|majority|number|part|percent|percentage|range|sort|type) of ",
    # "in-patient" shares its key with every "in patients", which would swamp it.
    r"^(in|at|on|of|to|for|by|with|from|as|per|an?|the|no|and|or) [^ ]+$|^(to|of|and|the) ",
)


def share(candidates: pa.Table, column: str) -> np.ndarray:
    """One of the counts, as a share of each candidate's occurrences."""
    return candidates[column].to_numpy() / candidates["freq"].to_numpy()


def is_name(candidates: pa.Table) -> np.ndarray:
    has_capital = matches(candidates["form"], r"(^|[ -])\p{Lu}[^ -]+$")
    return has_capital & (share(candidates, "as_name") > 0.5)


def is_phrase(candidates: pa.Table, words: TermWords) -> np.ndarray:
    """False for a word, also for one such as "e-mail" that the tokenizer leaves whole."""
    return (words.sizes > 1) & (share(candidates, "as_one_token") <= 0.5)


def is_whole(candidates: pa.Table, words: TermWords) -> np.ndarray:
    return np.where(
        is_phrase(candidates, words),
        _is_whole_phrase(candidates, words),
        _is_whole_word(candidates, words),
    )


def _is_whole_phrase(candidates: pa.Table, words: TermWords) -> np.ndarray:
    keys, freq, named = (
        as_text(candidates["key"]),
        candidates["freq"].to_numpy(),
        is_name(candidates),
    )
    stands_alone = share(candidates, "alone") >= np.where(named, _NAME_ALONE, _PHRASE_ALONE)
    is_known = (general.phrase_rates(keys) > 0) & ~named
    is_loose = matches(keys, _LOOSE) & ~named
    is_loose &= freq < _LOOSE_SHARE * words.least(words.values("freq"))
    is_term = (stands_alone | is_known) & ~is_loose
    # "Citric acid" is whole, even where it only ever precedes "cycle".
    is_term |= mask(pc.is_in(keys, _wordnet_compounds()))
    return is_term & ~matches(keys, "|".join(_NO_TERMS))


@cache
def _wordnet_compounds() -> pa.Array:
    return term_keys([noun for noun in load_wordnet().frequencies("n") if "_" in noun])


def _is_whole_word(candidates: pa.Table, words: TermWords) -> np.ndarray:
    keys, freq = as_text(candidates["key"]), candidates["freq"].to_numpy()
    alone, is_ordinary = share(candidates, "alone"), general.is_ordinary(keys)
    uses = words.least(words.values("freq")) * (words.sizes == 1)
    is_piece = (words.sizes == 1) & (freq >= _PIECE_FREQ)
    is_piece &= words.least(words.values("in_phrase")) >= _PIECE_IN_PHRASE * freq
    is_piece &= alone <= np.where(is_ordinary, 0, _PIECE_ALONE)
    is_lookalike = matches(keys, r"\p{Lu}")
    is_only_name = is_lookalike | (share(candidates, "as_name") > 0.9)
    is_piece |= is_only_name & ((alone < _NAME_ALONE) | matches(keys, r"^.\.?$"))
    is_heading = is_lookalike & (alone * freq < _USE_SHARE * uses)
    is_heading &= candidates["long_form"].is_null().to_numpy()
    is_mistagged = ~is_ordinary & ~is_lookalike & (freq < _USE_SHARE * uses)
    # "cells" has a row of its own if it was ever tagged as a singular.
    is_plural = mask(pc.ends_with(keys, "s")) & mask(pc.not_equal(singular(keys), keys))
    is_mistagged |= is_plural & ~is_only_name & (freq < _USE_SHARE * uses)
    return ~(is_piece | is_heading | is_mistagged)
