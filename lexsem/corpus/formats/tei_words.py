"""BNC XML, and TEI with a `<w>` for each word.

A kernel rewrites the words as vertical lines, since an XML library takes longer over a token's
attributes than counting it does. Headers go through expat. No entity of the file's own is expanded.
"""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from lexsem.corpus import markup, tagsets
from lexsem.corpus.formats import vertical, xml
from lexsem.corpus.formats.tei_scan import Scanner
from lexsem.corpus.layout import Layout
from lexsem.corpus.part import Blocks, Chunk, Part, Sample
from lexsem.corpus.streams import damaged

_TAG_ATTRIBUTES = ("c5", "c7", "xpos", "pos", "type", "tag", "ana", "msd", "upos", "function")
_LEMMA_ATTRIBUTES = ("hw", "lemma", "lem")
_WORD = re.compile(r"<w(\s[^<>]*)?>")
_UNMARKED_WORD = re.compile(r"\b[^\W\d]{2,}")
_MARKED = re.compile(r"<w[\s>][^<]*|<[^<>]*>")
_PARAGRAPH_OF_WORDS = re.compile(r"</[wcs]>\s*</[pu]>")
_TEXT_TAG = re.compile(rb"<(?:TEI|TEI\.2|bncDoc|[ws]?text)\s[^<>]*>")


class _Attributes(NamedTuple):
    tag: str  # Empty if the words have none.
    lemma: str
    tagset: str | None


def recognise(sample: Sample) -> Layout | None:
    if not (found := _attributes(sample)):
        return None
    has_sentences = xml.root_of(sample) == "bncDoc" or re.search(r"<s[\s>]", sample.text)
    return Layout(
        "tei-words",
        columns=("word", "tag", "lemma") if found.tagset else ("word", "-", "-"),
        tagset=found.tagset,
        sentences="markup" if has_sentences else "punctuation",
        markup=frozenset(["paragraph"] if _PARAGRAPH_OF_WORDS.search(sample.text) else []),
        divisible=False,
    )


def _attributes(sample: Sample) -> _Attributes | None:
    root, reading = xml.root_of(sample), sample.reading
    if root == "bncDoc" and (' c5="' in sample.text or "</teiHeader>" not in sample.text):
        return _Attributes("c5", "hw", "claws5")
    if not root or "</w>" not in sample.text:
        return None
    body = sample.text.rpartition("</teiHeader>")[2][:8000]
    if not _WORD.search(body):
        body = sample.text[max(0, sample.text.index("</w>") - 1000) :][:8000]
    words = [markup.attributes(attributes) for attributes in _WORD.findall(body)]
    if len(words) <= len(_UNMARKED_WORD.findall(_MARKED.sub(" ", body))):
        return None  # Prose, in which a few words are marked.
    lemma = next((name for name in _LEMMA_ATTRIBUTES if any(name in word for word in words)), "")
    values = {
        name: tags
        for name in _TAG_ATTRIBUTES
        if len(tags := [word[name].lstrip("#") for word in words if name in word]) > len(words) / 2
    }
    known = {n: s for n, tags in values.items() if (s := tagsets.recognise(tags, reading.tagset))}
    if known:
        best = min(known, key=lambda name: known[name] == "upos")
        return _Attributes(best, lemma, known[best])
    if values and not reading.retag:
        raise sample.refusal(tagsets.unknown(next(iter(values.values())), reading.tagset))
    return _Attributes("", "", None)


def read(part: Part) -> Iterator[Chunk]:
    found = _attributes(part.sample)
    assert found
    with part.blocks() as blocks:
        yield from vertical.read_converted(
            part, _lines(blocks, Scanner(found.tag, found.lemma), part)
        )


def _lines(blocks: Blocks, scanner: Scanner, part: Part) -> Iterator[bytes]:
    data = b""
    # No header has a word, so each piece holds whole headers.
    for _, data in part.ending_in(b"</w>", blocks):
        if not data.isascii():
            data = part.decoded(data).encode()
        at = 0
        while (start := data.find(b"<teiHeader", at)) >= 0:
            if (end := data.find(b"</teiHeader>", start) + len(b"</teiHeader>")) < start:
                break
            yield scanner.lines(data[at:start])
            if part.with_ids:
                yield _text_tag(
                    data[max(at, start - 1000) : start],
                    data[start:end],
                    data[end : end + 1000],
                    part,
                )
            else:
                yield b"<text>\n"
            at = end
        yield scanner.lines(data[at:])
    root = xml.root_of(part.sample)
    if not re.search(rf"</(\w+:)?{root}\s*>".encode(), data):
        raise damaged(part.file.uri, f"no </{root}>")


def _text_tag(before: bytes, header: bytes, after: bytes, part: Part) -> bytes:
    """A vertical file's `<text>` line, with the fields of a header and of the tags around it."""
    fields = {}
    for document in xml.documents_in(["<TEI>", header.decode(), "</TEI>"], xml.TEI, part):
        fields = document.fields
    for tag in _TEXT_TAG.findall(after)[:1] + _TEXT_TAG.findall(before)[-1:]:
        found = markup.attributes(tag.decode(errors="replace")).items()
        fields |= {name.removeprefix("xml:"): value for name, value in found if "xmlns" not in name}
    fields.setdefault("id", fields.get("idno") or part.file.name)
    pairs = (f' {name}="{html.escape(" ".join(value.split()))}"' for name, value in fields.items())
    return f"<text{''.join(pairs)}>\n".encode()
