"""Project Gutenberg's books, without their header and licence."""

import re
from collections.abc import Iterator

from lexsem.corpus.cleaning import unwrapped
from lexsem.corpus.formats.text import is_wrapped
from lexsem.corpus.layout import Layout
from lexsem.corpus.part import Document, Part, Sample

# Books from before 2003 end their "small print" instead.
_START = re.compile(
    r"\*\*\* ?START OF (?:THE|THIS) (?:COPYRIGHTED )?PROJECT GUTENBERG[^*]{0,300}\*+"
    r"|\*END\*? ?THE SMALL PRINT![^\n]*"
)
_END = re.compile(
    r"\*\*\* ?END OF (?:THE|THIS) (?:COPYRIGHTED )?PROJECT GUTENBERG"
    r"|\n(?:The )?End of (?:[Tt]he |this )?Project Gutenberg"
)
_CREDITS = re.compile(
    r"\s*(?:Produced|E-?text prepared|Transcribed|This e-?(?:text|book) was \w+) (?:by|from)\b"
    r"(?:[^\n]*\S[ \r]*\n){1,8}"
)
_FIELD = re.compile(r"(Title|Author|Release [Dd]ate|Language): *([^\r\n\[]*)")
_ITALICS = re.compile(r"_(?:(?<![^\W_]_)|(?![^\W_]))")  # but not file_name
_PICTURE = re.compile(r"\[(?:Illustration|Footnote|Sidenote)(?: \w+)?[:\]]")


def recognise(sample: Sample) -> Layout | None:
    if not (b"GUTENBERG" in sample.head or b"SMALL PRINT!" in sample.head):
        return None
    if not (start := _START.search(sample.text)) or _is_record(sample.text, start):
        return None
    wrapped = sample.reading.wrapped
    if wrapped is None:
        wrapped = is_wrapped(sample.text[start.end() :].split("\n"))
    return Layout("gutenberg", wrapped=wrapped, divisible=False)


def _is_record(text: str, start: re.Match[str]) -> bool:
    """A table of books has its header first, and quotes each book."""
    first_line = text.lstrip().partition("\n")[0]
    return start.start() > len(first_line) and bool(
        re.fullmatch(r'[\w"]*([,\t][\w"]+)+\r?', first_line)
    )


def read(part: Part) -> Iterator[Document]:
    """A file may hold many books, one after another."""
    books, header, is_inside, is_new = 0, "", False, False
    blank_line = b"\r\n\r\n" if b"\r\n\r\n" in part.sample.head else b"\n\n"
    with part.blocks() as blocks:
        for _, data in part.ending_in(blank_line, blocks):
            text = "\n" + part.decoded(data)
            while text:
                mark = (_END if is_inside else _START).search(text)
                before, text = (text[: mark.start()], text[mark.end() :]) if mark else (text, "")
                if not is_inside:
                    header, is_new = (header + before)[-20_000:], True
                elif not is_new:
                    yield Document(None, _prose(before, part.layout.wrapped), {})
                elif before.strip():
                    books += 1
                    name = part.file.name + (f"#{books}" if books > 1 else "")
                    fields = {key.lower(): value.strip() for key, value in _FIELD.findall(header)}
                    yield Document(name, _prose(_uncredited(before), part.layout.wrapped), fields)
                    header, is_new = "", False
                is_inside ^= bool(mark)


def without_licence(text: str) -> str:
    """For a book that is a web page, or a record of a table."""
    if len(text) < 100 or "GUTENBERG" not in text[:50_000] or not (start := _START.search(text)):
        return text
    end = _END.search(text, start.end())
    return _prose(_uncredited(text[start.end() : end.start() if end else None]), False)


def _uncredited(text: str) -> str:
    found = _CREDITS.match(text)
    return text[found.end() :] if found else text


def _prose(text: str, wrapped: bool) -> str:
    return _ITALICS.sub("", _PICTURE.sub(" ", unwrapped(text) if wrapped else text))
