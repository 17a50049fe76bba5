"""Join a lexicon's members with their forms and their places in WordNet."""

import re
from collections.abc import Mapping, Sequence

import pyarrow as pa

from lexsem.lexicon.exports.entries import NOT_IN_XML, ExportedTerm
from lexsem.lexicon.listing import classes_of
from lexsem.nouns.entries import YES
from lexsem.taxonomy import Placement


def collect_entries(
    lexicon: pa.Table, forms: Mapping[str, Sequence[str]], placements: Sequence[Placement]
) -> list[ExportedTerm]:
    """An entry for each row of `lexicon`. `forms` come commonest first."""
    names = classes_of(lexicon.schema)
    new_terms = {placement.term for placement in placements if placement.sense is None}
    entries = []
    for row, placement in zip(lexicon.to_pylist(), placements, strict=True):
        term = row["noun"]
        spellings = [re.sub(NOT_IN_XML, "\ufffd", form) for form in (*forms.get(term, ()), term)]
        # The commonest form may be a plural.
        label = next(form for form in spellings if _letters(form) == _letters(spellings[-1]))
        classes = {n: row[f"{n}_probability"] for n in names if row[f"{n}_decision"] == YES}
        best = placement.hypernyms[0] if placement.hypernyms else None
        entries.append(
            ExportedTerm(
                term,
                label,
                tuple(form for form in spellings[:-1] if form != label),
                row["freq"],
                dict(sorted(classes.items(), key=lambda item: -item[1])),
                placement.sense,
                best.synset if best else None,
                best.probability if best else 0,
                placement.parent if placement.parent in new_terms else None,
            )
        )
    return entries


def _letters(form: str) -> str:
    return re.sub(r"['’]s\b|[\W_]", "", form.lower())
