import json
import os
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import lexsem
from lexsem import batch
from lexsem.contexts import counter
from lexsem.contexts.automaton import compile_contexts
from lexsem.contexts.files import load_contexts
from lexsem.contexts.tally import Tally, new_names
from lexsem.corpus.chunks import Split
from lexsem.corpus.files import list_sources
from lexsem.corpus.layout import Reading
from lexsem.corpus.reader import CorpusReader
from lexsem.corpus.receipt import Receipt
from lexsem.errors import LexsemError
from lexsem.store.output import open_output

from support import all_rows, random_sentences, rows, vertical, write

CONTEXTS = """
[unmarked]
definite = '"the"%c @[]'
[marked.EVT]
during = '"during" []? @[]'
never = '"zzz" @[]'
[relations]
modifier = 'other:[pos="JJ"] [pos="JJ"]* @[]'
"""


@pytest.fixture
def count(cli, tmp_path):
    contexts = write(tmp_path / "contexts.toml", CONTEXTS)

    def run(inputs, output, *more, command="count"):
        return cli(command, "--input", *inputs, "--output", output, "--contexts", contexts, *more)

    return run


def tagged(text):
    tags = {"the": "DT", "during": "IN", "big": "JJ", "red": "JJ"}
    return vertical([[(w, tags.get(w, "NN"), w) for w in s.split()] for s in text.split(",")])


def test_means_and_equation_1_worked_out_by_hand(count, tmp_path):
    text = "during the war, the war, war, the null, null, null, null, NA"
    result = count([write(tmp_path / "c.vert", tagged(text))], out := tmp_path / "out")
    assert (result.code, "matched nothing: EVT_never" in result.err) == (0, True)
    assert rows(out, "nouns") == [("na", 1), ("null", 4), ("war", 3)]
    assert rows(out, "counts") == [
        ("null", "unmarked_definite", 1),
        ("war", "EVT_during", 1),
        ("war", "unmarked_definite", 2),
    ]
    mean = (0 + 1 / 4 + 2 / 3) / 3
    expected = {"unmarked_definite": mean, "EVT_during": 1 / 9, "EVT_never": 0}
    assert dict(rows(out, "means")) == pytest.approx(expected, abs=1e-12)
    features = pd.read_parquet(out / "features").set_index("noun").sort_index()
    assert features.to_numpy().ravel() == pytest.approx(
        [1, -mean, 0, 0, 4, 1 / 4 - mean, 0, 0, 3, 2 / 3 - mean, 1 / 3, 0], abs=1e-12
    )
    run = json.loads((out / "run.json").read_text())
    assert (run["format_version"], run["tokens"], run["sentences"]) == (2, 12, 8)

    count([tmp_path / "c.vert"], out, "--min-freq", 3)
    assert dict(rows(out, "means"))["unmarked_definite"] == pytest.approx(11 / 24, abs=1e-12)
    assert pq.read_table(out / "features")["noun"].to_pylist() == ["null", "war"]


def test_no_split_size_or_number_of_partitions_changes_a_row(count, tmp_path):
    sentences = random_sentences(3, 600)
    path = write(tmp_path / "c.vert", vertical(sentences))
    for command in ("count", "collocates"):
        count([path], tmp_path / "a", command=command)
        count([path], tmp_path / "b", "--split-size", 17_001, "--partitions", 5, command=command)
    assert all_rows(tmp_path / "a") == all_rows(tmp_path / "b")
    expected = Counter(
        (noun[2].lower(), "modifier", s[first][2])
        for s in sentences
        for at, noun in enumerate(s)
        for first in range(at)
        if noun[1] in ("NN", "NNS") and {token[1] for token in s[first:at]} == {"JJ"}
    )
    for folder in "ab":
        assert rows(tmp_path / folder, "collocates") == sorted((*k, n) for k, n in expected.items())


def test_flushes_and_new_vocabularies_change_no_sum(tmp_path, monkeypatch):
    path = write(tmp_path / "c.vert", vertical(random_sentences(4, 300)))
    automaton = compile_contexts(load_contexts())

    def sums(size, entries):
        splits, merged = map(Split, list_sources(path).sources.values()), Tally(new_names())
        batches = CorpusReader(Reading(), False, size).read(splits, Receipt())
        for tally in counter.Counter(automaton, entries).count(batches):
            for _, piece in tally.pieces(3):
                merged.add_piece(piece)
        return [part.tolist() for part in merged.sorted()]

    whole = sums(1 << 20, 1 << 20)
    monkeypatch.setattr(batch, "MAX_TYPES", 23)
    assert sums(900, 9) == whole


