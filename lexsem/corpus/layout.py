"""What the user says about the input (`Reading`), and what was found in one file (`Layout`)."""

import codecs
from dataclasses import dataclass, field

from lexsem.corpus.documents import Selection
from lexsem.corpus.formats import COLUMNS, RAW_FORMATS, TAGGED_FORMATS, TAGSETS
from lexsem.errors import LexsemError


@dataclass(frozen=True)
class Reading:
    """How to read a corpus. What is left as None is recognised in each file."""

    format: str | None = None
    columns: str | None = None  # Such as "word,lemma,tag". A dash skips a column.
    tagset: str | None = None
    encoding: str | None = None
    wrapped: bool | None = None
    text_field: str = "text"
    tagger: str = "default"
    retag: bool = False
    any_language: bool = False  # Keep documents that are not in English.
    where: tuple[str, ...] = ()  # Such as "year=2020": only these documents are read.

    def __post_init__(self) -> None:
        where = [self.where] if isinstance(self.where, str) else self.where
        object.__setattr__(self, "where", tuple(where))  # Stored settings give a list.
        Selection(self.where)  # A bad condition fails before any work starts.
        _choose("format", self.format, (*TAGGED_FORMATS, *RAW_FORMATS))
        _choose("tagset", self.tagset, TAGSETS)
        for column in self.column_names:
            _choose("column", column, COLUMNS)
        if self.column_names and "word" not in self.column_names:
            raise LexsemError(f"--columns {self.columns} lacks the word. Example: word,tag,lemma")
        try:
            "".encode(self.encoding or "utf-8")
        except LookupError:
            raise LexsemError(
                f"Unknown encoding {self.encoding!r}. Use a Python name, such as iso-8859-15."
            ) from None

    @property
    def column_names(self) -> tuple[str, ...]:
        names = self.columns.lower().replace(",", " ").split() if self.columns else []
        return tuple("tag" if name == "pos" else name for name in names)


def _choose(what: str, value: str | None, allowed: tuple[str, ...]) -> None:
    if value is not None and value not in allowed:
        raise LexsemError(f"Unknown {what} {value!r}. Choose from: {', '.join(allowed)}.")


@dataclass(frozen=True)
class Encoding:
    name: str | None = None  # None: UTF-8, or cp1252 on the lines that are not UTF-8.
    carriage_returns: bool = False  # Lines end in CR alone.

    @property
    def is_wide(self) -> bool:
        return codecs.lookup(self.name or "utf-8").name.startswith(("utf-16", "utf-32"))

    @property
    def is_recoded(self) -> bool:
        """Whether the bytes are converted before lines are looked for."""
        return self.is_wide or self.carriage_returns


@dataclass(frozen=True)
class Layout:
    """How one file is written."""

    format: str
    encoding: Encoding = Encoding()
    columns: tuple[str, ...] = ()
    has_more_columns: bool = True  # After those named.
    separator: str = "\t"
    tagset: str | None = None
    sentences: str = "markup"  # Or "blank lines", or "punctuation".
    wrapped: bool = False
    variant: str = ""  # Such as the kind of XML, or the column of text.
    markup: frozenset[str] = field(default=frozenset(), compare=False)  # document, paragraph
    # Whether tasks can share the file, and whether one can start without reading up to there.
    divisible: bool = field(default=True, compare=False)
    seekable: bool = field(default=True, compare=False)

    def needs_tagger(self, reading: Reading) -> bool:
        """An archive is taken to need it."""
        return reading.retag or (self.format != "stored" and self.tagset is None)

    def describe(self) -> str:
        parts = [
            ", ".join(filter(None, [self.format, self.variant, "hard-wrapped" * self.wrapped]))
        ]
        if self.columns:
            parts.append("columns " + ",".join(self.columns))
        if self.tagset:
            parts.append(f"tagset {self.tagset}")
        if self.format not in ("stored", "parquet", "pdf", "docx", "archive", "warc"):
            parts.append(f"encoding {self.encoding.name or 'UTF-8 or cp1252'}")
        return "; ".join(parts)
