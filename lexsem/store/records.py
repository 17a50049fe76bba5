"""What `run.json` holds: the results in a folder, their files, and what each was made from."""

import json
from typing import Any, NamedTuple

import msgspec
import xxhash
from msgspec import Struct

FORMAT_VERSION = 2


class Kind(NamedTuple):
    """A kind of result, such as a noun model, or the tables of one job."""

    name: str
    version: int  # Of its format.
    command: str  # What makes one.
    folder: str = ""  # Where `lexsem run` keeps it.
    tables: tuple[str, ...] = ()


class CountedContext(Struct, frozen=True, omit_defaults=True):
    name: str
    group: str
    queries: tuple[str, ...]
    gloss: str = ""

    def describe(self) -> dict[str, Any]:
        """As a model records what it was trained on."""
        return {"name": self.name, "group": self.group, "queries": list(self.queries)}


class Settings(Struct, kw_only=True):
    reading: dict[str, Any] = {}  # The fields of `Reading` that are not at their defaults.
    dedupe: bool = False
    contexts: tuple[CountedContext, ...] = ()
    min_freq: int = 1
    terms: str | None = None  # A fingerprint of the terms that were counted.
    options: dict[str, Any] = {}  # Any others, with checksums in place of files.

    def decisive(self) -> dict[str, Any]:
        """All that changes a result. A gloss does not."""
        contexts = [(context.name, context.group, context.queries) for context in self.contexts]
        return json.loads(encode(msgspec.structs.asdict(self) | {"contexts": contexts}))


class Recipe(Struct, kw_only=True):
    """How a result is made. Two results with the same key have the same content."""

    settings: Settings = msgspec.field(default_factory=Settings)
    corpus: str = ""  # A fingerprint of the text, and of how it was read.
    made_from: dict[str, str] = {}  # The identities of the steps whose tables it read.
    lexsem: str = ""  # The version that made it. The first release left none.

    @property
    def key(self) -> str:
        return digest([self.settings.decisive(), self.corpus, self.made_from])


class Step(Recipe, kw_only=True):
    """A job that wrote tables."""

    inputs: list[str] = []  # Relative to the folder. The ledger knows the files by their content.
    ledger: str = ""
    files: int = 0
    tokens: int = 0
    sentences: int = 0
    tagger: str | None = None
    layouts: dict[str, int] = {}
    set_aside: dict[str, dict[str, Any]] = {}
    work: int = 0
    timings: dict[str, float] = {}
    # Of `tag`.
    tasks: int = 0
    repeats: int = 0
    # Of `count` and `collocates`.
    hits: dict[str, int] = {}
    total: int = 0
    shuffled_bytes: int = 0
    nouns: int = 0
    noun_tokens: int = 0
    rows: int = 0
    # Of other jobs: how many of the rows have each property.
    coverage: dict[str, int] = {}


class ReadFile(NamedTuple):
    path: str  # Relative to the folder.
    name: str
    size: int
    stamp: str
    checksum: int


class ReadFiles(Struct):
    """A step's ledger, which has a file of its own since a corpus may have a million files."""

    home: str  # Where the folder was. It helps to find the corpus if only the folder has moved.
    files: list[ReadFile]
    origins: list[ReadFile] = []  # The files behind the stored corpora among them.


class Table(Struct, omit_defaults=True):
    files: list[str]
    step: str = ""
    bytes: int | None = None
    delta_version: int | None = None


class Checksum(Struct, frozen=True):
    bytes: int
    xxh3: str


class Result(Recipe, kw_only=True):
    """A model, a lexicon, scores or a report: files that keep their names."""

    format_version: int
    about: dict[str, Any]
    files: dict[str, Checksum]

    @property
    def identity(self) -> str:
        return digest([self.files, self.about])


class Manifest(Struct, kw_only=True):
    made_by: str = "lexsem"
    format_version: int = FORMAT_VERSION
    lexsem_version: str = ""
    run: int = 0  # How many commits there have been.
    table_format: str | None = None
    tables: dict[str, Table] = {}
    steps: dict[str, Step] = {}  # The latest is the last.
    results: dict[str, Result] = {}
    staging: str = ""  # Where the last commit's files wait until they have been moved into place.


def encode(value: object, indent: int | None = None) -> bytes:
    """JSON by Python's own encoder, since a file's name need not be valid Unicode."""
    return json.dumps(msgspec.to_builtins(value), indent=indent).encode() + b"\n"


def digest(value: object) -> str:
    return xxhash.xxh3_64_hexdigest(json.dumps(msgspec.to_builtins(value), sort_keys=True).encode())
