"""The lines of a corpus that are not text: which boundary each marks, and document ids."""

import html
import re

# What a line of a tagged file is. From SENTENCE on, it also ends the sentence before it.
TOKEN, LAST_TOKEN, IGNORED, ODD, SENTENCE, PARAGRAPH, DOCUMENT = range(7)

SENTENCE_NAMES = ("s", "sentence")
PARAGRAPH_NAMES = ("p", "paragraph")
DOCUMENT_NAMES = ("text", "doc", "document")
COCA_TEXT = r"^(?:\d+\t)*(?:##|@@)(\d+)\b"

_ELEMENT = re.compile(r"<(/?)([A-Za-z_][\w:.-]*)(?:/?>|/|\s|\s.*>)|<[!?].*")
_ATTRIBUTE = re.compile(r"""\s([\w:.-]++)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
_DOCUMENT_PREFIX = re.compile(r"^(meta::|newdoc\s+)")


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
    """The id in a start tag, a CoNLL-U comment, or COCA's `##4000001`."""
    if coca := re.search(COCA_TEXT, line):
        return coca[1]
    if line.startswith("#"):
        return line.partition("=")[2].strip() or None
    return id_among(attributes(line))


def id_among(fields: dict[str, str]) -> str | None:
    return next((fields[name] for name in ("id", "url", "title", "name") if name in fields), None)


def attributes(line: str) -> dict[str, str]:
    """The attributes of a start tag, by their names in lower case."""
    return {
        found[1].lower(): unescaped(found[found.lastindex or 0])
        for found in _ATTRIBUTE.finditer(line)
    }


def comment_fields(comments: list[str]) -> dict[str, str]:
    """A document's fields, from the CoNLL-U comments that start with its `# newdoc`."""
    fields, in_sentence = {}, False
    for comment in comments:
        name, equals, value = (part.strip() for part in comment[1:].partition("="))
        in_sentence |= name in ("sent_id", "text") or name.startswith("newpar")
        own = _DOCUMENT_PREFIX.sub("", name)
        if equals and (own != name or not in_sentence) and not name.startswith("global."):
            fields[own.lower()] = value
    return fields


def unescaped(value: str) -> str:
    # Without its semicolon, "&copy" in a URL is no entity.
    return re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), value)


def opening(names: tuple[str, ...]) -> bytes:
    """A regular expression for the start tag of one of these elements."""
    return rb"<(?i:%b)[ >]" % "|".join(names).encode()
