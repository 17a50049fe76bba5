"""A term as someone typed it -> the noun under which it was counted.

>>> resolver = Resolver(["t cell", "tumor", "apple", "Apple"])
>>> resolver.resolve_all(["T-cells", "tumors", "Apple", "apples", "pear"])
['t cell', 'tumor', 'Apple', 'apple', None]
"""

import difflib
import unicodedata
from collections.abc import Iterable
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike

from lexsem.errors import LexsemError
from lexsem.terms import general
from lexsem.terms.spelling import Texts, as_text, mask, plain_words, term_keys

# A tagger leaves a few plurals as nouns of their own. One gives way to a noun this much commoner.
_STRAY_RATIO = 3
_COMPARED = 2000  # Nouns that are compared letter by letter with a term that does not occur.
_LONGEST_COMPARED = 100


def typed_terms(typed: Iterable[str]) -> pa.Array:
    """What users typed, trimmed and in NFC."""
    texts = [unicodedata.normalize("NFC", term.strip()) for term in typed]
    try:
        return as_text(texts)
    except UnicodeEncodeError as error:
        raise LexsemError(f"{error.object!r} is no word. Give it in UTF-8.") from None


class Resolver:
    """`nouns` and `freq` are the columns of the table `nouns`, or any other list of nouns."""

    def __init__(self, nouns: Texts | np.ndarray, freq: ArrayLike | None = None) -> None:
        self._nouns = as_text(nouns)
        self._freq = np.ones(len(self._nouns), np.int64) if freq is None else np.asarray(freq)

    @cached_property
    def _keys(self) -> pa.Array:
        return term_keys(self._nouns)

    def resolve(self, typed: str) -> str | None:
        """The noun that the term stands for, or None if it does not occur."""
        return self.resolve_all([typed])[0]

    def resolve_all(self, typed: Iterable[str]) -> list[str | None]:
        terms = typed_terms(typed)
        keys = term_keys(terms)
        # No plural changes a first letter, so most nouns need no key.
        initials = pc.utf8_lower(pc.utf8_slice_codeunits(self._nouns, 0, 1))
        rows = np.flatnonzero(mask(pc.is_in(initials, pc.utf8_slice_codeunits(keys, 0, 1))))
        noun_keys = term_keys(self._nouns.take(rows))
        is_wanted = mask(pc.is_in(noun_keys, keys))
        rows = rows[is_wanted]
        spellings: dict[str, dict[str, int]] = {}
        for key, noun, freq in zip(
            noun_keys.filter(is_wanted).to_pylist(),
            self._nouns.take(rows).to_pylist(),
            self._freq[rows].tolist(),
            strict=True,
        ):
            spellings.setdefault(key, {})[noun] = freq
        texts, found = terms.to_pylist(), [spellings.get(key) for key in keys.to_pylist()]
        # In a list such as "Bread, Rice, Apple", the capitals mark no names.
        is_ordinary = general.is_ordinary(keys)
        for has_style in (str.istitle, str.isupper):
            styled = [at for at, text in enumerate(texts) if has_style(text) and is_ordinary[at]]
            names = sum(texts[at] in (found[at] or texts[at : at + 1]) for at in styled)
            for at in styled if 2 * names < len(styled) else ():
                texts[at] = texts[at].lower()
        return [
            _choose(text, plain, nouns) if nouns else None
            for text, plain, nouns in zip(texts, plain_words(terms).to_pylist(), found, strict=True)
        ]

    def nearest(self, typed: str, limit: int = 3) -> list[str]:
        """The nouns that are spelled most like a term, best first."""
        key = term_keys(typed_terms([typed]))[0].as_py()[:_LONGEST_COMPARED]
        # Counting the letter pairs and triples that they share narrows the nouns down cheaply.
        size = 2 if len(key) < 6 else 3
        pieces = {key[at : at + size] for at in range(0, len(key) - size + 1, 1 + len(key) // 20)}
        shared = np.zeros(len(self._nouns))
        for piece in pieces:
            shared += mask(pc.match_substring(self._keys, piece))
        overlap = shared / (len(key) + mask(pc.utf8_length(self._keys)) + 1)
        rows = np.argsort(-overlap, kind="stable")[:_COMPARED]
        matcher = difflib.SequenceMatcher(b=key, autojunk=False)
        ranked = []
        for row, other in zip(rows.tolist(), self._keys.take(rows).to_pylist(), strict=True):
            matcher.set_seq1(other[:_LONGEST_COMPARED])
            if (likeness := matcher.ratio()) >= 0.5:
                # Among near misses the common noun is the likelier one, not another misspelling.
                ranked.append((-likeness - 0.02 * np.log10(max(self._freq[row], 1)), row))
        return [self._nouns[row].as_py() for _, row in sorted(ranked)[:limit]]


def _choose(typed: str, plain: str, freq: dict[str, int]) -> str:
    """One of the nouns that share the typed term's key."""
    for name in (typed, typed.removesuffix("'s"), typed.removesuffix("s")):
        name = name if name[1:] == name[1:].lower() else name.upper()  # cAMP is under CAMP.
        if name in freq and name != name.lower():
            return name
    common = [noun for noun in freq if noun == noun.lower()] or list(freq)
    commonest = max(common, key=freq.__getitem__)
    for noun in (typed.lower(), plain):
        if noun in freq and freq[noun] * _STRAY_RATIO >= freq[commonest]:
            return noun
    return commonest
