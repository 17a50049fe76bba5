"""Which files a table was made from, so that none is counted twice or mixed with its changes.

A file is known by its content. Its path and times only save reading it again.
"""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, fields
from os.path import basename, dirname
from typing import Any, NamedTuple

from lexsem import storage
from lexsem.corpus.chunks import Split
from lexsem.corpus.files import Listing, Source, list_sources
from lexsem.corpus.layout import Reading
from lexsem.corpus.reader import CorpusReader
from lexsem.corpus.receipt import Receipt
from lexsem.errors import LexsemError
from lexsem.store import Run, manifest
from lexsem.store.kinds import TAG
from lexsem.store.output import PART
from lexsem.store.records import ReadFile, ReadFiles, digest, encode


class Read(NamedTuple):
    source: Source
    checksum: int


Files = dict[str, Read]  # By URI.


@dataclass
class Changes:
    new: list[Source] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    not_given: list[str] = field(default_factory=list)
    moved: bool = False  # Whether any file was found under another name.


@dataclass
class Ledger:
    files: Files = field(default_factory=dict)
    origins: Files = field(default_factory=dict)  # The files behind the stored corpora among them.

    @classmethod
    def load(cls, folder: str, name: str) -> "Ledger":
        stored = manifest.read_ledger(folder, name)

        def located(files: list[ReadFile]) -> Files:
            uris = [storage.relocate(file.path, folder, stored.home) for file in files]
            return {
                uri: Read(Source(uri, file.name, file.size, file.stamp), file.checksum)
                for uri, file in zip(uris, files, strict=True)
            }

        return cls(located(stored.files), located(stored.origins))

    def encode(self, folder: str) -> bytes:
        def relative(files: Files) -> list[ReadFile]:
            return [
                ReadFile(storage.relative(s.uri, folder), s.name, s.size, s.stamp, checksum)
                for s, checksum in files.values()
            ]

        return encode(ReadFiles(folder, relative(self.files), relative(self.origins)))

    @property
    def sources(self) -> list[Source]:
        return [read.source for read in self.files.values()]

    def fingerprint(self, settings: object) -> str:
        """The same for the same content read in the same way, wherever the files lie."""
        return digest([sorted((r.checksum, r.source.size) for r in self.files.values()), settings])

    def record(self, sources: Iterable[Source], receipt: Receipt) -> None:
        """Add the planned files, once it is certain that exactly those bytes were read."""
        for source in sources:
            now, checksum = storage.entry(source.uri), receipt.checksum(source.uri)
            if not now or (now.size, now.stamp) != (source.size, source.stamp):
                raise LexsemError(f"{source.uri} changed while it was being read. Run again.")
            if checksum is None:
                raise LexsemError(
                    f"{source.uri} was not read exactly once. Check that every machine sees the"
                    " same file, and run again."
                )
            self.files[source.uri] = Read(source, checksum)

    def compare(self, sources: Iterable[Source], reading: Reading) -> Changes:
        """Which of `sources` are new. The ledger learns where its own files are now."""
        changes = _compare(self.files, sources, reading)
        # A stored corpus that is made anew has the old text under new file names.
        folders = {dirname(source.uri) for source in changes.new}
        gone = [uri for uri in changes.not_given if is_part(uri) and not storage.entry(uri)]
        changes.changed += [uri for uri in gone if dirname(uri) in folders]
        return changes

    def compare_to_append(self, sources: Iterable[Source], reading: Reading) -> Changes:
        """`compare`, where text that was read raw is not new when stored, nor the reverse."""
        changes = self.compare(sources, reading)
        known = {dirname(uri) for uri in self.files}
        for folder, origins in _stored_corpora(changes.new).items():
            earlier = self.files if f"{folder}/corpus" in known else self.files | self.origins
            if shared := _shared(origins, earlier):
                changes.changed.append(f"{folder}, which holds the text of {shared},")
        raw = _compare(self.origins, (s for s in changes.new if not is_part(s.uri)), reading)
        new = {source.uri for source in raw.new}
        changes.new = [s for s in changes.new if s.uri in new or is_part(s.uri)]
        changes.changed += raw.changed
        return changes

    def present(self, reading: Reading) -> tuple[list[Source], list[str]]:
        """The files that are still as they were read, and the URIs of the others."""
        found = {uri: storage.entry(uri) for uri in self.files}
        sources = [
            read.source._replace(stamp=now.stamp)
            for read, now in zip(self.files.values(), found.values(), strict=True)
            if now and now.size == read.source.size
        ]
        # Stored files are never rewritten under one name, so their size is enough.
        edited = _compare(self.files, (s for s in sources if not is_part(s.uri)), reading).changed
        return sources, [*edited, *sorted(found.keys() - {source.uri for source in sources})]


def is_part(uri: str) -> bool:
    """Whether this is a file of a stored corpus."""
    return basename(dirname(uri)) == "corpus" and bool(PART.fullmatch(basename(uri)))


def chosen_options(reading: Reading) -> dict[str, Any]:
    """What a step records of a `Reading`. A new option then changes no earlier result's key."""
    values = {f.name: getattr(reading, f.name) for f in fields(reading)}
    return {name: value for name, value in values.items() if value != getattr(Reading(), name)}


