"""Which files a Delta table has now. Its log decides, since OPTIMIZE and DELETE rewrite them."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from lexsem import storage
from lexsem.errors import LexsemError
from lexsem.store.records import Table

LOG = "_delta_log"
MARK = "lexsem"  # The user metadata of our own commits.
_UPKEEP = ("OPTIMIZE", "VACUUM START", "VACUUM END", "SET TBLPROPERTIES", "REORG")


class Snapshot(NamedTuple):
    files: list[str]
    edited_at: int | None = None  # The last version in which someone else changed the rows.


def snapshot(uri: str, table: Table) -> Snapshot:
    """The table as lexsem wrote it, with what others did to it before lexsem wrote it again."""
    written, log = table.delta_version or 0, storage.names(f"{uri}/{LOG}")
    if max((int(name[:20]) for name in log if name[:20].isdigit()), default=0) <= written:
        return Snapshot(table.files)
    with _opened(uri) as delta:
        version, edited_at = written, None
        for commit in reversed(list(delta.history(delta.version() - written))):
            if commit.get("userMetadata") == MARK:
                break  # A later run's, or that of a job which died before its own commit.
            version = commit["version"]
            edited_at = edited_at if commit["operation"] in _UPKEEP else version
        delta.load_as_version(version)
        return Snapshot(_files(uri, delta), edited_at)


def current_files(uri: str) -> list[str]:
    """The files of any Delta table, as sorted paths within its folder."""
    with _opened(uri) as delta:
        return _files(uri, delta)


@contextmanager
def _opened(uri: str) -> Iterator[Any]:
    from deltalake import DeltaTable  # Slow to import, and most tables are as they were written.
    from deltalake.exceptions import DeltaError

    endpoint = os.environ.get("AWS_ENDPOINT_URL_S3") or os.environ.get("AWS_ENDPOINT_URL")
    options = {"endpoint_url": endpoint, "allow_http": "true"} if endpoint else None
    try:
        yield DeltaTable(uri, storage_options=options if uri.startswith("s3:") else None)
    except (DeltaError, OSError) as error:
        raise LexsemError(f"{uri}: its Delta log cannot be read ({error}). Restore it.") from None


def _files(uri: str, delta: Any) -> list[str]:
    features, files = delta.protocol().reader_features or (), delta.file_uris()
    if "deletionVectors" in features and any(batch.num_rows for batch in delta.deletion_vectors()):
        raise LexsemError(
            f"{uri}: its files still hold rows that were deleted. Run REORG TABLE with"
            " APPLY (PURGE) on it first."
        )
    is_renamed = delta.metadata().configuration.get("delta.columnMapping.mode", "none") != "none"
    if is_renamed or not all(file.startswith(f"{uri}/") for file in files):
        raise LexsemError(
            f"{uri} maps its columns to other names, or is a shallow clone. Save it as Parquet."
        )
    return sorted(file.removeprefix(f"{uri}/") for file in files)
