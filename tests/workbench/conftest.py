"""A small corpus in which foods are eaten and tools are used, and one run over it."""

import random
from types import SimpleNamespace

import pytest

import lexsem

from support import vertical, write

MARKED_UP = ["bread", "x<b>old"]  # Their sentences start with MARKUP.
FOODS = [f"food{letter}" for letter in "abcdefghijklmnopqrstuvwx"] + MARKED_UP
TOOLS = [f"tool{a}{b}" for a in "abcde" for b in "abcdefghijkl"]
MARKUP = ["=SUM(A1)", "</script><script>window.hacked=1</script>", "<img/src=x/onerror=hacked=1>"]
CONTEXTS = """
[unmarked]
definite = '[word="the"%c] @[]'
plural = '@[pos="NNS"]'
[marked.FOOD]
eat = '[lemma="eat"] other:[pos="DT|JJ"] [pos="JJ"]? @[]'
"""


def sentence(draw, noun, is_food):
    vague = noun not in MARKED_UP and draw.random() < 0.3
    verb = "buy" if vague else draw.choice(["eat", "cook"] if is_food else ["use", "fix"])
    adjective = "big" if vague else "tasty" if is_food else "sharp"
    is_plural = draw.random() < (0.8 if is_food else 0.2)
    tokens = [("We", "PRP", "we"), (verb, "VBP", verb), ("the", "DT", "the")]
    tokens += [(adjective, "JJ", adjective)] * draw.randint(0, 1)
    tokens += [(f"{noun}s", "NNS", noun) if is_plural else (noun, "NN", noun), (".", ".", ".")]
    if noun in MARKED_UP:
        tokens[:1] = [(text, "SYM", text) for text in [*MARKUP, "\x1b[2J"]]
    return tokens


def corpus_text(seed):
    draw = random.Random(seed)
    sentences = [sentence(draw, n, n in FOODS) for n in FOODS + TOOLS for _ in range(12)]
    draw.shuffle(sentences)
    return "".join(vertical(sentences[at::4], f"d{seed}{at}") for at in range(4))


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    found = SimpleNamespace(
        corpus=write(folder / "corpus.vert", corpus_text(0)),
        more=write(folder / "more.vert", corpus_text(1)),
        contexts=write(folder / "contexts.toml", CONTEXTS),
        gold=folder / "gold.tsv",
        out=folder / "out",
        foods=FOODS,
        markup=MARKUP,
    )
    labels = [f"{n}\tFOOD\t1\n" for n in FOODS[:16]] + [f"{n}\tFOOD\t0\n" for n in TOOLS[:16]]
    write(found.gold, "".join(labels))
    found.options = ["--gold", found.gold, "--contexts", found.contexts, "--no-senses"]
    found.outcome = lexsem.run(
        found.corpus,
        found.out,
        settings=lexsem.NounSettings(gold=found.gold),
        contexts=found.contexts,
        senses=False,
        store=True,
    )
    found.members = set(lexsem.read_lexicon(found.out, members=True)["noun"].to_pylist())
    return found
