import csv
import shutil
from collections import defaultdict
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from tiny_encoder import write_bert

import lexsem
from lexsem.explore import pairs as arranged
from lexsem.relations import evidence
from lexsem.relations.pairs import load_pairs
from lexsem.relations.relata.candidates import Candidates
from lexsem.relations.relata.ranker import load_ranker
from lexsem.relations.relata.ties import Meaning
from lexsem.store import schemas
from lexsem.wordnet import load_wordnet

ROOT = Path(__file__).parents[2]
COLLOCATES = [
    *(("zorbin", "modifier", word, 30) for word in ("oral", "effective")),
    *(("zorbin", "object_of", word, 30) for word in ("prescribe", "administer")),
    ("zorbin", "is_a", "drug", 9),
    ("zorbin", "coordination", "aspirin", 20),
    ("crane", "modifier", "tall", 20),
]
NOUNS = ["zorbin", "drug", "aspirin", "crane", "heron", "stork", "hoist", "device", "bird"]


@pytest.fixture(scope="module")
def relata(tmp_path_factory):
    file = str(tmp_path_factory.mktemp("collocates") / "part.parquet")
    pq.write_table(pa.table(list(zip(*COLLOCATES, strict=True)), schema=schemas.COLLOCATES), file)
    hits = defaultdict(int)
    for _, relation, _, count in COLLOCATES:
        hits[relation] += count
    arranged.write_pairs([file], hits, f"{file}.arrow")
    nouns = pa.table({"noun": NOUNS, "freq": [200] * len(NOUNS)})
    candidates = Candidates(load_wordnet(), nouns, arranged._opened(f"{file}.arrow"))

    def ask(term, senses=(), hypernyms=()):
        synsets = (dict.fromkeys(map(load_wordnet().synset, s), 1) for s in (senses, hypernyms))
        words, columns = candidates.of(term, Meaning(*synsets))
        found = defaultdict(set)
        for relation, at, _ in load_ranker().best(columns, 10):
            found[relation].add(words[at])
        return found

    return ask


def test_relata_follow_the_sense(relata):
    bird, machine = relata("crane", ["crane.n.05"]), relata("crane", ["crane.n.04"])
    assert "bird" in bird["hypernym"] - machine["hypernym"]
    assert "device" in machine["hypernym"] - bird["hypernym"]
    assert "wing" in bird["part"] - machine["part"]
    assert "whooping crane" in bird["hyponym"] and "heron" in bird["coordinate"]


def test_a_new_term_is_known_by_its_collocates(relata):
    found = relata("zorbin", hypernyms=["analgesic.n.01"])
    assert "drug" in found["hypernym"] and "aspirin" in found["coordinate"]
    assert "effective" in found["attribute"] and "prescribe" in found["event"]


def test_a_term_of_which_nothing_is_known_has_no_relata(relata):
    assert not relata("+++")


@pytest.mark.slow
def test_no_training_word_is_a_concept_of_bless(data):
    with (ROOT / "tools/related/relata.tsv").open(encoding="utf-8") as file:
        words = {row["word"] for row in csv.DictReader(file, delimiter="\t")}
    assert len(words) > 100
    assert words.isdisjoint(pair.word1 for pair in load_pairs(data / "relations/BLESS.txt"))


def test_looking_words_up_gives_what_a_pass_gives(tmp_path, monkeypatch):
    run = lexsem.open_run(shutil.copytree(ROOT / "tests/released/0.1.0/run", tmp_path / "run"))
    asked = ["fooda", "tasty", "qzx", "foodb"], np.array([0, 1, 2, 0]), np.array([1, 0, 0, 3])
    by_pass, pairs = evidence.gather(run, *asked), arranged.open_pairs(run)
    monkeypatch.setattr(evidence, "open_pairs", lambda run: pairs)
    monkeypatch.setitem(run.manifest.tables, "sketches", None)
    shutil.rmtree(tmp_path / "run/collocates")
    looked_up = evidence.gather(run, *asked)
    assert by_pass.hits_together(0)["pattern_modifier"] > 0
    assert np.array_equal(looked_up.pairs, by_pass.pairs)
    assert np.array_equal(looked_up.words, by_pass.words)


@pytest.mark.slow
def test_related_and_training_work_straight_after_a_run(cli, tmp_path):
    text = "The old dog barked. We fed the loyal dog. Dogs and cats ran. T cells kill viruses.\n\n"
    (tmp_path / "a.txt").write_text(text * 30)
    lexsem.run(tmp_path / "a.txt", out := tmp_path / "out")
    result = cli("related", "Dogs", "qzxv", "--tables", out)
    header, *rows = (line.split("\t") for line in result.out.splitlines())
    assert header == ["word1", "word2", "relation", "probability", "wordnet"]
    found = {(row[1], row[2]): row[4] for row in rows}
    assert found["animal", "hypernym"] == "hypernym" and found["bark", "event"] == "new"
    assert result.code == 0 and "'qzxv'" in result.err and {row[0] for row in rows} == {"dog"}
    assert cli("related", "qzxv", "--tables", out).code == 1

    assert not (out / "senses").exists()
    listed = [("dog", "loyal", "attribute"), ("T-cells", "kill", "event")]
    lexsem.train_relations(listed, out / "senses", tmp_path / "model", tables=out)
    found = lexsem.explain("T-cells", "kill", tables=out, model=tmp_path / "model")
    assert found["corpus"]["pattern_subject_of"] == 30
    assert found["patterns"][0]["noun"] == "t cell"

    (encoder := tmp_path / "encoder").mkdir()
    write_bert(encoder)
    settings = lexsem.NounSettings(encoder=encoder)
    outcome = lexsem.run(tmp_path / "a.txt", out, pairs=listed * 2, settings=settings)
    assert outcome.relation_scores["method"]["encoder"] == str(encoder)
