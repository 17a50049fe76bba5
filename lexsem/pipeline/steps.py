"""A step: a plain function, the tables that it reads, and the kind of result that it writes.

    train_nouns = Step(MODEL, training.train, reads=("counts", "collocates"))

The function's signature is the one declaration of the step's options. Their values, with the
content of any files that they name, make the freshness key, so no option is forgotten there.
"""

import dataclasses
import inspect
import os
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache, update_wrapper
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar

import pyarrow as pa

import lexsem
from lexsem import storage
from lexsem.store import Run, artefacts, manifest, open_run
from lexsem.store.output import checksum
from lexsem.store.records import Kind, Recipe, Settings, digest

P = ParamSpec("P")
R = TypeVar("R")

_PLACES = ("tables", "output", "results")
_MOST_PATHS = 100  # A longer list is one of words.


class Step(Generic[P, R]):
    """`work` takes `output`, and perhaps `tables`.

    `also` gets the arguments by name, and gives anything else that the result depends on, such as
    files that a file names.
    """

    def __init__(
        self,
        kind: Kind,
        work: Callable[P, R],
        reads: Sequence[str] = (),
        also: Callable[[Mapping[str, Any]], object] | None = None,
    ) -> None:
        update_wrapper(self, work)
        self.kind, self._work, self._reads, self._also = kind, work, reads, also

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        """Do the work, and record with its result what that was made from."""
        arguments = self.arguments(*args, **kwargs)
        if arguments["output"] is None:
            return self._work(*args, **kwargs)
        with artefacts.following(self._recipe(arguments), self.kind):
            return self._work(*args, **kwargs)

    def is_current(self, *args: P.args, **kwargs: P.kwargs) -> bool:
        """Whether the result of this call is there already, and whole."""
        arguments = self.arguments(*args, **kwargs)
        found = artefacts.find(arguments["output"], self.kind)
        if not found or found.record.key != self._recipe(arguments).key:
            return False
        return not artefacts.damaged(found, with_texts=True)

    def update(self, *args: P.args, **kwargs: P.kwargs) -> bool:
        """Do the work unless its result is current. Returns whether it did."""
        if self.is_current(*args, **kwargs):
            return False
        self(*args, **kwargs)
        return True

    def arguments(self, *args: P.args, **kwargs: P.kwargs) -> dict[str, Any]:
        bound = inspect.signature(self._work).bind(*args, **kwargs)
        bound.apply_defaults()
        return bound.arguments

    def _recipe(self, arguments: Mapping[str, Any]) -> Recipe:
        options = {name: content(v) for name, v in arguments.items() if name not in _PLACES}
        options["code"] = _code()
        if self._also:
            options["also"] = digest(content(self._also(arguments)))
        recipe = Recipe(settings=Settings(options=options))
        if tables := arguments.get("tables"):
            run = tables if isinstance(tables, Run) else open_run(tables)
            recipe.made_from = run.identities(self._reads)
            recipe.corpus = run.step("counts").corpus if run.has("counts") else ""
        return recipe


def content(value: object, has_paths: bool = True) -> Any:
    """An option as JSON, in which a checksum stands for each file, folder or large object."""
    if value is None or isinstance(value, bool | int | float):
        return value
    if isinstance(value, str | os.PathLike):
        return _of_path(os.fspath(value)) if has_paths else os.fspath(value)
    if fingerprint := getattr(value, "fingerprint", None):
        return fingerprint
    if dataclasses.is_dataclass(value):
        return {f.name: content(getattr(value, f.name)) for f in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        return content(list(value.items()), has_paths)
    if isinstance(value, set | frozenset):
        return content(sorted(value), has_paths)
    if isinstance(value, Sequence):
        items = [content(item, has_paths and len(value) <= _MOST_PATHS) for item in value]
        return items if len(items) <= _MOST_PATHS else digest(items)
    if isinstance(value, pa.Table):
        return digest(repr(value.to_pydict()))
    if hasattr(value, "to_csv"):  # A DataFrame or a Series.
        return digest(value.to_csv())
    return digest(repr(value.tolist() if hasattr(value, "tolist") else value))


def _of_path(text: str) -> str:
    """A name counts too, since a class may be called after its file. The place does not."""
    if not storage.is_local(text) and (found := manifest.load(storage.resolve(text))):
        return digest([result.identity for result in found.results.values()])
    label, _, path = text.partition("=") if not os.path.exists(text) else ("", "", text)
    if not os.path.exists(path := os.path.expanduser(path)):
        return text
    uri = storage.resolve(path)
    if os.path.isfile(uri):
        return f"{label}={os.path.basename(path)}:{_checksum(storage.entry(uri))}".lstrip("=")
    if found := manifest.load(uri):
        tables = Run(uri, found).identities(list(found.tables))
        return digest(tables or [result.identity for result in found.results.values()])
    files = [
        entry for entry in storage.children(uri).values() if entry and os.path.isfile(entry.uri)
    ]
    return digest(list(map(_checksum, files)))


@lru_cache(256)
def _checksum(file: storage.Entry) -> str:
    return checksum(file.uri).xxh3


@cache
def _code() -> str:
    """Models are quick to make again, so any change to lexsem or its data renews them."""
    root = Path(lexsem.__file__).parent
    files = sorted([*root.rglob("*.py"), *root.glob("*/data/*")])
    return digest([checksum(file) for file in files if file.is_file()])
