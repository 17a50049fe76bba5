"""What the user says about the input (`Reading`), and what was found in one file (`Layout`)."""

import codecs
from dataclasses import dataclass, field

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

    def __post_init__(self) -> None:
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
    markup: frozenset[str] = field(default=frozenset(), compare=False)  # document, paragraph
    seekable: bool = field(default=True, compare=False)

    @property
    def is_raw(self) -> bool:
        return self.format in RAW_FORMATS

    def joins(self, other: "Layout") -> bool:
        """Whether small files of the two layouts can be parsed as one batch."""
        return self == other or (self.is_raw and other.is_raw)

    def needs_tagger(self, reading: Reading) -> bool:
        return reading.retag or (self.format != "stored" and self.tagset is None)

    def describe(self) -> str:
        parts = [self.format + (", hard-wrapped" if self.wrapped else "")]
        if self.columns:
            parts.append("columns " + ",".join(self.columns))
        if self.tagset:
            parts.append(f"tagset {self.tagset}")
        if self.format not in ("stored", "parquet"):
            parts.append(f"encoding {self.encoding.name or 'UTF-8 or cp1252'}")
        return "; ".join(parts)
