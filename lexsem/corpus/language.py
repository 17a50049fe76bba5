"""Whether a document is in another language than English.

>>> is_foreign("Nous voulons une politique plus juste pour les citoyens.")
True
>>> is_foreign("Imatinib, nilotinib, dasatinib, bosutinib, ponatinib")
False

Only evidence counts: another script, or running text of unknown words without English function
words. Lists, headings and names give none, and are kept.
"""

import re

from lexsem.tagging.lemmas import is_english

REASON = "documents that are not in English (--any-language keeps them)"

_WINDOW = 1500  # Characters from the start, the middle and the end.
# Without those that are as common in a neighbouring language: a, an, in, was, so, die, also.
_FUNCTION_WORDS = """the of and to is that with for are were this these from have has had not by be
    been which or it its you your we our they their he she his her my at as on but if can will
    would should about after into than there what when who how"""
_ENGLISH = frozenset(_FUNCTION_WORDS.split())
_CERTAIN = _ENGLISH - {*"of to is for by be or at as on we he her my has had her will are".split()}  # noqa: SIM905
_SHARED = _ENGLISH | {"an", "in", "was", "via", "vs", "non", "mg", "ml"}
_LATIN = "a-zA-Z\xc0-\xd6\xd8-\xf6\xf8-\u024f\u1e00-\u1eff"
_WORD = re.compile(f"[{_LATIN}]+")
# Four or more words with only spaces and apostrophes between them.
_RUN = re.compile(f"(?<![{_LATIN}])[{_LATIN}]++(?:[ '’]++[{_LATIN}]++){{3,}}")
_OTHER_SCRIPT = re.compile(rf"[^\W\d_{_LATIN}]{{2,}}")


def is_foreign(text: str) -> bool:
    if len(text) > 3 * _WINDOW:
        # Most documents are settled here. English has "the" every 100 characters or so.
        if text.count(" the ", 0, _WINDOW) > 5 and text.count(" the ", -_WINDOW) > 2:
            return False
        middle = (len(text) - _WINDOW) // 2
        text = "\n".join([text[:_WINDOW], text[middle : middle + _WINDOW], text[-_WINDOW:]])
    if 250 * (text.count(" the ") + text.count(" and ")) > len(text):
        return False
    if not text.isascii() and _is_in_another_script(text):
        return True
    if _is_garbled(text):
        return True
    words = _WORD.findall(" ".join(_RUN.findall(text.lower() if text.isupper() else text)))
    lower = list(map(str.lower, words))
    english = sum(map(_ENGLISH.__contains__, lower)) + sum(map(_CERTAIN.__contains__, lower))
    if english > 0.16 * len(words):
        return False
    # Names are unknown in any language, and most short strings are some English abbreviation.
    common = {word for word in words if word.islower() and (len(word) > 3 or not word.isascii())}
    unknown = len(common) - sum(map(is_english, common))
    # A title of a few technical terms has neither accents nor another language's short words.
    has_signs = any(
        word.islower() and (not word.isascii() or (1 < len(word) < 4 and word not in _SHARED))
        for word in words
    )
    return unknown >= (3 if has_signs else 7) and unknown > 0.5 * len(common)


def _is_garbled(text: str) -> bool:
    """A PDF whose fonts have no Unicode gives scraps of letters. A list has longer words."""
    words = _WORD.findall(text.lower())
    if len(words) < 200 or sum(map(len, words)) > 4 * len(words) or not _CERTAIN.isdisjoint(words):
        return False
    longer = {word for word in words if len(word) > 3}
    return len(longer) > 20 and sum(map(is_english, longer)) < 0.2 * len(longer)


def _is_in_another_script(text: str) -> bool:
    other = sum(map(len, _OTHER_SCRIPT.findall(text)))
    return other > 0 and other > sum(map(len, _WORD.findall(text)))
