"""`terms`, and `count` and `collocates` with `--terms`, on Spark."""

from collections import Counter

import pytest
from term_cases import random_sentences, spans_of

import lexsem
from lexsem.terms import counted_terms

from support import rows, vertical, write

CONTEXTS = """
[unmarked]
definite = '"the" @[]'
[relations]
of = '@[] "of" [pos="NN"]? other:[pos="NNS?"]'
"""
TERMS = {"breast cancer", "cancer cell", "breast cancer cell", "t cell", "nacl", "Apple"}
TYPED = "Breast Cancers\ncancer-cells\nbreast cancer cell\nT-cell\nNaCl\nApple\nlung cancer\n"


@pytest.fixture
def corpus(tmp_path):
    parts = [random_sentences(seed, 500) for seed in range(2)]
    files = [write(tmp_path / f"{n}.vert", vertical(part, f"d{n}")) for n, part in enumerate(parts)]
    return files, [sentence for part in parts for sentence in part]


def test_listed_terms_agree_with_the_oracle_in_small_splits_and_appended(cli, tmp_path, corpus):
    (first, second), sentences = corpus
    options = "--output", (out := tmp_path / "out"), "--contexts", write(tmp_path / "c", CONTEXTS)
    listed = "--terms", write(tmp_path / "terms.txt", TYPED), "--split-size", 20_000
    assert cli("count", "--input", first, *options, *listed).code == 0
    assert cli("count", "--input", second, *options, "--append").code == 0
    spans = [(s, *span) for s in sentences for span in spans_of(s, TERMS)]
    definite = Counter(noun for s, start, _, noun in spans if start and s[start - 1][0] == "the")
    assert dict(rows(out, "nouns")) == Counter(noun for *_, noun in spans)
    assert {noun: count for noun, _, count in rows(out, "counts")} == definite
    assert set(counted_terms(lexsem.open_run(out)).nouns.to_pylist()) >= TERMS

    # Another list cannot be added to the old sums, so all is counted again.
    other = "--terms", write(tmp_path / "other.txt", "breast cell\n"), "--append"
    assert cli("count", "--input", second, *options, *other).code == 0
    expected = Counter(noun for s in sentences for *_, noun in spans_of(s, {"breast cell"}))
    assert dict(rows(out, "nouns")) == expected


def test_found_terms_are_counted_and_are_collocates(cli, tmp_path, corpus):
    files, sentences = corpus
    inputs = "--input", *files, "--output", (out := tmp_path / "out")
    result = cli("terms", *inputs, "--split-size", 20_000, "--partitions", 2)
    assert (result.code, "breast cancer" in result.out.lower()) == (0, True)
    found = {row["term"]: row for row in lexsem.read_table(out, "terms").to_pylist()}
    expected = Counter(noun for s in sentences for *_, noun in spans_of(s, {"cancer cell"}))
    assert (found["cancer"]["freq"], found["cancer"]["documents"]) == (expected["cancer"], 2)
    contexts = "--contexts", write(tmp_path / "c", CONTEXTS)
    assert cli("collocates", *inputs, *contexts, "--terms", out / "terms").code == 0
    pairs = rows(out, "collocates")
    phrases = {term for term, row in found.items() if row["entry"] and " " in term}
    assert len(phrases & {noun for noun, *_ in pairs} & {row[2] for row in pairs}) > 1


@pytest.mark.slow
def test_a_run_that_was_appended_to_has_the_rows_of_a_fresh_one(cli, tmp_path, corpus):
    files, _ = corpus
    seeds = write(tmp_path / "seeds.txt", "the red cells\ncancer\nrisk\ncell\nbreast\n")
    options = "--contexts", write(tmp_path / "c", CONTEXTS), "--class", f"X={seeds}"
    cli("run", "--input", files[0], "--output", tmp_path / "a", *options)
    cli("run", "--input", files[1], "--output", tmp_path / "a", *options, "--append")
    cli("run", "--input", *files, "--output", tmp_path / "b", *options)
    for table in ("terms", "nouns", "counts", "collocates"):
        assert rows(tmp_path / "a", table) == rows(tmp_path / "b", table)
    assert "the red cell" in dict(rows(tmp_path / "a", "nouns"))  # No pattern finds it.


def test_a_folder_or_prose_is_no_list_of_terms(cli, tmp_path, corpus):
    inputs = "count", "--input", corpus[0][0], "--output", tmp_path / "out", "--terms"
    assert "holds no terms" in cli(*inputs, tmp_path).err
    assert "one term on each line" in cli(*inputs, write(tmp_path / "p.txt", "word " * 100)).err
    assert "no such file" in cli(*inputs, tmp_path / "missing.txt").err
