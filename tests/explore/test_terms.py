"""Terms in concordances, sketches and keywords, against the tables that counted them."""

from collections import Counter

import pytest

import lexsem
from lexsem.corpus.index.arrays import read_records
from lexsem.explore.cues import Cue, count_cues, find_examples
from lexsem.explore.explorer import Explorer
from lexsem.explore.keywords import keywords
from lexsem.explore.pairs import Pairs, write_pairs
from lexsem.explore.search import TimeUp
from lexsem.explore.text import Text

from support import rows, write


def count(inputs, output, terms, **reading):
    listed = write(output.with_suffix(".txt"), "\n".join(terms))
    options = lexsem.JobOptions(lexsem.Reading(**reading))
    lexsem.count(inputs, output, terms=listed, options=options)
    lexsem.collocates(inputs, output, terms=listed, options=options)
    return output


@pytest.fixture(scope="module")
def tables(corpus):
    return count(corpus.stored, corpus.stored.with_name("tables"), corpus.terms)


def test_each_noun_and_term_has_as_many_lines_as_its_count(tables):
    freq = dict(rows(tables, "nouns"))
    assert {"t cell", "war goose", "AIDS", "aid"} <= freq.keys()
    assert {noun: len(lexsem.kwic(noun, tables=tables)) for noun in freq} == freq
    found = lexsem.kwic("T-Cells", tables=tables, count_by="word")["word"].to_pylist()
    assert {"T cells", "T-cells", "T cell"} <= set(found)


def test_each_cue_has_all_its_lines(tables, monkeypatch):
    run = lexsem.open_run(tables)
    counts = {Cue(noun, name): hits for noun, name, hits in rows(tables, "counts")}
    counts |= {Cue(n, f"{r}={c}"): hits for n, r, c, hits in rows(tables, "collocates")}
    monkeypatch.setattr("lexsem.explore.cues._GROWTH", 2)
    with_terms = [cue for cue in counts if " " in cue.noun + cue.name]
    for cues in (list(counts), with_terms[:: len(with_terms) // 15]):
        assert count_cues(run, cues) == [counts[cue] for cue in cues]
        found = find_examples(run, Text.counted(run), {cue: counts[cue] + 1 for cue in cues}, 0)
        assert {cue: len(found[cue]) for cue in cues} == {cue: counts[cue] for cue in cues}
        firsts = find_examples(run, Text.counted(run), dict.fromkeys(cues, 2), 0)
        assert firsts == {cue: found[cue][:2] for cue in cues}
    for cue in cues:
        assert lexsem.kwic(cue.noun, context=cue.name, tables=tables).to_pylist() == found[cue]


@pytest.mark.slow
@pytest.mark.parametrize(("word", "is_noun"), [("t cell", True), ("red", False)])
def test_a_sketch_of_some_documents_has_the_counts_of_a_job_on_them(corpus, tables, word, is_noun):
    news = tables.with_name("news")
    if not news.exists():
        count(corpus.stored, news, corpus.terms, where=("genre=news",))
    options = {"top": 1000, "min_count": 1, "as_collocate": not is_noun}
    part, whole = (
        lexsem.sketch(word, tables, where="genre=news", **options),
        lexsem.sketch(word, news, **options),
    )
    counts = [
        sorted(tuple(row.values())[:3] for row in s.collocates.to_pylist()) for s in (part, whole)
    ]
    assert counts[0] == counts[1] != [] and (not is_noun or part.freq == whole.freq)


def test_a_sketch_has_headings_examples_and_no_punctuation(tables):
    found = lexsem.sketch("T-cell", tables)
    assert found.word == "t cell" and found.headings["object_of"] == "verbs with t cell as object"
    firsts = {row["relation"]: row for row in reversed(found.collocates.to_pylist())}
    assert all("cell" in row["example"] for row in firsts.values())
    assert "," not in found.collocates["collocate"].to_pylist()
    assert min(found.collocates["count"].to_pylist()) > 1
    assert "verbs with t cell as object" in found._repr_html_()


def test_pages_follow_each_other_and_lead_to_their_passages(corpus, tables):
    explorer, every = (
        Explorer(tables),
        lexsem.kwic("war", tables=tables, width=4).to_pylist(),
    )
    keys = {
        None: lambda line: 0,
        "left": lambda line: " ".join(line["left"].lower().split()[::-1]),
        "right": lambda line: line["right"].lower(),
    }
    for sort, key in keys.items():
        page = explorer.page("war", start=30, size=25, sort=sort, width=4)
        expected = [(line["left"], line["right"]) for line in sorted(every, key=key)[30:55]]
        assert [(line.left, line.right) for line in page.lines] == expected
        assert page.total == len(every)
    documents = {d.name: d for d in corpus.documents}
    for line in explorer.page("t cell", sample=5).lines:
        passage, document = (
            explorer.passage(line.position, line.length, 99),
            documents[line.document],
        )
        words = [token[0] for sentence in document.sentences for token in sentence]
        assert f"{passage.left} {passage.word} {passage.right}".split() == words
        assert passage.word == line.word and document.fields.items() <= passage.fields.items()
    genre = next(field for field in explorer.fields() if field.name == "genre")
    assert {v.value: v.documents for v in genre.values} == Counter(
        d.fields["genre"] for d in corpus.documents
    )
    with pytest.raises(TimeUp):
        explorer.page("[]* other:[] []* @[]", seconds=0)


def test_keywords_have_the_frequencies_of_the_concordance(tables):
    found = keywords(tables, where="genre=news", against="genre=blog")
    assert found == Explorer(tables).keywords(where="genre=news", against="genre=blog")
    for row in found.to_pylist():
        ours, theirs = (
            lexsem.kwic(row["term"], tables=tables, where=f"genre={g}") for g in ("news", "blog")
        )
        assert (row["freq"], row["reference_freq"]) == (len(ours), len(theirs))
        assert row["documents"] == len(ours["document"].unique())
    assert len(found) > 2


def test_collocates_arranged_in_several_passes_keep_their_rows_and_totals(tables, monkeypatch):
    monkeypatch.setattr("lexsem.explore.pairs.PASS_ROWS", 100)
    run, path = lexsem.open_run(tables), str(tables.with_name("pairs.arrow"))
    write_pairs(run.files("collocates"), run.step("collocates").hits, path)
    pairs, table, totals = Pairs(read_records(path, 1, "")), rows(tables, "collocates"), Counter()
    for noun, relation, _, hits in table:
        totals[relation, noun] += hits
    found = pairs.rows("red bus", as_collocate=True).drop_columns(["word_total", "relation_total"])
    expected = [(r, n, hits, totals[r, n]) for n, r, c, hits in table if c == "red bus"]
    assert sorted(tuple(row.values()) for row in found.to_pylist()) == sorted(expected) != []
