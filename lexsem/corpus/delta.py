"""A Delta table -> the Parquet files that hold its current rows, without a JVM."""

from lexsem.errors import LexsemError

LOG = "_delta_log"


def current_files(uri: str) -> list[str]:
    """Paths within the table's folder, sorted."""
    try:
        from deltalake import DeltaTable
        from deltalake.exceptions import DeltaError
    except ImportError:
        raise LexsemError(
            f"{uri} is a Delta table. To read it, run `pip install 'lexsem[delta]'`."
        ) from None
    try:
        table = DeltaTable(uri)
        files = table.file_uris()
        features = table.protocol().reader_features or ()
        has_deletions = "deletionVectors" in features and any(
            batch.num_rows for batch in table.deletion_vectors()
        )
    except (DeltaError, OSError) as error:
        raise LexsemError(
            f"{uri}: its Delta log cannot be read ({error}). Copy it again."
        ) from None
    if has_deletions:
        raise LexsemError(
            f"{uri}: its files still hold rows that were deleted. Run REORG TABLE with"
            " APPLY (PURGE) on it first."
        )
    is_renamed = table.metadata().configuration.get("delta.columnMapping.mode", "none") != "none"
    if is_renamed or not all(file.startswith(f"{uri}/") for file in files):
        raise LexsemError(
            f"{uri} maps its columns to other names, or is a shallow clone. Save it as Parquet."
        )
    return sorted(file.removeprefix(f"{uri}/") for file in files)
