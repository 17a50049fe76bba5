"""Lemmas from words and their Penn tags: WordNet's where it knows the word, else by rule.

>>> lemmatize(pa.array(["Geese", "vlogs", "was"]), pa.array(["NNS", "NNS", "VBD"])).to_pylist()
['goose', 'vlog', 'be']

Proper nouns and "I" keep their capitals. All else is in lower case.
"""

import re
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.tagging.features import fold
from lexsem.wordnet import load_wordnet
from lexsem.wordnet.graph import ENDINGS

# Inflected tags: WordNet's part of speech, and the regular ending.
_INFLECTED = {
    **dict.fromkeys(["NNS", "NNPS"], ("n", ("s", "men"))),
    **dict.fromkeys(["VBD", "VBN"], ("v", ("ed",))),
    **dict.fromkeys(["JJR", "RBR"], ("a", ("er",))),
    **dict.fromkeys(["JJS", "RBS"], ("a", ("est",))),
    "VBG": ("v", ("ing",)),
    "VBZ": ("v", ("s",)),
}
_AS_WRITTEN = ("NNP", "ADD", "SYM", "NFP")

# Tags, then word:lemma.
_CLOSED_CLASSES = {
    "VB VBP VBZ VBD VBN VBG": """am:be are:be 'm:be m:be 're:be re:be r:be 's:be s:be ai:be is:be
        've:have ve:have 'd:have gon:go wan:want""",
    "MD": "ca:can wo:will 'll:will ll:will 'd:would d:would sha:shall",
    "RB": "n't:not nt:not",
    "TO": "na:to ta:to",
    "DT": "an:a",
    "PRP": "i:I 's:us",
    "JJR RBR": "more:more less:less further:further farther:far worse:bad",
    "JJS RBS": "most:most least:least furthest:far farthest:far",
    "RBR RBS": "better:well best:well",
    "NNS": """goods:goods means:means troops:troops remains:remains odds:odds lives:life
        leaves:leaf bases:base media:media data:data""",
}
_FIXED = {
    (word, tag): lemma
    for tags, pairs in _CLOSED_CLASSES.items()
    for tag in tags.split()
    for word, lemma in (pair.split(":") for pair in pairs.split())
}

# For words that WordNet lacks. The first rule that matches the word's last letters is used.
_PLURAL = [
    (r"(?<=[^aeiou])ies", "y"),
    (r"(?:(?<=ss|zz|ch|sh)|(?<=x))es", ""),
    (r"(?<=..[^aeiou])men", "man"),
    (r"(?<=[^s'])'?s", ""),
]
_SILENT_E = r"(?:(?<=[^aeo]at|[^aeiou][aiu][dkmr]|[^aeo][iy][sz]|.[bcdfgkpt]l|..[cvu]))"
_GUESSES = {
    "n": _PLURAL,
    "v": [
        (r"(?<=..)ied", "y"),
        (r"(?<=..)([bdgkmnprt])\1(?:ed|ing)", r"\1"),
        (_SILENT_E + r"(?:ed|ing)", "e"),
        (r"(?<=..)(?:ed|ing)", ""),
        *_PLURAL[:2],
        _PLURAL[-1],
    ],
    "a": [
        (r"(?<=..)i(?:er|est)", "y"),
        (r"(?<=..)([bdgmnpt])\1(?:er|est)", r"\1"),
        (r"(?<=...)(?:er|est)", ""),
    ],
}
_TAIL = 10  # letters that a guess looks at


def lemmatize(words: pa.Array, tags: pa.Array) -> pa.Array:
    """The lemma of each word, as a large_string array."""
    words, tags = words.cast(pa.large_string()), tags.cast(pa.large_string())
    folded = fold(words)
    lemmas = pc.if_else(_among(tags, _AS_WRITTEN), words, folded)
    changes = pc.or_(_among(tags, tuple(_INFLECTED)), _among(folded, _fixed_words()))
    columns = (column.filter(changes).to_pylist() for column in (words, lemmas, tags))
    changed = pa.array(list(map(_lemma, *columns)), pa.large_string())
    places = np.arange(len(words))
    places[changes.to_numpy(zero_copy_only=False)] = len(words) + np.arange(len(changed))
    return pa.concat_arrays([lemmas, changed]).take(places)


@cache
def _fixed_words() -> tuple[str, ...]:
    return tuple({word for word, _ in _FIXED})


def _among(values: pa.Array, members: tuple[str, ...]) -> pa.Array:
    return pc.is_in(values, pa.array(members, pa.large_string()))


def _lemma(word: str, plain: str, tag: str) -> str:
    if (plain, tag) in _FIXED or tag not in _INFLECTED:
        return _FIXED.get((plain, tag), plain)
    pos, endings = _INFLECTED[tag]
    base = _known_base(plain, pos, endings)
    if base is None:
        prefix, hyphen, last = plain.rpartition("-")
        base = prefix + hyphen + ((hyphen and _known_base(last, pos, endings)) or _guess(last, pos))
    if tag != "NNPS":
        return base
    return word[: len(base)] if plain.startswith(base) else word[0] + base[1:]


def _known_base(word: str, pos: str, endings: tuple[str, ...]) -> str | None:
    """The commonest WordNet lemma of which the word is this kind of form."""
    counts, irregular = _wordnet(pos)
    bases = irregular.get(word)
    if bases and (word not in bases or pos != "n"):
        return max(bases, key=lambda base: counts.get(base, -1))
    best = None
    if word.endswith(endings):
        for ending, replacement in ENDINGS[pos]:
            if word.endswith(ending):
                base = word[: -len(ending)] + replacement
                if base in counts and (best is None or counts[base] > counts[best]):
                    best = base
    # A plural such as "species" or "physics" is its own lemma.
    if word in counts and (best is None or (pos == "n" and counts[word] > 4 * counts[best] + 2)):
        return word
    return best


def _guess(word: str, pos: str) -> str:
    for rule, replacement in _rules(pos):
        if match := rule.search(word, max(0, len(word) - _TAIL)):
            return word[: match.start()] + (match[1] if match.lastindex else replacement)
    return word


@cache
def _rules(pos: str) -> list[tuple[re.Pattern, str]]:
    return [(re.compile(ending + r"\Z"), replacement) for ending, replacement in _GUESSES[pos]]


@cache
def _wordnet(pos: str) -> tuple[dict[str, int], dict[str, list[str]]]:
    wordnet = load_wordnet()
    return wordnet.frequencies(pos), wordnet.irregular[pos]
