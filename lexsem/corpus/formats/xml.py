"""Prose in XML: TEI, PubMed, JATS, and any element that `--text-field` names.

Expat streams the file, and fetches no DTD or entity.
"""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

from lexsem.corpus.formats.html import declared_charset
from lexsem.corpus.formats.records import MAX_FIELD_LENGTH
from lexsem.corpus.layout import Layout, Reading
from lexsem.corpus.part import MAX_DOCUMENT_BYTES, Document, Part, Sample
from lexsem.corpus.streams import usable_encoding
from lexsem.errors import LexsemError

MAX_ENTITY_LENGTH = 1000
MAX_DEPTH = 1000
_HELD_CHARACTERS = 1 << 20  # A longer document is passed on in pieces.

_ROOT = re.compile(
    r"(?:\s++|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*+(?:\[.*?\]\s*)?>)*+<(?:\w+:)?([A-Za-z_][\w.-]*)"
    r"[\s>/]",
    re.DOTALL,
)
_DECLARATION = re.compile(rb"""\s*<\?xml[^>]*encoding=["']([\w.-]+)""")
_ENTITY_OR_REFERENCE = re.compile(r"[&%](?!(?:amp|lt|gt|quot|apos);)[^\s#&%;]+;")


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


@dataclass(frozen=True)
class Dialect:
    """Where a kind of XML has its documents, their prose and their fields.

    A name may be `parent/child`. Elements that are not `inline` or `spaced` part paragraphs.
    """

    name: str
    documents: frozenset[str]
    prose: frozenset[str]
    skipped: frozenset[str] = frozenset()
    inline: frozenset[str] = frozenset()
    spaced: frozenset[str] = frozenset()
    blocks: frozenset[str] = frozenset()  # If it has any, all others are inline.
    characters: dict[str, str] = field(default_factory=dict)  # Empty elements that stand for text.
    fields: dict[str, str] = field(default_factory=dict)  # Element -> field. The first one counts.
    with_attributes: frozenset[str] = frozenset()  # Their attributes are fields.


TEI = Dialect(
    "TEI",
    documents=_names("TEI TEI.2 bncDoc"),
    prose=_names("text wtext stext"),
    skipped=_names(
        """teiHeader fw del figDesc formula speaker listBibl bibl desc rdg castList index gap
        choice/sic choice/orig choice/abbr"""
    ),
    inline=_names(
        """hi emph foreign term name persName placeName orgName rs ref date time num measure title
        seg q quote said mentioned soCalled gloss choice corr reg expan abbr sic orig add unclear
        supplied g c pc mw forename surname roleName geogName app lem subst anchor milestone ptr
        ex am damage distinct phr cl m span pause align"""
    ),
    spaced=_names("w lb pb cb l space s"),
    fields={
        "titleStmt/title": "title",
        "titleStmt/author": "author",
        "creation/date": "date",
        "imprint/date": "date",
        "bibl/date": "date",
        "publicationStmt/idno": "idno",
        "textClass/classCode": "genre",
    },
    with_attributes=_names("TEI TEI.2 bncDoc text wtext stext"),
)
_PUBMED = Dialect(
    "PubMed",
    documents=_names("PubmedArticle PubmedBookArticle MedlineCitationSet/MedlineCitation"),
    prose=_names("ArticleTitle Abstract/AbstractText"),
    skipped=_names("math ReferenceList"),
    inline=_names("i b u sub sup"),
    fields={
        "PMID": "id",
        "Journal/Title": "journal",
        "PubDate/Year": "year",
        "Article/Language": "language",
        "PublicationType": "type",
    },
)
_JATS = Dialect(
    "JATS",
    documents=_names("article"),
    prose=_names("title-group/article-title abstract body floats-group"),
    skipped=_names(
        """back table disp-formula inline-formula math tex-math label object-id ref-list xref
        supplementary-material table-wrap-foot code preformat ext-link uri permissions"""
    ),
    inline=_names(
        """italic bold sub sup sc underline monospace named-content styled-content abbrev email
        xref ext-link uri inline-formula inline-graphic roman sans-serif"""
    ),
    spaced=_names("break"),
    fields={
        "article-meta/article-id": "id",
        "journal-title": "journal",
        "pub-date/year": "year",
        "title-group/article-title": "title",
    },
    with_attributes=_names("article"),
)
_DIALECTS = {
    **dict.fromkeys(("TEI", "TEI.2", "teiCorpus", "teiCorpus.2", "bncDoc"), TEI),
    **dict.fromkeys(("PubmedArticleSet", "PubmedArticle", "MedlineCitationSet"), _PUBMED),
    "pmc-articleset": _JATS,
}
_HTML_INLINE = _names("a b i u em strong span sub sup font hi")


