"""Pair lists of any length, read piece by piece."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from unicodedata import normalize

import pyarrow as pa
import pyarrow.compute as pc

from lexsem.errors import LexsemError
from lexsem.lists import ListSource, is_path, read_pairs, read_rows
from lexsem.relations.pairs import load_pairs, plain_word

WORDS = ["word1", "word2"]
SMALL_BYTES = 8 << 20  # a list up to this size is read whole, in any form that spreadsheets save
_HEAD_BYTES = 1 << 16


def pair_tables(source: ListSource, rows_each: int) -> Iterator[pa.Table]:
    """Tables of word1 and word2, from a list or a Parquet file with those columns."""
    path = Path(source) if is_path(source) else None
    if path and path.suffix.lower() == ".parquet":
        batches = _parquet_batches(path)
    elif (
        path and path.stat().st_size > SMALL_BYTES and path.suffix.lower() not in (".xlsx", ".xlsm")
    ):
        batches = _text_batches(path)
    else:
        columns = list(zip(*load_pairs(source, labelled=False), strict=True))
        whole = pa.table([pa.array(words) for words in columns[:2]], WORDS)
        yield from (whole.slice(start, rows_each) for start in range(0, len(whole), rows_each))
        return
    waiting, count = pa.table(dict.fromkeys(WORDS, pa.array([], pa.string()))), 0
    try:
        for batch in batches:
            waiting = pa.concat_tables([waiting, _cleaned(batch, path, count)])
            count += len(batch)
            while len(waiting) >= rows_each:
                yield waiting.slice(0, rows_each)
                waiting = waiting.slice(rows_each)
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError) as error:
        raise LexsemError(
            f"{path}: {error}. A list over {SMALL_BYTES >> 20} MB must be Parquet, or UTF-8 with "
            "the same number of cells in each row."
        ) from None
    if not count:
        raise LexsemError(f"{path}: the list is empty. It needs rows of word1, word2.")
    if len(waiting):
        yield waiting


def _cleaned(batch: pa.RecordBatch, path: Path, before: int) -> pa.Table:
    words = [
        pc.utf8_lower(pc.utf8_trim_whitespace(column.cast(pa.string()).fill_null("")))
        for column in batch.columns
    ]
    first, second = (pc.equal(column, "") for column in words)
    if (at := pc.index(pc.xor(first, second), True).as_py()) >= 0:
        raise LexsemError(f"{path}, pair {before + at + 1}: a word is missing. Complete the row.")
    for side, column in enumerate(words):
        distinct = column.dictionary_encode()
        plain = [plain_word(normalize("NFC", w)) for w in distinct.dictionary.to_pylist()]
        words[side] = pa.array(plain, pa.string()).take(distinct.indices)
    return pa.table(words, WORDS).filter(pc.invert(first))


def _parquet_batches(path: Path) -> Iterator[pa.RecordBatch]:
    import pyarrow.parquet as pq

    with pq.ParquetFile(path) as file:
        if not set(WORDS) <= set(file.schema_arrow.names):
            raise LexsemError(f"{path} has no columns word1 and word2. Name them so.")
        yield from file.iter_batches(1 << 19, columns=WORDS)


def _text_batches(path: Path) -> Iterator[pa.RecordBatch]:
    """The list reader finds the columns in the file's head, and Arrow reads the rest."""
    from pyarrow import csv

    with path.open("rb") as file, tempfile.TemporaryDirectory() as scratch:
        head, sample = b"".join(file.readlines(_HEAD_BYTES)), Path(scratch, path.name)
        sample.write_bytes(head)
        try:
            pairs = read_pairs(sample, labelled=False)
        except LexsemError as error:
            raise LexsemError(str(error).replace(str(sample), str(path))) from None
        rows = list(read_rows(sample))[-len(pairs) :]
    columns = [list(map(str.lower, c)) for c in zip(*(row.cells for row in rows), strict=False)]
    wanted = [[pair[side] for pair in pairs] for side in (0, 1)]
    if not all(words in columns for words in wanted):
        raise pa.ArrowInvalid("its first rows are irregular")
    names = [f"f{columns.index(words)}" for words in wanted]
    separator = max("\t;,|", key=lambda mark: head.count(mark.encode()))
    # Plain TSV has no quoting, and a stray mark must not swallow the rows after it.
    is_quoted = separator != "\t" or b'"\t"' in head
    yield from csv.open_csv(
        path,
        csv.ReadOptions(
            block_size=8 << 20, skip_rows=rows[0].line - 1, autogenerate_column_names=True
        ),
        csv.ParseOptions(
            delimiter=separator,
            quote_char=is_quoted and '"',
            invalid_row_handler=lambda row: "error" if row.text.strip(f" {separator}") else "skip",
        ),
        csv.ConvertOptions(include_columns=names, column_types=dict.fromkeys(names, pa.string())),
    )