def test_counts_above_32_bits_stay_exact(count, tmp_path):
    out, big = tmp_path / "out", 2**53 + 1
    count([write(tmp_path / "a.vert", tagged("the war"))], out)
    for table in ("nouns", "counts"):
        (file,) = lexsem.open_run(out).files(table)
        old = pq.read_table(file)
        pq.write_table(old.set_column(old.num_columns - 1, old.field(-1), pa.array([big])), file)
    run = json.loads((out / "run.json").read_text())
    run["steps"]["count"]["total"] = 2 * big
    del run["tables"]["nouns"]["bytes"], run["tables"]["counts"]["bytes"]
    (out / "run.json").write_text(json.dumps(run))
    count([write(tmp_path / "b.vert", tagged("the war, war"))], out, "--append")
    assert rows(out, "nouns") == [("war", big + 2)]
    assert rows(out, "counts") == [("war", "unmarked_definite", big + 1)]


def test_appending_equals_one_run_and_counts_no_file_twice(count, tmp_path):
    folder, out = tmp_path / "corpus", tmp_path / "out"
    first = write(folder / "a.vert", vertical(random_sentences(1, 50)))
    for command in ("count", "collocates"):
        count([folder], out, "--append", command=command)
    write(folder / "b.vert", vertical(random_sentences(2, 50)))
    first = first.rename(folder / "renamed.vert")
    assert "Reading 1 file" in count([folder], out, "--append").err
    with pytest.raises(LexsemError, match="different inputs"):
        run = lexsem.open_run(out)
        run.table("counts"), run.table("collocates")
    count([folder / "b.vert"], out, "--append", command="collocates")
    os.utime(first)
    assert "up to date" in count([folder], out, "--append").err
    for command in ("count", "collocates"):
        count([folder], tmp_path / "whole", command=command)
    assert all_rows(out) == all_rows(tmp_path / "whole")
    assert rows(out, "collocates") == rows(tmp_path / "whole", "collocates")
    run = lexsem.open_run(out)
    assert run.table("counts") and run.table("collocates")

    times = os.stat(first)
    write(first, first.read_text().replace("war", "oar"))
    os.utime(first, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert "renamed.vert has changed" in count([folder], out, "--append").err
    write(tmp_path / "contexts.toml", CONTEXTS.replace("zzz", "yyy"))
    assert "contexts setting has changed" in count([folder / "b.vert"], out, "--append").err
    assert all_rows(out) == all_rows(tmp_path / "whole")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no tokens"),
        ("<text>\n</text>\n", "no tokens"),
        ('{"text": "Fine."}\n{"text": \n', "line 2, column"),
    ],
)
def test_a_failed_run_gives_one_error_and_keeps_the_tables(count, tmp_path, content, message):
    count([write(tmp_path / "c.vert", tagged("the war"))], out := tmp_path / "out")
    before = {path: path.read_bytes() for path in out.rglob("*") if path.is_file()}
    result = count([write(tmp_path / "bad", content)], out)
    assert result.code == 1 and "Traceback" not in result.err
    assert message in result.err.splitlines()[-1] and "bad" in result.err.splitlines()[-1]
    assert {path: path.read_bytes() for path in out.rglob("*") if path.is_file()} == before


@pytest.mark.parametrize("name", ["run.json", "counts/mine.parquet", "nouns"])
def test_foreign_files_are_never_touched(count, tmp_path, name):
    mine = write(tmp_path / "out" / name, "{}")
    result = count([write(tmp_path / "c.vert", tagged("war"))], tmp_path / "out")
    assert (result.code, "did not write" in result.err, mine.read_text()) == (1, True, "{}")


def test_results_inside_the_corpus_are_not_read_and_notes_survive(count, tmp_path):
    folder = write(tmp_path / "corpus/c.vert", tagged("war")).parent
    count([folder], folder / "out")
    note = write(folder / "out/counts/_note.txt", "mine")
    assert count([folder], folder / "out").code == 0
    assert (rows(folder / "out", "nouns"), note.read_text()) == ([("war", 1)], "mine")


def test_a_second_writer_is_refused(count, tmp_path):
    corpus = write(tmp_path / "c.vert", tagged("war"))
    with open_output(tmp_path / "out"), ThreadPoolExecutor() as other:
        result = other.submit(count, [corpus], tmp_path / "out").result()
    assert (result.code, "Another job is writing" in result.err) == (1, True)


def test_a_missing_table_names_its_command(count, tmp_path):
    count([write(tmp_path / "c.vert", tagged("war"))], tmp_path / "out")
    with pytest.raises(LexsemError, match="lexsem collocates"):
        lexsem.read_table(tmp_path / "out", "collocates")
