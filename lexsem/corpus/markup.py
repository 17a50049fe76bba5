"""The lines of a corpus that are not text: which boundary each marks, and document ids."""

import html
import re

# What a line of a tagged file is. From SENTENCE on, it also ends the sentence before it.
TOKEN, LAST_TOKEN, IGNORED, ODD, SENTENCE, PARAGRAPH, DOCUMENT = range(7)

SENTENCE_NAMES = ("s", "sentence")
PARAGRAPH_NAMES = ("p", "paragraph")
DOCUMENT_NAMES = ("text", "doc", "document")

_ELEMENT = re.compile(r"<(/?)([A-Za-z_][\w:.-]*)(?:/?>|/|\s|\s.*>)|<[!?].*")
_ID_ATTRIBUTES = [
    re.compile(rf"""\s{name}\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.IGNORECASE)
    for name in ("id", "url", "title", "name")
]


def element_kind(line: str) -> int:
    """The kind of a line without a tab, which may stop just after the element's name."""
    element = _ELEMENT.fullmatch(line)
    if not element:
        return ODD
    name = (element[2] or "").lower()
    if name in DOCUMENT_NAMES:
        return SENTENCE if element[1] else DOCUMENT
    if name in PARAGRAPH_NAMES:
        return SENTENCE if element[1] else PARAGRAPH
    return SENTENCE if name in SENTENCE_NAMES else IGNORED


def comment_kind(line: str) -> int:
    """The kind of a CoNLL-U comment."""
    return {"# newdoc": DOCUMENT, "# newpar": PARAGRAPH}.get(line[:8], IGNORED)


def document_id(line: str) -> str | None:
    if line.startswith("#"):
        return line.partition("=")[2].strip() or None
    for attribute in _ID_ATTRIBUTES:
        if found := attribute.search(line):
            value = found[found.lastindex or 0]
            # Without its semicolon, "&copy" in a URL is no entity.
            return re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), value)
    return None


def opening(names: tuple[str, ...]) -> bytes:
    """A regular expression for the start tag of one of these elements."""
    return rb"<(?i:%b)[ >]" % "|".join(names).encode()
