import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from lexsem.errors import LexsemError
from lexsem.lists import Pair
from lexsem.relations import large_lists
from lexsem.relations.pairs import load_pairs

from support import write

CLEAN = [Pair("cat", "null", "hyper", "pet"), Pair("café", "purr", "event", "pet")]
SAVED = {
    "tabs": "cat\tnull\thyper\tpet\ncafé\tpurr\tevent\tpet\n",
    "bless": "cat-n\tpet\thyper\tnull-n\ncafé-n\tpet\tevent\tpurr-v\n",
    "spreadsheet": "\ufeffWord1;Word2;Relation;Domain\r\nCat;NULL;hyper;pet\r\n;;;\r\n"
    "Café;purr;event;pet\r\n",
    "title": 'My pairs\n\nrelation,word1,word2,domain\nhyper,"cat",null,pet\nevent,café,purr,pet\n',
    "quoted": '"cat"\t"null"\t"hyper"\t"pet"\n  \n"café"\t"purr"\t"event"\t"pet"\n',
    "cp1252": "cat,null,hyper,pet\n\ncafé,purr,event,pet".encode("cp1252"),
    "utf-16": "cat\tnull\thyper\tpet\r\ncafé\tpurr\tevent\tpet".encode("utf-16"),
}


def streamed(path, rows_each=1000):
    tables = list(large_lists.pair_tables(path, rows_each))
    assert max(map(len, tables)) <= rows_each
    return [tuple(row.values()) for table in tables for row in table.to_pylist()]


@pytest.mark.parametrize("form", SAVED)
def test_saved_forms_read_as_the_clean_file(tmp_path, form):
    assert load_pairs(write(tmp_path / "p.csv", SAVED[form])) == CLEAN


@pytest.mark.parametrize("form", ["tabs", "bless", "spreadsheet", "title", "quoted"])
def test_long_lists_read_as_short_ones(tmp_path, monkeypatch, form):
    monkeypatch.setattr(large_lists, "SMALL_BYTES", 0)
    assert streamed(write(tmp_path / "p.csv", SAVED[form]), 1) == [pair[:2] for pair in CLEAN]


@pytest.mark.parametrize(
    ("last", "message"), [(b"cat\t\n", "pair 20001"), (b"cat\n", "cells"), (b"\xe9\ta\n", "UTF-8")]
)
def test_a_fault_far_down_a_long_list(tmp_path, monkeypatch, last, message):
    monkeypatch.setattr(large_lists, "SMALL_BYTES", 0)
    with pytest.raises(LexsemError, match=message):
        streamed(write(tmp_path / "p.tsv", b"cat\tdog\n" * 20_000 + last))


def test_parquet(tmp_path):
    pq.write_table(
        pa.table({"word2": ["Dog-n"], "word1": [" cat"]}), path := tmp_path / "p.parquet"
    )
    assert streamed(path) == [("cat", "dog")]
    pq.write_table(pa.table({"a": ["cat"]}), path)
    with pytest.raises(LexsemError, match="no columns word1 and word2"):
        streamed(path)


def test_dropping_labels_keeps_pairs_with_two_labels():
    rows = [("a-n", "b-n", "mero"), ("a-n", "b-v", "event"), ("a", "c", "random-n")]
    for pattern in ("random", "random-*", "RANDOM-N"):
        kept = load_pairs(rows, drop_labels=[pattern])
        assert [pair[:3] for pair in kept] == [("a", "b", "mero"), ("a", "b", "event")]
    with pytest.raises(LexsemError, match="no label 'radnom'"):
        load_pairs(rows, drop_labels=["radnom"])
    with pytest.raises(LexsemError, match="leaves no pair"):
        load_pairs(rows, drop_labels=["*"])
