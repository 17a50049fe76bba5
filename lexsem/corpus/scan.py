"""Bytes of a tagged file -> the part of each line that matters, as spans to intern.

Indexes, heads and attributes are left out, or hardly two lines would be the same.
"""

import numpy as np

from lexsem.kernels import equal_bytes, inlined, kernel, lowest_bit

_TAB, _NEWLINE, _RETURN, _SPACE = (np.uint8(ord(character)) for character in "\t\n\r ")
_HASH, _OPEN, _CLOSE, _DASH, _DOT = map(ord, "#<>-.")
_ONE = np.uint64(1)
_COMMENT_BYTES = len("# newdoc")


@inlined
def _positions(data: np.ndarray, start: int, value: np.uint8) -> np.uint64:
    """A bit for each of the next 64 bytes that is `value`."""
    if start + 64 <= len(data):
        return equal_bytes(data, start, value)
    bits = np.uint64(0)
    for at in range(start, len(data)):
        bits |= np.uint64(data[at] == value) << np.uint64(at - start)
    return bits


@inlined
def _tab(data: np.ndarray, start: int, end: int, skipped: int) -> int:
    """The offset of the tab after `skipped` others, or `end`."""
    for block in range(start, end, 64):
        tabs = _positions(data, block, _TAB)
        while tabs:
            if not skipped:
                return min(block + lowest_bit(tabs), end)
            skipped -= 1
            tabs &= tabs - _ONE
    return end


@inlined
def _element_end(data: np.ndarray, start: int, end: int) -> int:
    """For a line such as `<s id="1">`, the offset after `<s `. Otherwise 0."""
    while end > start and data[end - 1] <= _SPACE:
        end -= 1
    if end - start < 3 or data[start] != _OPEN or data[end - 1] != _CLOSE:
        return 0
    if _tab(data, start, end, 0) < end:
        return 0
    for at in range(start + 2, end):
        if data[at] == _SPACE:
            return at + 1
    return end


@kernel
def line_ends(data: np.ndarray) -> np.ndarray:
    """The offset of each line feed."""
    count = 0
    for at in range(len(data)):
        count += data[at] == _NEWLINE
    ends = np.empty(count, np.int64)
    count = 0
    for block in range(0, len(data), 64):
        bits = _positions(data, block, _NEWLINE)
        while bits:
            ends[count] = block + lowest_bit(bits)
            count += 1
            bits &= bits - _ONE
    return ends


@kernel
def column_spans(
    data: np.ndarray, ends: np.ndarray, first: int, count: int, is_conllu: bool
) -> tuple[np.ndarray, np.ndarray]:
    """For each line, `count` columns from column `first` on; all of them if `count` is 0."""
    starts, stops = np.empty_like(ends), np.empty_like(ends)
    start = 0
    for line in range(len(ends)):
        stop = end = ends[line]
        element = _element_end(data, start, end) if data[start] == _OPEN else 0
        if is_conllu and data[start] == _HASH:
            stop = min(end, start + _COMMENT_BYTES)
        elif element:
            stop = element
        elif count:
            before = _tab(data, start, end, first - 1) if first else start - 1
            if before < end:
                stop = _tab(data, before + 1, end, count - 1)
                if is_conllu:
                    for at in range(start, before):
                        if data[at] == _DASH or data[at] == _DOT:  # "3-4" and "8.1" are no words.
                            before, stop = at - 1, at + 1
                start = before + 1
        starts[line], stops[line] = start, stop
        start = end + 1
    return starts, stops


@kernel
def word_spans(data: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each run between spaces, and an empty span at each line end."""
    room = len(data) // 2 + len(ends) + 1
    starts, stops = np.empty(room, np.int64), np.empty(room, np.int64)
    count = start = 0
    for end in ends:
        if data[start] == _OPEN and data[end - 1] == _CLOSE and _is_lone_element(data, start, end):
            starts[count], stops[count] = start, _element_end(data, start, end) or end
            count += 1
            start = end
        for block in range(start, end + 1, 64):
            gaps = _positions(data, block, _SPACE) | _positions(data, block, _TAB)
            gaps |= _positions(data, block, _NEWLINE) | _positions(data, block, _RETURN)
            while gaps and block + lowest_bit(gaps) <= end:
                gap = block + lowest_bit(gaps)
                starts[count], stops[count] = start, gap
                count += gap > start
                start = gap + 1
                gaps &= gaps - _ONE
        starts[count] = stops[count] = end
        count += 1
    return starts[:count], stops[:count]


@inlined
def _is_lone_element(data: np.ndarray, start: int, end: int) -> bool:
    """False for a line such as `<s> Cats/NNS </s>`."""
    for at in range(start, end - 1):  # noqa: SIM110 (Numba has no generator expressions)
        if data[at] == _CLOSE:
            return False
    return True


@kernel
def unusual_characters(data: np.ndarray) -> np.ndarray:
    """Where UTF-8 has a character that normalising might change, once for each line."""
    found, count, skip_to = np.empty(len(data) // 3 + 1, np.int64), 0, 0
    for block in range(0, len(data), 64):
        piece, bits = data[block : block + 64], np.uint8(0)
        for i in range(len(piece)):
            bits = np.uint8(bits | piece[i])
        if bits < 0x80:
            continue
        for at in range(max(block, skip_to), min(block + 64, len(data) - 2)):
            lead, second = data[at], data[at + 1]
            is_latin = lead < 0xCC and not (lead == 0xC2 and second == 0xAD)
            is_punctuation = lead == 0xE2 and second == 0x80 and 0x92 <= data[at + 2] <= 0xA7
            is_greek_or_cyrillic = 0xCE <= lead <= 0xD1 and not (lead == 0xCE and second == 0x87)
            is_mathematical = lead == 0xE2 and 0x86 <= second <= 0x8B
            if not (is_latin or is_punctuation or is_greek_or_cyrillic or is_mathematical):
                found[count], skip_to = at, at
                count += 1
                while skip_to < len(data) and data[skip_to] != _NEWLINE:
                    skip_to += 1
                if skip_to >= block + 64:
                    break
    return found[:count]
