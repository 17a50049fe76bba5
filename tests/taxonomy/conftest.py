"""A part of WordNet and a made-up corpus, small enough that an index takes a moment."""

import numpy as np
import pyarrow as pa
import pytest

from lexsem.store import schemas
from lexsem.taxonomy import Placer, holdout
from lexsem.taxonomy.building import build_index
from lexsem.taxonomy.ranker import load_ranker
from lexsem.taxonomy.usage import usage_of
from lexsem.vectors import load_knowledge
from lexsem.wordnet import load_wordnet

BRANCHES = (
    *("musical_instrument.n.01", "edible_fruit.n.01", "carnivore.n.01", "disease.n.01"),
    *("tool.n.01", "enzyme.n.01", "fish.n.01", "cell.n.02"),
)
HIDDEN = ("cello.n.01", "tonsillitis.n.01", "pepsin.n.01")
INSTRUMENTS = ["violin", "viola", "guitar", "flute", "oboe", "trumpet", "harp", "banjo"]
FISH = ["trout", "salmon", "cod", "herring", "pike", "perch", "carp", "tuna"]


@pytest.fixture(scope="session")
def small_wordnet():
    full = load_wordnet()
    below = full.closure(map(full.synset, BRANCHES), "hyponym")
    kept = full.closure(np.flatnonzero(below), "hypernym")
    kept[list(map(full.synset, HIDDEN))] = False
    return holdout.without(full, np.flatnonzero(~kept))[0]


@pytest.fixture(scope="session")
def placer_for(small_wordnet):
    """From rows of the collocates table, and of the terms table as dictionaries."""

    def make(collocates, terms=(), wordnet=small_wordnet):
        names = [row[0] for row in collocates] + [term["term"] for term in terms]
        names += [row[2] for row in collocates if row[1] in ("is_a", "such_as")]
        freq = {name: 50 // len(name.split()) for name in names}
        nouns = pa.table([list(freq), list(freq.values())], schemas.NOUNS)
        rows = [dict(zip(schemas.COLLOCATES.names, row, strict=True)) for row in collocates]
        batches = pa.Table.from_pylist(rows, schemas.COLLOCATES).to_batches()
        usual = {"score": 1.0, "long_form": None, "kind": "noun", "entry": True}
        described = (
            pa.Table.from_pylist([usual | {"form": term["term"]} | term for term in terms])
            if terms
            else None
        )
        usage = usage_of(nouns, described, batches, load_knowledge())
        index = build_index(wordnet, usage, load_knowledge())
        return Placer(index, wordnet, load_knowledge(), load_ranker())

    return make


@pytest.fixture(scope="session")
def uses():
    """Collocates that make nouns sound like instruments or like fish."""

    def rows(instruments=(), fish=()):
        played = [("object_of", "play"), ("object_of", "tune"), ("modifies", "concerto")]
        caught = [("object_of", "catch"), ("subject_of", "swim"), ("modifies", "fillet")]
        groups = ([*INSTRUMENTS, *instruments], played), ([*FISH, *fish], caught)
        return [(noun, *cue, 9) for nouns, cues in groups for noun in nouns for cue in cues]

    return rows


@pytest.fixture(scope="session")
def placer(placer_for, uses):
    patterns = [("qwopt", "is_a", "enzyme", 4), ("disease", "such_as", "qwarv", 4)]
    terms = [
        {"term": "zibber", "score": 9.0},
        {"term": "electric zibber", "score": 8.0},
        {"term": "river trout", "score": 7.0},
        {"term": "wild river trout"},
        {"term": "river", "entry": False},
        {"term": "rt", "form": "RT", "long_form": "river trout", "kind": "acronym"},
        {"term": "eg", "form": "EG", "long_form": "electric guitar", "kind": "acronym"},
        {"term": "Apple", "kind": "name", "score": 99.0},
        {"term": "apple", "score": 98.0},
        {"term": "carp", "long_form": "cardiac ankyrin repeat protein", "kind": "acronym"},
    ]
    return placer_for(uses(["zibber"], ["zobber"]) + patterns, terms)
