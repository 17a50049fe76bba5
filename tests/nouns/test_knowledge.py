"""What WordNet and word knowledge add, and where they give way."""

import numpy as np
import pyarrow as pa
import pytest

from lexsem.contexts.files import load_contexts, load_relations
from lexsem.nouns.classes import load_classes
from lexsem.nouns.features.meaning import USAGE_BLOCKS, Meaning
from lexsem.nouns.features.spelling import heads
from lexsem.nouns.glosses import gloss, has_lines
from lexsem.nouns.senses import senses_of
from lexsem.vectors import load_knowledge
from lexsem.vectors.words import unit
from lexsem.wordnet import load_wordnet


@pytest.mark.parametrize(
    ("name", "members", "others"),
    [
        ("EVT", "war wedding concert meeting earthquake", "table"),
        ("LOC", "coast bedroom city river street", "idea"),
        ("ORG", "parliament company university", "crowd"),
        ("INF", "poem letter", "elephant beef"),
        ("HUM", "teacher child", "light date"),
    ],
)
def test_the_default_classes_follow_main_senses(name, members, others):
    found = load_classes()[name].membership(load_wordnet(), f"{members} {others}".split())
    assert (found == 1).tolist() == [True] * len(members.split()) + [False] * len(others.split())


def test_a_term_has_its_own_senses_or_its_heads():
    wordnet = load_wordnet()
    nouns = [
        "parkinson disease",
        "zorbic lung cancer",
        "cancer of the zorb",
        "zorb",
        "Bush",
        "bush",
    ]
    shares, listed = senses_of(wordnet, nouns)
    best = [wordnet.name(synset) for synset in shares.argmax(1)]
    assert best[:3] == ["paralysis_agitans.n.01", "lung_cancer.n.01", "cancer.n.01"]
    assert listed.tolist() == [True, False, False, False, True, True]
    assert shares.sum(1) == pytest.approx([1, 1, 1, 0, 1, 1])
    assert wordnet.is_instance[shares.argmax(1)[4]] and best[5] == "shrub.n.01"
    terms = pa.array(["hepatitis b", "type 2", "loss of hearing", "t cell", "x"])
    assert heads(terms).to_pylist() == ["hepatitis", "type", "loss", "cell", "x"]


def test_the_corpus_wins_where_it_uses_a_word_otherwise():
    """In this corpus every word is used as it means, but "vehicle" is used like "solvent"."""
    common = [noun for noun, count in load_wordnet().frequencies("n").items() if count > 8]
    nouns = [noun for noun in common if noun.isalpha()] + ["solvent", "zorb vehicle"]
    general = unit(load_knowledge().lookup(nouns)[0][:, :128])
    vehicle, solvent, car = map(nouns.index, ("vehicle", "solvent", "car"))

    def likeness(usage, tokens):
        freq = np.full(len(nouns), 500)
        freq[[vehicle, -1]] = tokens, 1
        blocks = dict(zip(USAGE_BLOCKS, np.array_split(usage, 3, axis=1), strict=True))
        meaning = Meaning.fit(nouns, freq, blocks, ["knowledge", "wordnet"])
        found = meaning.blocks(nouns, freq, blocks)[0]
        vectors = np.hstack([found["knowledge"], found["definitions"]])
        return np.diff(vectors[[vehicle, -1]] @ vectors[[solvent, car]].T)[:, 0]

    shifted = general.copy()
    shifted[vehicle], shifted[-1], general[-1] = general[solvent], 0, 0
    assert (likeness(general, 500) > 0).all()
    assert (likeness(shifted, 500) < 0).all()
    assert (likeness(shifted, 2) > 0).all()  # Two tokens prove nothing.


def test_every_default_context_and_relation_has_a_gloss():
    assert not [c.name for c in load_contexts() if c.name in gloss(c.name)]
    assert not [r.name for r in load_relations() if gloss(f"{r.name}=x") == f"{r.name} “x”"]
    assert gloss("PET_feed") == "in the context PET_feed"
    cues = ["EVT_during", "right=:", "-ist", "head:cancer", "wordnet:animal.n.01", "like:a=b"]
    assert list(map(has_lines, cues)) == [True, True, False, False, False, False]
