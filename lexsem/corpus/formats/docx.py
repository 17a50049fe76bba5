"""Word documents: the text and the notes, with tracked changes accepted."""

import codecs
import re
import zipfile
from collections.abc import Iterator

from lexsem.corpus.formats.archives import open_zip
from lexsem.corpus.formats.xml import Dialect, documents_in
from lexsem.corpus.layout import Layout
from lexsem.corpus.part import BLOCK_BYTES, Document, Part, Sample

# In a whole document the main part is listed first or last, or among the first few.
_OFFICE = (b"[Content_Types].xml", b"_rels/.rels", b"word/", b"docProps/")
_MAIN_PART = re.compile(r"word/document\d?\.xml")
_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
_WORD = Dialect(
    "Word",
    documents=frozenset(("document", "footnotes", "endnotes")),
    prose=frozenset(("r/t",)),
    # Fallback repeats a text box for old programs. The others hold formatting, not text.
    skipped=frozenset(("Fallback", "del", "moveFrom", "oMath", "pPr", "rPr", "sdtPr")),
    blocks=frozenset(("p",)),
    spaced=frozenset(("tab", "br", "cr")),
    characters={"noBreakHyphen": "-"},
)
_PROPERTIES = Dialect(
    "Word",
    documents=frozenset(("coreProperties",)),
    prose=frozenset(),
    fields={"title": "title", "creator": "author", "created": "date"},
)


def recognise(sample: Sample) -> Layout | None:
    if sample.head.startswith(b"PK\3\4") and any(name in sample.head for name in _OFFICE):
        with open_zip(sample.file) as archive:
            if any(map(_MAIN_PART.fullmatch, archive.namelist())):
                return Layout("docx", divisible=False)
    return None


def read(part: Part) -> Iterator[Document]:
    part.skim()
    with open_zip(part.file) as archive:
        names, fields = archive.namelist(), {}
        if "docProps/core.xml" in names:
            for about in documents_in(_texts(archive, "docProps/core.xml"), _PROPERTIES, part):
                fields = about.fields
        name: str | None = part.file.name
        for member in (*filter(_MAIN_PART.fullmatch, names), *(n for n in _NOTES if n in names)):
            for document in documents_in(_texts(archive, member), _WORD, part):
                yield Document(name, document.text, fields)
                name = None


def _texts(archive: zipfile.ZipFile, name: str) -> Iterator[str]:
    with archive.open(name) as file:
        yield from codecs.iterdecode(iter(lambda: file.read(BLOCK_BYTES), b""), "utf-8-sig")
