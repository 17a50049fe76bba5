import numpy as np
import pytest

from lexsem.taxonomy import holdout


def first(placer, term):
    return placer.place([term])[0].hypernyms[0]


def is_under(placer, hypernym, name):
    return placer.wordnet.closure([hypernym.synset], "hypernym")[named(placer, name)]


def named(placer, name):
    """The small wordnet numbers a word's senses afresh, so they are found by their names."""
    synsets = placer.wordnet.synsets(name.split(".")[0], "n")
    return next(synset for synset in synsets if placer.wordnet.name(synset) == name)


@pytest.mark.parametrize(
    ("term", "branch"),
    [
        ("cello", "musical_instrument.n.01"),  # by its general vector
        ("zibber", "device.n.01"),  # by its collocates
        ("zobber", "fish.n.01"),
        ("qwopt", "protein.n.01"),  # "qwopt is an enzyme"
        ("qwarv", "disease.n.01"),  # "diseases such as qwarv"
        ("glorbitis", "disease.n.01"),  # by its ending
        ("pocket banjo", "banjo.n.01"),  # by its head
        ("banjo with five strings", "banjo.n.01"),
        ("recurrent lung cancer", "lung_cancer.n.01"),
        ("cancer of the thumb", "cancer.n.01"),
    ],
)
def test_each_kind_of_evidence_places_a_term(placer, term, branch):
    assert is_under(placer, first(placer, term), branch)


def test_a_term_that_wordnet_has_gets_its_own_hypernym_however_it_is_typed(placer):
    for placement in placer.place(["violin", "Violins", " VIOLIN "]):
        assert placer.wordnet.name(placement.sense) == "violin.n.01"
        [hypernym] = placement.hypernyms
        assert (hypernym.name, hypernym.probability) == ("bowed_stringed_instrument.n.01", 1)
    typed = ["Hodgkin disease", "hodgkin's disease", "T-cells", "french_horn"]
    assert all(placement.sense is not None for placement in placer.place(typed))


def test_a_plural_that_the_tables_kept_is_taken_as_its_singular(placer_for):
    placer = placer_for([], [{"term": "spermatozoa"}, {"term": "toy banjos"}])
    assert placer.senses("spermatozoa") == placer.senses("sperm") != []
    assert "banjo.n.01" in [each.name for each in placer.place(["toy banjos"], 2)[0].hypernyms]


def test_the_corpus_chooses_the_sense(placer_for, uses):
    played, caught = placer_for(uses(instruments=["bass"])), placer_for(uses(fish=["bass"]))
    assert is_under(played, first(played, "bass"), "musical_instrument.n.01")
    assert is_under(caught, first(caught, "bass"), "fish.n.01")
    assert sum(probability for _, probability in caught.senses("bass")) == pytest.approx(1)
    assert caught.senses("zibber") == []


def test_a_term_goes_under_a_shorter_new_term(placer):
    terms = ["electric zibber", "zibber", "wild river trout", "river trout"]
    placements = placer.place(terms)
    assert [each.parent for each in placements] == ["zibber", None, "river trout", None]
    assert placements[0].hypernyms == placements[1].hypernyms


def test_an_acronym_goes_where_its_long_form_does(placer):
    assert is_under(placer, first(placer, "RT"), "trout.n.02")
    assert first(placer, "EG").name == "guitar.n.01"
    assert first(placer, "red eg").name == "electric_guitar.n.01"


def test_a_name_does_not_take_the_senses_of_the_word_that_it_looks_like(placer):
    name, fruit = placer.place(["Apple", "apple"])
    assert name.sense is None and placer.wordnet.name(fruit.sense) == "apple.n.01"


def test_key_terms_are_entries_that_wordnet_lacks_best_first(placer):
    assert placer.new_terms(3) == ["zibber", "electric zibber", "river trout"]
    assert {"river", "Apple", "apple", "eg", "violin"}.isdisjoint(placer.new_terms(1000))


def test_probabilities_agree_with_the_hierarchy(placer):
    for placement in placer.place(["cello", "zobber", "glorbitis", "pepsin"], top=30):
        found = placement.hypernyms
        assert len({each.synset for each in found}) == len(found) > 10
        assert sum(each.direct for each in found) <= 1.001
        assert [each.direct for each in found[1:]] == sorted(each.direct for each in found[1:])[
            ::-1
        ]
        for lower in found:
            above = placer.wordnet.closure([lower.synset], "hypernym")
            assert 0 <= lower.direct <= lower.probability + 1e-5 <= 1.001
            assert all(h.probability >= lower.probability - 1e-5 for h in found if above[h.synset])


def test_an_answer_does_not_depend_on_the_other_terms(placer):
    terms = [f"{word}{number}" for number in range(100) for word in ("zibber", "trout ")]
    together = placer.place([*terms, "cello", "cello"], top=3)[-1].hypernyms
    alone = placer.place(["cello"], top=3)[0].hypernyms
    assert [each.name for each in together] == [each.name for each in alone]
    assert together[0].probability == pytest.approx(alone[0].probability, abs=1e-4)


@pytest.mark.parametrize("term", ["", " ", "-", "of", "42", "水", "a b " * 5000, "x" * 10**5, "\0"])
def test_any_text_gets_a_placement(placer, term):
    [placement] = placer.place([term], top=3)
    assert placement.term == term
    assert all(0 <= each.probability <= 1 for each in placement.hypernyms)


def test_no_terms_and_the_root(placer):
    assert placer.place([]) == []
    assert placer.place(["entity"])[0].hypernyms == ()


def test_a_corpus_with_one_noun_and_no_collocates_is_enough(placer_for):
    placer = placer_for([], [{"term": "cello"}])
    assert is_under(placer, first(placer, "cello"), "musical_instrument.n.01")


@pytest.mark.parametrize("kept", ["entity.n.01", "violin.n.01"])
def test_a_wordnet_of_a_few_synsets_is_enough(placer_for, uses, small_wordnet, kept):
    is_kept = small_wordnet.closure([small_wordnet.synset(kept)], "hypernym")
    wordnet, _ = holdout.without(small_wordnet, np.flatnonzero(~is_kept))
    [placement] = placer_for(uses(), wordnet=wordnet).place([f"red {kept.split('.')[0]}"], top=30)
    assert kept in [each.name for each in placement.hypernyms]
