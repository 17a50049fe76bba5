"""Paths, folders and patterns -> the files of a corpus, each once."""

import fnmatch
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lexsem import storage
from lexsem.errors import LexsemError
from lexsem.storage import Entry, Path
from lexsem.store import delta, manifest, open_run

_WILDCARD = re.compile(r"[*?[]")
_LEFTOVER = re.compile(
    r"_(SUCCESS|temporary|metadata|common_metadata|spark_metadata|(started|committed)_.*)"
    r"|.*(\._COPYING_|_\$folder\$)"
)
_HIDDEN = re.compile(r"\.(?!\.?\Z).*|__MACOSX|~\$.*|Thumbs\.db|desktop\.ini", re.DOTALL)


class Source(NamedTuple):
    uri: str  # The file's identity.
    name: str  # The id of its text, if the file gives none.
    size: int
    stamp: str


@dataclass
class Listing:
    sources: dict[str, Source] = field(default_factory=dict)
    skipped: list[tuple[str, str]] = field(default_factory=list)  # Reason and URI.
    _folders: set[str] = field(default_factory=set)
    _stored: dict[str, str] = field(default_factory=dict)  # Stored corpora passed over, by URI.

    def add_stored(self) -> None:
        """A folder of nothing but stored corpora stands for them. Beside text, they are results."""
        for uri, name in self._stored.items():
            self.skipped.remove(("folders of lexsem's results", uri))
            self._add_folder(uri, name, None, True)

    def add(self, found: Entry, name: str, output: str | None, given: bool = False) -> None:
        uri = storage.resolve(found.uri) if given or os.path.islink(found.uri) else found.uri
        if not found.is_folder:
            if storage.is_local(uri) and not os.path.isfile(uri):
                raise LexsemError(f"{found.uri} is a pipe or a device. Save the text to a file.")
            self.sources.setdefault(uri, Source(uri, printable(name), found.size, found.stamp))
        elif uri not in self._folders:
            self._folders.add(uri)
            self._add_folder(uri, name, output, given)

    def _add_folder(self, uri: str, name: str, output: str | None, given: bool) -> None:
        children = storage.children(uri)
        run = manifest.holds_results(uri, children)
        stored = run.tables.get("corpus") if run else None
        if not given and (run or uri == output):
            self.skipped.append(("folders of lexsem's results", uri))
            if stored and uri != output:
                self._stored[uri] = name
            return
        if stored:
            parts = storage.children(f"{uri}/corpus")
            children = {part: parts.get(part) for part in stored.files}
            if not all(children.values()):
                open_run(uri).files("corpus")  # Fails with the remedy.
        elif uri == output:
            raise LexsemError(f"{uri} is both input and output. Choose another output folder.")
        elif run:
            raise LexsemError(f"{uri} holds results but no corpus. Make one with `lexsem tag`.")
        if not stored and delta.LOG in children:
            children = {part: storage.entry(f"{uri}/{part}") for part in delta.current_files(uri)}
        for child, found in children.items():
            if reason := reason_to_skip(child) or (child == manifest.WORK and "hidden files"):
                self.skipped.append((reason, f"{uri}/{child}"))
            elif found is None:
                raise LexsemError(f"{uri}: {child} is missing or a broken link. Restore it.")
            else:
                self.add(found, f"{name}/{child}", output)


def list_sources(paths: Path | Sequence[Path], output: str | None = None) -> Listing:
    """The files under `paths`, in the order given and then by name, except the output folder."""
    listing = Listing()
    for path in as_paths(paths):
        uri = storage.resolve(path)
        exact = storage.entry(uri) if path else None
        matches = [exact] if exact else list(_expand(uri))
        base = os.path.dirname(uri if exact else os.path.dirname(_WILDCARD.split(uri)[0]))
        if not matches:
            raise LexsemError(f"{path}: no such file or folder. Check the input path.")
        for found in matches:
            is_output = not exact and found.uri == output
            listing.add(found, found.uri[len(base) :].lstrip("/"), output, given=not is_output)
    if not listing.sources:
        listing.add_stored()
    if not listing.sources:
        raise LexsemError(f"{', '.join(as_paths(paths))}: no files. Check the input path.")
    return listing


def reason_to_skip(name: str) -> str | None:
    """Why a file or folder of this name is left out of a folder or an archive."""
    if _HIDDEN.fullmatch(name):
        return "hidden files"
    return "marks and unfinished files that Spark left" if _LEFTOVER.fullmatch(name) else None


def printable(name: str) -> str:
    """A file's name as text. One that is not UTF-8 was most likely written in cp1252."""
    try:
        return name.encode().decode()
    except UnicodeEncodeError:
        return name.encode(errors="surrogateescape").decode("cp1252", "replace")


def as_paths(paths: Path | Sequence[Path]) -> list[str]:
    return [os.fspath(p) for p in ([paths] if isinstance(paths, str | os.PathLike) else paths)]


def _expand(pattern: str) -> Iterator[Entry]:
    if wildcard := _WILDCARD.search(pattern):
        cut = pattern.rindex("/", 0, wildcard.start())
        yield from _match(pattern[:cut] or "/", pattern[cut + 1 :].split("/"))


def _match(folder: str, steps: list[str]) -> Iterator[Entry]:
    step, *rest = steps
    if step == "**":
        yield from _match(folder, rest or ["*"])
    for name, found in storage.children(folder).items():
        if found is None or (name.startswith(".") and not step.startswith(".")):
            continue
        if step == "**":
            if found.is_folder and not os.path.islink(found.uri):
                yield from _match(found.uri, steps)
        elif name == step or fnmatch.fnmatchcase(name, step):
            if not rest:
                yield found
            elif found.is_folder:
                yield from _match(found.uri, rest)
