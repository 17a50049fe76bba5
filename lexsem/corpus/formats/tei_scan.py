"""XML with an element for each token -> vertical lines of word, tag and lemma."""

import numpy as np

from lexsem.kernels import inlined, kernel

_OTHER, _WORD, _MARK, _SENTENCE, _PARAGRAPH, _SKIPPED, _PHRASE, _CHOICE, _VARIANT = range(9)
_ELEMENTS = {
    _WORD: "w",
    _MARK: "c pc",
    _PHRASE: "mw",  # In the Brown Corpus, it holds a contraction and no <w>.
    _SENTENCE: "s",
    _PARAGRAPH: "p u head item ab lg div sp cell",
    _SKIPPED: "teiHeader fw del figDesc desc rdg standOff",
    _CHOICE: "choice",
    _VARIANT: "sic orig abbr",  # Skipped where there is a choice.
}
_OPEN, _CLOSE, _SLASH, _SPACE, _TAB, _NEWLINE, _HASH, _DASH = b"<>/ \t\n#-"
_BANG, _EQUALS, _DOUBLE, _SINGLE = b"!=\"'"
_ANY_MARK = np.frombuffer(b"PUNCT", np.uint8)
# What the scanner carries from one piece to the next.
_SKIP_DEPTH, _IN_COMMENT, _IN_CHOICE = range(3)


def _key(name: str) -> int:
    """The last seven bytes of a name, as the kernel packs them."""
    return int.from_bytes(name.encode()[-7:], "big") or -1


_KEYS = np.array([_key(name) for names in _ELEMENTS.values() for name in names.split()])
_ROLES = np.array([role for role, names in _ELEMENTS.items() for _ in names.split()])


class Scanner:
    """Takes a file in pieces, each of which ends after a word or at a header."""

    def __init__(self, tag_attribute: str, lemma_attribute: str) -> None:
        self._attributes = _key(tag_attribute), _key(lemma_attribute)
        self._state = np.zeros(3, np.int64)

    def lines(self, data: bytes) -> bytes:
        # The most that a byte can grow to is a stray mark, written as its own line.
        lines = np.empty(4 * len(data) + 64, np.uint8)
        size = _convert(np.frombuffer(data, np.uint8), *self._attributes, self._state, lines)
        return lines[:size].tobytes()


@inlined
def _name(data: np.ndarray, at: int) -> tuple[int, int]:
    key = 0
    while at < len(data) and data[at] > _SPACE and data[at] not in (_CLOSE, _SLASH, _EQUALS):
        key = (key << 8 | data[at]) & (1 << 56) - 1
        at += 1
    return key, at


@inlined
def _role(key: int) -> int:
    for index in range(len(_KEYS)):
        if _KEYS[index] == key:
            return _ROLES[index]
    return _OTHER


@inlined
def _copy(data: np.ndarray, start: int, end: int, lines: np.ndarray, size: int) -> int:
    for at in range(start, end):
        lines[np.uint64(size)] = max(data[np.uint64(at)], _SPACE)
        size += 1
    return size


@inlined
def _stray_text(data: np.ndarray, start: int, end: int, lines: np.ndarray, size: int) -> int:
    """Between words, a mark is a token. Anything else makes a line that the parser reports."""
    while start < end and data[start] <= _SPACE:
        start += 1
    while start < end and data[end - 1] <= _SPACE:
        end -= 1
    if start == end:
        return size
    size = _copy(data, start, end, lines, size)
    if end - start <= 3 and not ord("a") <= data[start] | 0x20 <= ord("z"):
        lines[size] = _TAB
        size = _copy(_ANY_MARK, 0, len(_ANY_MARK), lines, size + 1)
    lines[size] = _NEWLINE
    return size + 1