def root_of(sample: Sample) -> str | None:
    return found[1] if (found := _ROOT.match(sample.text)) else None


def declared_encoding(head: bytes) -> str | None:
    """What an XML file or a web page says of itself."""
    if b"<" not in head[:200]:
        return None
    found = _DECLARATION.match(head)
    return usable_encoding(found[1].decode() if found else declared_charset(head))


def _dialect(sample: Sample) -> Dialect | None:
    root, name = root_of(sample), sample.reading.text_field
    if root in _DIALECTS:
        return _DIALECTS[root]
    if root and ("<article-meta" in sample.text or (root == "article" and "<body" in sample.text)):
        return _JATS
    if root == "svg":  # Its <text> elements are labels.
        return None
    for element in (name, "doc") if name == Reading.text_field else (name,):
        if root and re.search(rf"<(\w+:)?{re.escape(element)}[\s>]", sample.text):
            own = _names(element)
            return Dialect(
                f"<{element}> elements", own, own, inline=_HTML_INLINE, with_attributes=own
            )
    return None


def recognise(sample: Sample) -> Layout | None:
    root, text = root_of(sample), sample.text
    is_declared = text.lstrip().startswith(("<?", "<!"))
    # Without a root, a row of <doc> or <text> elements is no XML. `headed` reads those.
    is_headed = not is_declared and (root or "").lower() in ("doc", "text")
    is_headed |= root in ("p", "s") and not is_declared  # Text with a few tags.
    if not root or (not sample.reading.format and (is_headed or sample.has_tagged_lines)):
        return None
    if dialect := _dialect(sample):
        return Layout("xml", variant=dialect.name, divisible=False)
    if is_declared or f"</{root}>" in text[-99:] or text.count("</") > text.count(" ") / 20 + 5:
        raise sample.refusal(
            f"it looks like XML or SGML of a kind that lexsem does not know (<{root}>). Name the"
            " element that holds the text with --text-field."
        )
    return None


def read(part: Part) -> Iterator[Document]:
    dialect = _dialect(part.sample)
    assert dialect
    with part.blocks() as blocks:
        texts = (part.decoded(data) for _, data in part.ending_in(b">", blocks))
        yield from documents_in(texts, dialect, part)


def documents_in(texts: Iterable[str], dialect: Dialect, part: Part) -> Iterator[Document]:
    """`texts` are the pieces of one XML file."""
    reader = _Reader(dialect, part)
    try:
        for number, text in enumerate(texts):
            reader.parser.Parse(text if number else text.lstrip())
            yield from reader.take()
        reader.parser.Parse("", True)
    except expat.ExpatError as error:
        raise LexsemError(
            f"{part.file.uri}, line {error.lineno}: broken XML ({expat.ErrorString(error.code)})."
            " Mend it, or copy it again if it is cut short."
        ) from None
    yield from reader.take()


