"""A word as the user typed it -> its name and its rows in the tables."""

import unicodedata
from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from lexsem.errors import LexsemError
from lexsem.store import Run


def as_lemma(word: str) -> str:
    """Arrow lowers the tables' words, and it differs from Python on a few letters."""
    composed = unicodedata.normalize("NFC", word.strip())
    if not composed or any(unicodedata.category(letter) == "Cs" for letter in composed):
        raise LexsemError(f"{word!r} is no word. Give one in UTF-8, such as bus.")
    return pc.utf8_lower(composed).as_py()


def rows_of(run: Run, table: str, column: str, words: Sequence[str]) -> pa.Table:
    return run.table(table, filter=pc.field(column).isin(pa.array(words, pa.string())))


def choose_class(name: str, classes: Sequence[str]) -> str:
    if name.upper() not in classes:
        raise LexsemError(f"The lexicon has no class {name}, only {', '.join(classes)}.")
    return name.upper()


def unknown_noun(run: Run, word: str) -> LexsemError:
    from lexsem.wordnet import load_wordnet

    bases = [base for base in load_wordnet().base_forms(word, "n") if base != word]
    hint = f"Try {bases[0]!r}: nouns" if bases else "Nouns"
    return LexsemError(
        f"{run.folder} has no noun {word!r}. {hint} go by their lemma, and names are not counted."
    )
