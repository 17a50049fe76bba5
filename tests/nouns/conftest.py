"""A toy corpus in which foods are eaten, people speak and tools are used."""

import random
from types import SimpleNamespace

import pytest

import lexsem
from lexsem.nouns.settings import FeatureOptions
from lexsem.pipeline.nouns import keep_features

from support import vertical, write

CONTEXTS = """
[unmarked]
definite = '[word="the"] @[]'
plural = '@[pos="NNS"]'
[marked.FOOD]
eat = '[lemma="eat"] [pos="DT"] [pos="JJ"]? @[]'
not_used = '[lemma="use"] [pos="DT"] [pos="JJ"]? @[]'
[marked.HUM]
ask = '[lemma="ask"] [pos="DT"] [pos="JJ"]? @[]'
"""
PEOPLE = """actor artist author baker banker biologist chemist citizen dancer dentist farmer
historian journalist lawyer musician novelist philosopher physician physicist poet politician
priest scientist senator singer soldier surgeon teacher tourist widow"""
HABITS = {  # verbs, adjectives, and the chance of a plural
    "food": (["eat", "cook", "taste"], ["sweet", "raw"], 0.7),
    "person": (["ask", "hire", "thank"], ["young", "polite"], 0.3),
    "tool": (["use", "fix", "oil"], ["sharp", "rusty"], 0.3),
    "idea": (["doubt", "grasp", "teach"], ["vague", "new"], 0.1),
}
TOOLS = """anvil axe chisel drill funnel hammer kettle ladder lathe mallet needle pliers pulley rasp
saucepan scalpel shovel sickle spade spanner spatula syringe teapot tongs trowel tweezer valve wheel
wrench zipper"""


def invented(count, draw):
    return ["".join(draw.choices("bcdfghklmnpqrstvwxz", k=7)) for _ in range(count)]


def sentence(draw, noun, kind):
    verbs, adjectives, plural = HABITS[kind if draw.random() < 0.8 else draw.choice(list(HABITS))]
    verb, article = draw.choice([*verbs, "see"]), draw.choice(["the", "some"])
    adjective = draw.choice([*adjectives, "good"])
    tokens = [("We", "PRP", "we"), (verb, "VBP", verb), (article, "DT", article)]
    tokens += [(adjective, "JJ", adjective)] * draw.randint(0, 1)
    number = (f"{noun}s", "NNS") if draw.random() < plural else (noun, "NN")
    return [*tokens, (*number, noun), (".", ".", ".")]


@pytest.fixture(scope="session")
def toy(tmp_path_factory):
    """`tables` has counts and collocates. `other` is more text, counted with one cue changed."""
    folder, draw = tmp_path_factory.mktemp("toy"), random.Random(0)
    nouns = {"food": invented(60, draw), "idea": invented(300, draw)}
    nouns |= {"person": PEOPLE.split(), "tool": TOOLS.split()}

    def text(extra):
        found = [
            sentence(draw, noun, kind)
            for kind, words in nouns.items()
            for noun in words
            for _ in range(draw.randint(20, 40))
        ]
        return found + [sentence(draw, noun, "food") for noun in extra]

    sentences = text(["hapax", "null", "null", "%", "=sum"])
    corpus = write(folder / "a.vert", vertical(sentences))
    lexsem.count(corpus, folder / "tables", contexts=write(folder / "a.toml", CONTEXTS))
    lexsem.collocates(corpus, folder / "tables")
    changed = write(folder / "b.toml", CONTEXTS.replace('"ask"', '"thank"'))
    lexsem.count(write(folder / "b.vert", vertical(text([]))), folder / "other", contexts=changed)
    labels = dict.fromkeys(nouns["food"][:20], 1) | dict.fromkeys(nouns["idea"][:20], 0)
    rows = "".join(f"{noun}\tFOOD\t{member}\n" for noun, member in labels.items())
    return SimpleNamespace(
        tables=folder / "tables",
        other=folder / "other",
        gold=write(folder / "gold.tsv", f"{rows}absent\tFOOD\t1\n"),
        labels=labels,
        sentences=sentences,
        **nouns,
    )


@pytest.fixture(scope="session")
def kept(toy, tmp_path_factory):
    """A results folder with only the toy corpus's features."""
    folder = tmp_path_factory.mktemp("kept")
    keep_features(toy.tables, folder / "noun-features", FeatureOptions())
    return folder