class _Reader:
    """Expat's events -> documents."""

    def __init__(self, dialect: Dialect, part: Part) -> None:
        self._dialect, self._part, self._count = dialect, part, 0
        self._done: list[Document] = []
        # For each open element: its name, and whether its text is prose, or is skipped.
        self._open: list[tuple[str, bool, bool]] = [("", False, False)]
        self._document_depth = self._field_depth = self._size = 0
        self._text: list[str] = []
        self._fields: dict[str, str] = {}
        self._field, self._is_named, self._joins = "", False, False
        parser = self.parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.UseForeignDTD(True)  # So that &nbsp; is no error without its DTD.
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._characters
        parser.SkippedEntityHandler = self._named_character
        parser.EntityDeclHandler = self._check_entity
        parser.ExternalEntityRefHandler = self._refuse_external

    def take(self) -> list[Document]:
        done, self._done = self._done, []
        return done

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        dialect, name = self._dialect, name.rpartition(":")[2]
        parent, is_prose, is_skipped = self._open[-1]
        path = f"{parent}/{name}"
        is_skipped = is_skipped or name in dialect.skipped or path in dialect.skipped
        is_prose = not is_skipped and (is_prose or name in dialect.prose or path in dialect.prose)
        self._open.append((name, is_prose, is_skipped))
        if len(self._open) > MAX_DEPTH:
            raise self._refusal(f"its elements are nested over {MAX_DEPTH:,} deep. Leave it out.")
        if not self._document_depth and (name in dialect.documents or path in dialect.documents):
            self._document_depth, self._fields, self._is_named = len(self._open), {}, False
            self._field_depth = 0
        if name in dialect.with_attributes:
            own = {key.rpartition(":")[2]: v for key, v in attributes.items() if "xmlns" not in key}
            self._fields = own | self._fields
        field = dialect.fields.get(name) or dialect.fields.get(path)
        if field and not self._field_depth and not self._fields.get(field):
            self._field, self._field_depth, self._fields[field] = field, len(self._open), ""
        if attributes.get("break") == "no":  # TEI's line break inside a word
            self._text[-1:] = [text.rstrip().removesuffix("-") for text in self._text[-1:]]
            self._joins = True
        elif name in dialect.characters:
            self._text.append(dialect.characters[name])
        elif self._text:
            self._separate(name)

    def _end(self, qualified_name: str) -> None:
        depth = len(self._open)
        name, _, was_skipped = self._open.pop()
        if depth == self._field_depth:
            self._fields[self._field] = " ".join(self._fields[self._field].split())
            self._field_depth = 0
        if depth == self._document_depth:
            self._pass_on()
            self._document_depth = 0
        elif self._text and not (self._joins or was_skipped):
            self._separate(name)

    def _separate(self, name: str) -> None:
        dialect = self._dialect
        if name in dialect.inline or self._open[-1][2]:
            return
        if name in dialect.spaced:
            self._text.append(" ")
        elif dialect.blocks and name not in dialect.blocks:
            return
        elif self._size > _HELD_CHARACTERS:
            self._pass_on()
        elif self._text[-1] != "\n":
            self._text.append("\n")

    def _characters(self, text: str) -> None:
        if self._field_depth and len(self._fields[self._field]) < MAX_FIELD_LENGTH:
            self._fields[self._field] += text[:MAX_FIELD_LENGTH]
        if self._open[-1][1]:
            if self._joins:
                text = text.lstrip()
                self._joins = not text
            self._text.append(text.replace("\n", " "))
            self._size += len(text)
            if self._size > MAX_DOCUMENT_BYTES:
                raise self._part.too_long("a paragraph")

    def _pass_on(self) -> None:
        text, name = "".join(self._text), None
        if not self._is_named:
            self._count += 1
            number = f"#{self._count}" if self._count > 1 or self._document_depth > 2 else ""
            name = self._fields.get("id") or self._part.file.name + number
        self._done.append(Document(name, text, {k: v for k, v in self._fields.items() if v}))
        self._text, self._size, self._is_named = [], 0, True

    def _named_character(self, name: str, _: bool) -> None:
        character = html.entities.html5.get(f"{name};")  # type: ignore[attr-defined]
        self._part.set_aside("XML entities that are not defined", f"&{name};", not character)
        self._characters(character or " ")

    def _check_entity(self, name: str, _: bool, value: str | None, *__: object) -> None:
        if value and (len(value) > MAX_ENTITY_LENGTH or _ENTITY_OR_REFERENCE.search(value)):
            raise self._refusal(
                f"the entity {name!r} holds other entities, or over {MAX_ENTITY_LENGTH:,}"
                " characters. If you trust the file, expand it with `xmllint --noent`."
            )

    def _refuse_external(
        self, context: str, base: str | None, address: str | None, *_: object
    ) -> int:
        raise self._refusal(
            f"it includes the external entity {address!r}, and lexsem opens none. If you trust the"
            " file, expand it with `xmllint --noent`."
        )

    def _refusal(self, cause: str) -> LexsemError:
        return LexsemError(f"{self._part.file.uri}, line {self.parser.CurrentLineNumber}: {cause}")
