"""Which files a Delta table has now. Its log decides, since OPTIMIZE and DELETE rewrite them."""

import os
from typing import NamedTuple
from urllib.parse import unquote

from lexsem import storage
from lexsem.errors import LexsemError
from lexsem.store.records import Table

MARK = "lexsem"  # The user metadata of our own commits.
_UPKEEP = ("OPTIMIZE", "VACUUM START", "VACUUM END", "SET TBLPROPERTIES")


class Snapshot(NamedTuple):
    files: list[str]
    edited_at: int | None = None  # The last version in which someone else changed the rows.


def snapshot(uri: str, table: Table) -> Snapshot:
    """The table as lexsem wrote it, with what others did to it before lexsem wrote it again."""
    written, log = table.delta_version or 0, storage.names(f"{uri}/_delta_log")
    if max((int(name[:20]) for name in log if name[:20].isdigit()), default=0) <= written:
        return Snapshot(table.files)
    from deltalake import DeltaTable  # Slow to import, and most tables are as they were written.
    from deltalake.exceptions import DeltaError

    endpoint = os.environ.get("AWS_ENDPOINT_URL_S3") or os.environ.get("AWS_ENDPOINT_URL")
    options = {"endpoint_url": endpoint, "allow_http": "true"} if endpoint else None
    try:
        delta = DeltaTable(uri, storage_options=options if uri.startswith("s3:") else None)
        version, edited_at = written, None
        for commit in reversed(delta.history(delta.version() - written)):
            if commit.get("userMetadata") == MARK:
                break  # A later run's, or that of a job which died before its own commit.
            version = commit["version"]
            edited_at = edited_at if commit["operation"] in _UPKEEP else version
        delta.load_as_version(version)
        if "deletionVectors" in (delta.protocol().reader_features or ()):
            raise DeltaError("it has deletion vectors")
        return Snapshot(sorted(unquote(storage.name_of(u)) for u in delta.file_uris()), edited_at)
    except DeltaError as error:
        raise LexsemError(
            f"The Delta log of {uri} cannot be read: {error}. Count again into a new folder."
        ) from None
