"""One key for all spellings of a term: case, hyphen or space, 's, and the head's plural.

>>> term_keys(pa.array(["T-cells", "Parkinson's disease", "conflicts of interest"])).to_pylist()
['t cell', 'parkinson disease', 'conflict of interest']
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.terms import general

TEXT = pa.large_string()
HYPHENS = "-‐‑–"
_SEPARATORS = rf"[{HYPHENS}\s\p{{Zs}}_]+"
_POSSESSIVE = r"(?:['’]s|['’])( |$)"
_INITIAL = r"(^| )(\pL)\.( |$)"  # A tokenizer cannot tell "vitamin D." from "E. coli".
_UNTIDY = rf"[{HYPHENS}_'’.]|[^ -~]|  |^ | $"
_REGULAR_PLURALS = [
    (r"(\pL[^aeiou])ies$", r"\1y"),
    (r"(ss|x|ch|sh)es$", r"\1"),
    (r"(\pL\pL[^sui\PL])s$", r"\1"),
]
_ACRONYM = r"^\p{Lu}[\p{Lu}\d]+s?$"
# A longer ordinary word in capitals is a heading, such as RESULTS.
_LONGEST_LOOKALIKE_ACRONYM = 5
NOUN_TAGS, NAME_TAGS = ("NN", "NNS"), ("NNP", "NNPS")


def text(value: str) -> pa.Scalar:
    return pa.scalar(value, TEXT)


def mask(values: pa.Array) -> np.ndarray:
    return values.to_numpy(zero_copy_only=False)


def among(values: pa.Array, members: tuple[str, ...]) -> np.ndarray:
    return mask(pc.is_in(values, pa.array(members, TEXT)))


def buffers(texts: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """For kernels: the bytes of strings, and the offset of each string and of the end."""
    if not len(texts):
        return np.empty(0, np.uint8), np.zeros(1, np.int64)
    _, offsets, data = (texts := texts.cast(TEXT)).buffers()
    bounds = np.frombuffer(offsets, np.int64)[texts.offset :][: len(texts) + 1]
    return np.frombuffer(data or b"", np.uint8)[bounds[0] : bounds[-1]].copy(), bounds - bounds[0]


def plain_words(texts: pa.Array) -> pa.Array:
    """Lower-case words with one space between them. A hyphen or 's alone becomes empty."""
    texts = pc.utf8_lower(texts.cast(TEXT))
    untidy = pc.match_substring_regex(texts, _UNTIDY)
    tidied = pc.replace_substring_regex(texts.filter(untidy), _SEPARATORS, " ")
    tidied = pc.replace_substring_regex(tidied, _POSSESSIVE, r"\1")
    for _ in range(2):  # Neighbouring initials share a space, so one pass finds every other.
        tidied = pc.replace_substring_regex(tidied, _INITIAL, r"\1\2\3")
    tidied = pc.utf8_trim(pc.replace_substring(tidied, "  ", " "), " ")
    return pc.replace_with_mask(texts, untidy, tidied)


def regular_singular(words: pa.Array) -> pa.Array:
    plural = pc.ends_with(words, "s")
    written = singulars = words.filter(plural)
    for ending, replacement in reversed(_REGULAR_PLURALS):
        replaced = pc.replace_substring_regex(written, ending, replacement)
        singulars = pc.if_else(pc.equal(replaced, written), singulars, replaced)
    return pc.replace_with_mask(words, plural, singulars)


def singular(words: pa.Array) -> pa.Array:
    """From the lower-case word alone, so that a wrong tag cannot split a term's spellings."""
    # A tokenizer cuts "hiv/aids" in three, and its last token must get the same singular.
    has_slash = pc.match_substring(words, "/")
    firsts = pc.replace_substring_regex(words.filter(has_slash), "[^/]*$", "", max_replacements=1)
    lasts = pc.replace_substring_regex(words.filter(has_slash), "^.*/", "")
    words = pc.replace_with_mask(words, has_slash, lasts)
    words = pc.coalesce(general.irregular_singular(words).cast(TEXT), regular_singular(words))
    joined = pc.binary_join_element_wise(firsts, words.filter(has_slash), text(""))
    return pc.replace_with_mask(words, has_slash, joined)


