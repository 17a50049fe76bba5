"""Which files a table was made from, so that none is counted twice or mixed with its changes."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field

import orjson
import xxhash

from lexsem import storage
from lexsem.corpus.chunks import Split
from lexsem.corpus.files import Source
from lexsem.corpus.layout import Reading
from lexsem.corpus.reader import CorpusReader
from lexsem.corpus.receipt import Receipt
from lexsem.errors import LexsemError


@dataclass
class Changes:
    new: list[Source] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    not_given: list[str] = field(default_factory=list)


class Ledger:
    """URI -> source and checksum. A file inside the output folder moves with that folder."""

    def __init__(self, folder: str, name: str | None = None) -> None:
        self._folder = folder
        self.files: dict[str, tuple[Source, int]] = {}
        for uri, *rest, checksum in (
            orjson.loads(storage.read_bytes(f"{folder}/{name}")) if name else ()
        ):
            uri = folder + uri[1:] if uri.startswith("./") else uri
            self.files[uri] = Source(uri, *rest), checksum

    def encode(self) -> bytes:
        inside = f"{self._folder}/"
        return orjson.dumps(
            [
                [
                    f"./{uri[len(inside) :]}" if uri.startswith(inside) else uri,
                    *source[1:],
                    checksum,
                ]
                for uri, (source, checksum) in self.files.items()
            ]
        )

    def fingerprint(self, settings: object) -> str:
        """The same for the same content read in the same way, wherever the files lie."""
        content = sorted((checksum, source.size) for source, checksum in self.files.values())
        return xxhash.xxh3_64_hexdigest(orjson.dumps([content, settings]))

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
            self.files[source.uri] = source, checksum

    def compare(self, sources: Iterable[Source], reading: Reading) -> Changes:
        """Only a file whose times changed is read again. A renamed file is not new."""
        changes, given = Changes(), {source.uri: source for source in sources}
        missing = [uri for uri in self.files if uri not in given]
        gone: dict[int, list[str]] = {}
        for uri in missing:
            if not storage.entry(uri):
                gone.setdefault(self.files[uri][0].size, []).append(uri)
        for uri, source in given.items():
            known = [uri] if uri in self.files else gone.get(source.size, [])
            if uri in self.files and self.files[uri][0][2:] == source[2:]:
                continue
            is_plausible = known and self.files[known[0]][0].size == source.size
            checksum = _checksum(source, reading) if is_plausible else None
            if same := next((old for old in known if self.files[old][1] == checksum), None):
                known.remove(same)
                self.files[uri] = (
                    source,
                    (self.files[uri] if same == uri else self.files.pop(same))[1],
                )
            elif uri in self.files:
                changes.changed.append(uri)
            else:
                changes.new.append(source)
        changes.not_given = [uri for uri in missing if uri in self.files]
        # A stored corpus that is made anew has the old text under new file names.
        folders = {os.path.dirname(source.uri) for source in changes.new}
        changes.changed += [
            uri
            for uris in gone.values()
            for uri in uris
            if uri.endswith(".parquet") and os.path.dirname(uri) in folders
        ]
        return changes


def _checksum(source: Source, reading: Reading) -> int | None:
    receipt = Receipt()
    CorpusReader(reading, with_ids=False).skim(Split(source), receipt)
    return receipt.checksum(source.uri)
