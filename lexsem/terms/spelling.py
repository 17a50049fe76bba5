"""One key for all spellings of a term: case, hyphen or space, 's, and the head's plural.

>>> term_keys(pa.array(["T-cells", "Parkinson's disease", "conflicts of interest"])).to_pylist()
['t cell', 'parkinson disease', 'conflict of interest']
"""

import re
from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.terms import general

TEXT = pa.large_string()
NOUN_TAGS, NAME_TAGS = ("NN", "NNS"), ("NNP", "NNPS")
_HYPHENS = "-‐‑–"
_UNTIDY = rf"[{_HYPHENS}_'’.]|[^ -~]|  |^ | $"
_SEPARATORS = rf"[{_HYPHENS}\s\p{{Zs}}_]+"
_POSSESSIVE = r"(?:['’]s|['’])( |$)"
_INITIAL = r"(^| )([^\d ])\.( |$)"  # A tokenizer cannot tell "vitamin D." from "E. coli".
# A longer ordinary word in capitals is a heading, such as RESULTS.
_LONGEST_LOOKALIKE_ACRONYM = 5

Texts: TypeAlias = pa.Array | pa.ChunkedArray | Sequence[str]


def as_text(texts: Texts) -> pa.Array:
    if isinstance(texts, pa.ChunkedArray):
        texts = texts.combine_chunks()
    return texts.cast(TEXT) if isinstance(texts, pa.Array) else pa.array(list(texts), TEXT)


def text(value: str) -> pa.Scalar:
    return pa.scalar(value, TEXT)


def mask(values: pa.Array) -> np.ndarray:
    return values.to_numpy(zero_copy_only=False)


def among(values: pa.Array, members: Sequence[str]) -> np.ndarray:
    return mask(pc.is_in(values, as_text(members)))


def matches(texts: Texts, pattern: str) -> np.ndarray:
    return mask(pc.match_substring_regex(as_text(texts), pattern))


def has_space(texts: pa.Array) -> np.ndarray:
    return mask(pc.match_substring(texts, " "))


