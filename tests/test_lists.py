import io

import openpyxl
import pandas as pd
import pyarrow as pa
import pytest

from lexsem.errors import LexsemError
from lexsem.lists import Label, Pair, read_gold, read_pairs, read_rows, read_words, write_tsv

GOLD = [Label("café", "LOC", True), Label("null", "LOC", False), Label("na", "HUM", False)]
CLEAN = "noun\tclass\tmember\ncafé\tLOC\t1\nnull\tLOC\t0\nNA\tHUM\t0\n"


@pytest.fixture
def saved(tmp_path):
    def save(content, name="list.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.partition("\n")[2],
        CLEAN.replace("1", "1,00").replace("\t0", "\t0.0"),
        CLEAN.replace("\t", ";").encode("cp1252"),
        CLEAN.replace("\t", ", ").replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode("utf-16"),
        CLEAN.upper().replace("\n", "\t\t\n\t\t\t\n"),
        CLEAN.replace("é", "e\u0301") + "café\tloc\tTRUE\n",
        "My nouns, second draft\n\n" + CLEAN,
        'Member,Note,Class,Word\nyes,"a, b",LOC,"café"\nno,,LOC,null\nNo,,HUM,NA\n,,HUM,cat\n',
    ],
)
def test_gold_reads_the_same_however_it_was_saved(saved, content):
    assert read_gold(saved(content)) == GOLD


def test_gold_from_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Noun", "Class", "Member"], [], ["café", "LOC", 1], ["null", "LOC", False]]:
        book.active.append(row)
    book.save(tmp_path / "gold.xlsx")
    assert read_gold(tmp_path / "gold.xlsx") == GOLD[:2]
    book.create_sheet("cover", 0).append(["Second draft"])
    book.save(tmp_path / "gold.xlsx")
    assert read_gold(tmp_path / "gold.xlsx") == GOLD[:2]
    book.create_sheet("more").append(["noun", "class"])
    book.save(tmp_path / "gold.xlsx")
    with pytest.raises(LexsemError, match="which of the sheets Sheet, more"):
        read_gold(tmp_path / "gold.xlsx")


def test_rows_are_members_where_there_is_no_member_column(saved):
    assert read_gold(saved("bread,food\n")) == [Label("bread", "FOOD", True)]


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ("", "a.tsv", "empty"),
        ("noun,member\ncat,0\npoet,1\n", "a.csv", "second column holds answers"),
        ("cat\tHUM\t1\ndog\tHUM\tmaybe\n", "a.tsv", "line 2: 'maybe'"),
        ("cat\tHUM\t1\n\ndog\n", "a.tsv", "line 3: no class"),
        ("cat\tHUM\t1\nCat\thum\t0\n", "a.tsv", "lines 1 and 2"),
        ("noun\tclass\tmember\ncat\tHUM\t\n", "a.tsv", "member column is empty"),
        (b"\x1f\x8b\x08\0\0\0", "a.tsv", "not a text file"),
        ("cat\tHUM\t1\n", "a.xlsx", "not a workbook"),
    ],
)
def test_bad_gold_names_the_place(saved, content, name, message):
    with pytest.raises(LexsemError, match=f"{name}.*{message}"):
        read_gold(saved(content, name))


def test_word_lists(saved):
    assert read_words(saved("Things to eat\nNoun\nBread\n\nnan\nbread\n")) == ["bread", "nan"]
    assert read_words(saved("letter\nword\nbook\n")) == ["letter", "word", "book"]
    with pytest.raises(LexsemError, match="line 1: more than one cell"):
        read_words(saved("bread, rice, soup\n"))


@pytest.mark.parametrize(
    "content",
    [
        "cat-n\tpet-n\tIsA\tanimal\ncat-n\tfur-n\tHasA\tanimal\n",
        "cat-n\tanimal\tIsA\tpet-n\ncat-n\tanimal\tHasA\tfur-n\n",
        "Concept;Class;Relation;Relatum\nCat-n;animal;IsA;pet-n\ncat-n;animal;HasA;fur-n\n",
        "a,b,relation,c\ncat-n,pet-n,IsA,animal\ncat-n,fur-n,HasA,animal\n",
    ],
)
def test_pairs_in_either_order(saved, content):
    assert read_pairs(saved(content)) == [
        Pair("cat-n", "pet-n", "IsA", "animal"),
        Pair("cat-n", "fur-n", "HasA", "animal"),
    ]


