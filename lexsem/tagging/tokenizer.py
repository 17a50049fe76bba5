"""Tokens in the style of the English Web Treebank: `do|n't`, `well|-|known`, `e-mail`, `U.S.`.

Every function reads a skeleton. None looks more than a fixed distance past the token that it
finds, so time is linear in the text.
"""

import numpy as np

from lexsem.kernels import inlined, kernel, load_word, lowest_bit
from lexsem.tagging import wordlists as listed
from lexsem.tagging.skeleton import (
    BLANK,
    BREAK,
    DIGIT,
    FILL,
    KINDS,
    LETTER,
    LOWER,
    SPACE,
    UPPER,
    WORD,
)
from lexsem.tagging.wordlists import properties

DOT, COMMA, COLON, HYPHEN, SLASH, APOSTROPHE, AT, AMPERSAND, UNDERSCORE = b".,:-/'@&_"
_CASE = 0x20
_LONGEST_MAILBOX = 64
_ONES, _TOPS = np.uint64(0x0101010101010101), np.uint64(0x8080808080808080)


def _set(characters: bytes, kinds: int = 0) -> np.ndarray:
    members = KINDS & kinds > 0
    members[list(characters)] = True
    return members


_IN_ADDRESS = _set(b"._+-", WORD)
_IN_URL = _set(b"!#$%&'()*+,-./:;=?@_~", WORD)
_ENDS_URL = _set(b"/=#)", WORD)
_STOP = _set(b".!?")
_REPEATS = _set(b"-*=_~<>+#$'`/\\^|")
_EYES, _MOUTH = _set(b":;="), _set(b")(DPp")


@kernel
def find_tokens(
    text: np.ndarray, at: int, paragraph: int, last: int, tokens: np.ndarray, count: int
) -> tuple[int, int, int]:
    """Append to the rows of `tokens` (start, end, paragraph), until full or paragraph `last` ends.

    Returns `at`, `paragraph` and `count` for the next call.
    """
    while count + 2 <= tokens.shape[1] and paragraph <= last:
        if KINDS[text[at]] & BLANK:
            paragraph += text[at] == BREAK
            at += 1
            continue
        # Most tokens are a few plain letters or one mark, with a space or comma behind.
        end = at + max(1, _plain_letters(text, at))
        if end == at + 8:
            end += _plain_letters(text, end)
        if not (text[end] == SPACE or (text[end] == COMMA and text[end + 1] == SPACE)):
            end = _token_end(text, at)
        cut = properties(text, at, end) & listed.CUT
        if cut:
            tokens[0, count], tokens[1, count], tokens[2, count] = at, at + cut, paragraph
            at += cut
            count += 1
        tokens[0, count], tokens[1, count], tokens[2, count] = at, end, paragraph
        count += 1
        at = end + (text[end] == SPACE)
    return at, paragraph, count


@inlined
def _plain_letters(text: np.ndarray, at: int) -> int:
    """How many of the next eight bytes are A to Z, in either case, before anything else."""
    word: np.uint64 = load_word(text, at)
    small = word & ~_TOPS | _ONES * np.uint64(_CASE)
    from_a, past_z = small + _ONES * np.uint64(0x80 - 0x61), small + _ONES * np.uint64(0x80 - 0x7B)
    others = (~from_a | past_z | word) & _TOPS
    return lowest_bit(others) >> 3 if others else 8


@inlined
def _skip(text: np.ndarray, at: int, kinds: int) -> int:
    while KINDS[text[at]] & kinds:
        at += 1
    return at


@inlined
def _next_character(text: np.ndarray, at: int) -> int:
    at += 1
    while text[at] == FILL:
        at += 1
    return at


@inlined
def _token_end(text: np.ndarray, start: int) -> int:
    if not KINDS[text[start]] & WORD:
        return _punctuation_end(text, start)
    end = _skip(text, start, WORD)
    address = _address_end(text, start, end)
    if address:
        return address
    part = start
    while _joins(text, start, part, end):
        part = _next_character(text, end)
        end = _skip(text, part, WORD)
    if KINDS[text[start]] & DIGIT:
        digits = _skip(text, part, DIGIT)
        if digits > part and properties(text, digits, end) & listed.UNIT:
            return digits
    if text[end] == APOSTROPHE and text[end - 1] | _CASE == ord("n"):
        after = _next_character(text, end)
        if text[after] | _CASE == ord("t") and not KINDS[text[after + 1]] & WORD:
            return end - 1 if end - 1 > start else after + 1
    return end + (text[end] == DOT and _keeps_stop(text, start, part, end))


