"""A token a line, in columns: ukWaC, TreeTagger, Sketch Engine, CWB, VRT, COCA, CoNLL-2012."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import filterfalse, islice

from lexsem.corpus import markup, tagsets
from lexsem.corpus.chunks import BLANK_LINE, Cuts, cut_into_chunks, read_chunks
from lexsem.corpus.formats import HEADINGS, unreadable
from lexsem.corpus.layout import Layout, Reading
from lexsem.corpus.part import Chunk, Part, Sample

Column = Sequence[str]

_DECLARATION = re.compile(r"<!--.*positional.attributes:(.*?)-->", re.IGNORECASE)
_TAG_SHAPE = re.compile(r"[A-Z$][A-Z0-9$+*/.,(-]*|[^\w\s]{1,2}")
_QUOTED_TAG = re.compile(f'"({_TAG_SHAPE.pattern})"')
# "Thanks," is a line of text, and no token.
_LONE_TOKEN = re.compile(r"\s*(?!\S*[^\W\d]{2}[,;:!?]\s*$)\S+\s*")
_LEMPOS = re.compile(r".+-[a-z]")
_SENTENCE_OPENING = re.compile(markup.opening(markup.SENTENCE_NAMES))
_BLANK_LINE = re.compile(r"\n[^\S\n]*(?=\n)")
_CONLL_2012 = "#begin document"
_GUESSING_ROWS = 50  # Guessing is most of the cost of a small file.
_ENDINGS = ("s", "es", "ed", "ing")
_MAX_COLUMNS = 64


def recognise(sample: Sample) -> Layout | None:
    if sample.text.startswith(_CONLL_2012) and not sample.reading.columns:
        sample = replace(sample, reading=replace(sample.reading, columns="-,-,-,word,tag"))
    is_told = bool(sample.reading.format or sample.reading.columns)
    if not is_told and _is_plainly_prose(sample):
        return None
    rows = [row for row in token_lines(sample.lines) if not row.startswith(_CONLL_2012)]
    for separator in "\t " if is_told else _likely_separators(rows):
        if layout := _vertical(sample, rows, separator):
            return layout
    _refuse_csv(rows[:200], sample)
    if len(rows) > 1 and most(rows, _LONE_TOKEN, 10) and not _is_slashed(rows):
        if not sample.reading.format:
            unreadable.require_prose(sample)
    elif not sample.reading.format and (rows or not sample.lines[0].startswith("<s")):
        return None
    return _with_structure(sample.lines, rows, ("word",), "\t", None)


def read(part: Part) -> Iterator[Chunk]:
    return read_lines(part, *_boundaries(part.layout))


def read_lines(
    part: Part, sentence: bytes, paragraph: bytes = b"", document: bytes = b""
) -> Iterator[Chunk]:
    """Chunks of any tagged format, given the patterns at which each unit starts."""
    return read_chunks(part, _cuts(part, sentence, paragraph, document))


def read_converted(part: Part, lines: Iterator[bytes]) -> Iterator[Chunk]:
    """Chunks of the UTF-8 vertical lines that another format was turned into."""
    found = part.layout
    layout = Layout(
        "vertical",
        columns=found.columns,
        has_more_columns=False,
        tagset=found.tagset,
        sentences=found.sentences,
        markup=found.markup,
    )
    part = replace(part, layout=layout)
    return cut_into_chunks(lines, part, _cuts(part, *_boundaries(layout)))


def _cuts(part: Part, sentence: bytes, paragraph: bytes, document: bytes) -> Cuts:
    """With ids, no paragraph lies in two chunks, and no document in two splits."""
    marked = part.layout.markup if part.with_ids else ()
    inner = paragraph if "paragraph" in marked else sentence
    return Cuts(inner, document if "document" in marked else inner)


def _boundaries(layout: Layout) -> tuple[bytes, bytes, bytes]:
    if layout.sentences == "markup":
        sentence = rb"\n(?=%b)" % markup.opening(markup.SENTENCE_NAMES)
    elif layout.sentences == "blank lines":
        sentence = BLANK_LINE
    else:
        skipped = rb"[^\t\n ]*[\t ]+" * layout.columns.index("word")
        sentence = rb"\n%b[.!?](?:[\t ][^\n]*)?\r?\n" % skipped
    document = markup.opening(markup.DOCUMENT_NAMES)
    if layout.tagset == "claws7":
        document += b"|" + markup.COCA_TEXT[1:].encode()
    paragraph = markup.opening(markup.PARAGRAPH_NAMES)
    return sentence, rb"\n(?=%b|%b)" % (paragraph, document), rb"\n(?=%b)" % document


def token_lines(lines: list[str]) -> list[str]:
    return [row for row in filter(str.strip, lines) if row[0] != "<" or _is_token(row)]


def _is_plainly_prose(sample: Sample) -> bool:
    """A quick look, which spares most raw text the search for columns."""
    end = sample.text[-2000:]
    return "\t" not in end and "<" not in end and end.count(" the ") > end.count("\n") / 4 + 3


def _likely_separators(rows: list[str]) -> str:
    """Spaces part columns only in several lines of one width."""
    widths = Counter(len(row.split()) for row in rows[-16:])
    is_regular = len(rows) > 1 and 2 * max(widths.values()) >= widths.total()
    return "\t" * ("\t" in "".join(rows)) + " " * is_regular


def _is_token(row: str) -> bool:
    return "\t" in row.rstrip() or markup.element_kind(row.rstrip()) == markup.ODD


def _is_slashed(rows: list[str]) -> bool:
    """Whether the lines are word/TAG tokens."""
    tags = [re.sub(r"^.+[/_|]|^.*", "", row.strip(), count=1) for row in rows[:_GUESSING_ROWS]]
    return most(tags, _TAG_SHAPE) and bool(tagsets.recognise(tags, None))


def most(values: Column, pattern: re.Pattern[str], one_in: int = 5) -> bool:
    """Whether fewer than one in `one_in` values fail to match."""
    misses = filterfalse(pattern.fullmatch, values)
    return bool(values) and next(islice(misses, (len(values) - 1) // one_in, None), None) is None


def _vertical(sample: Sample, rows: list[str], separator: str) -> Layout | None:
    lines, reading = sample.lines, sample.reading
    between = "\t" if separator == "\t" else None
    split = [row.split(between, _MAX_COLUMNS) for row in rows]
    widths = Counter(map(len, split))
    del widths[1], widths[0]
    width = max(widths, key=widths.__getitem__, default=0)
    # Tabs make a file vertical despite a title or stray lines. Spaces must be regular.
    share = widths.total() * 2 if separator == "\t" or reading.columns else widths[width] / 0.9
    if reading.columns and separator == " ":
        width = len(reading.column_names)
    if not width or share < len(split):
        return None
    table = list(zip(*[row for row in split if len(row) >= width], strict=False))
    # From both ends of the sample, since a file may open with a title or a list.
    some = [column[:_GUESSING_ROWS] + column[_GUESSING_ROWS:][-_GUESSING_ROWS:] for column in table]
    if not table:
        return None
    word = _word_column(some)
    if sum([not cell or cell.count(" ") > 2 for cell in some[word]]) > len(some[word]) / 2:
        return None
    if not reading.column_names and any(most(column, _QUOTED_TAG) for column in some):
        raise sample.refusal("its cells are in quotation marks. Save it with tabs and no quoting.")
    declared = _declared(lines, split[:5], separator)
    names = list(reading.column_names or declared or _guess(some, word, separator, reading))
    if not names:
        return None
    if declared and not reading.column_names:
        names = names[: len(table)]
    if len(names) > len(table):
        raise sample.refusal(f"it has {len(table)} columns, not {len(names)}. Check --columns.")
    tags = [tag for tag in table[names.index("tag")] if tag] if "tag" in names else ()
    tagset = tagsets.recognise(tags, reading.tagset) if tags else None
    if tags and not tagset:
        if not reading.retag:
            raise sample.refusal(tagsets.unknown(tags, reading.tagset))
        names = ["word" if name == "word" else "-" for name in names]
    if "lemma" in names and most(some[names.index("lemma")], _LEMPOS):
        names[names.index("lemma")] = "lempos"
    # A tab stays after a lone word, which could otherwise be taken for markup.
    while names[-1] == "-" and names[-2] != "word":
        names.pop()
    layout = _with_structure(lines, table[names.index("word")], tuple(names), separator, tagset)
    return replace(layout, has_more_columns=len(names) < width)


def _declared(lines: list[str], rows: list[list[str]], separator: str) -> list[str]:
    """Column names from a VRT comment or a header row."""
    comments = [found[1].split() for found in map(_DECLARATION.match, lines[:3]) if found]
    if separator == " ":  # A sentence may mention a word and a tag, too.
        rows = [row for row in rows if all(cell.lower() in HEADINGS for cell in row)]
    for headings in comments + rows:
        names = [HEADINGS.get(heading.strip().lower(), "-") for heading in headings]
        if names.count("word") == names.count("tag") == 1:
            return names
    return []


def _word_column(table: list[tuple[str, ...]]) -> int:
    """The first column that holds something other than running numbers or tags."""
    for i, column in enumerate(table[:-1]):
        is_index = sum(map(str.isdigit, column)) > max(1, 0.9 * len(column)) and table[i + 2 :]
        is_tags = len(column) > 3 and most(column, _TAG_SHAPE) and tagsets.recognise(column, None)
        if any(column) and not is_index and not is_tags:
            return i
    return len(table) - 1


def _guess(table: list[tuple[str, ...]], word: int, separator: str, reading: Reading) -> list[str]:
    names = ["-"] * len(table)
    names[word] = "word"
    others = [i for i in range(len(table)) if i != word]
    found = {i: tagsets.recognise(table[i], reading.tagset) for i in others}
    ranks = {"penn": 0, "treetagger": 0, "claws5": 1, "claws7": 1, "brown": 1, "upos": 2}
    # Lemmas such as "in" and "to" are also tags, in lower case.
    tagged = [(table[i][0].islower(), ranks[t], i) for i, t in found.items() if t]
    if separator == " ":
        tagged = [column for column in tagged if _are_tags_among_words(table, column[2])]
    shaped = [i for i in others if most(table[i], _TAG_SHAPE)]
    if not tagged and not shaped:
        is_table = separator == "\t" and not any(" " in cell for c in table for cell in c[:20])
        if not is_table or len(table[0]) < 3:
            return []
    elif not tagged and separator == " " and (len(table[0]) < 10 or most(table[0], _TAG_SHAPE)):
        return []
    elif not tagged and not any(cell[:1].isalpha() for i in shaped for cell in table[i]):
        return []  # Lines that end in a full stop.
    tag = min(tagged)[2] if tagged else (shaped or others)[0]
    names[tag] = "tag"
    if found[tag] == "upos":
        for i in others:
            if sum("Number=" in cell for cell in table[i]):
                names[i] = "feats"
    likeness = {i: _likeness(table[word], table[i]) for i in others if names[i] == "-"}
    if likeness and max(likeness.values()) > 0.3:
        lemma = max(likeness, key=likeness.__getitem__)
        names[lemma] = "lemma"
        if _inflections(table[lemma], table[word]) > _inflections(table[word], table[lemma]):
            names[word], names[lemma] = "lemma", "word"
    return names


def _are_tags_among_words(table: list[tuple[str, ...]], index: int) -> bool:
    """Two lines of text may both end in " ." or have "TO" as their third word."""
    tags = table[index]
    words = {tag for tag in tags if tag[:1].isalpha()}
    is_varied = len(words) > 1 or (len(table) <= 3 and words <= {"NN", "NNS", "NNP"})
    return bool(words) and is_varied and most(tags, _TAG_SHAPE)


def _inflections(words: Column, lemmas: Column) -> int:
    longer = [pair for pair in zip(words, lemmas, strict=True) if len(pair[0]) > len(pair[1])]
    return sum(word.lower().removeprefix(lemma.lower()) in _ENDINGS for word, lemma in longer)


def _likeness(words: Column, column: Column) -> float:
    """How far a column looks like the lemmas of these words."""
    pairs = list(zip(words, column, strict=False))
    same = sum(
        lemma[:2].lower() == word[:2].lower() or lemma == "<unknown>" for word, lemma in pairs
    )
    irregular = len(pairs) < 20 and all(lemma.islower() for _, lemma in pairs)
    return same / len(pairs) + 0.31 * irregular


def structure_of(kinds: set[int]) -> frozenset[str]:
    names = {markup.DOCUMENT: "document", markup.PARAGRAPH: "paragraph"}
    return frozenset(name for kind, name in names.items() if kind in kinds)


def _with_structure(
    lines: list[str], words: Column, columns: tuple[str, ...], separator: str, tagset: str | None
) -> Layout:
    elements = [line.rstrip() for line in set(lines) if line[:1] == "<" and not _is_token(line)]
    if any(_SENTENCE_OPENING.match(line.encode()) for line in elements):
        sentences = "markup"
    else:
        blanks = len(_BLANK_LINE.findall("\n".join(lines).strip()))
        sentences = "blank lines" if blanks > sum(map(words.count, ".!?")) / 2 else "punctuation"
    kinds = set(map(markup.element_kind, elements))
    if tagset == "claws7" and any(re.match(markup.COCA_TEXT, line) for line in lines[:5]):
        kinds.add(markup.DOCUMENT)
    return Layout(
        "vertical",
        columns=columns,
        separator=separator,
        tagset=tagset,
        sentences=sentences,
        markup=structure_of(kinds),
    )


def _refuse_csv(rows: list[str], sample: Sample) -> None:
    text = "".join(rows)
    if text.count(" ") > 3 * len(rows):
        return  # Sentences, perhaps of word|TAG.
    for separator in (sign for sign in ",;|" if text.count(sign) > 0.8 * len(rows)):
        split = [cells for row in rows if len(cells := row.split(separator)) > 1]
        table = list(zip(*split, strict=False))[1:4] if len(split) > 0.8 * len(rows) else []
        unquoted = ([cell.strip('"') for cell in column] for column in table)
        if any(len(set(tags)) > 1 and tagsets.recognise(tags, None) for tags in unquoted):
            raise sample.refusal(f"its columns are separated by {separator!r}. Save it with tabs.")
