"""Taking out of raw text what is not its words: tags, entities, line breaks and hidden marks.

>>> without_markup("Fish &amp; chips<br />cost < 5")
'Fish & chips\\ncost < 5'

No rule looks beyond a paragraph, so no split changes the result.
"""

import html
import re
import unicodedata

import numpy as np

from lexsem.corpus import scan
from lexsem.tagging.lemmas import is_english

_BLOCK_TAGS = """p br div li ul ol dl dt dd tr td th table tbody thead caption blockquote pre hr
    h1 h2 h3 h4 h5 h6 h body html head title section article center poem text doc"""
_INLINE_TAGS = """a b i u s em strong span font sub sup small big code tt cite abbr strike del ins
    mark img wbr ref nowiki onlyinclude noinclude includeonly"""
_BLOCKS = frozenset(_BLOCK_TAGS.split())
_KNOWN = _BLOCKS | frozenset(_INLINE_TAGS.split())
_ENTITY = re.compile(r"&(?:amp;)*(#?\w{1,31});")
_TAG = re.compile(
    r"<(?:!--[^<>\n]*--|(?i:(script|style))\b[^<>\n]*>[^<\n]*</\1"
    r"|(/?)([A-Za-z][\w:-]*+)"
    r"""((?:[ \xa0]++[\w:-]++(?:=(?:"[^"<\n]*"|'[^'<\n]*'|[^\s"'<>]*+))?)*+)"""
    r" *(/?))>"
)
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")
_LINE_END_HYPHEN = re.compile(r"-[ \t\r]*\n[ \t]*")
# Unicode's hyphen and soft hyphen, and the marks that PDFium leaves where it joins two lines.
_OTHER_HYPHEN = re.compile(r"[\u2010\xad][ \t\r]*\n[ \t]*|[\x02\ufffe]\s*")
_LETTERS = re.compile(r"[^\W\d_]{1,40}")
_SPACED_LETTERS = re.compile(r"(?<!\S)[A-Za-z](?: [a-z]){2,30}\b")
_INVISIBLE = dict.fromkeys(map(ord, "\xad\u200b\u200c\u200e\u200f\u2060\ufeff"), "")
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_REPLACEMENTS = _INVISIBLE | _LIGATURES | dict.fromkeys((0x2010, 0x2011), "-")
# A joiner is part of an emoji, but not of a word.
_ODD_CHARACTER = re.compile(f"[{''.join(map(chr, _REPLACEMENTS))}]|\u200d(?=\\w)")


def without_markup(text: str) -> str:
    """Decodes entities and drops HTML tags, including those that were escaped."""
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    if "&" in text:
        text = _ENTITY.sub(_character, text)
    return _TAG.sub(_instead_of_tag, text) if "<" in text else text


def _character(entity: re.Match[str]) -> str:
    name = entity[1]
    is_known = name[0] == "#" or f"{name};" in html.entities.html5  # type: ignore[attr-defined]
    return html.unescape(f"&{name};") if is_known else html.unescape(entity[0][:5]) + entity[0][5:]


def _instead_of_tag(tag: re.Match[str]) -> str:
    _, closing, name, attributes, empty = tag.groups()
    if name is None:
        return ""
    if name.lower() in _BLOCKS and ("=" in attributes or not attributes):
        return "\n"
    # "x <y and z> 0" and "<name>" are text.
    is_tag = "=" in attributes or (not attributes and (closing or empty or name.lower() in _KNOWN))
    return "" if is_tag else tag[0]


def unwrapped(text: str) -> str:
    """Hard-wrapped text as a paragraph a line."""
    paragraphs = _BLANK_LINE.split(with_whole_words(text))
    return "\n".join([lines.replace("\n", " ") for lines in paragraphs])


def has_spaced_letters(text: str) -> bool:
    return " e " in (start := text[:4000]) and bool(_SPACED_LETTERS.search(start))


def without_letter_spacing(text: str) -> str:
    """Text from PDF files has words such as "s t a t i o n"."""

    def joined(letters: re.Match[str]) -> str:
        word = letters[0].replace(" ", "")
        return word if is_english(word.lower()) else letters[0]

    return _SPACED_LETTERS.sub(joined, text)


def with_whole_words(text: str) -> str:
    """Joins the words that were broken at a line's end."""
    if any(mark in text for mark in "\xad\u2010\x02\ufffe"):
        text = _OTHER_HYPHEN.sub(_joint, text)
    return _LINE_END_HYPHEN.sub(_joint, text) if "\n" in text else text


def _joint(hyphen: re.Match[str]) -> str:
    """Nothing for "mar-ket", a hyphen for "well-known", and a break for "pre- and post-war"."""
    text, start = hyphen.string, hyphen.start()
    before = _LETTERS.match(text[max(0, start - 40) : start][::-1])
    after = _LETTERS.match(text, hyphen.end())
    if not before or not after or after[0] in ("and", "or"):
        return hyphen[0]
    first, second = before[0][::-1].lower(), after[0].lower()
    if hyphen[0][0] == "\xad" or is_english(first + second):
        return ""
    if after[0][0].isupper():
        return "-"
    return "-" if is_english(first) and is_english(second) else ""


def normalise(text: str) -> str:
    """NFC, without ligatures, soft hyphens and characters of no width."""
    if text.isascii():
        return text
    plain = _ODD_CHARACTER.sub(lambda found: _REPLACEMENTS.get(ord(found[0]), ""), text)
    return unicodedata.normalize("NFC", plain)


def normalised_lines(data: bytes) -> tuple[bytes, np.ndarray]:
    """`normalise` for UTF-8 that ends in a line feed, and the offset at which each line starts.

    Only the lines with a character that could change are decoded.
    """
    ends = scan.line_ends(content := np.frombuffer(data, np.uint8))
    starts = np.r_[0, ends + 1]
    lines = np.unique(ends.searchsorted(scan.unusual_characters(content)))
    if not len(lines):
        return data, starts
    pieces: list[bytes] = []
    done = 0
    for start, end in zip(starts[lines].tolist(), ends[lines].tolist(), strict=True):
        pieces += data[done:start], normalise(data[start:end].decode()).encode()
        done = end
    data = b"".join([*pieces, data[done:]])
    return data, np.r_[0, scan.line_ends(np.frombuffer(data, np.uint8)) + 1]