def test_pairs_without_labels(saved):
    assert read_pairs(saved("cat,dog\n"), labelled=False) == [Pair("cat", "dog", "", "")]
    with pytest.raises(LexsemError, match="line 1: no relation"):
        read_pairs(saved("cat,dog\n"))


def test_tsv_is_unquoted_and_safe_in_a_spreadsheet(saved):
    words = ['6"', "=1+1", "'-ism", '"a', "null"]
    file = io.BytesIO()
    write_tsv(file, pa.table({"w": words, "p": [1 / 3, -1, None, 0, 1], "m": [True] + [False] * 4}))
    assert file.getvalue() == (
        b"w\tp\tm\n6\"\t0.3333\t1\n'=1+1\t-1\t0\n''-ism\t\t0\n'\"a\t0\t0\nnull\t1\t0\n"
    )
    assert [row.cells[0] for row in read_rows(saved(file.getvalue()))] == ["w", *words]


def test_tsv_cells_stay_on_one_line_in_any_slice():
    file = io.BytesIO()
    write_tsv(file, pa.table({"a": ["=x", "", "-y\tz\n", None, ""], "b": [""] * 5})[1:], False)
    assert file.getvalue() == b"\t\n'-y z \t\n\t\n\t\n"


def test_a_heading_further_down_is_data(saved):
    pairs = read_pairs(saved("dog\tanimal\ntail\thead\ncar\twheel\n"), labelled=False)
    assert [pair[:2] for pair in pairs] == [("dog", "animal"), ("tail", "head"), ("car", "wheel")]
    assert len(read_pairs(saved("head,tail,coord\narm,leg,coord\n"), labelled=False)) == 2
    assert read_words(saved("noun phrase\nnoun\nverb\n")) == ["noun phrase", "noun", "verb"]
    assert read_words(saved("noun\nverb\nnoun\n")) == ["verb", "noun"]


def test_a_typed_list_may_start_with_word(saved):
    assert read_words(saved("word\nphrase\n")) == ["word", "phrase"]
    assert read_words(saved("Word\nphrase\n")) == ["phrase"]
    assert read_words(saved("word\nphrase\n", "list.csv")) == ["phrase"]


def test_a_comma_in_a_number_parts_no_cells(saved):
    assert read_words(saved("1,25-vitamin D\r\ncalcium")) == ["1,25-vitamin d", "calcium"]


def test_pairs_between_spaces(saved):
    assert read_pairs(saved("WORD1 WORD2 TYPE\nelm  tree hyper\n")) == [
        Pair("elm", "tree", "hyper", "")
    ]
    with pytest.raises(LexsemError, match="lines 1 and 2.*tabs"):
        read_pairs(saved("elm tree hyper\nice cream food hyper\n"))


def test_a_relation_after_a_column_of_answers(saved):
    rows = "elm,tree,True,hyper\nelm,bark,False,mero\nelm,ash,False,coord\n"
    assert [pair[2:] for pair in read_pairs(saved(rows))][:2] == [("hyper", ""), ("mero", "")]
    rows = "elm,tree,True,plant\nelm,bark,False,plant\ncat,pet,True,animal\n"
    assert read_pairs(saved(rows))[0] == Pair("elm", "tree", "True", "plant")


COLUMNS = {"class": ["LOC", "LOC", "HUM"], "noun": ["café", "null", "NA"], "member": [1, 0, 0]}


@pytest.mark.parametrize(
    "given",
    [
        GOLD,
        COLUMNS,
        pa.table(COLUMNS),
        pa.table(COLUMNS).to_pylist(),
        pd.DataFrame(COLUMNS).set_index("noun"),
        pd.DataFrame(map(tuple, GOLD)),
        pd.DataFrame([*GOLD, ("cat", "HUM", pd.NA)], columns=["a", "b", "c"]),
        {"LOC": {"café": True, "null": False}, "HUM": {"NA": "no"}},
        {label[:2]: label.member for label in GOLD},
    ],
)
def test_gold_from_python_objects(given):
    assert read_gold(given) == GOLD


def test_seeds_and_pairs_from_python_objects():
    for words in (["noun", "Word"], pd.Series(["noun", "word"]), pa.array(["noun", "word"])):
        assert read_words(words) == ["noun", "word"]
    for seeds in ({"word": {"idiom"}}, {"idiom": "word"}):
        assert read_gold(seeds) == [Label("idiom", "WORD", True)]
    assert read_pairs({"hyper": [("Elm", "tree")]}) == [Pair("elm", "tree", "hyper", "")]
    with pytest.raises(LexsemError, match="The list given, line 2: no word2"):
        read_pairs([("elm", "tree"), ("oak",)], labelled=False)
