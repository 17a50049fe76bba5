"""A copy of UTF-8 text in which every byte stands for a kind of character.

Printable ASCII stays as it is. Any other character becomes one of the codes below, padded with
FILL to its own length, so that offsets carry over and no later step decodes UTF-8.
"""

import unicodedata
from functools import cache

import numpy as np

from lexsem.kernels import kernel

SPACE, BREAK = ord(" "), ord("\n")
FILL, SMALL, CAPITAL, FOREIGN, OPENING, CLOSING, ELLIPSIS, WIDE_STOP, MARK, PICTURE = range(
    128, 138
)
PADDING = 16  # Readers may look this far past the end.

# Bits of KINDS, which is indexed by a byte of the skeleton.
LOWER, UPPER, DIGIT, UNCASED, BLANK, OPENS, CLOSES, STOPS = (1 << bit for bit in range(8))
LETTER = LOWER | UPPER | UNCASED
WORD = LETTER | DIGIT
KINDS = np.zeros(256, np.uint8)
for _kind, _members in {
    LOWER: [*b"abcdefghijklmnopqrstuvwxyz", SMALL],
    UPPER: [*b"ABCDEFGHIJKLMNOPQRSTUVWXYZ", CAPITAL],
    DIGIT: [*b"0123456789"],
    UNCASED: [FILL, FOREIGN],
    BLANK: [SPACE, BREAK],
    OPENS: [*b"\"'`([{", OPENING],
    CLOSES: [*b"\"')]}", CLOSING],
    STOPS: [*b".!?", ELLIPSIS, WIDE_STOP],
}.items():
    KINDS[_members] |= _kind

_JOINER = 0x200D
_FLAG_LETTERS = 0x1F1E6, 0x1F1FF
_TABLE_SIZE = 0x20000


@cache
def _codes() -> np.ndarray:
    by_category = dict.fromkeys(["Zs", "Zl", "Zp", "Cc", "Cf"], SPACE)
    by_category |= dict.fromkeys(["Mn", "Mc", "Me"], FILL)
    by_category |= dict.fromkeys(["Lo", "Lm", "Nd", "Nl"], FOREIGN)
    by_category |= {"Ll": SMALL, "Lu": CAPITAL, "Lt": CAPITAL, "No": FOREIGN}
    by_category |= {"Ps": OPENING, "Pi": OPENING, "Pe": CLOSING, "Pf": CLOSING}
    by_category |= dict.fromkeys(["So", "Sm", "Co", "Cn"], PICTURE)  # new emoji are unassigned
    categories = map(unicodedata.category, map(chr, range(_TABLE_SIZE)))
    codes = np.array([by_category.get(name, MARK) for name in categories], np.uint8)
    for start, end in (0x370, 0x1E00), (0x1F00, 0xFB00), (0xFB07, _TABLE_SIZE):  # not Latin
        script = codes[start:end]
        script[(script == SMALL) | (script == CAPITAL)] = FOREIGN
    codes[0x21:0x7F] = np.arange(0x21, 0x7F)
    codes[0x1F3FB:0x1F400] = FILL  # skin tones
    special = {"’": ord("'"), "‘": ord("`"), "…": ELLIPSIS, "。！？।": WIDE_STOP}
    for characters, code in (special | {"\u00ad\u200c\u200d": FILL}).items():
        codes[list(map(ord, characters))] = code
    return codes


def skeleton(text: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """Piece `p` of the text starts at `offsets[p] + p + 1`, and has a BREAK on each side."""
    result = np.full(offsets[-1] + len(offsets) + PADDING, BREAK, np.uint8)
    _fill(text, offsets, _codes(), result)
    return result


@kernel
def _fill(text: np.ndarray, offsets: np.ndarray, codes: np.ndarray, result: np.ndarray) -> None:
    for piece in range(len(offsets) - 1):
        start, end = offsets[piece], offsets[piece + 1]
        source, target = text[start:end], result[start + piece + 1 : end + piece + 1]
        bits = np.uint8(0)
        for i in range(len(source)):
            target[i] = SPACE if source[i] < SPACE or source[i] == 0x7F else source[i]
            bits = np.uint8(bits | source[i])
        if bits < 0x80:
            continue
        previous, previous_end = 0, -1
        for i in range(len(source)):
            if source[i] < 0xC0:
                continue
            size = min(2 + (source[i] >= 0xE0) + (source[i] >= 0xF0), len(source) - i)
            point = source[i] & 0x7F >> size
            for k in range(1, size):
                point = point << 6 | source[i + k] & 0x3F
            if point < _TABLE_SIZE:
                code = codes[point]
            else:  # ideographs, then selectors and the tags of flags, then private use
                code = FOREIGN if point < 0xE0000 else FILL if point < 0xF0000 else PICTURE
            if previous_end == i and code == PICTURE:
                low, high = _FLAG_LETTERS
                if previous == _JOINER or (low <= previous <= high and low <= point <= high):
                    code, point = FILL, 0  # The rest of one emoji.
            target[i] = code
            for k in range(1, size):
                target[i + k] = SPACE if code == SPACE else FILL
            previous, previous_end = point, i + size
