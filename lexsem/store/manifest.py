"""Reading and writing `run.json`, in today's format and in those of earlier releases."""

import json
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import msgspec

from lexsem import storage
from lexsem.errors import LexsemError
from lexsem.store.records import FORMAT_VERSION, Manifest, ReadFiles, Result, encode

NAME = "run.json"
WORK = "_lexsem"  # The lock, unfinished work, ledgers, and the manifests of earlier Delta runs.
# The commit point. While it is there it overrules run.json, which may be half written.
PENDING = f"{WORK}/pending.json"
_HEADLINE = ("inputs", "settings", "tokens", "sentences", "set_aside", "timings")
# In format 1, each of these had a manifest of its own, named after it.
_SEPARATE = (
    *("tagger-model", "senses", "noun-classes", "noun-evaluation", "noun-model", "noun-lexicon"),
    *("relation-evaluation", "relation-model"),
)
_DEFAULT_READING = {"text_field": "text", "tagger": "default", "retag": False}


def load(folder: str) -> Manifest | None:
    """None if lexsem has committed nothing to the folder."""
    found = _read(folder, PENDING) or _read(folder, NAME) or _read(folder, PENDING)
    if storage.is_local(folder):
        for name in _SEPARATE:
            if not (found and name in found.results) and (result := separate(folder, name)):
                found = found or Manifest()
                found.results[name] = result
    return found


def holds_results(folder: str, names: Iterable[str]) -> Manifest | None:
    """`load`, for a folder whose entries are known. Most folders need no file opened."""
    marks = {NAME, WORK, *(f"{name}.json" for name in _SEPARATE)}
    return None if marks.isdisjoint(names) else load(folder)


def load_earlier(folder: str, run: int) -> Manifest | None:
    return _read(folder, history_name(run))


def history_name(run: int) -> str:
    return f"{WORK}/runs/{run}.json"


def as_json(manifest: Manifest) -> bytes:
    """The last job that read a corpus is repeated at the top, for people and scripts."""
    content = msgspec.to_builtins(manifest)
    read = [step for step in content["steps"].values() if step["ledger"]]
    return encode(content | {key: step[key] for step in read[-1:] for key in _HEADLINE}, 2)


def read_ledger(folder: str, name: str) -> ReadFiles:
    try:
        content = json.loads(storage.read_bytes(f"{folder}/{name}"))
    except (FileNotFoundError, ValueError):
        raise LexsemError(
            f"{folder}/{name} is missing or damaged. Restore it, or run again into a new folder."
        ) from None
    is_format_1 = isinstance(content, list)
    return msgspec.convert(
        {"home": folder, "files": content} if is_format_1 else content, ReadFiles
    )


def separate(folder: str, kind: str) -> Result | None:
    """A model or other result of format 1."""
    content = _json(f"{folder}/{kind}.json")
    if content.get("kind") != kind or "lexsem" not in content:
        return None
    with suppress(msgspec.ValidationError):
        result = msgspec.convert(content | {"lexsem": ""}, Result)
        result.corpus = result.about.get("corpus") or ""
        return result
    return None


def _read(folder: str, name: str) -> Manifest | None:
    content = _json(f"{folder}/{name}")
    if content.get("made_by") != "lexsem":
        return None
    try:
        if content["format_version"] > FORMAT_VERSION:
            raise LexsemError(f"{folder} was written by a later lexsem. Upgrade lexsem to read it.")
        if content["format_version"] == 1:
            _migrate(folder, content)
        return msgspec.convert(content, Manifest)
    except (KeyError, TypeError, msgspec.ValidationError) as error:
        raise LexsemError(
            f"{folder}/{name} is damaged ({error}). Restore it, or run again into a new folder."
        ) from None


def _migrate(folder: str, content: dict[str, Any]) -> None:
    """Format 1 named inputs by absolute path, and spelled out the default reading options."""
    for step in content["steps"].values():
        if "settings" not in step:
            continue
        reading = step["settings"]["reading"].items()
        step["settings"]["reading"] = {k: v for k, v in reading if v != _DEFAULT_READING.get(k)}
        first = read_ledger(folder, step["ledger"]).files[0].path
        if len(step["inputs"]) == 1 and first.startswith("./corpus/"):
            step["inputs"] = [folder]
        step["inputs"] = [storage.relative(uri, folder) for uri in step["inputs"]]


def _json(uri: str) -> dict[str, Any]:
    try:
        content = json.loads(storage.read_bytes(uri))
    except (FileNotFoundError, NotADirectoryError, IsADirectoryError, ValueError):
        return {}
    return content if isinstance(content, dict) else {}
