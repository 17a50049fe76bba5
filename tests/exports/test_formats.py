"""Each format is read back by the tool that it is for."""

import gzip
import json

import pytest
import rdflib
import spacy
import wn
import wn.validate
from rdflib import SKOS

from lexsem.lexicon.exports.entries import ExportedLexicon, ExportedTerm
from lexsem.lexicon.exports.lmf import write_lmf
from lexsem.lexicon.exports.patterns import write_patterns
from lexsem.lexicon.exports.skos import LEXSEM, write_skos
from lexsem.wordnet import load_wordnet
from lexsem.wordnet.ili import EXTENDED
from lexsem.wordnet.importer import import_wordnet

AWKWARD = ['5" nail', "R&D <unit>", "Ménière's disease", "a_b", "a b", "c:\\x", "end.", "50%"]


def saved(write, path):
    synset = load_wordnet().synset
    protein, nurse = synset("protein.n.01"), synset("nurse.n.01")
    entries = [
        ExportedTerm(
            "nurse", "nurse", ("nurses",), 90, {"HUM": 0.99}, nurse, synset("caregiver.n.02"), 1
        ),
        ExportedTerm(
            "t zorbin", "T zorbin", ("T-zorbins",), 9, {"DRUG": 0.9, "HUM": 0.6}, None, protein, 0.8
        ),
        ExportedTerm(
            "red t zorbin", "red T zorbin", (), 5, {"DRUG": 0.7}, None, protein, 0.75, "t zorbin"
        ),
        ExportedTerm(
            "zorb nurse", "zorb nurse", ("zorb nursen",), 4, {"HUM": 0.8}, None, nurse, 0.9
        ),
        *(ExportedTerm(term.lower(), term, (), 3, {'ODD "&" <ONE>': 0.5}) for term in AWKWARD),
    ]
    with path.open("wb") as file:
        write(file, ExportedLexicon("ward", entries, load_wordnet()))
    return path


def test_spacy_annotates_text_with_the_patterns(tmp_path):
    path, nlp = saved(write_patterns, tmp_path / "l.jsonl"), spacy.blank("en")
    nlp.add_pipe("entity_ruler").from_disk(path)
    text = "Nurses gave red T zorbin to a Zorb Nurse, and to nurseries."
    assert [(found.text, found.label_, found.id_) for found in nlp(text).ents] == [
        ("Nurses", "HUM", "nurse"),
        ("red T zorbin", "DRUG", "red t zorbin"),
        ("Zorb Nurse", "HUM", "zorb nurse"),
    ]
    for term in AWKWARD:
        assert [found.text for found in nlp(f"See {term} now").ents] == [term]
    rows = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    nlp = spacy.blank("en")
    nlp.add_pipe("span_ruler").add_patterns(rows)
    document = nlp("Two T-zorbins")
    assert {span.label_ for span in document.spans["ruler"]} == {"DRUG", "HUM"}
    row = next(row for row in rows if row["id"] == "t zorbin")
    assert (row["probability"], row["hypernym"]) == (0.9, "protein.n.01")


def test_rdflib_finds_the_concepts(tmp_path):
    graph = rdflib.Graph().parse(saved(write_skos, tmp_path / "l.ttl"))
    concepts = {str(label): concept for concept, label in graph.subject_objects(SKOS.prefLabel)}

    def broader(label):
        above = graph.objects(concepts[label], SKOS.broader)
        return {str(graph.value(concept, SKOS.prefLabel)) for concept in above}

    assert broader("red T zorbin") == {"DRUG", "T zorbin", "protein"}
    assert broader("zorb nurse") == {"HUM", "nurse"}
    assert broader("nurse") == {"HUM", "caregiver"}
    assert all(broader(term) == {'ODD "&" <ONE>'} for term in AWKWARD)
    assert len({concepts[term] for term in AWKWARD}) == len(AWKWARD)
    assert str(graph.value(concepts["T zorbin"], SKOS.altLabel)) == "T-zorbins"
    assert str(graph.value(concepts["nurse"], SKOS.exactMatch)).endswith("/ili/i91672")
    estimates = {
        graph.value(each, LEXSEM.broader): float(graph.value(each, LEXSEM.probability))
        for each in graph.objects(concepts["T zorbin"], LEXSEM.estimate)
    }
    assert estimates == {concepts["DRUG"]: 0.9, concepts["HUM"]: 0.6, concepts["protein"]: 0.8}


