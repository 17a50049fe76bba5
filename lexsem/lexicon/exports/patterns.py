"""Patterns for spaCy's `entity_ruler` and `span_ruler`, as JSON Lines."""

import re
import string
from typing import BinaryIO

import orjson

from lexsem.lexicon.exports.entries import ExportedLexicon, ExportedTerm


def write_patterns(file: BinaryIO, export: ExportedLexicon) -> None:
    """A pattern for each spelling and class. spaCy passes over the keys that it does not know.

    They are phrases, and not lists of tokens, so that the user's own tokenizer splits them.
    """
    for entry in export.entries:
        hypernym = None if entry.hypernym is None else export.wordnet.name(entry.hypernym)
        for name, probability in entry.classes.items():
            for spelling in _spellings(entry):
                pattern = {"label": name, "pattern": spelling, "id": entry.term}
                more = {"probability": probability, "hypernym": hypernym}
                file.write(orjson.dumps(pattern | more, option=orjson.OPT_APPEND_NEWLINE))


def _spellings(entry: ExportedTerm) -> list[str]:
    """Phrases match case for case, so each form also stands as in a title or a sentence's start."""
    spellings = []
    for form in (entry.label, *(entry.forms or [_plural(entry.label)])):
        spellings += [form, form[0].upper() + form[1:]]
        if form.islower():
            spellings.append(string.capwords(form))
    return list(dict.fromkeys(spellings))


def _plural(term: str) -> str:
    """The regular plural, for a term of which the tables know no other form."""
    if " of " in term or not term[-1].isalpha() or re.search("[^su]s$", term):
        return term
    if re.search("[^aeiou]y$", term):
        return term[:-1] + "ies"
    return term + ("es" if term.endswith(("s", "x", "z", "ch", "sh")) else "s")
