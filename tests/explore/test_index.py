import random
import re
import shutil
from collections import Counter
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest

import lexsem
from lexsem import LexsemError
from lexsem.batch import TokenBatch, Vocabulary
from lexsem.contexts import values
from lexsem.corpus import stored
from lexsem.corpus.index import building
from lexsem.corpus.index.segment import Segment
from lexsem.explore.kwic import Concordance
from lexsem.explore.locator import required_text
from lexsem.explore.text import Text

from support import rows, vertical, write

TESTS = [
    *('word="the"', 'word="the"%c', 'lemma="bus|war"%c', 'pos="JJ"', 'pos="NNS?"', 'pos!="DT"'),
    *('word="cafe"%d', 'word=".*us.*"', 'lemma="CAF.|wa?r"%c', 'word!="of"', 'word="absent"'),
    'word="[A-Z].*"',
]


def random_query(draw):
    def token():
        tests = draw.choices(TESTS, k=draw.choice([0, 1, 1, 1, 2]))
        return f"[{draw.choice([' & ', ' | ']).join(tests)}]"

    def item():
        body = token() if draw.random() < 0.8 else f"({token()} | {token()} {token()})"
        return body + draw.choice(["", "", "", "", "?", "*", "+", "{1,2}"])

    items = [item() for _ in range(draw.randint(0, 3))]
    slots = draw.choice([[""], ["@"], ["@"], ["@", "other:"]])
    for slot in slots:
        items.insert(draw.randint(0, len(items)), slot + token())
    return " ".join(["<s>"] * (draw.random() < 0.1) + items + ["</s>"] * (draw.random() < 0.1))


def lines(what, **options):
    return [row for piece in Concordance(what, **options).lines() for row in piece.to_pylist()]


@pytest.mark.parametrize("seed", range(3))
def test_the_index_and_a_scan_give_the_same_lines(corpus, seed, monkeypatch):
    draw, hits = random.Random(seed), 0
    assert Text.given(corpus.stored).indexed and not Text.given(corpus.files).indexed
    assert len(lexsem.open_run(corpus.stored).files("index")) > 1
    monkeypatch.setattr("lexsem.explore.stretch.FIRST_EXCERPT", 50)
    for _ in range(25):
        query = random_query(draw)
        options = {"any_pos": draw.random() < 0.7, "where": draw.choice([(), (), "genre=news"])}
        found = lines(query, tables=corpus.stored, **options)
        assert found == lines(query, inputs=corpus.files, **options), query
        hits += bool(found)
    assert hits > 12


def test_a_query_without_a_target_gives_the_shortest_match_from_each_start(corpus):
    sentences = ["".join(t[1][0] for t in s) for d in corpus.documents for s in d.sentences]
    for pattern in ("D?J*N", "(DN|J)I?N", "J.*V", "^N+I", "NN?$", "(J?D?)+N"):
        expected = []
        for tags in sentences:
            covered = 0
            for start in range(len(tags)):
                spans = (
                    e for e in range(start + 1, len(tags) + 1) if whole(pattern, tags, start, e)
                )
                if (end := next(spans, 0)) > covered:
                    expected.append(tags[start : (covered := end)])
        parts = {"^": "<s>", "$": "</s>", ".": "[]"} | {t: f'[pos="{t}.*"]' for t in "DJNIV"}
        query = "".join(parts.get(letter, letter) for letter in pattern)
        found = lexsem.kwic(query, tables=corpus.stored, tags=True)["word"].to_pylist()
        assert ["".join(re.findall("/(.)", words)) for words in found] == expected != []


def whole(pattern, tags, start, end):
    if (pattern[0] == "^" and start) or (pattern[-1] == "$" and end < len(tags)):
        return False
    return re.fullmatch(pattern, tags[start:end])


def test_the_table_of_documents_has_every_field(corpus):
    table = lexsem.read_table(corpus.stored, "documents").to_pylist()
    for row, document in zip(table, corpus.documents, strict=True):
        assert (row["document"], row["tokens"]) == (
            document.name,
            sum(map(len, document.sentences)),
        )
        assert {name: row[name] for name in ("genre", "year", "author")} == {
            "author": None
        } | document.fields


@pytest.mark.parametrize(
    ("where", "clause", "holds"),
    [
        (["genre=science"], "", lambda f: f["genre"] == "Science"),
        (
            ["genre=news", "genre=bl*", "year>=2000"],
            "",
            lambda f: f["genre"] != "Science" and f["year"] >= "2000",
        ),
        (["Author != ann"], "", lambda f: f.get("author") != "Ann"),
        ([], 'within <doc genre="news"/>', lambda f: f["genre"] == "news"),
        ([], '!within <doc genre="n.*|blog" /> within <s/>', lambda f: f["genre"] == "Science"),
        (
            ["year<2000"],
            'within <text genre="news" author!="Bo"/>',
            lambda f: f["year"] < "2000" and f["genre"] == "news" and f.get("author") != "Bo",
        ),
        ([], ':: match.text_genre="blog" within s;', lambda f: f["genre"] == "blog"),
    ],
)
def test_documents_are_chosen_by_their_fields(corpus, where, clause, holds):
    found = lexsem.kwic(f"[] {clause}", tables=corpus.stored, where=where, count_by="document")
    expected = {d.name: sum(map(len, d.sentences)) for d in corpus.documents if holds(d.fields)}
    assert dict(zip(*found.to_pydict().values(), strict=True)) == expected


