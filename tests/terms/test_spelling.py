import pyarrow as pa
import pytest

from lexsem.errors import LexsemError
from lexsem.terms.resolver import Resolver
from lexsem.terms.spelling import as_text, headword, term_keys, word_names

KEYS = {
    "t cell": ["T cell", "T-cells", "t‐cell", " T  Cells ", "T_cell"],
    "parkinson disease": ["Parkinson's disease", "Parkinson’s Diseases", "Parkinson 's disease"],
    "graves disease": ["Graves' disease"],
    "conflict of interest": ["conflicts of interest"],
    "systems biology": ["Systems Biology"],
    "diabetes mellitus": ["diabetes mellitus"],
    "bone metastasis": ["bone metastases", "bone metastasis"],
    "hind leg": ["hind legs"],
    "vitamin d": ["vitamin D."],
    "j r r tolkien": ["J. R. R. Tolkien"],
    "wild goose": ["wild geese"],
    "contact lens": ["contact lenses", "contact lens"],
    "tension headache": ["tension headaches"],
    "school bus": ["school buses"],
    "autoantibody": ["autoantibodies"],
    "diabetes": ["diabetes"],
    "o'brien": ["O'Brien's"],
    "": ["", "-", "'s"],
}


@pytest.mark.parametrize("key", KEYS)
def test_spellings_share_a_key(key):
    assert set(term_keys(pa.array([key, *KEYS[key]])).to_pylist()) == {key}


def test_names_keep_capitals_only_beside_an_ordinary_word():
    expected = {
        "Apple NNP Apple": "Apple",
        "Apples NNS apple": "apple",
        "NaCl NNP NaCl": "nacl",
        "NaCl NN nacl": "nacl",
        "AIDS NNS aid": "AIDS",
        "cAMP NN camp": "CAMP",
        "aids NNS aid": "aid",
        "NSAIDs NNP NSAIDs": "nsaid",
        "RESULTS NNS result": "result",
        "T-cells NNS t-cell": "t cell",
    }
    columns = (as_text(list(column)) for column in zip(*map(str.split, expected), strict=True))
    assert word_names(*columns).to_pylist() == list(expected.values())


def test_a_headword_is_a_singular_form():
    assert headword("t cell", ["T cells", "T-cell", "T cell"]) == "T-cell"
    assert headword("agency", ["agencies"]) == "agency"


NOUNS = {
    "cell": 900, "cells": 3, "t cell": 50, "apple": 40, "Apple": 90, "aid": 30, "AIDS": 20,
    "united states": 70, "e-mail": 9, "breast cancer": 80, "glass": 30, "glasses": 10, "WHO": 5,
}  # fmt: skip


def test_typed_terms_resolve_to_the_counted_noun():
    expected = {
        "cells": "cell",
        "T-Cells": "t cell",
        "Apple": "Apple",
        "Apple's": "Apple",
        "APPLE": "apple",
        "apples": "apple",
        "AIDS": "AIDS",
        "who": "WHO",
        "United States": "united states",
        "E mails": "e-mail",
        "glasses": "glasses",
        "lung cancer": None,
        "": None,
    }
    resolver = Resolver(list(NOUNS), list(NOUNS.values()))
    assert list(map(resolver.resolve, expected)) == list(expected.values())
    assert resolver.resolve_all(["Cells", "Glass", "Apple"]) == ["cell", "glass", "apple"]
    assert resolver.resolve_all([]) == []
    assert Resolver([]).resolve("cell") is None


def test_the_nearest_noun_is_offered_for_one_that_does_not_occur():
    resolver = Resolver(list(NOUNS), list(NOUNS.values()))
    assert resolver.nearest("brest cancers", 1) == ["breast cancer"]
    assert resolver.nearest("cel", 1) == ["cell"]
    assert resolver.nearest("zzzzzz") == []


def test_broken_text_is_refused():
    with pytest.raises(LexsemError, match="UTF-8"):
        Resolver(["cell"]).resolve("caf\udce9")
