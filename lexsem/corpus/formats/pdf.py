"""PDF files that hold text, without their running heads and page numbers."""

import re
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing

from lexsem.corpus.cleaning import unwrapped
from lexsem.corpus.formats.text import is_wrapped
from lexsem.corpus.layout import Layout
from lexsem.corpus.part import MAX_DOCUMENT_BYTES, Document, Part, Sample
from lexsem.corpus.streams import damaged

_MARGIN_LINES = 2  # At the top and the bottom of a page.
_FULL_LINE = 0.8  # Of a usual line's length. A shorter line may end a paragraph.
_NUMBERS = re.compile(r"\d+")
_PAGE_NUMBER = re.compile(r"\W*(?:page )?#(?: ?(?:of|/) ?#)?\W*")
_PDFIUM = threading.Lock()  # It must not run in two threads at once.


def recognise(sample: Sample) -> Layout | None:
    return Layout("pdf", divisible=False) if sample.head.lstrip().startswith(b"%PDF-") else None


def read(part: Part) -> Iterator[Document]:
    part.skim()
    with _PDFIUM:
        pages, fields = _pages_and_fields(part)
    if not any(pages):
        return part.set_aside("PDF files without text (scans need OCR first)")
    part.set_aside("PDF pages without text", count=sum(not lines for lines in pages))
    yield Document(part.file.name, _paragraphs(list(_without_margins(pages))), fields)


def _pages_and_fields(part: Part) -> tuple[list[list[str]], dict[str, str]]:
    import pypdfium2

    pages, size = [], 0
    try:
        with part.file.open() as file, closing(pypdfium2.PdfDocument(file)) as pdf:
            for page in pdf:
                with closing(page), closing(page.get_textpage()) as content:
                    text = content.get_text_range()
                pages.append([line.strip() for line in text.splitlines() if line.strip()])
                if (size := size + len(text)) > MAX_DOCUMENT_BYTES:
                    raise part.too_long("its text")
            about = {
                key.lower(): pdf.get_metadata_value(key).strip() for key in ("Title", "Author")
            }
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise part.sample.refusal("it needs a password. Save a copy without one.") from None
        raise damaged(part.file.uri, error) from None
    except UnicodeDecodeError:  # in the title or the author
        about = {}
    return pages, {name: value for name, value in about.items() if value}


def _without_margins(pages: list[list[str]]) -> Iterator[str]:
    """The lines, but for those that come back at the edge of many pages, numbers aside."""
    margins = [
        {
            at: _NUMBERS.sub("#", lines[at].lower())
            for at in {*range(len(lines))[:_MARGIN_LINES], *range(len(lines))[-_MARGIN_LINES:]}
        }
        for lines in pages
    ]
    counts = Counter(shape for margin in margins for shape in set(margin.values()))
    often = min(max(3, len(pages) // 4), 8)
    for lines, margin in zip(pages, margins, strict=True):
        for at, line in enumerate(lines):
            shape = margin.get(at, "")
            is_head = counts[shape] >= often and not shape.endswith((".", "?", "!"))
            if not (is_head or _PAGE_NUMBER.fullmatch(shape)):
                yield line


def _paragraphs(lines: list[str]) -> str:
    """A PDF has only lines. A short one ends a paragraph, unless a small letter follows."""
    if not is_wrapped(lines) and not any(line.endswith("-") for line in lines):
        return "\n".join(map(unwrapped, lines))
    pieces: list[str] = []
    for at, line in enumerate(lines):
        usual = max(map(len, lines[max(0, at - 2) : at + 3]))
        following = lines[at + 1] if at + 1 < len(lines) else ""
        is_short = len(line) < _FULL_LINE * min(usual, 100)
        is_end = (is_short and not following[:1].islower()) or following[:1] in "•▪◦"
        pieces += line, "\n\n" if is_end else "\n"
    return unwrapped("".join(pieces))
