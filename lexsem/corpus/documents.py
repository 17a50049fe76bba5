"""Documents and their fields: listing them, and choosing some with `--where`.

>>> Selection(["genre=news", "year>=2000"]).mask_of(["d1"], [{"genre": "News", "year": "2004"}])
array([ True])
"""

import difflib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.batch import TokenBatch
from lexsem.errors import LexsemError

# The columns that every table of documents has. The input's fields follow, as strings.
SCHEMA = pa.schema({"document": pa.string(), "tokens": pa.int64()})
MAX_FIELDS = 1000
_CONDITION = re.compile(r"([^=!<>]+)(!=|<=|>=|==?|<|>)(.*)", re.DOTALL)
_NUMBER = r"^[-+]?(\d+\.?\d*|\.\d+)$"
_ORDERS = {"<": pc.less, "<=": pc.less_equal, ">": pc.greater, ">=": pc.greater_equal}


def field_name(name: str) -> str:
    """Spark ignores the case of column names, and the table has two names of its own."""
    name = name.strip().lower()
    return f"{name}_" if name in SCHEMA.names else name


def document_starts(batch: TokenBatch) -> tuple[np.ndarray, list[str], list[dict[str, str]]]:
    """The offset, id and fields of each document that has tokens in the batch."""
    bounds = np.r_[0, batch.documents, len(batch.types)].astype(np.int64)
    ids = [batch.open_document, *batch.document_ids]
    fields = [batch.open_fields, *(batch.document_fields or [{}] * len(batch.document_ids))]
    kept = np.flatnonzero(np.diff(bounds))
    return bounds[kept], [ids[at] for at in kept], [fields[at] for at in kept]


def documents_of(batch: TokenBatch) -> pa.Table:
    """The batch's documents in order, with the tokens that each has in the batch."""
    starts, ids, fields = document_starts(batch)
    return _table(ids, np.diff(starts, append=len(batch.types)), fields)


def _table(ids: list[str], tokens: np.ndarray, fields: list[dict[str, str]]) -> pa.Table:
    names = dict.fromkeys(name for each in fields for name in each)
    _check_width(len(names))
    columns = {"document": pa.array(ids, pa.string()), "tokens": pa.array(tokens, pa.int64())}
    for name in names:
        values = pa.array([each.get(name) for each in fields], pa.string())
        columns[field_name(name)] = pc.coalesce(columns.get(field_name(name), values), values)
    return pa.table(columns)


def join_documents(tables: Iterable[pa.Table]) -> pa.Table:
    """A field that only some of the tables have is null in the others' rows."""
    joined = pa.concat_tables([SCHEMA.empty_table(), *tables], promote_options="default")
    _check_width(joined.num_columns - len(SCHEMA))
    return joined


def _check_width(fields: int) -> None:
    if fields > MAX_FIELDS:
        raise LexsemError(
            f"The documents have over {MAX_FIELDS} different fields. Remove the columns or"
            " attributes that you do not need."
        )


def field_values(documents: pa.Table, name: str) -> pa.Array:
    """A field of each document. It is empty for one that lacks it, and `id` then is its id."""
    values = pa.nulls(len(documents), pa.string())
    if name in documents.column_names:
        values = documents[name].combine_chunks().cast(pa.string())
    return pc.coalesce(values, documents["document"].combine_chunks() if name == "id" else "")


class UnknownField(LexsemError):
    def __init__(self, name: str, known: Sequence[str]) -> None:
        close = difflib.get_close_matches(name, known, 1)
        hint = f" Did you mean {close[0]}?" if close else ""
        if len(known) == 1:
            hint = " A corpus that lexsem 0.1 stored has no others until it is stored again."
        super().__init__(f"The documents have no field {name!r}, only: {', '.join(known)}.{hint}")
        self.name = name


def check_fields(wanted: Iterable[str], columns: Sequence[str]) -> None:
    """`columns` are those of a table of documents."""
    known = [name for name in columns if name != "tokens"]
    if unknown := [name for name in wanted if name not in (*known, "id")]:
        raise UnknownField(unknown[0], known)