@pytest.mark.parametrize("source", ["stored", "files"])
def test_counts_by_a_field_have_rates(corpus, source):
    hits, sizes = Counter(), Counter()
    for document in corpus.documents:
        tokens = [token for sentence in document.sentences for token in sentence]
        sizes[document.fields["genre"]] += len(tokens)
        hits[document.fields["genre"]] += sum(token[0] == "war" for token in tokens)
    found = lexsem.kwic("war", inputs=getattr(corpus, source), count_by="genre").to_pylist()
    assert [tuple(row.values()) for row in found] == [
        (genre, count, sizes[genre], pytest.approx(1e6 * count / sizes[genre]))
        for genre, count in hits.most_common()
    ]


@pytest.mark.parametrize("source", ["stored", "files"])
@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("gnre=news", "no field 'gnre'.*Did you mean genre"),
        ("genre=poem", "No document has genre=poem.*Science"),
        ("news", "FIELD=VALUE"),
    ],
)
def test_a_wrong_condition_is_an_error(corpus, source, where, message):
    with pytest.raises(LexsemError, match=message):
        lexsem.kwic("war", inputs=getattr(corpus, source), where=where)


def test_a_job_with_where_gives_the_rows_of_those_documents(corpus, tmp_path):
    news = "".join(d.text for d in corpus.documents if d.fields["genre"] == "news")
    lexsem.count(write(tmp_path / "news.vert", news), tmp_path / "alone")
    options = lexsem.JobOptions(lexsem.Reading(where=("genre=news",)), split_size=40_000)
    for name in ("stored", "files"):
        lexsem.count(getattr(corpus, name), tmp_path / name, options=options)
        assert rows(tmp_path / name, "counts") == rows(tmp_path / "alone", "counts")
        found = lexsem.kwic("war", tables=tmp_path / name)
        assert found == lexsem.kwic("war", tables=tmp_path / "alone")


def test_rare_types_and_a_document_across_segments(tmp_path):
    """More types than 16 bits can number, in one document of two files."""
    names, vocabulary = pa.array([f"w{n}" for n in range(70_000)], pa.large_string()), Vocabulary()
    vocabulary.extend(names, pa.repeat(names[0], len(names)), names)
    types = np.random.default_rng(0).integers(0, len(names), 400_000, np.int32)
    parts, segments = [str(tmp_path / name) for name in "ab"], [str(tmp_path / n) for n in "xy"]
    for at, own in enumerate(np.split(types, [399_000])):
        batch = TokenBatch(vocabulary, own, np.arange(0, len(own) + 1, 100), open_document="long")
        stored.write_part(parts[at], batch, 1)
        (record,) = building.build_segments([parts[at]], parts[0] if at else None)
        building.write_segment(segments[at], record)
    segment = Segment(segments[0])
    assert segment.attribute("word", np.arange(399_000)) == names.take(types[:399_000]).cast(
        pa.string()
    )
    for kind in (0, 61_439, 61_440, len(segment.counts) - 1):
        number = int(segment.spelled("word", np.array([kind]))[0].as_py()[1:])
        assert (
            segment.positions(np.array([kind])).tolist()
            == np.flatnonzero(types[:399_000] == number).tolist()
        )
    listed = [building.documents_from(segments[at:], segment.documents.schema) for at in (0, 1)]
    assert pa.concat_tables(listed).to_pylist() == [{"document": "long", "tokens": 400_000}]


def test_the_text_that_a_pattern_requires_is_in_all_its_matches():
    draw, matched = random.Random(0), 0
    pieces = [
        *"abkK.|()?*+é",
        "{0,2}",
        "[ab]",
        "[|(]",
        r"\.",
        r"\x61",
        r"\pL",
        "(?i)",
        "(?:",
        r"\Qa\E",
    ]
    words = pa.array(
        ["".join(draw.choices("abkK\u212aAéÉ.", k=draw.randint(1, 4))) for _ in range(2000)]
    )
    for _ in range(1500):
        pattern, flags = "".join(draw.choices(pieces, k=draw.randint(2, 6))), draw.choice(["", "c"])
        try:
            test = values.matching("word", pattern, flags)
        except ValueError:
            continue
        for word in words.filter(values.compare(test, words)).to_pylist() if test.regex else ():
            needles = required_text(test.regex)
            assert any(text.encode().lower() in word.encode().lower() for text in needles), pattern
            matched += all(needles)
    assert matched > 1000


def test_a_corpus_of_the_first_release_gets_an_index(cli, tmp_path):
    folder = shutil.copytree(Path(__file__).parents[1] / "released/v1", tmp_path / "old")
    scanned = lexsem.kwic("@[]", tables=folder)
    noun = scanned["noun"][0].as_py()
    sketch = lexsem.sketch(noun, folder)
    assert "index" in cli("index", folder).out
    run = lexsem.open_run(folder)
    assert Text.of(run).indexed and run.has("sketches")
    assert lexsem.kwic("@[]", tables=folder) == scanned
    assert lexsem.sketch(noun, folder) == sketch
    assert "up to date" in cli("index", folder).out


def test_a_damaged_index_is_named_and_made_again(cli, tmp_path):
    path = write(tmp_path / "c.vert", vertical([[("war", "NN", "war")]]))
    assert "lexsem tag" in cli("index", path).err
    lexsem.tag(path, out := tmp_path / "out")
    (file,) = (out / "index").iterdir()
    file.write_bytes(file.read_bytes()[:500])
    assert "lexsem index" in cli("kwic", "war", "--tables", out).err
    cli("index", out)
    assert cli("kwic", "war", "--tables", out, "--count").out == "1\n"
