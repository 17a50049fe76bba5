"""Lemmas from words and their Penn tags: WordNet's where it knows the word, else by rule.

>>> lemmatize(pa.array(["Geese", "vlogs", "was"]), pa.array(["NNS", "NNS", "VBD"])).to_pylist()
['goose', 'vlog', 'be']

A lemma is in lower case, unless the capitals belong to the word: Paris, French, DNA, I.
"""

import re
from collections.abc import Collection
from functools import cache, lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.tagging.features import fold
from lexsem.wordnet import POS, load_wordnet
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
_UNINFLECTED = {"NN": "n", "JJ": "a"}
_ALL_ENDINGS = {"n": ("s", "men"), "v": ("s", "ed", "ing"), "a": ("er", "est"), "r": ()}
# Those that WordNet lacks.
_PRONOUNS_AND_PARTICLES = """the of and to that with for this these those from which you your
    yours we our ours they their theirs them she his her hers him my if would should could shall
    ought cannot into onto upon than what when where who whom whose how whether while because
    since until unless although whereas without against among amongst during toward towards
    beside itself himself herself myself yourself themselves ourselves anything something
    everything anyone everyone anybody everybody others else whenever whereby wherein whichever
    whoever nor via versus"""
_FUNCTION_WORDS = frozenset(_PRONOUNS_AND_PARTICLES.split())
_AS_WRITTEN = ("NNP", "ADD", "SYM", "NFP")

# Tags, then word:lemma.
_CLOSED_CLASSES = {
    "VB VBP VBZ VBD VBN VBG": """am:be are:be 'm:be m:be 're:be re:be r:be 's:be `s:be s:be
        ai:be is:be 've:have ve:have 'd:have gon:go wan:want""",
    "MD": "ca:can wo:will 'll:will ll:will 'd:would d:would sha:shall",
    "RB": "n't:not nt:not",
    "TO": "na:to ta:to",
    "DT": "an:a",
    "PRP": "i:I 's:us",
    "JJR RBR": "more:more less:less further:further farther:far worse:bad",
    "JJS RBS": "most:most least:least furthest:far farthest:far",
    "RBR RBS": "better:well best:well",
    "NNS": """goods:goods means:means troops:troops remains:remains odds:odds pants:pants
        jeans:jeans regards:regards proceedings:proceedings lives:life leaves:leaf bases:base
        media:media data:data monies:money shingles:shingles facies:facies synapses:synapse""",
    "NN": "am:a.m. pm:p.m. a.m:a.m. p.m:p.m. fungi:fungus teeth:tooth",
}
_FIXED = {
    (word, tag): lemma
    for tags, pairs in _CLOSED_CLASSES.items()
    for tag in tags.split()
    for word, lemma in (pair.split(":") for pair in pairs.split())
}
_FIXED_WORDS = {word for word, _ in _FIXED}

# For words that WordNet lacks. The first rule that matches the word's last letters is used.
_PLURAL = [
    (r"(?<=[^aeiou])ies", "y"),
    (r"(?:(?<=ss|zz|ch|sh)|(?<=x))es", ""),
    (r"(?<=..[^aeiou])men", "man"),
    (r"(?<=oly|the|ene|phy)ses", "sis"),
    (r"(?<=[^s'`0])'?s", ""),
]
_SILENT_E = r"(?<=[^aeo][au]t|[^aeiou][aiu][bdgkmnrl]|.[^sz][sz]|.[bcdfgkptz]l|.[dlr]g|..[cvu])"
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
# Latin words and fields of study, which only look like plurals.
_NO_PLURAL = re.compile(
    r"(?:[^c][ie]cans|albicans|elegans|formans|migrans|mutans|viridans|erans|minans|ternans|ferens"
    r"|sapiens|fringens|escens|oides|(?:py|cyt|aer)ogenes|amnios|[sx]is|itis|[ai][lr]is|...[^e]us"
    r"|dynamics|kinetics|nomics|teomics|glyphics|pylori|influenzae|pneumoniae|cerevisiae|leprae"
    r"|dysenteriae|gonorrhoeae|tendineae|^data|media)\Z"
)
_ACRONYMS = ("aids", "sirs", "pots", "tens")  # In capitals, seldom the common word's plural.
_MIN_HEAD = 6  # letters of a known plural at the end of an unknown word: "hanta|viruses"
_TAIL = 10  # letters that a guess looks at


def lemmatize(words: pa.Array, tags: pa.Array) -> pa.Array:
    """The lemma of each word, as a large_string array."""
    words, tags = words.cast(pa.large_string()), tags.cast(pa.large_string())
    folded = fold(words)
    lemmas = pc.if_else(_among(tags, _AS_WRITTEN), words, folded)
    # Most words are their own lemma. Only the others are worth a Python call.
    changes = pc.or_(_among(tags, _INFLECTED), _among(folded, _FIXED_WORDS))
    changes = pc.or_(changes, pc.and_(_among(tags, _UNINFLECTED), pc.not_equal(words, folded)))
    may_be_plural = pc.match_substring_regex(folded, "(?:[^sui]s|[ia]|ae|ice|eet|eese|ren)$")
    changes = pc.or_(changes, pc.and_(pc.equal(tags, "NN"), may_be_plural))
    columns = (column.filter(changes).to_pylist() for column in (words, lemmas, tags))
    changed = pa.array(list(map(_lemma, *columns)), pa.large_string())
    return pc.replace_with_mask(lemmas, changes, changed)


