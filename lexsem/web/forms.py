"""How entries are written, from the table `terms`. A noun that it lacks is its own form."""

import re
from collections.abc import Sequence
from typing import TypedDict

import pyarrow as pa
import pyarrow.compute as pc

from lexsem.store import Run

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
        forms, found = self._rows(nouns)["forms"], list(nouns)
        differs = pc.not_equal(pc.list_element(forms, 0), pa.array(nouns, pa.string()))
        rows = pc.indices_nonzero(differs)
        for at, own in zip(rows.to_pylist(), forms.take(rows).to_pylist(), strict=True):
            found[at] = next((f for f in own if _letters(f) == _letters(nouns[at])), nouns[at])
        return found

    def spellings(self, nouns: Sequence[str]) -> list[Spellings]:
        rows = self._rows(nouns).select(list(Spellings.__annotations__)).to_pylist()
        return [Spellings(**row | {"forms": row["forms"] or []}) for row in rows]


def _letters(form: str) -> str:
    return re.sub(r"['’]s\b|[\W_]", "", form.lower())