@kernel
def _convert(
    data: np.ndarray, tag_key: int, lemma_key: int, state: np.ndarray, lines: np.ndarray
) -> int:
    at = size = word_depth = word_start = tag_start = tag_end = lemma_start = lemma_end = 0
    end, is_mark, role = len(data), False, _OTHER
    while at < end:
        if state[_IN_COMMENT]:
            if data[at] == _CLOSE and at > 1 and data[at - 1] == data[at - 2] == _DASH:
                state[_IN_COMMENT] = 0
            at += 1
            continue
        start = at
        while at < end and data[np.uint64(at)] != _OPEN:
            at += 1
        if word_depth and not state[_SKIP_DEPTH]:
            size = _copy(data, start, at, lines, size)
        elif role == _PHRASE and at > start and data[start] > _SPACE and not state[_SKIP_DEPTH]:
            size = _copy(data, start, at, lines, size)
            lines[size] = _TAB
            size = _copy(data, tag_start, tag_end, lines, size + 1)
            lines[size] = _NEWLINE
            size, tag_end = size + 1, tag_start
        elif at > start and not state[_SKIP_DEPTH]:
            size = _stray_text(data, start, at, lines, size)
        if at + 2 >= end:
            break
        if data[at + 1] == _BANG and data[at + 2] == _DASH:
            state[_IN_COMMENT] = 1
            continue
        is_closing = data[at + 1] == _SLASH
        key, at = _name(data, at + 1 + is_closing)
        role = _role(key)
        opens_word = role in (_WORD, _MARK) and not is_closing and not word_depth
        if opens_word:
            tag_start = tag_end = lemma_start = lemma_end = 0
        while at < end and data[np.uint64(at)] != _CLOSE:
            key, at = _name(data, at + 1)
            if at + 1 < end and data[at] == _EQUALS and data[at + 1] in (_DOUBLE, _SINGLE):
                quote, start = data[at + 1], at + 2
                at = start
                while at < end and data[np.uint64(at)] != quote:
                    at += 1
                if (opens_word and key == tag_key) or role == _PHRASE:
                    tag_start, tag_end = start + (start < at and data[start] == _HASH), at
                elif opens_word and key == lemma_key:
                    lemma_start, lemma_end = start, at
        is_empty = data[at - 1] == _SLASH
        at += 1
        role = _OTHER if role == _PHRASE and is_closing else role
        if is_empty:
            continue
        if role == _CHOICE:
            state[_IN_CHOICE] = not is_closing
        elif role == _SKIPPED or (role == _VARIANT and state[_IN_CHOICE]):
            state[_SKIP_DEPTH] = max(0, state[_SKIP_DEPTH] + 1 - 2 * is_closing)
        elif state[_SKIP_DEPTH]:
            continue
        elif role in (_WORD, _MARK) and not is_closing:
            if not word_depth:
                word_start, is_mark = size, role == _MARK
            word_depth += 1
        elif role in (_WORD, _MARK) and word_depth:
            word_depth -= 1
            while not word_depth and size > word_start and lines[size - 1] == _SPACE:
                size -= 1
            if not word_depth and size > word_start:
                lines[size] = _TAB
                # A mark's own attributes seldom hold a tag of the words' tagset.
                if is_mark and (tag_end - tag_start != 3 or data[tag_start] != ord("P")):
                    size = _copy(_ANY_MARK, 0, len(_ANY_MARK), lines, size + 1)
                else:
                    size = _copy(data, tag_start, tag_end, lines, size + 1)
                lines[size] = _TAB
                size = _copy(data, lemma_start, lemma_end, lines, size + 1)
                lines[size] = _NEWLINE
                size += 1
        elif role in (_SENTENCE, _PARAGRAPH) and not word_depth:
            lines[size], lines[size + 1] = _OPEN, _SLASH
            size += 1 + is_closing
            lines[size] = ord("s") if role == _SENTENCE else ord("p")
            lines[size + 1], lines[size + 2] = _CLOSE, _NEWLINE
            size += 3
    return word_start if word_depth else size