@inlined
def _address_end(text: np.ndarray, start: int, end: int) -> int:
    """The end of the URL or e-mail address whose first word is `text[start:end]`, or 0."""
    if text[end] == COLON:
        is_url = properties(text, start, end) & listed.SCHEME > 0
    else:
        is_url = text[end] == DOT and end - start == 3
        for at in range(start, min(end, start + 3)):
            is_url &= text[at] | _CASE == ord("w")
    if is_url and (KINDS[text[end + 1]] & WORD or text[end + 1] == SLASH):
        at, depth = end, 0
        while _IN_URL[text[at]] and (depth or text[at] != ord(")")):
            depth += (text[at] == ord("(")) - (text[at] == ord(")"))
            if _ENDS_URL[text[at]] and (text[at] != FILL or at == end):
                end = at + 1
            at += 1
        return end
    while _IN_ADDRESS[text[end]] and end - start < _LONGEST_MAILBOX:
        end += 1
    if text[end] != AT:
        return 0
    at = end
    while KINDS[text[end + 1]] & WORD and (end == at or _IN_ADDRESS[text[end]]):
        end = _skip(text, end + 1, WORD)
    return end if end > at else 0


@inlined
def _joins(text: np.ndarray, start: int, part: int, end: int) -> bool:
    """Whether the token goes on past the mark that follows its latest part, `text[part:end]`."""
    mark = text[end]
    after = _next_character(text, end)
    before, behind = KINDS[text[end - 1]], KINDS[text[after]]
    if KINDS[mark] & BLANK or not behind & WORD:
        return False
    stop = _skip(text, after, WORD)
    numeric = before & behind & DIGIT > 0
    if mark == DOT:
        # A missing space, as in "the end.Then", joins nothing.
        new_sentence = before & LOWER and behind & UPPER and end - part > 2
        joins = not new_sentence or properties(text, after, stop) & listed.DOMAIN > 0
    elif mark == COMMA:
        joins = numeric and _skip(text, after, DIGIT) - after == 3
    elif mark == COLON:
        joins = numeric
    elif mark == SLASH:
        joins = numeric or (stop - start == 3 and text[start] | _CASE in (ord("b"), ord("w")))
    elif mark == AMPERSAND:
        joins = before & behind & UPPER > 0 or stop - start == 3
    elif mark == APOSTROPHE:
        negation = stop - after == 1 and text[after] | _CASE == ord("t")
        joins = not negation and not properties(text, after, stop) & listed.CLITIC
        joins |= before & DIGIT > 0 and text[after] == ord("s") and text[end - 1] == ord("0")
    elif mark == HYPHEN and numeric:
        # Telephone numbers and dates are one token, but ranges are three.
        more = text[stop] == HYPHEN and KINDS[text[stop + 1]] & DIGIT > 0
        joins = more or text[part - 1] == HYPHEN or (stop - after == 4 and end - part in (1, 3))
    elif mark == HYPHEN:
        joins = properties(text, part, end) & listed.PREFIX > 0
    else:
        joins = mark == UNDERSCORE
    return joins


@inlined
def _keeps_stop(text: np.ndarray, start: int, part: int, end: int) -> bool:
    """Whether the full stop at `end` belongs to the word before it."""
    if text[end + 1] == DOT and text[end + 2] == DOT:
        return False
    if part > start and text[part - 1] == DOT:
        return end - part <= 2 and end - start <= 12 and _is_initials(text, start, part, end)
    following = _skip_spaces(text, end + 1)
    if text[following] == BREAK:
        return False
    bits = properties(text, start, end)
    if bits & (listed.TITLE | listed.ABBREVIATION):
        return True
    if _next_character(text, start) == end and KINDS[text[start]] & UPPER:
        return KINDS[text[start - 1]] & (BLANK | WORD) == BLANK or text[start - 1] == ord("(")
    return bits & listed.NUMBERING > 0 and KINDS[text[following]] & DIGIT > 0


@inlined
def _is_initials(text: np.ndarray, start: int, part: int, end: int) -> bool:
    return _skip(text, start, LETTER) - start in (1, 2) and _skip(text, part, LETTER) == end


@inlined
def _skip_spaces(text: np.ndarray, at: int) -> int:
    while text[at] == SPACE:
        at += 1
    return at


@inlined
def _punctuation_end(text: np.ndarray, start: int) -> int:
    mark, end = text[start], _next_character(text, start)
    follows_word = KINDS[text[start - 1]] & WORD > 0
    if (mark == APOSTROPHE or (mark == ord("`") and follows_word)) and KINDS[text[end]] & WORD:
        stop = _skip(text, end, WORD)
        is_year = not follows_word and _skip(text, end, DIGIT) - end == 2 and stop - end <= 3
        is_clitic = properties(text, end, stop) & listed.CLITIC > 0
        if (is_year or is_clitic) and (follows_word or text[stop] != APOSTROPHE):
            return stop
    if mark == DOT and KINDS[text[end]] & DIGIT and KINDS[text[start - 1]] & BLANK:
        return _skip(text, end, DIGIT)
    if _EYES[mark]:
        mouth = end + (text[end] == HYPHEN)
        if _MOUTH[text[mouth]] and (KINDS[text[mouth + 1]] & BLANK or _STOP[text[mouth + 1]]):
            return _next_character(text, mouth)
    while (_STOP[mark] and _STOP[text[end]]) or (_REPEATS[mark] and text[end] == mark):
        end = _next_character(text, end)
    return end
