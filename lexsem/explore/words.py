"""A word or term as the user typed it -> its name and its rows in the tables."""

import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc

from lexsem.errors import LexsemError
from lexsem.explore.parts import inflected
from lexsem.store import Run
from lexsem.terms import counted_terms, spelling
from lexsem.terms.resolver import Resolver, typed_terms

if TYPE_CHECKING:
    from lexsem.terms.targets import TermList


def as_lemma(word: str) -> str:
    """Arrow lowers the tables' words, and it differs from Python on a few letters."""
    composed = unicodedata.normalize("NFC", word.strip())
    if not composed or any(unicodedata.category(letter) == "Cs" for letter in composed):
        raise LexsemError(f"{word!r} is no word. Give one in UTF-8, such as bus.")
    return pc.utf8_lower(composed).as_py()


def as_key(typed: str) -> str:
    """What a word or term goes by where no table says."""
    lemma = as_lemma(typed)
    return spelling.term_keys(pa.array([lemma]))[0].as_py() if " " in lemma else lemma


def spellings(typed: str) -> list[str]:
    """The names under which the tables may have a typed term. Only these need resolving."""
    term = typed_terms([typed])
    key, plain = spelling.term_keys(term)[0].as_py(), spelling.plain_words(term)[0].as_py()
    lowered = {as_lemma(typed), plain, *inflected(key)}
    lowered |= {name.replace(" ", "-") for name in lowered}
    return sorted(
        {term[0].as_py(), *lowered, *map(str.upper, lowered), *map(str.capitalize, lowered)}
    )


def find_noun(run: Run, typed: str) -> tuple[str, int] | None:
    """The row of the table `nouns` that a typed term stands for."""
    if not (freq := frequencies(run, spellings(typed))):
        return None
    if typed == max(freq, key=freq.__getitem__):
        return typed, freq[typed]
    noun = Resolver(list(freq), list(freq.values())).resolve(typed) or as_lemma(typed)
    return (noun, freq[noun]) if noun in freq else None


def name_of(run: Run | None, typed: str) -> tuple[str, int | None]:
    """What a typed term goes by, and its frequency, which is None without the table `nouns`."""
    if not (run and run.has("nouns")):
        return as_key(typed), None
    return find_noun(run, typed) or (as_key(typed), 0)


def frequencies(run: Run, nouns: Sequence[str]) -> dict[str, int]:
    """Of those nouns that the table `nouns` has."""
    table = _nouns(run)
    rows = table.filter(pc.is_in(table["noun"], pa.array(nouns, pa.string())))
    return dict(zip(rows["noun"].to_pylist(), rows["freq"].to_pylist(), strict=True))


_kept_nouns: dict[tuple[str, ...], pa.Table] = {}  # The latest, by its files.


def _nouns(run: Run) -> pa.Table:
    """Every file may have any noun, so a look-up in the files would read them all, each time."""
    files = tuple(run.files("nouns"))
    if (table := _kept_nouns.get(files)) is None:
        _kept_nouns.clear()
        table = _kept_nouns[files] = run.table("nouns", ["noun", "freq"])
    return table


def terms_with(run: Run | None, table: str | None, noun: str = "") -> "TermList | None":
    """The terms that a table counted. A phrase that it did not count is still found, alone."""
    from lexsem.terms.targets import TermList

    terms = counted_terms(run, table) if run and table else None
    if " " in noun and not (terms and pc.index(terms.nouns, spelling.text(noun)).as_py() >= 0):
        return TermList([noun])
    return terms


def as_collocate(typed: str, terms: "TermList | None") -> str:
    """A collocate goes by its lemma, unless it is one of the terms."""
    if not typed:
        return ""
    if not terms or (typed == as_lemma(typed) and " " not in typed):
        return as_key(typed)
    known = terms.nouns.filter(pc.is_in(terms.nouns, spelling.as_text(spellings(typed))))
    return (Resolver(known).resolve(typed) if len(known) else None) or as_key(typed)


def rows_of(run: Run, table: str, column: str, words: Sequence[str]) -> pa.Table:
    return run.table(table, filter=pc.field(column).isin(pa.array(words, pa.string())))


def choose_class(name: str, classes: Sequence[str]) -> str:
    if name.upper() not in classes:
        raise LexsemError(f"The lexicon has no class {name}, only {', '.join(classes)}.")
    return name.upper()


def nearest_nouns(run: Run, word: str) -> list[str]:
    if not run.has("nouns"):
        return []
    nouns = _nouns(run)
    return Resolver(nouns["noun"], nouns["freq"]).nearest(word)


def unknown_noun(run: Run, word: str) -> LexsemError:
    nearest = " or ".join(map(repr, nearest_nouns(run, word)))
    hint = f"Try {nearest}." if nearest else "Nouns go by their lemma."
    if " " in word:
        hint += " A phrase is counted only as a term: see `lexsem terms` and --terms."
    return LexsemError(f"{run.folder} has no noun {word!r}. {hint}")
