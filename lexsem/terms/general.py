"""What general English says about a word or phrase. `tools/general_english.py` builds the data."""

from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

DATA = Path(__file__).with_name("data")
TOKENS_KEY = b"tokens"


@cache
def _table(name: str) -> pa.Table:
    return pq.ParquetFile(DATA / f"{name}.parquet").read(use_threads=False).combine_chunks()


@cache
def _ordinary_words() -> pa.Array:
    return (
        _table("words")
        .filter(pc.field("ordinary"))["word"]
        .combine_chunks()
        .cast(pa.large_string())
    )


def is_ordinary(words: pa.Array) -> np.ndarray:
    """Whether English often writes each word in lower case: apple and who, but not paris or hiv."""
    # Hashing the words asked for, and not the list, keeps a small look-up quick.
    listed = _ordinary_words().filter(pc.is_in(_ordinary_words(), words))
    return pc.is_in(words, listed).to_numpy(zero_copy_only=False)


def irregular_singular(words: pa.Array) -> pa.Array:
    """The singular where the spelling rules give a wrong one (geese, lens), and null elsewhere."""
    plurals = _table("plurals")
    plurals = plurals.filter(pc.is_in(plurals["word"], words))
    return plurals["singular"].take(pc.index_in(words, plurals["word"])).combine_chunks()


def word_rates(words: pa.Array) -> np.ndarray:
    """Occurrences per million tokens of each singular, lower-case word, with its plural."""
    return _rates(_table("words"), words)


def phrase_rates(keys: pa.Array) -> np.ndarray:
    """Occurrences per million tokens of each multiword term, by its key."""
    return _rates(_table("phrases"), keys)


def keeps_plural(keys: pa.Array) -> np.ndarray:
    """Whether each phrase, given by its key, is written with a final s: United States."""
    phrases = _table("phrases")
    return pc.is_in(keys, phrases["key"].filter(phrases["keeps_plural"])).to_numpy(
        zero_copy_only=False
    )


def plurals_of(word: str) -> list[str]:
    """A word's plurals, as far as the spelling rules do not undo them."""
    plurals = _table("plurals").filter(pc.field("singular") == word)
    return [plural for plural in plurals["word"].to_pylist() if plural != word]


def tokens() -> int:
    """The size of the corpus that the rates come from."""
    return int(_table("words").schema.metadata[TOKENS_KEY])


def _rates(table: pa.Table, texts: pa.Array) -> np.ndarray:
    freq = table["freq"].take(pc.index_in(texts, table.column(0))).fill_null(0)
    return freq.to_numpy() * 1e6 / int(table.schema.metadata[TOKENS_KEY])