def drop_copies(listing: Listing, reading: Reading) -> Files:
    """Leave out what a stored corpus in the listing holds already. Returns the files behind it."""
    parts: set[str] = set()
    for uri in list(filter(is_part, listing.sources)):
        if basename(uri) in parts:
            listing.skipped.append(("copies of a stored corpus", listing.sources.pop(uri).uri))
        parts.add(basename(uri))
    behind: Files = {}
    for folder, origins in _stored_corpora(listing.sources.values()).items():
        if shared := _shared(origins, behind):
            raise LexsemError(
                f"{folder} and another stored corpus in the input both hold the text of {shared}."
                " Give one of them, or the files themselves."
            )
        behind |= origins
    raw = [source for source in listing.sources.values() if not is_part(source.uri)]
    changes = _compare(behind, raw, reading) if behind else Changes(raw)
    if changes.changed:
        raise LexsemError(
            f"{changes.changed[0]} is in the input, and so is a stored corpus with an earlier"
            " version of it. Give one of the two."
        )
    for uri in sorted({source.uri for source in raw} - {source.uri for source in changes.new}):
        del listing.sources[uri]
        listing.skipped.append(("files that a stored corpus in the input holds", uri))
    return behind


def counted_sources(run: Run, table: str) -> tuple[list[Source], Reading]:
    """The files that a table counted. Changed ones are refused, as lines would not add up."""
    step = run.step(table)
    reading, ledger = Reading(**step.settings.reading), Ledger.load(run.folder, step.ledger)
    if not all(map(storage.entry, ledger.files)):  # They may be there under new names.
        if step.inputs == ["."] and run.has("corpus"):
            run.files("corpus")
        with suppress(LexsemError):  # The file that is missing is named below.
            ledger.compare(list_sources(run.inputs(step), run.folder).sources.values(), reading)
    sources, lost = ledger.present(reading)
    if lost:
        raise LexsemError(
            f"{lost[0]} has changed or moved since {run.folder} was counted. Say where the corpus"
            f" is with --input, or count again with {run.remedy(table)}"
        )
    return sources, reading


def _stored_corpora(sources: Iterable[Source]) -> dict[str, Files]:
    """The folder of each stored corpus that `sources` are parts of, and the files behind it."""
    found = {}
    for folder in dict.fromkeys(dirname(dirname(s.uri)) for s in sources if is_part(s.uri)):
        if (content := manifest.load(folder)) and TAG.name in content.steps:
            ledger = Ledger.load(folder, content.steps[TAG.name].ledger)
            found[folder] = {
                u: r for u, r in ledger.files.items() if not is_part(u)
            } | ledger.origins
    return found


def _shared(first: Files, second: Files) -> str | None:
    """A file of both corpora, unless they merely have the odd one in common, such as a licence."""
    content = {(read.source.size, read.checksum) for read in second.values()}
    both = [uri for uri, (s, checksum) in first.items() if s.size and (s.size, checksum) in content]
    is_most = 2 * len(both) >= min(len(first), len(second))
    return next((uri for uri in both if is_most or uri in second), None)


def _compare(known: Files, sources: Iterable[Source], reading: Reading) -> Changes:
    """Only a file whose place or times changed is read again."""
    changes, given = Changes(), {source.uri: source for source in sources}
    for uri in [uri for uri in given if uri in known]:
        source, (before, checksum) = given[uri], known[uri]
        if source.size == before.size and (
            source.stamp == before.stamp or checksum == _checksum(source, reading)
        ):
            known[uri] = Read(source, checksum)
        else:
            changes.changed.append(uri)
    unknown = [source for uri, source in given.items() if uri not in known]
    missing = [uri for uri in known if uri not in given]
    twins = _twins(known, missing, unknown, reading) if unknown and missing else {}
    # A folder is the copy of a counted one if it has half of its files, under the same names.
    sizes = Counter(map(dirname, known))
    pairs = Counter(
        (dirname(n), dirname(o)) for n, o in twins.items() if basename(n) == basename(o)
    )
    copies = {new: old for (new, old), files in pairs.items() if 2 * files >= sizes[old]}
    renamed = {}
    for source in unknown:
        old, namesake = (
            twins.get(source.uri),
            f"{copies.get(dirname(source.uri))}/{basename(source.uri)}",
        )
        if old and (old == namesake or not storage.entry(old)):
            renamed[old] = source
        elif namesake in known and namesake not in given:
            changes.changed.append(source.uri)
        else:
            changes.new.append(source)
    if renamed:
        reads = [Read(renamed.get(uri, read.source), read.checksum) for uri, read in known.items()]
        known.clear()
        known.update((read.source.uri, read) for read in reads)
    changes.not_given, changes.moved = [uri for uri in missing if uri in known], bool(renamed)
    return changes


def _twins(
    known: Files, missing: list[str], unknown: list[Source], reading: Reading
) -> dict[str, str]:
    """For unknown files, a missing one with the same content that has gone or has the same name."""
    candidates: dict[tuple[int, str], list[str]] = {}
    for uri in missing:
        candidates.setdefault((known[uri].source.size, basename(uri)), []).append(uri)
        if not storage.entry(uri):
            candidates.setdefault((known[uri].source.size, ""), []).append(uri)
    found: dict[str, str] = {}  # By the missing file.
    for source in unknown:
        olds = [o for n in (basename(source.uri), "") for o in candidates.get((source.size, n), ())]
        if olds and is_part(source.uri) and basename(olds[0]) == basename(source.uri):
            checksum: int | None = known[olds[0]].checksum  # Such a name is never used twice.
        else:
            checksum = _checksum(source, reading) if olds else None
        if old := next((o for o in olds if o not in found and known[o].checksum == checksum), None):
            found[old] = source.uri
    return {new: old for old, new in found.items()}


def _checksum(source: Source, reading: Reading) -> int | None:
    receipt = Receipt()
    CorpusReader(reading, with_ids=False).skim(Split(source), receipt)
    return receipt.checksum(source.uri)
