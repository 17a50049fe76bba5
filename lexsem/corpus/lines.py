"""The distinct lines of a tagged file -> what each is, and its word, Penn tag and lemma."""

import re
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.corpus import markup, tagsets
from lexsem.corpus.formats import HEADINGS
from lexsem.corpus.layout import Layout
from lexsem.corpus.streams import decode, normalise

CLITICS = ("'s", "'", "’s", "’")
_TEXT = pa.large_string()
_NO_LEMMA = pa.array(["", "_", "<unknown>", "@card@", "@ord@"], _TEXT)
_SLASH_FORMS = {  # The groups are the columns. A word may hold the separator, but a tag may not.
    2: "^(.+){0}(.+)$",
    3: "^(.+?){0}([^{0}a-z0-9][^{0}]*){0}(.+)$",
}
_LEMMA_BEFORE_TAG = "^(.+?){0}(.+){0}([^{0}]+)$"


class Lines(NamedTuple):
    kinds: np.ndarray  # uint8, from `markup`.
    is_stray: np.ndarray  # A token whose tag is not in the tagset.
    clitics: np.ndarray  # uint8: 1 + the index in `CLITICS` of what was cut off the word, or 0.
    word: pa.Array
    pos: pa.Array
    lemma: pa.Array


def parse_lines(values: pa.Array, layout: Layout) -> Lines:
    """`values` are the spans that `scan` chose."""
    text = _tab_separated(_decoded(values, layout), layout)
    names = layout.columns[first_column(layout) :]
    cells = pc.split_pattern(_concat(text, "\t" * len(names)), "\t", max_splits=len(names))
    columns = {
        name: pc.ascii_trim_whitespace(pc.list_element(cells, i))
        for i, name in enumerate(names)
        if name != "-"
    }
    word = columns["word"]
    is_token = _filled(word)
    if layout.tagset:
        is_token &= _filled(columns["tag"]) & ~_is_header(word, columns["tag"])
    else:
        is_token &= _mask(pc.match_substring(text, "\t")) | ~_is_markup(text, layout)
    pos, is_stray = _penn_tags(columns, layout)
    kinds = np.full(len(text), markup.TOKEN, np.uint8)
    if layout.sentences == "punctuation":
        kinds[_ends_sentence(word, pos)] = markup.LAST_TOKEN
    others = np.flatnonzero(~is_token)
    kinds[others] = [_kind(line, layout) for line in text.take(others).to_pylist()]
    if layout.tagset == "claws7":
        _mark_coca_structure(word, kinds)
    if layout.format == "vertical":
        columns = {name: _unescaped(column) for name, column in columns.items()}
    clitics = _cut_possessives(columns, layout)
    lemma = _lemmas(columns, pos, is_token) if layout.tagset else columns["word"]
    is_token = kinds <= markup.LAST_TOKEN
    return Lines(kinds, is_stray & is_token, clitics * is_token, columns["word"], pos, lemma)


def first_column(layout: Layout) -> int:
    """The column at which the spans start."""
    if layout.separator != "\t":
        return 0
    return next(i for i, name in enumerate(layout.columns) if name != "-")


def _mask(values: pa.Array) -> np.ndarray:
    return values.to_numpy(zero_copy_only=False)


def _filled(column: pa.Array) -> np.ndarray:
    return pc.binary_length(column).to_numpy() > 0


def _is_header(word: pa.Array, tag: pa.Array) -> np.ndarray:
    def is_heading(cells: pa.Array, column: str) -> np.ndarray:
        headings = [heading for heading, name in HEADINGS.items() if name == column]
        return _mask(pc.is_in(pc.ascii_lower(cells), pa.array(headings, _TEXT)))

    return is_heading(word, "word") & is_heading(tag, "tag")


def _concat(text: pa.Array, suffix: str) -> pa.Array:
    return pc.binary_join_element_wise(text, pa.scalar(suffix, _TEXT), pa.scalar("", _TEXT))


def _decoded(values: pa.Array, layout: Layout) -> pa.Array:
    text = values.view(_TEXT)  # Only valid once the lines that are not ASCII are replaced.
    foreign = pc.invert(pc.string_is_ascii(text))
    if not foreign.true_count:
        return text
    lines = decode(b"\n".join(values.filter(foreign).to_pylist()), layout.encoding).split("\n")
    return pc.replace_with_mask(text, foreign, pa.array(map(normalise, lines), _TEXT))


def _tab_separated(text: pa.Array, layout: Layout) -> pa.Array:
    if layout.format == "slash":
        elements = pc.match_substring_regex(text, r"^<[/\w][^<>]*[ >]$")
        width = len(layout.columns)
        form = _LEMMA_BEFORE_TAG if layout.columns[1] == "lemma" else _SLASH_FORMS[width]
        cells = "\t".join(f"\\{column + 1}" for column in range(width))
        split = pc.replace_substring_regex(text, form.format(re.escape(layout.separator)), cells)
        return pc.if_else(elements, text, pc.replace_substring(split, "\\/", "/"))
    if layout.separator == " ":
        text = pc.replace_substring_regex(text, "^#(begin|end) document.*", "")  # CoNLL-2012
        return pc.replace_substring_regex(pc.ascii_ltrim_whitespace(text), r"[ \t]+(\S)", "\t\\1")
    return text


def _is_markup(text: pa.Array, layout: Layout) -> np.ndarray:
    """In a file of words alone, whatever is not markup is a word."""
    is_markup = _mask(pc.match_substring_regex(text, "^[<#]|^[-.]$")).copy()
    for i in np.flatnonzero(is_markup):
        is_markup[i] = _kind(text[i].as_py(), layout) != markup.ODD
    return is_markup