def singular_heads(phrases: pa.Array) -> pa.Array:
    """Plain words with the last one in the singular, and each one that stands before "of"."""
    lists = pc.split_pattern(phrases, " ")
    words = lists.flatten()
    is_head = np.roll(mask(pc.equal(words, "of")), -1)
    is_head[lists.offsets.to_numpy()[1:] - 1] = True
    heads = words.filter(is_head).dictionary_encode()
    words = pc.replace_with_mask(words, is_head, singular(heads.dictionary).take(heads.indices))
    return pc.binary_join(pa.ListArray.from_arrays(lists.offsets, words), text(" "))


def term_keys(texts: pa.Array | pa.ChunkedArray) -> pa.Array:
    """What the spellings of a term have in common. The texts are in NFC."""
    return singular_heads(plain_words(as_text(texts)))


def as_text(texts: pa.Array | pa.ChunkedArray | list[str]) -> pa.Array:
    if isinstance(texts, list):
        return pa.array(texts, TEXT)
    return (texts.combine_chunks() if isinstance(texts, pa.ChunkedArray) else texts).cast(TEXT)


def word_names(words: pa.Array, tags: pa.Array, lemmas: pa.Array) -> pa.Array:
    """The key of each token as a term by itself.

    A name or acronym keeps its capitals if it looks like an ordinary word: Apple, AIDS, WHO.
    Any other word is one term whatever its case and tag: NaCl is nacl.
    """
    names = pc.if_else(among(tags, (*NOUN_TAGS, "NNPS")), lemmas, words)
    capitals = mask(pc.not_equal(words, pc.utf8_lower(words)))
    is_acronym = capitals.copy()
    is_acronym[capitals] = mask(pc.match_substring_regex(words.filter(capitals), _ACRONYM))
    acronyms = pc.utf8_rtrim(words.filter(is_acronym), "s")
    is_short = mask(pc.utf8_length(acronyms)) <= _LONGEST_LOOKALIKE_ACRONYM
    is_acronym[is_acronym] = is_short
    names = plain_words(pc.replace_with_mask(names, is_acronym, acronyms.filter(is_short)))
    has_parts = pc.match_substring(names, " ")
    names = pc.replace_with_mask(names, has_parts, singular_heads(names.filter(has_parts)))
    is_apart = is_acronym | (capitals & among(tags, NAME_TAGS))
    is_apart[is_apart] = general.is_ordinary(names.filter(is_apart))
    apart = names.filter(is_apart)
    apart = pc.if_else(is_acronym[is_apart], pc.utf8_upper(apart), pc.utf8_capitalize(apart))
    return pc.replace_with_mask(names, is_apart, apart)


def is_joiner(plain: pa.Array, words: pa.Array, tags: pa.Array) -> np.ndarray:
    """Whether each token is a hyphen or possessive, which a term may hold or lack. No dash is."""
    is_hyphen = among(words, tuple(HYPHENS)) & ~among(tags, (",", ":"))
    return is_hyphen | (among(tags, ("POS",)) & mask(pc.equal(plain, "")))


def with_plural_kept(keys: pa.Array, spellings: pa.Array) -> pa.Array:
    """Each key with its last word as the spelling has it: "united states", "bill of rights"."""
    firsts = pc.replace_substring_regex(keys, "[^ ]*$", "", max_replacements=1)
    lasts = pc.replace_substring_regex(plain_words(spellings), "^.* ", "")
    return pc.binary_join_element_wise(firsts, lasts, text(""))


def noun_keys(nouns: pa.Array) -> pa.Array:
    """The key by which each entry of the column `noun` is found. A single word is its own."""
    has_parts = pc.match_substring_regex(nouns, f"[{HYPHENS} _]")
    return pc.replace_with_mask(nouns, has_parts, term_keys(nouns.filter(has_parts)))
