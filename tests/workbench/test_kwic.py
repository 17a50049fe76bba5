import json
import shutil
from collections import Counter
from subprocess import PIPE

import pytest

import lexsem
from lexsem import LexsemError

import processes
from support import random_sentences, rows, vertical, write

BUS = [("The", "DT", "the"), ("big", "JJ", "big"), ("red", "JJ", "red"), ("Buses", "NNS", "Bus")]
WAR = [("during", "IN", "during"), ("war", "NN", "war"), ("is", "VBZ", "be")]


@pytest.fixture
def small(tmp_path):
    return write(tmp_path / "c.vert", vertical([BUS, WAR], "one") + vertical([WAR[1:]], "two"))


def test_lines_stay_within_their_sentence(small):
    assert [
        tuple(line.values()) for line in lexsem.kwic("@[]", inputs=small, width=2).to_pylist()
    ] == [
        ("one", "big red", "Buses", "", "bus", ""),
        ("one", "during", "war", "is", "war", ""),
        ("two", "", "war", "is", "war", ""),
    ]


def test_a_second_slot_gives_a_line_for_each_pair(small):
    lines = lexsem.kwic('other:[pos="JJ"] []* @[]', inputs=small, tags=True)
    assert sorted(lines["collocate"].to_pylist()) == ["big", "red"]
    assert lines["word"].to_pylist() == ["Buses/NNS"] * 2
    assert lexsem.kwic("BUS", context="modifier=red", inputs=small).num_rows == 1


def test_other_targets_need_any_pos(small):
    assert not lexsem.kwic('@[pos="JJ"]', inputs=small).num_rows
    assert lexsem.kwic('@[pos="JJ"]', inputs=small, any_pos=True).num_rows == 2


def test_the_lines_of_every_context_equal_its_counts(project):
    counts = rows(project.out, "counts")
    for name in {context for _, context, _ in counts}:
        found = Counter(lexsem.kwic(tables=project.out, context=name)["noun"].to_pylist())
        assert found == {noun: count for noun, context, count in counts if context == name}


def test_the_lines_of_a_relation_equal_its_collocates(project):
    listed = lexsem.kwic(tables=project.out, context="object_of", count_by=["noun", "collocate"])
    expected = [(n, c, k) for n, r, c, k in rows(project.out, "collocates") if r == "object_of"]
    assert sorted(tuple(row.values()) for row in listed.to_pylist()) == expected
    assert listed["count"].to_pylist() == sorted(listed["count"].to_pylist(), reverse=True)


@pytest.mark.parametrize("choice", [{}, {"context": "modifier"}, {"sample": 3, "seed": 5}])
def test_one_noun_in_a_stored_corpus_gives_the_lines_of_the_original(project, choice):
    for noun in ("bread", "toolel"):
        stored = lexsem.kwic(noun, tables=project.out, **choice)
        assert stored.num_rows
        assert stored == lexsem.kwic(noun, inputs=project.corpus, **choice)


def test_a_sample_is_seeded_and_even_across_batches(tmp_path, monkeypatch):
    sentences = random_sentences(0, 300)
    path = write(tmp_path / "c.vert", "".join(vertical([s], at) for at, s in enumerate(sentences)))
    whole = lexsem.kwic("@[]", inputs=path, sample=100)
    monkeypatch.setattr("lexsem.explore.kwic._PIECE_TOKENS", 500)
    assert lexsem.kwic("@[]", inputs=path, sample=100) == whole
    assert lexsem.kwic("@[]", inputs=path, sample=100, seed=1) != whole
    places = list(map(int, whole["document"].to_pylist()))
    assert places == sorted(places) and len(places) == 100
    assert 35 < sum(place < 150 for place in places) < 65
    assert lexsem.kwic("@[]", inputs=path, sample=10**6) == lexsem.kwic("@[]", inputs=path)
    assert lexsem.kwic("@[]", inputs=path, limit=77) == lexsem.kwic("@[]", inputs=path)[:77]


def test_counted_queries_may_have_long_lists_and_files_may_change(small, tmp_path):
    words = json.dumps(["red", 'a"b', "c.d", "e|f", *(f"word-{n}" for n in range(5000))])
    toml = f"[lists]\nlong = {words}\n[unmarked]\nlisted = '[word=$long%c] @[]'\n"
    lexsem.count(small, tmp_path / "out", contexts=write(tmp_path / "c.toml", toml))
    assert lexsem.kwic(tables=tmp_path / "out", context="unmarked_listed").num_rows == 1
    small.write_text(small.read_text().replace("red", "tan"))
    with pytest.raises(LexsemError, match="c.vert has changed"):
        lexsem.kwic("bus", tables=tmp_path / "out")


def test_renamed_files_keep_their_lines(small, tmp_path):
    path = write(tmp_path / "corpus/a.vert", small.read_text())
    lexsem.count(path.parent, tmp_path / "out")
    path = path.rename(path.with_name("b.vert"))
    assert lexsem.kwic("war", tables=tmp_path / "out").num_rows == 2
    path.unlink()
    with pytest.raises(LexsemError, match="a.vert has changed or moved"):
        lexsem.kwic("war", tables=tmp_path / "out")


def test_a_moved_folder_keeps_its_lines(project, tmp_path):
    shutil.copytree(project.out, tmp_path / "moved")
    assert lexsem.kwic("bread", tables=tmp_path / "moved").num_rows == 12


def test_the_command_prints_text_tsv_json_and_totals(cli, small, project):
    assert "during [war] is" in cli("kwic", "war", "--input", small).out
    assert cli("kwic", "war", "--input", small, "--count").out == "2\n"
    listed = cli("kwic", "@[]", "--input", small, "--count-by", "left", "--tsv").out
    assert listed == "left\tcount\n\t1\nduring\t1\nred\t1\n"
    found = json.loads(cli("kwic", "@[]", "--input", small, "--json").out)
    assert found["total"] == len(found["lines"]) == 3
    assert json.loads(cli("kwic", "cat", "--input", small, "--json").out)["lines"] == []
    assert "\x1b" not in cli("kwic", "bread", "--tables", project.out).out
    assert "\t'=SUM(A1)" in cli("kwic", "bread", "--tables", project.out, "--tsv").out


def test_a_reader_that_stops_early_ends_the_process_quietly(project):
    process = processes.lexsem("kwic", "@[]", "--tables", project.out, "--tsv", stderr=PIPE)
    assert process.stdout.readline().startswith("document\tleft")
    process.stdout.close()
    assert process.stderr.read() in ("", "1,032 hits\n")
    process.wait()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--context", "definite"], "Try: unmarked_definite"),
        (["--context", "unmarked_plural=x"], "no other"),
        (['other:[word="a"] []'], "no target"),
        (["bread", "--count-by", "colour"], "cannot be counted by 'colour'"),
        ([], "Give a query"),
    ],
)
def test_mistakes_get_one_message(cli, project, arguments, message):
    result = cli("kwic", "--tables", project.out, *arguments)
    assert result.code == 1 and message in result.err
