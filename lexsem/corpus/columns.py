"""The first lines of a tagged file -> its columns, tagset and sentence marks."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import filterfalse, islice

from lexsem.corpus import markup
from lexsem.corpus.formats import HEADINGS, TAGGED_FORMATS, TAGSETS
from lexsem.corpus.layout import Layout, Reading
from lexsem.corpus.tagsets import is_treetagger, to_penn
from lexsem.errors import LexsemError

Column = Sequence[str]

_CONLLU_ROW = re.compile(r"\d+([-.]\d+)?(\t[^\t]*){9}")
_DECLARATION = re.compile(r"<!--.*positional.attributes:(.*?)-->", re.IGNORECASE)
_TAG_SHAPE = re.compile(r"[A-Z$][A-Z0-9$+*/.,(-]*|[^\w\s]{1,2}")
_QUOTED_TAG = re.compile(f'"({_TAG_SHAPE.pattern})"')
_LONE_WORD = re.compile(r"\s*[!-~]{1,29}\s*")
_LEMPOS = re.compile(r".+-[a-z]")
_SENTENCE_OPENING = re.compile(markup.opening(markup.SENTENCE_NAMES))
_BLANK_LINE = re.compile(r"\n[^\S\n]*(?=\n)")
_GUESSING_ROWS = 50  # Guessing is most of the cost of a small file.
_ENDINGS = ("s", "es", "ed", "ing")
_MAX_COLUMNS = 64


def tagged_layout(lines: list[str], name: str | None, reading: Reading) -> Layout | None:
    """None if the lines are raw text."""
    if name not in (None, *TAGGED_FORMATS):
        return None
    rows = [row for row in filter(str.strip, lines) if row[0] != "<" or _is_token(row)]
    separators = _likely_separators(rows)
    body = [row for row in rows[:200] if row[0] != "#"] if "\t" in separators else []
    if name == "conllu" or (not name and _most(body, _CONLLU_ROW) and not reading.columns):
        return _conllu(lines, reading)
    for separator in separators if name != "slash" else "":
        if layout := _vertical(lines, rows, separator, reading):
            return layout
    if name != "vertical" and (layout := _slash(rows, reading)):
        return layout
    if name == "slash":
        raise LexsemError("found no word/TAG or word_TAG tokens. Check --format and --tagset.")
    _refuse_csv(rows[:200])
    if name or _is_word_list(rows) or (not rows and any(lines)):
        return _with_structure(lines, rows, ("word",), "\t", None)
    return None


def _likely_separators(rows: list[str]) -> str:
    """A quick look, which spares prose the search for columns."""
    widths = Counter(len(row.split()) for row in rows[-16:])
    is_regular = 2 * max(widths.values(), default=0) >= widths.total()
    return "\t" * ("\t" in "".join(rows)) + " " * is_regular


def _is_token(row: str) -> bool:
    return "\t" in row.rstrip() or markup.element_kind(row.rstrip()) == markup.ODD


def _most(values: Column, pattern: re.Pattern[str], one_in: int = 5) -> bool:
    """Whether fewer than one in `one_in` values fail to match."""
    misses = filterfalse(pattern.fullmatch, values)
    return bool(values) and next(islice(misses, (len(values) - 1) // one_in, None), None) is None


def _is_word_list(rows: list[str]) -> bool:
    return len(rows) > 1 and _most(rows, _LONE_WORD, 10)


def _tagset(tags: Column, given: str | None) -> str | None:
    """The tagset that covers these tags. A few strays are reported later."""
    counts = Counter(tags)
    if not any(tag[:1].isalpha() for tag in counts) and len(tags) > 3:
        return None
    best, fewest = None, int(max(0.1 * len(tags), len(tags) > 3)) + 1
    for tagset in [given] if given else TAGSETS:
        strays = 0
        for tag, count in counts.items():
            if (strays := strays + count * (not to_penn(tag, tagset))) >= fewest:
                break
        else:
            best, fewest = tagset, strays
    return "treetagger" if best == "penn" and not given and is_treetagger(set(counts)) else best


def _unknown_tagset(tags: Column, given: str | None) -> LexsemError:
    strange = [tag for tag, _ in Counter(tags).most_common() if not to_penn(tag, given or "penn")]
    german = " (this looks like the German STTS)" * ("ART" in strange and "APPR" in strange)
    return LexsemError(
        f"unknown tagset{german}: {', '.join(strange[:8])} are not {given or 'known'} tags. lexsem"
        f" reads English tagged with {', '.join(TAGSETS)}. Check --columns and --tagset, or tag"
        " the words anew with --retag."
    )


def _conllu(lines: list[str], reading: Reading) -> Layout:
    rows = [row for line in lines if len(row := line.split("\t")) > 5 and row[0].isdigit()]
    upos, xpos = [row[3] for row in rows], [row[4] for row in rows if row[4] != "_"]
    columns: tuple[str, ...] = ("-", "word", "lemma", "upos", "tag")
    tagset = _tagset(xpos, reading.tagset) if reading.tagset != "upos" else None
    if not tagset:
        columns, tagset = ("-", "word", "lemma", "tag", "-", "feats"), _tagset(upos, "upos")
    elif len(xpos) < len(rows):
        columns += ("feats",)
    if reading.retag or (not xpos and set(upos) <= {"_"}):
        columns, tagset = ("-", "word", "-"), None
    elif not tagset:
        raise _unknown_tagset(xpos or upos, reading.tagset)
    kinds = {markup.comment_kind(line) for line in lines if line.startswith("# new")}
    return Layout(
        "conllu", columns=columns, tagset=tagset, sentences="blank lines", markup=_marks(kinds)
    )


def _vertical(lines: list[str], rows: list[str], separator: str, reading: Reading) -> Layout | None:
    between = "\t" if separator == "\t" else None
    split = [row.split(between, _MAX_COLUMNS) for row in rows]
    widths = Counter(map(len, split))
    del widths[1], widths[0]
    width = max(widths, key=widths.__getitem__, default=0)
    # Tabs make a file vertical despite a title or stray lines. Spaces must be regular.
    share = widths.total() * 2 if separator == "\t" else widths[width] / 0.9
    if not width or share < len(split):
        return None
    table = list(zip(*[row for row in split if len(row) >= width], strict=False))
    # From both ends of the sample, since a file may open with a title or a list.
    some = [column[:_GUESSING_ROWS] + column[_GUESSING_ROWS:][-_GUESSING_ROWS:] for column in table]
    word = _word_column(some)
    if sum([not cell or cell.count(" ") > 2 for cell in some[word]]) > len(some[word]) / 2:
        return None
    if not reading.column_names and any(_most(column, _QUOTED_TAG) for column in some):
        raise LexsemError("its cells are in quotation marks. Save it with tabs and no quoting.")
    declared = _declared(lines, split[:5], separator)
    names = list(reading.column_names or declared or _guess(some, word, separator, reading))
    if not names:
        return None
    if declared and not reading.column_names:
        names = names[: len(table)]
    if len(names) > len(table):
        raise LexsemError(f"it has {len(table)} columns, not {len(names)}. Check --columns.")
    tags = table[names.index("tag")] if "tag" in names else ()
    tagset = _tagset(tags, reading.tagset) if tags else None
    if tags and not tagset:
        if not reading.retag:
            raise _unknown_tagset(tags, reading.tagset)
        names = ["word" if name == "word" else "-" for name in names]
    if "lemma" in names and _most(some[names.index("lemma")], _LEMPOS):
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
        is_tags = len(column) > 3 and _most(column, _TAG_SHAPE) and _tagset(column, None)
        if any(column) and not is_index and not is_tags:
            return i
    return len(table) - 1


def _guess(table: list[tuple[str, ...]], word: int, separator: str, reading: Reading) -> list[str]:
    names = ["-"] * len(table)
    names[word] = "word"
    others = [i for i in range(len(table)) if i != word]
    tagsets = {i: _tagset(table[i], reading.tagset) for i in others}
    ranks = {"penn": 0, "treetagger": 0, "claws5": 1, "upos": 2}
    # Lemmas such as "in" and "to" are also tags, in lower case.
    tagged = [(ranks[t], table[i][0].islower(), i) for i, t in tagsets.items() if t]
    if separator == " ":
        tagged = [found for found in tagged if _most(table[found[2]], _TAG_SHAPE)]
    shaped = [i for i in others if _most(table[i], _TAG_SHAPE)]
    if not tagged and not shaped:
        is_table = separator == "\t" and not any(" " in cell for c in table for cell in c[:20])
        if not is_table:
            return []
    elif not tagged and separator == " " and (len(table[0]) < 10 or _most(table[0], _TAG_SHAPE)):
        return []
    tag = min(tagged)[2] if tagged else (shaped or others)[0]
    names[tag] = "tag"
    if tagsets[tag] == "upos":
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


def _marks(kinds: set[int]) -> frozenset[str]:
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
    return Layout(
        "vertical",
        columns=columns,
        separator=separator,
        tagset=tagset,
        sentences=sentences,
        markup=_marks(set(map(markup.element_kind, elements))),
    )


def _slash(rows: list[str], reading: Reading) -> Layout | None:
    text = " ".join(rows[:100])
    tokens = text.split(None, 1000)[:1000] if "/" in text or "_" in text else []
    for separator in (sign for sign in "/_" if text.count(sign) > 0.8 * len(tokens)):
        tags = [token.rpartition(separator)[2] for token in tokens if separator in token[1:-1]]
        if len(tags) <= 0.8 * len(tokens):
            continue
        tagset = _tagset(tags, reading.tagset)
        if not tagset and (len(tags) < 3 or sum(len(tag) < 8 for tag in tags) < 0.9 * len(tags)):
            continue
        if not tagset and not reading.retag:
            raise _unknown_tagset(tags, reading.tagset)
        last = [tuple(row.split()[-1].rpartition(separator)[::2]) for row in rows[:100]]
        stops = sum(tag in (".", "SENT", "PUN", "PUNCT") for tag in tags)
        ending = sum(not word[-1:].isalnum() for word, _ in last)
        by_line = ending >= len(last) / 3 or not stops
        return Layout(
            "slash",
            columns=("word", "tag" if tagset else "-"),
            separator=separator,
            tagset=tagset,
            sentences="blank lines" if by_line else "punctuation",
        )
    return None


def _refuse_csv(rows: list[str]) -> None:
    text = "".join(rows)
    for separator in (sign for sign in ",;|" if text.count(sign) > 0.8 * len(rows)):
        split = [cells for row in rows if len(cells := row.split(separator)) > 1]
        table = list(zip(*split, strict=False))[1:4] if len(split) > 0.8 * len(rows) else []
        unquoted = ([cell.strip('"') for cell in column] for column in table)
        if any(_most(tags, _TAG_SHAPE) and _tagset(tags, None) for tags in unquoted):
            raise LexsemError(f"its columns are separated by {separator!r}. Save it with tabs.")
