"""Plain text: a paragraph a line, or hard-wrapped with blank lines between paragraphs."""

from collections.abc import Iterator
from itertools import islice, pairwise

from lexsem.corpus import language
from lexsem.corpus.chunks import BLANK_LINE, Cuts, read_chunks
from lexsem.corpus.cleaning import (
    has_spaced_letters,
    unwrapped,
    without_letter_spacing,
    without_markup,
)
from lexsem.corpus.formats import unreadable
from lexsem.corpus.layout import Layout
from lexsem.corpus.part import Document, Part, Sample

_SENTENCE_END = tuple(".!?:\"'”’)]")


def recognise(sample: Sample) -> Layout:
    if not sample.reading.format:
        unreadable.require_prose(sample)
    wrapped = sample.reading.wrapped
    return Layout("text", wrapped=is_wrapped(sample.lines) if wrapped is None else wrapped)


def read(part: Part) -> Iterator[Document]:
    # Judged by the sample, which every part of the file shares.
    if not part.reading.any_language and language.is_foreign(part.sample.text):
        part.set_aside(language.REASON, count=not part.start)
        return part.skim()
    cut = BLANK_LINE if part.layout.wrapped else rb"\n"
    is_spaced = has_spaced_letters(part.sample.text)
    for chunk in read_chunks(part, Cuts(cut, cut, is_prose=True)):
        text = part.decoded(chunk.data)
        text = without_markup(unwrapped(text) if part.layout.wrapped else text)
        text = without_letter_spacing(text) if is_spaced else text
        yield Document(None if chunk.offset else part.file.name, text, {})


def is_wrapped(lines: list[str]) -> bool:
    """Whether many of the line breaks fall in the middle of a sentence."""
    pairs = list(filter(all, pairwise(map(str.strip, lines))))
    broken = (
        True
        for before, after in pairs
        if after[0].islower() and not before.endswith(_SENTENCE_END) and len(before) <= 200
    )
    return any(islice(broken, int(0.15 * len(pairs)), None))