class _Condition(NamedTuple):
    field: str
    sign: str
    value: str

    def holds(self, documents: pa.Table) -> np.ndarray:
        values = pc.utf8_lower(field_values(documents, self.field))
        wanted = pc.utf8_lower(self.value).as_py()
        if self.sign in _ORDERS and re.match(_NUMBER, wanted):
            # A year also compares with the start of a date.
            numbers = pc.struct_field(pc.extract_regex(values, r"^(?P<n>[-+]?\d*\.?\d+)"), "n")
            passed = _ORDERS[self.sign](numbers.cast(pa.float64()), float(wanted))
        elif self.sign in _ORDERS:
            passed = pc.and_(_ORDERS[self.sign](values, wanted), pc.not_equal(values, ""))
        else:
            passed = pc.match_like(values, re.sub(r"[\\%_]", r"\\\g<0>", wanted).replace("*", "%"))
            passed = pc.invert(passed) if self.sign == "!=" else passed
        return passed.fill_null(False).to_numpy(zero_copy_only=False)


def _parse(text: str) -> _Condition:
    if not (parts := _CONDITION.fullmatch(text.strip())):
        raise LexsemError(
            f"{text!r} is no condition on documents. Write FIELD=VALUE, as in genre=news. The other"
            " signs are !=, <, <=, > and >=."
        )
    value = re.sub(r"""^(["'])(.*)\1$""", r"\2", parts[3].strip())
    return _Condition(parts[1].strip().lower(), parts[2].replace("==", "="), value)


class Selection:
    """Conditions that all hold of a document. Of several `=` on one field, one is enough."""

    def __init__(self, where: str | Sequence[str] = ()) -> None:
        self.texts = (where,) if isinstance(where, str) else tuple(where)
        groups: dict[object, list[_Condition]] = {}
        for condition in map(_parse, self.texts):
            key = condition.field if condition.sign == "=" else condition
            groups.setdefault(key, []).append(condition)
        self._groups = list(groups.values())
        self.fields = list(dict.fromkeys(group[0].field for group in self._groups))

    def __bool__(self) -> bool:
        return bool(self._groups)

    def __str__(self) -> str:
        return ", ".join(self.texts)

    def mask(self, documents: pa.Table) -> np.ndarray:
        chosen = np.ones(len(documents), bool)
        for group in self._groups:
            chosen &= np.logical_or.reduce([condition.holds(documents) for condition in group])
        return chosen

    def mask_of(self, ids: list[str], fields: list[dict[str, str]]) -> np.ndarray:
        return self.mask(_table(ids, np.zeros(len(ids), np.int64), fields))

    def keep(self, batch: TokenBatch) -> TokenBatch:
        """The batch without the tokens of other documents, which are left empty."""
        if not self:
            return batch
        documents = documents_of(batch)
        return batch_of_tokens(batch, self.mask(documents).repeat(documents["tokens"].to_numpy()))


def batch_of_tokens(batch: TokenBatch, is_kept: np.ndarray) -> TokenBatch:
    """The batch with only some of its sentences, given as a mask of tokens."""
    if is_kept.all():
        return batch
    moved = np.r_[0, np.cumsum(is_kept)]
    return replace(
        batch,
        types=batch.types[is_kept],
        sentences=np.unique(moved[batch.sentences]),
        paragraphs=moved[batch.paragraphs[np.r_[is_kept, True][batch.paragraphs]]],
        documents=moved[batch.documents],
    )


@dataclass
class Value:
    value: str
    documents: int
    tokens: int


@dataclass
class Field:
    name: str
    distinct: int
    values: list[Value]  # Those with most tokens.


def describe_fields(documents: pa.Table, top: int = 5) -> list[Field]:
    fields = []
    for name in documents.column_names[len(SCHEMA) :]:
        rows = documents.select([name, "tokens"]).rename_columns(["value", "tokens"]).drop_null()
        sums = rows.group_by("value").aggregate([("tokens", "count"), ("tokens", "sum")])
        best = sums.sort_by([("tokens_sum", "descending"), ("value", "ascending")])[:top]
        values = [Value(r["value"], r["tokens_count"], r["tokens_sum"]) for r in best.to_pylist()]
        fields.append(Field(name, len(sums), values))
    return fields
