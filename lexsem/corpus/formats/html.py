"""Web pages: their main text, without menus, scripts and footers."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from lexsem.corpus.formats import gutenberg, nexis
from lexsem.corpus.layout import Layout
from lexsem.corpus.part import Document, Part, Sample

MAX_DEPTH = 2000  # The time to read a page grows with the square of its depth.
TOO_DEEP = f"its elements are nested over {MAX_DEPTH:,} deep"

_PROLOGUE = r"(?:\s++|<\?.*?\?>|<!--.*?-->)*+"
_PAGE = re.compile(
    _PROLOGUE + r"<(?:!doctype\s+html|html|head|body|meta|link|script|style)[\s>]", re.I | re.S
)
_FRAGMENT = re.compile(
    _PROLOGUE + r"<(?:div|p|h[1-6]|table|ul|ol|span|section|main|nav|header|title|a|img|pre)[\s>]",
    re.I | re.S,
)
_CLOSED_TEXT = re.compile(r"[^>\s]\s*+</(?:p|div|li|td|h[1-6])>")
_CHARSET = re.compile(rb"<meta[^<>]*charset=[\"']?([\w-]+)", re.IGNORECASE)
# Tags that nest, as against those that the parser closes by itself.
_NESTING_TAG = re.compile(
    r"<(/?)(?!(?:p|br|li|dd|dt|t[dhr]|img|hr|input|meta|link|option|area|col|wbr|source|a|path)\b)"
    r"[a-z][^<>]*+(?<!/)>",
    re.IGNORECASE,
)
_NOT_PROSE = (
    *("nav", "footer", "aside", "select", "math", "pre:has(code)", "sup.reference"),
    *(".mw-editsection", "ol.references", "[class*=cookie-]", "[id*=cookie-]"),
)
_META_FIELDS = {"author": "author", "date": "date", "article:published_time": "date"}


def recognise(sample: Sample) -> Layout | None:
    text = sample.text
    is_fragment = _FRAGMENT.match(text) and (
        sample.file.uri.lower().endswith((".html", ".htm")) or _CLOSED_TEXT.search(text)
    )
    is_page = bool(_PAGE.match(text)) and "<html" in text[:4000].lower()
    # A tagged corpus may start with <p> or <head> too.
    if (_PAGE.match(text) or is_fragment) and not sample.has_tagged_lines:
        is_page = True
    return Layout("html", divisible=False) if sample.reading.format or is_page else None


def read(part: Part) -> Iterator[Document]:
    page = part.decoded(part.whole())
    if is_too_deep(page):
        raise part.sample.refusal(f"{TOO_DEEP}. Leave it out.")
    text, fields = main_text(page)
    if nexis.is_export(text):
        yield from nexis.articles(text, part.file.name)
    else:
        part.set_aside("web pages without text", count=not text.strip())
        yield Document(part.file.name, gutenberg.without_licence(text), fields)


def declared_charset(head: bytes) -> str | None:
    return found[1].decode() if (found := _CHARSET.search(head, 0, 4096)) else None


def is_too_deep(page: str) -> bool:
    if page.count("<") <= MAX_DEPTH:
        return False
    is_closing = np.array(_NESTING_TAG.findall(page), "U1") == "/"
    depths = np.cumsum(np.r_[0, 1 - 2 * is_closing])
    return int(np.max(depths - np.minimum.accumulate(depths))) > MAX_DEPTH


def main_text(page: str) -> tuple[str, dict[str, str]]:
    """The text, a paragraph a line, and the page's title, author, date and language."""
    from resiliparse.extract.html2text import extract_plain_text
    from resiliparse.parse.html import HTMLTree

    tree: Any = HTMLTree.parse(page)
    if tree.body is None:
        return "", {}
    options: dict[str, Any] = {"list_bullets": False, "alt_texts": False}
    options["skip_elements"] = _NOT_PROSE
    text = ""
    # Menus are made of links. The search for them takes most of the time.
    if tree.body.query_selector("a[href]") is not None:
        _keep_plain_lists(tree)
        text = extract_plain_text(tree, main_content=True, **options)
    text = text if text.strip() else extract_plain_text(tree, **options)
    return text.replace("\t\t", "\n"), _fields(tree)  # Two tabs part the cells of a table.


def _keep_plain_lists(tree: Any) -> None:
    """Resiliparse takes any <ul> near the top for a menu, be it a recipe's. It trusts an <ol>."""
    for unordered in tree.body.query_selector_all("body > ul, body > * > ul, body > * > * > ul"):
        if unordered.query_selector("a[href]") is None:
            ordered = tree.create_element("ol")
            for item in list(unordered.child_nodes):
                ordered.append_child(item)
            unordered.parent.replace_child(ordered, unordered)


def _fields(tree: Any) -> dict[str, str]:
    fields = {"title": tree.title or "", "language": tree.body.parent.getattr("lang", "")}
    for meta in tree.head.query_selector_all("meta[content]") if tree.head else ():
        name = meta.getattr("name", "") or meta.getattr("property", "")
        if field := _META_FIELDS.get(name.lower()):
            fields[field] = meta.getattr("content", "")
    return {name: value.strip() for name, value in fields.items() if value.strip()}
