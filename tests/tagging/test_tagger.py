import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest

from lexsem.batch import TokenBatch, Vocabulary
from lexsem.errors import LexsemError
from lexsem.tagging import load_tagger, type_table
from lexsem.tagging import tagger as tagger_module
from lexsem.tagging.decoder import _MEMORIES
from lexsem.tagging.model import PACKAGED, Model

TEXT = "They can book a flight to Paris. The old book (a gift) was written by her children."


def test_tags_follow_the_context(annotate, spell):
    assert spell(annotate(TEXT)) == [
        "They/PRP/they can/MD/can book/VB/book a/DT/a flight/NN/flight to/IN/to Paris/NNP/Paris"
        " ././.",
        "The/DT/the old/JJ/old book/NN/book (/-LRB-/( a/DT/a gift/NN/gift )/-RRB-/) was/VBD/be"
        " written/VBN/write by/IN/by her/PRP$/her children/NNS/child ././.",
    ]


def test_unknown_words_are_tagged_by_shape_and_context(annotate, spell):
    [sentence] = spell(annotate("Then Zorbik glarped the snorfs with a blimpification."))
    assert "Zorbik/NNP/Zorbik glarped/VBD/glarp the/DT/the snorfs/NNS/snorf" in sentence
    assert "blimpification/NN/" in sentence


@pytest.mark.parametrize("word", ["😀", "→", "#", "*", "42", "книга", "http://a.org/b", "a@b.org"])
def test_what_is_no_english_word_is_no_common_noun(annotate, spell, word):
    [tags] = spell(annotate(f"I saw the {word} of a dog"), "pos")
    assert tags.split()[3] not in ("NN", "NNS")
    assert tags.split()[4:] == ["IN", "DT", "NN"]


def test_decoder_agrees_with_a_plain_network(annotate, spell):
    model, words = Model.load(), spell(annotate(TEXT.replace(".", ' , "so" ,')), "word")[0].split()
    rows = np.empty((len(words) + 1, 5, model.output.shape[1]), np.int8)
    candidates = np.empty(len(rows), np.uint64)
    model.fill_rows(pa.array(["", *words], pa.large_string()), rows, candidates)

    padded, tags = [0, 0, *range(1, len(rows)), 0, 0], []
    for k in range(len(words)):
        hidden = sum(rows[padded[k + slot], slot].astype(int) for slot in range(5))
        memories = [[tag for tag in tags if test(tag)] for test in _MEMORIES.values()]
        for table, earlier in zip(model.history, [*memories, tags[:-1]], strict=True):
            hidden += table[model.tags.index(earlier[-1]) + 1 if earlier else 0]
        scores = model.output @ hidden.clip(0) + model.bias
        allowed = [tag for tag in range(len(scores)) if int(candidates[k + 1]) >> tag & 1]
        tags.append(model.tags[max(allowed, key=lambda tag: scores[tag])])
    ids = np.arange(1, len(rows), dtype=np.int32)
    found = model.tag(ids, np.array([0, len(ids)]), rows, candidates)
    assert [model.tags[tag] for tag in found] == tags


def test_full_caches_change_no_result(annotate, spell, monkeypatch):
    texts = [f"The {n}th glorp{n} saw Zed{n} run. {TEXT}" for n in range(30)]
    expected = [spell(annotate(text)) for text in texts]
    monkeypatch.setattr(type_table, "MAX_WORDS", 60)
    monkeypatch.setattr(type_table, "MAX_TYPES", 100)
    small = load_tagger()
    batches = [annotate(text, tagger=small) for text in texts]
    assert list(map(spell, batches)) == expected
    assert batches[0].vocabulary is batches[1].vocabulary is not batches[-1].vocabulary
    assert max(len(batch.vocabulary) for batch in batches) < 130


def test_retag_keeps_words_and_boundaries(tagger, spell, monkeypatch):
    monkeypatch.setattr(tagger_module, "BLOCK_TOKENS", 2)
    vocabulary, blank = Vocabulary(), pa.array([""] * 5)
    vocabulary.extend(pa.array(["The", "well-known", "dogs", "barked", "New York"]), blank, blank)
    types, sentences = np.array([0, 1, 2, 3, 4, 0, 2, 3], np.int32), np.array([0, 4, 5, 8])
    batch = tagger.retag(TokenBatch(vocabulary, types, sentences, np.r_[0, 5], np.r_[0], ["a"]))
    assert spell(batch) == [
        "The/DT/the well-known/JJ/well-known dogs/NNS/dog barked/VBD/bark",
        "New York/NNP/New York",
        "The/DT/the dogs/NNS/dog barked/VBD/bark",
    ]
    assert (batch.paragraphs.tolist(), batch.document_ids) == ([0, 5], ["a"])


def test_the_packaged_model_is_small():
    assert 0 < sum(path.stat().st_size for path in PACKAGED.iterdir()) < 15e6


def test_importing_is_light():
    code = "import sys, lexsem.tagging; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_wrong_name_lists_the_choices():
    with pytest.raises(LexsemError, match="spacy.*default.*nltk.*train-tagger"):
        load_tagger("spacy")


def test_missing_nltk_models_are_named(monkeypatch):
    monkeypatch.setattr("nltk.data.path", [])
    with pytest.raises(LexsemError, match="nltk.downloader punkt_tab"):
        load_tagger("nltk")


@pytest.mark.slow
def test_the_nltk_option_gives_nltks_tags(data, annotate, spell, monkeypatch):
    import nltk

    monkeypatch.setattr("nltk.data.path", [str(data / "nltk_data")])
    paragraphs = (data / "corpus/wikipedia/AA/wiki_00").read_text().split("\n")[:300]
    paragraphs += ['He said "no\0" (twice), ``yes\'\' and """ cannot…', '" a " b "']
    batch = annotate(*paragraphs, tagger=load_tagger("nltk"))
    peer, brackets = nltk.PerceptronTagger(), {"(": "-LRB-", ")": "-RRB-"}
    expected = [
        " ".join(
            brackets.get(tag, tag) for _, tag in peer.tag(nltk.word_tokenize(s, "english", True))
        )
        for paragraph in paragraphs
        for s in nltk.sent_tokenize(paragraph)
    ]
    assert spell(batch, "pos") == expected
    assert "".join(spell(batch, "word")).replace(" ", "") == "".join("".join(paragraphs).split())


@pytest.mark.slow
def test_accuracy_targets(data, monkeypatch):
    monkeypatch.setattr("nltk.data.path", [str(data / "nltk_data")])
    benchmark = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/tagging_accuracy.py"))
    assert benchmark["missed"](*(benchmark["measure"](n, data) for n in ("default", "nltk"))) == []
