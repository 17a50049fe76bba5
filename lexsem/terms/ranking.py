"""A candidate's score: how much it is a unit, and how typical it is of this corpus."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.terms.spelling import as_text, mask, matches
from lexsem.terms.words import TermWords

# Round numbers, set by hand. `benchmarks/terms.py` shows what weights from other domains score.
WEIGHTS = {
    "keyness": 0.5,
    "topic": 6.0,
    "common_here": -0.2,
    "common_in_english": -0.2,
    "name": 2.5,
    "phrase_freq": 0.5,
    "phrase_alone": 0.5,
    "phrase_cut_short": -0.5,
    "fragment": -1.0,
    "extra_words": -0.5,
    "hyphenated": 1.0,
    "symbol": -1.0,
    "defined": 1.0,
}
BEST_FIRST = [("score", "descending"), ("freq", "descending"), ("term", "ascending")]


def features(candidates: pa.Table, words: TermWords, is_whole: np.ndarray) -> dict[str, np.ndarray]:
    freq, alone = (candidates[name].to_numpy() for name in ("freq", "alone"))
    forms = as_text(candidates["form"])

    is_phrase, has_hyphen = words.sizes > 1, matches(forms, "-")
    is_symbol = matches(forms, r"(^| )[^ ]{1,2}( |$)|[^\pL '’]") & ~matches(
        forms, r"^\p{Lu}{2,}$| (of|for) "
    )
    is_symbol &= ~has_hyphen
    name = (
        candidates["as_name"].to_numpy()
        / freq
        * matches(forms, r"^\p{Lu}")
        * (is_phrase | ~is_symbol)
    )
    keys = as_text(candidates["key"])
    common = (1 - name) * mask(pc.equal(keys, pc.utf8_lower(keys)))
    return {
        "keyness": words.mean(words.values("keyness")) * ~is_phrase * common,
        "topic": words.mean(words.values("topic")) * common,
        "common_here": words.mean(np.log(np.maximum(words.values("freq"), 1))),
        "common_in_english": words.mean(np.log1p(words.values("general_rate"))),
        "name": name,
        "phrase_freq": np.log(freq) * is_phrase,
        "phrase_alone": np.log1p(alone) * is_phrase * is_whole,
        "phrase_cut_short": candidates["extended_right"].to_numpy() / freq * is_phrase,
        "fragment": ~is_whole | (alone == 0),
        "extra_words": np.maximum(words.sizes - 2, 0),
        "hyphenated": has_hyphen * common,
        "symbol": is_symbol,
        "defined": candidates["long_form"].is_valid().to_numpy(),
    }


def scores(candidates: pa.Table, words: TermWords, is_whole: np.ndarray) -> np.ndarray:
    found = features(candidates, words, is_whole)
    return np.sum([weight * found[name] for name, weight in WEIGHTS.items()], axis=0)
