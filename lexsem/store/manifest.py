"""`run.json`, the commit point of an output folder: it names the files of each table."""

from typing import Any

import orjson

from lexsem import storage
from lexsem.errors import LexsemError

FORMAT_VERSION = 1
NAME = "run.json"
WORK = "_lexsem"  # Locks, unfinished work and the manifests of earlier Delta runs.

Manifest = dict[str, Any]


def empty() -> Manifest:
    return {
        "made_by": "lexsem",
        "format_version": FORMAT_VERSION,
        "run": 0,
        "tables": {},
        "steps": {},
    }


def load_if_ours(folder: str, name: str = NAME) -> Manifest | None:
    """None if there is no such file, or another program wrote it."""
    try:
        manifest = orjson.loads(storage.read_bytes(f"{folder}/{name}"))
    except (FileNotFoundError, NotADirectoryError, orjson.JSONDecodeError):
        return None
    if not isinstance(manifest, dict) or manifest.get("made_by") != "lexsem":
        return None
    if manifest["format_version"] > FORMAT_VERSION:
        raise LexsemError(f"{folder} was written by a later lexsem. Upgrade lexsem to read it.")
    return manifest


def history_name(run: int) -> str:
    return f"{WORK}/runs/{run}.json"


def encode(manifest: Manifest) -> bytes:
    return orjson.dumps(manifest, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
