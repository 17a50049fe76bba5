"""Tagged text with a sentence a line: `word/TAG`, `word_TAG`, `word|TAG` or `word_TAG_lemma`."""

import re
from collections.abc import Iterator

from lexsem.corpus import tagsets
from lexsem.corpus.formats.vertical import read_lines, token_lines
from lexsem.corpus.layout import Layout
from lexsem.corpus.part import Chunk, Part, Sample

_ORDERS = (("word", "tag"), ("word", "tag", "lemma"), ("word", "lemma", "tag"))
_STOPS = (".", "SENT", "PUN", "PUNCT")


def recognise(sample: Sample) -> Layout | None:
    start = sample.text[:2000]
    signs = [sign for sign in "/_|" if sign in start and start.count(sign) > start.count(" ") / 8]
    rows = token_lines(sample.lines[:1000])[:100] if signs else []
    tokens = [token for token in " ".join(rows).split(None, 1000)[:1000] if not _is_element(token)]
    for separator in signs:
        cells = [token.split(separator) for token in tokens if separator in token[1:-1]]
        if len(cells) > 0.8 * len(tokens) and (layout := _layout(cells, separator, rows, sample)):
            return layout
    return None


def _is_element(token: str) -> bool:
    """Markup, and the brackets and rules of the Penn Treebank's .pos files."""
    return (token[0] == "<" and token[-1] == ">") or not token.strip("[]=")


def _layout(
    cells: list[list[str]], separator: str, rows: list[str], sample: Sample
) -> Layout | None:
    reading = sample.reading
    has_lemmas = sum(len(token) > 2 for token in cells) > 0.8 * len(cells)
    orders = _ORDERS[1:] if has_lemmas else _ORDERS[:1]
    choices = [
        (names, [token[names.index("tag") - len(names)] for token in cells]) for names in orders
    ]
    columns, tags = choices[0]
    tagset = None
    for names, candidates in choices:
        if tagset := tagsets.recognise(candidates, reading.tagset):
            columns, tags = names, candidates
            break
    # "and/or" and a column of dates or paths are text.
    is_shaped = sum(len(tag) < 8 and tag == tag.upper() and not tag.isdigit() for tag in tags)
    if not reading.format and (
        len(tags) < 2 or (not tagset and is_shaped < max(3, 0.8 * len(tags)))
    ):
        return None
    if not tagset and not reading.retag:
        raise sample.refusal(tagsets.unknown(tags, reading.tagset))
    ending = sum(not row.split()[-1].split(separator)[0][-1:].isalnum() for row in rows)
    by_line = ending >= len(rows) / 3 or not any(tag in _STOPS for tag in tags)
    return Layout(
        "slash",
        columns=tuple(name if tagset or name == "word" else "-" for name in columns),
        separator=separator,
        tagset=tagset,
        sentences="blank lines" if by_line else "punctuation",
    )


def read(part: Part) -> Iterator[Chunk]:
    sign = re.escape(part.layout.separator).encode()
    by_line = part.layout.sentences == "blank lines"
    return read_lines(part, rb"\n" if by_line else rb"\n[^\n]* [.!?]%b\S+ *\r?\n" % sign)