@lru_cache(1 << 16)
def is_english(word: str) -> bool:
    """Whether a lower-case word is a function word, or a form of a word that WordNet has."""
    return word in _FUNCTION_WORDS or any(
        _known_base(word, pos, endings) for pos, endings in _ALL_ENDINGS.items()
    )


def _among(values: pa.Array, members: Collection[str]) -> pa.Array:
    return pc.is_in(values, pa.array(list(members), pa.large_string()))


def _lemma(word: str, plain: str, tag: str) -> str:
    if (plain, tag) in _FIXED:
        return _FIXED[plain, tag]
    if tag in ("NNS", "NNPS") and _is_acronym(word, plain):
        return word
    if tag in _INFLECTED:
        pos, endings = _INFLECTED[tag]
        base = _known_base(plain, pos, endings)
        if base is None:
            prefix, hyphen, last = plain.rpartition("-")
            known = hyphen and _known_base(last, pos, endings)
            if not known and tag == "NNS":
                known = _singular_of_term(last)
            base = prefix + hyphen + (known or _guess(last, pos))
    elif tag == "NN" and not word[1:2].isupper():
        pos, base = "n", _singular_despite_tag(plain)
    elif tag in _UNINFLECTED:
        pos, base = _UNINFLECTED[tag], plain
    else:
        return plain
    if word == plain or not (tag == "NNPS" or base in _capitalised(pos)):
        return base
    return word[: len(base)] if word.lower().startswith(base) else word[0] + base[1:]


def _is_acronym(word: str, plain: str) -> bool:
    """SIRS and QRS are no plurals, as against RESULTS, DOGS and CDs."""
    if not word.endswith("S") or not word.rpartition("-")[2].isupper():
        return False
    last = plain.rpartition("-")[2]
    base = _known_base(last, "n", ("s",)) or ""
    is_common = len(base) > 2 and _counts("n").get(base, 0) >= 15 and last not in _ACRONYMS
    return not (is_common or len(base) > 4 or len(last) > 7)


def _singular_of_term(word: str) -> str | None:
    """For a plural that WordNet lacks, if more is known than its last letters."""
    if _NO_PLURAL.search(word, max(0, len(word) - 16)):
        return word
    if word.endswith("oses") and (word[:-2] + "is" in _counts("n") or not is_english(word[:-1])):
        return word[:-2] + "is"
    if word.endswith("ae"):
        return word[:-1] if word[:-1] in _counts("n") else _singular_of_compound(word)
    return _singular_of_compound(word) if word.endswith(("es", "i", "a", "en")) else None


def _singular_of_compound(word: str) -> str | None:
    for start in range(max(2, len(word) - 20), len(word) - _MIN_HEAD + 1):
        if base := _known_base(word[start:], "n", ("s",)):
            return word[:start] + base
    return word[:-1] + "us" if word.endswith("cocci") else None


def _singular_despite_tag(word: str) -> str:
    """The tagger takes rare plurals for singulars: "ganglia", "adenocarcinomas"."""
    if word in _counts("n") or len(word) < 3 or _NO_PLURAL.search(word, max(0, len(word) - 16)):
        return word
    if not word.endswith("s"):
        return _known_base(word, "n", ()) or _singular_of_term(word) or word
    if word.endswith(("omas", "ias", "cytes")) and len(word) > 6:
        return word[:-1]
    is_plain = len(word) > 4 and not word.endswith(("ss", "us", "is", "ics"))
    return (is_plain and _known_base(word, "n", ("s",))) or word


def _known_base(word: str, pos: str, endings: tuple[str, ...]) -> str | None:
    """The commonest WordNet lemma of which the word is this kind of form."""
    counts = _counts(pos)
    bases = list(_irregular(pos).get(word, ()))
    if word.endswith(endings):
        for ending, replacement in _endings(pos).get(word[-1], ()):
            if word.endswith(ending) and (base := word[: -len(ending)] + replacement) in counts:
                bases.append(base)
    best = bases[0] if bases else None
    if len(bases) > 1:
        best = max(bases, key=lambda base: counts.get(base, -1))
    # A plural such as "species" or "physics" is its own lemma.
    if word in counts and (not best or (pos == "n" and counts[word] > 4 * counts.get(best, 0) + 2)):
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
def _irregular(pos: str) -> dict[str, list[str]]:
    # WordNet's lists also respell: "comics" is given as "comic_strip".
    return {
        form: [base for base in bases if "_" not in base and base.count("-") == form.count("-")]
        for form, bases in load_wordnet().irregular[pos].items()
    }


@cache
def _endings(pos: str) -> dict[str, list[list[str]]]:
    """WordNet's rules, by their last letter."""
    return {last: [r for r in ENDINGS[pos] if r[0][-1] == last] for last in "sndgrt"}


@cache
def _counts(pos: str) -> dict[str, int]:
    return load_wordnet().frequencies(pos)


@cache
def _capitalised(pos: str) -> set[str]:
    """The lemmas that have a capital in their commonest sense."""
    wordnet = load_wordnet()
    senses = np.flatnonzero(wordnet.sense_pos == POS.index(pos))
    lemmas, firsts = np.unique(wordnet.sense_lemma[senses], return_index=True)
    return {wordnet.lemmas[lemma] for lemma in lemmas[wordnet.sense_capital[senses[firsts]] > 0]}