def buffers(texts: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """For kernels: the bytes of strings, and the offset of each string and of the end."""
    if not len(texts):
        return np.empty(0, np.uint8), np.zeros(1, np.int64)
    _, offsets, data = (texts := texts.cast(TEXT)).buffers()
    bounds = np.frombuffer(offsets, np.int64)[texts.offset :][: len(texts) + 1]
    return np.frombuffer(data or b"", np.uint8)[bounds[0] : bounds[-1]].copy(), bounds - bounds[0]


def _where(chosen: np.ndarray, change: Callable[[pa.Array], pa.Array], texts: pa.Array) -> pa.Array:
    """Change only the chosen texts. Most need nothing, and regular expressions are slow."""
    if not chosen.any():
        return texts
    return pc.replace_with_mask(texts, chosen, change(texts.filter(chosen)))


def term_keys(texts: Texts) -> pa.Array:
    """What the spellings of a term have in common. The texts are in NFC."""
    return singular_heads(plain_words(as_text(texts)))


def noun_keys(nouns: pa.Array) -> pa.Array:
    """The key by which each entry of the column `noun` is found. A single word is its own."""
    return _where(matches(nouns, f"[{_HYPHENS} _]"), term_keys, nouns)


def plain_words(texts: pa.Array) -> pa.Array:
    """Lower-case words with one space between them. A hyphen or 's alone becomes empty."""
    texts = pc.utf8_lower(texts.cast(TEXT))
    is_untidy = ~mask(pc.utf8_is_alnum(texts))
    is_untidy[is_untidy] = matches(texts.filter(is_untidy), _UNTIDY)
    return _where(is_untidy, _tidied, texts)


def _tidied(texts: pa.Array) -> pa.Array:
    texts = pc.replace_substring_regex(texts, _SEPARATORS, " ")
    texts = pc.replace_substring_regex(texts, _POSSESSIVE, r"\1")
    for _ in range(2):  # Neighbouring initials share a space, so one pass finds every other.
        texts = pc.replace_substring_regex(texts, _INITIAL, r"\1\2\3")
    return pc.utf8_trim(pc.replace_substring(texts, "  ", " "), " ")


def singular_heads(texts: pa.Array) -> pa.Array:
    """Plain words with the last one in the singular, and each one that stands before "of"."""
    is_phrase = has_space(texts)
    return _where(is_phrase, _singular_phrases, _where(~is_phrase, singular, texts))


def _singular_phrases(phrases: pa.Array) -> pa.Array:
    lists = pc.split_pattern(phrases, " ")
    words = lists.flatten()
    is_head = np.roll(mask(pc.equal(words, "of")), -1)
    is_head[lists.offsets.to_numpy()[1:] - 1] = True
    heads = words.filter(is_head).dictionary_encode()
    words = pc.replace_with_mask(words, is_head, singular(heads.dictionary).take(heads.indices))
    return pc.binary_join(pa.ListArray.from_arrays(lists.offsets, words), text(" "))


def singular(words: pa.Array) -> pa.Array:
    """From the lower-case word alone, so that a wrong tag cannot split a term's spellings."""
    singulars = pc.coalesce(general.irregular_singular(words).cast(TEXT), regular_singular(words))
    # A tokenizer cuts "hiv/aids" in three, and its last token must get the same singular.
    has_slash = pc.match_substring(words, "/")
    if not has_slash.true_count:
        return singulars
    parts = pc.split_pattern(words.filter(has_slash), "/", max_splits=1, reverse=True)
    first, last = (pc.list_element(parts, at) for at in (0, 1))
    joined = pc.binary_join_element_wise(first, singular(last), text("/"))
    return pc.replace_with_mask(singulars, has_slash, joined)


def regular_singular(words: pa.Array) -> pa.Array:
    return _where(mask(pc.ends_with(words, "s")), _without_s, words)


def _without_s(words: pa.Array) -> pa.Array:
    def ending(*endings: str) -> np.ndarray:
        return np.any([mask(pc.ends_with(words, each)) for each in endings], axis=0)

    def cut(letters: int) -> pa.Array:
        return pc.utf8_slice_codeunits(words, 0, -letters)

    length = mask(pc.utf8_length(words))
    is_plural = mask(pc.utf8_is_alpha(pc.utf8_slice_codeunits(words, -4))) & (length > 3)
    singulars = pc.if_else(is_plural & ~ending("ss", "us", "is"), cut(1), words)
    singulars = pc.if_else(ending("sses", "xes", "ches", "shes"), cut(2), singulars)
    with_y = pc.binary_join_element_wise(cut(3), text("y"), text(""))
    return pc.if_else(ending("ies") & (length > 4), with_y, singulars)


def with_plural_kept(keys: pa.Array, spellings: pa.Array, chosen: np.ndarray) -> pa.Array:
    """The chosen keys get their last word as spelled: "united states", "bill of rights"."""

    def respell(phrases: pa.Array) -> pa.Array:
        firsts = pc.replace_substring_regex(phrases, "[^ ]*$", "", max_replacements=1)
        lasts = pc.replace_substring_regex(plain_words(spellings.filter(chosen)), "^.* ", "")
        return pc.binary_join_element_wise(firsts, lasts, text(""))

    return _where(chosen, respell, keys)


def headword(noun: str, forms: Sequence[str]) -> str:
    """A term's commonest form that is no plural: "T cell", though "T cells" may be commoner."""

    def letters(form: str) -> str:
        return re.sub(r"['’]s\b|[\W_]", "", form.lower())

    return next((form for form in forms if letters(form) == letters(noun)), noun)


def word_names(words: pa.Array, tags: pa.Array, lemmas: pa.Array) -> pa.Array:
    """The key of each token as a term by itself.

    A name or acronym keeps its capitals if it looks like an ordinary word: Apple, AIDS, WHO.
    Any other word is one term whatever its case and tag: NaCl is nacl.
    """
    stems = pc.ascii_rtrim(words, "s")
    tails = pc.utf8_slice_codeunits(stems, 1)
    is_acronym = mask(pc.not_equal(tails, pc.utf8_lower(tails))) & mask(pc.utf8_is_alnum(stems))
    is_acronym &= mask(pc.utf8_length(stems)) <= _LONGEST_LOOKALIKE_ACRONYM
    names = pc.if_else(among(tags, (*NOUN_TAGS, "NNPS")), lemmas, words)
    names = plain_words(pc.if_else(is_acronym, stems, names))
    names = _where(has_space(names), _singular_phrases, names)
    is_apart = is_acronym | (among(tags, NAME_TAGS) & ~mask(pc.utf8_is_lower(words)))
    is_apart[is_apart] = general.is_ordinary(names.filter(is_apart))
    names = _where(is_apart & is_acronym, pc.utf8_upper, names)
    return _where(is_apart & ~is_acronym, pc.utf8_capitalize, names)


def is_joiner(plain: pa.Array, words: pa.Array, tags: pa.Array) -> np.ndarray:
    """Whether each token is a hyphen or possessive, which a term may hold or lack. No dash is."""
    is_hyphen = among(words, tuple(_HYPHENS)) & ~among(tags, (",", ":"))
    return is_hyphen | (among(tags, ("POS",)) & mask(pc.equal(plain, "")))
