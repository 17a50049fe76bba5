from collections import Counter

import pytest

from lexsem.errors import LexsemError
from lexsem.lists import read_gold
from lexsem.nouns.classes import load_classes
from lexsem.nouns.gold import gold_lists
from lexsem.wordnet import load_wordnet

from support import write


def test_membership_by_main_senses_and_by_first():
    people = load_classes(["HUM"])["HUM"]
    # A crane is a person only as a name, and "mole" is a spy in a later sense.
    nouns = ["teacher", "mole", "zorb", "crane"]
    assert people.membership(load_wordnet(), nouns).tolist() == [1, -1, -1, 0]
    assert people.membership(load_wordnet(), nouns[:2], first_sense=True).tolist() == [1, -1]


def test_lists_are_balanced_seeded_and_exclusive(cli, tmp_path):
    first = tmp_path / "first.tsv"
    assert cli("nouns", "gold", "--size", 30, "--output", first).code == 0
    labels = read_gold(first)
    assert set(Counter(label[1:] for label in labels).values()) == {30}
    assert len(labels) == 300
    assert cli("nouns", "gold", "--size", 30).out == first.read_text()
    assert gold_lists(size=30, seed=1) != labels
    assert not {x.noun for x in labels} & {x.noun for x in gold_lists(size=30, exclude=[first])}
    refused = cli("nouns", "gold", "--size", 31, "--output", first)
    assert (refused.code, read_gold(first)) == (1, labels)


def test_lists_keep_to_the_corpus(toy):
    labels = gold_lists(toy.tables, ["HUM"], size=20, first_sense=True, min_freq=10)
    assert Counter(label.member for label in labels) == {True: 20, False: 20}
    assert all(noun in (toy.person if member else toy.tool) for noun, _, member in labels)


def test_three_ways_to_define_a_class(toy, tmp_path):
    write(tmp_path / "food.txt", "\n".join(toy.food[:5]).upper())
    file = """[food]\nmembers = "food.txt"\n[TOOL]\nroots = "hand_tool.n.01"
        [mine]\nmembers = ["Poet"]\nnon_members = ["axe"]\n[WHO]\nlexfiles = ["noun.person"]"""
    found = {}
    for noun, name, member in gold_lists(toy.tables, [write(tmp_path / "c.toml", file)]):
        found.setdefault((name, member), set()).add(noun)
    assert found["FOOD", True] == set(toy.food[:5])
    assert len(found["FOOD", False] - found["FOOD", True]) == 5
    assert {"trowel", "shovel"} <= found["TOOL", True] <= set(toy.tool) - {"teapot"}
    assert (found["MINE", True], found["MINE", False]) == ({"poet"}, {"axe"})
    assert "poet" in found["WHO", True]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[A]\nlexfile = 'noun.food'", "the keys lexfiles"),
        ("[A]\nlexfiles = ['noun.snacks']", "Choose from .*noun.food"),
        ("[A]\nroots = ['snork.n.01']", "snork"),
        ("[A]\nmembers = ['a']\nnon_members = ['A']", "both a member and not"),
        ("[A]\nmembers = 'gone.txt'", "gone.txt"),
        ("[A]\nsize = 3", "give lexfiles, roots or members"),
        ("bread\nrice", "For a word list, write NAME="),
    ],
)
def test_bad_definitions(tmp_path, content, message):
    with pytest.raises(LexsemError, match=message):
        gold_lists(classes=[write(tmp_path / "classes.toml", content)])
