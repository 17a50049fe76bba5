"""MediaWiki's XML dumps."""

import re
from collections.abc import Iterator
from xml.etree import ElementTree

from lexsem.corpus.chunks import Cuts, read_chunks
from lexsem.corpus.formats.wikitext import prose_of
from lexsem.corpus.layout import Layout
from lexsem.corpus.part import Chunk, Document, Part, Sample
from lexsem.errors import LexsemError

_START = re.compile(r"\s*(<\?xml[^>]*>\s*)?<mediawiki\b")
_PAGE = rb"\n(?=[ \t]*<page>)"


def recognise(sample: Sample) -> Layout | None:
    return Layout("mediawiki") if sample.reading.format or _START.match(sample.text) else None


def read(part: Part) -> Iterator[Document]:
    for chunk in read_chunks(part, Cuts(_PAGE, _PAGE)):
        articles = list(_articles(chunk, part))
        for (title, _), prose in zip(articles, prose_of([a[1] for a in articles]), strict=True):
            yield Document(title, prose, {"title": title})


def _articles(chunk: Chunk, part: Part) -> Iterator[tuple[str, str]]:
    text = part.decoded(chunk.data)
    if chunk.is_last and not text.rstrip().endswith("</mediawiki>"):
        raise LexsemError(f"{part.file.uri} is cut short: no </mediawiki>. Download it again.")
    pieces = text.split("<page>")
    for number, piece in enumerate(pieces[1:], 1):
        try:
            page = ElementTree.fromstring("".join(["<page>", *piece.partition("</page>")[:2]]))
        except ElementTree.ParseError as error:
            where = chunk.place(len("<page>".join(pieces[:number]).encode()))
            raise LexsemError(f"{where}: broken page ({error}). Download it again.") from None
        title = page.findtext("title") or part.file.name
        revisions = page.findall("revision/text")
        if page.findtext("ns", "0") != "0" or page.find("redirect") is not None or not revisions:
            part.receipt.note("wiki pages that are not articles", 1, title.__str__)
        else:
            yield title, revisions[-1].text or ""