def _kind(line: str, layout: Layout) -> int:
    """The kind of a line that is no token."""
    if not line.strip():
        is_boundary = layout.sentences != "markup" and (
            layout.format != "slash" or layout.sentences == "blank lines"
        )
        return markup.SENTENCE if is_boundary else markup.IGNORED
    if layout.format == "conllu" and (line[0] == "#" or line in ("-", ".")):
        return markup.comment_kind(line)
    return markup.element_kind(line.rstrip("\r"))


def _ends_sentence(word: pa.Array, pos: pa.Array) -> np.ndarray:
    stops = pc.is_in(word, pa.array([".", "!", "?"], _TEXT))
    return _mask(pc.or_(stops, pc.equal(pos, ".")))


def _penn_tags(columns: dict[str, pa.Array], layout: Layout) -> tuple[pa.Array, np.ndarray]:
    word = columns["word"]
    if not layout.tagset:
        return pa.repeat(pa.scalar("", _TEXT), len(word)), np.zeros(len(word), bool)
    given = columns["tag"].dictionary_encode()
    penn = [tagsets.to_penn(tag, layout.tagset) for tag in given.dictionary.to_pylist()]
    pos = pa.array(penn, _TEXT).take(given.indices)
    if layout.tagset == "upos":
        pos = _from_upos(pos, columns["tag"], pc.is_valid(pos), columns)
    elif any(tag.upper() in tagsets.ANY_MARK for tag in given.dictionary.to_pylist()):
        marks = pc.is_in(pc.ascii_upper(columns["tag"]), pa.array(tagsets.ANY_MARK, _TEXT))
        marks = pc.and_(marks, pc.is_valid(pos))
        tags = [tagsets.PUNCTUATION.get(mark, ",") for mark in word.filter(marks).to_pylist()]
        pos = pc.replace_with_mask(pos, marks, pa.array(tags, _TEXT))
    if "upos" in columns:
        known = pc.is_in(columns["upos"], pa.array(tagsets.TO_PENN["upos"].keys(), _TEXT))
        pos = _from_upos(pos, columns["upos"], pc.and_(pc.is_null(pos), known), columns)
    return pc.coalesce(pos, columns["tag"]), _mask(pc.is_null(pos))


def _from_upos(
    pos: pa.Array, upos: pa.Array, chosen: pa.Array, columns: dict[str, pa.Array]
) -> pa.Array:
    nothing = pa.repeat("", len(pos))
    needed = [pc.ascii_upper(upos), *(columns.get(n, nothing) for n in ("feats", "word", "lemma"))]
    tags = map(tagsets.refine_upos, *(column.filter(chosen).to_pylist() for column in needed))
    return pc.replace_with_mask(pos, chosen, pa.array(tags, _TEXT))


def _unescaped(column: pa.Array) -> pa.Array:
    escaped = pc.match_substring(column, "&")
    if not escaped.true_count:
        return column
    # A tab or a line end would split the word when it is stored.
    cells = (markup.unescaped(cell) for cell in column.filter(escaped).to_pylist())
    plain = [normalise(re.sub(r"[\t\n\r]", " ", cell)) or "&" for cell in cells]
    return pc.replace_with_mask(column, escaped, pa.array(plain, _TEXT))


def _mark_coca_structure(word: pa.Array, kinds: np.ndarray) -> None:
    """COCA gives its markup as tokens, and "@" for the words that it blanks out."""
    kinds[_mask(pc.equal(word, "@"))] = markup.SENTENCE
    kinds[_mask(pc.is_in(word, pa.array(["<p>", "<h>", "<P>"], _TEXT)))] = markup.PARAGRAPH
    kinds[_mask(pc.match_substring_regex(word, markup.COCA_TEXT))] = markup.DOCUMENT


def _cut_possessives(columns: dict[str, pa.Array], layout: Layout) -> np.ndarray:
    """Takes the 's off a word whose tag says that it is possessive."""
    clitics = np.zeros(len(columns["word"]), np.uint8)
    given = columns["tag"].unique().to_pylist() if layout.tagset else []
    if possessive := [tag for tag in given if tagsets.is_possessive(tag, layout.tagset or "")]:
        chosen = pc.is_in(columns["tag"], pa.array(possessive, _TEXT))
        for number, clitic in enumerate(CLITICS, 1):
            ends = pc.match_substring_regex(columns["word"], f"(?i).{clitic}$")
            clitics[_mask(pc.and_(chosen, ends))] = number
        for name in columns.keys() & {"word", "lemma", "lempos"}:
            bare = pc.replace_substring_regex(columns[name], "(.)['’][sS]?(-[a-z])?$", r"\1\2")
            columns[name] = pc.if_else(pa.array(clitics > 0), bare, columns[name])
    return clitics


def _lemmas(columns: dict[str, pa.Array], pos: pa.Array, is_token: np.ndarray) -> pa.Array:
    word = columns["word"]
    lemma = columns.get("lemma", pa.repeat(pa.scalar("", _TEXT), len(word)))
    if "lempos" in columns:
        lemma = pc.replace_substring_regex(columns["lempos"], "-[a-z]$", "")
    missing = pc.and_(pc.is_in(lemma, _NO_LEMMA), pa.array(is_token))
    missing = pc.and_(missing, pc.not_equal(lemma, word))
    if not missing.true_count:
        return lemma
    from lexsem.tagging.lemmas import lemmatize  # It loads WordNet, which few corpora need.

    return pc.replace_with_mask(
        lemma, missing, lemmatize(word.filter(missing), pos.filter(missing))
    )