def test_wn_loads_the_wordnet(tmp_path, monkeypatch):
    path = saved(write_lmf, tmp_path / "l.xml")
    monkeypatch.setattr(wn.config, "data_directory", tmp_path / "wn")
    lexicon = wn.lmf.load(path, progress_handler=None)["lexicons"][0]
    report = wn.validate.validate(lexicon, progress_handler=None)
    assert {code for code, check in report.items() if check["items"]} == set()
    wn.add(path, progress_handler=None)
    wordnet = wn.Wordnet("ward")
    (word,) = wordnet.words("T-zorbins")
    assert word.lemma() == "T zorbin"
    tags = [(tag.category, tag.tag) for tag in word.lemma(data=True).tags()]
    assert tags[:2] == [("class", "DRUG"), ("DRUG_probability", "0.900000")]
    (synset,) = wordnet.synsets("red T zorbin")
    assert {above.lemmas()[0] for above in synset.hypernyms()} == {"T zorbin", "protein"}
    assert {path[-1].ili for path in synset.hypernym_paths()} == {"i35545"}  # entity
    assert [below.lemmas() for below in wordnet.synsets("nurse")[0].hyponyms()] == [["zorb nurse"]]
    assert all(wordnet.words(term)[0].lemma() == term for term in AWKWARD)


def test_an_export_on_another_wordnet_links_by_that_wordnets_index(tmp_path):
    standalone = saved(write_lmf, tmp_path / "l.xml").read_text("utf-8").replace(EXTENDED, "")
    (tmp_path / "l.xml").write_text(standalone, "utf-8")
    base = import_wordnet(tmp_path / "l.xml", tmp_path / "w.npz")
    entry = ExportedTerm(
        "zorblet", "zorblet", (), 1, {"DRUG": 1}, None, base.synset("t_zorbin.n.01"), 1
    )
    with (tmp_path / "again.xml").open("wb") as file:
        write_lmf(file, ExportedLexicon("again", [entry], base))
    lexicon = wn.lmf.load(tmp_path / "again.xml", progress_handler=None)["lexicons"][0]
    index = {(s["meta"] or {}).get("identifier"): s["ili"] for s in lexicon["synsets"]}
    assert (index["t_zorbin.n.01"], index["entity.n.01"]) == ("", "i35545")
    assert len(import_wordnet(tmp_path / "again.xml", tmp_path / "w.npz")) == len(index) < 20


@pytest.mark.slow
def test_an_export_is_imported_as_wordnet_with_the_new_terms(tmp_path):
    path = tmp_path / "l.xml.gz"
    path.write_bytes(gzip.compress(saved(write_lmf, tmp_path / "l.xml").read_bytes()))
    wordnet, packaged = import_wordnet(path, tmp_path / "w.npz"), load_wordnet()
    assert len(wordnet) == len(packaged) + 3 + len(AWKWARD)
    above = wordnet.links("hypernym")[wordnet.synset("red_t_zorbin.n.01")]
    assert {wordnet.name(synset) for synset in above} == {"protein.n.01", "t_zorbin.n.01"}
    assert wordnet.base_forms("zorb nursen", "n") == ["zorb_nurse"]
    for synset in range(0, len(packaged), 97):
        assert wordnet.name(synset) == packaged.name(synset)
        assert (
            wordnet.links("hypernym")[synset].tolist()
            == packaged.links("hypernym")[synset].tolist()
        )
        assert wordnet.definitions[synset] == packaged.definitions[synset]
