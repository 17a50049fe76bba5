"""How entries are written, from the table `terms`. A noun that it lacks is its own form."""

from collections.abc import Sequence
from typing import TypedDict

import pyarrow as pa
import pyarrow.compute as pc

from lexsem.store import Run
from lexsem.terms.spelling import headword

_COLUMNS = pa.schema(
    {
        "term": pa.string(),
        "forms": pa.list_(pa.string()),
        "long_form": pa.string(),
        "documents": pa.int64(),
    }
)


class Spellings(TypedDict):
    forms: list[str]  # The commonest first.
    long_form: str | None
    documents: int | None


class Forms:
    def __init__(self, run: Run) -> None:
        self._table = _COLUMNS.empty_table()
        if run.has("terms"):
            self._table = run.table("terms", _COLUMNS.names).cast(_COLUMNS)

    def _rows(self, nouns: Sequence[str]) -> pa.Table:
        nouns = pa.array(nouns, pa.string())
        # Hashing the few nouns asked for is much quicker than hashing all terms.
        found = self._table.filter(pc.is_in(self._table["term"], nouns))
        return found.take(pc.index_in(nouns, found["term"]))

    def headwords(self, nouns: Sequence[str]) -> list[str]:
        """As people write them, but not in the plural: T cell, Parkinson's disease."""
        forms, keys = self._rows(nouns)["forms"], pa.array(nouns, pa.string())
        commonest = pc.coalesce(pc.list_element(forms, 0), keys)
        found = commonest.to_pylist()
        rows = pc.indices_nonzero(pc.not_equal(pc.utf8_lower(commonest), pc.utf8_lower(keys)))
        for at, own in zip(rows.to_pylist(), forms.take(rows).to_pylist(), strict=True):
            found[at] = headword(nouns[at], own)
        return found

    def spellings(self, nouns: Sequence[str]) -> list[Spellings]:
        columns = self._rows(nouns).select(["forms", "long_form", "documents"]).to_pydict()
        return [
            Spellings(forms=forms or [], long_form=long_form, documents=documents)
            for forms, long_form, documents in zip(*columns.values(), strict=True)
        ]
