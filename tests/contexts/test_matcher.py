"""The automata against a plain oracle, which tries every way to match from left to right."""

import random
import re
import unicodedata
from collections import Counter

import pytest

from lexsem.contexts import matcher
from lexsem.contexts.automaton import compile_contexts
from lexsem.contexts.parser import parse_query
from lexsem.contexts.syntax import Context
from lexsem.corpus.reader import read_batches

from support import nouns_matched, random_sentences, vertical, write

VALUES = {
    0: ["the", "the|a", "B.*", "caf.", "cafe", "café", r"\w+s", "(big|red)", "[a-c].*"],
    1: ["DT", "JJ", "NNS?", "NN.*", "IN|VBZ"],
    2: ["bus", "be|of", ".{3}", "the"],
}


def bare(text):
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def random_test(draw, depth=0):
    """CQL text, and the same test as a function of a token."""
    if depth < 2 and draw.random() < 0.3:
        (a, first), (b, second) = random_test(draw, depth + 1), random_test(draw, depth + 1)
        return draw.choice(
            [
                (f"({a} & {b})", lambda t: first(t) and second(t)),
                (f"({a} | {b})", lambda t: first(t) or second(t)),
                (f"!{a}", lambda t: not first(t)),
            ]
        )
    column, flags = draw.randrange(3), draw.choice(["", "", "%c", "%d", "%cd", "%l"])
    value, wanted = draw.choice(VALUES[column]), draw.random() < 0.8
    fold = bare if "d" in flags else str
    regex = re.compile(re.escape(value) if "l" in flags else fold(value), re.I * ("c" in flags))
    text = f'{("word", "pos", "lemma")[column]}{"=" if wanted else "!="}"{value}"{flags}'
    return text, lambda t: bool(regex.fullmatch(fold(t[column]))) == wanted


def random_token(draw):
    text, holds = random_test(draw) if draw.random() < 0.75 else ("", lambda t: True)
    return f"[{text}]", lambda s, at: {at + 1} if at < len(s) and holds(s[at]) else set()


def series(parts):
    def ends(sentence, at):
        reached = {at}
        for _, step in parts:
            reached = {end for start in reached for end in step(sentence, start)}
        return reached

    return " ".join(text for text, _ in parts), ends


def random_pattern(draw, depth=0):
    """CQL text, and a function from a start to the offsets at which a match may end."""
    kind = draw.random() if depth < 3 else 0
    if kind < 0.45:
        return random_token(draw)
    if kind < 0.52:
        start = ("<s>", lambda s, at: {at} if at == 0 else set())
        return draw.choice([start, ("</s>", lambda s, at: {at} if at == len(s) else set())])
    if kind < 0.7:
        (a, first), (b, second) = (random_series(draw, 1, depth + 1) for _ in range(2))
        return f"({a} | {b})", lambda s, at: first(s, at) | second(s, at)
    text, step = random_series(draw, 1, depth + 1)
    signs = {
        "?": (0, 1),
        "*": (0, 14),
        "+": (1, 14),
        "{2}": (2, 2),
        "{0,2}": (0, 2),
        "{2,}": (2, 14),
    }
    sign, (least, most) = draw.choice(list(signs.items()))

    def ends(sentence, at):
        reached, found = {at}, set()
        for times in range(most + 1):
            if times >= least:
                if reached <= found:
                    break
                found |= reached
            reached = {end for start in reached for end in step(sentence, start)}
        return found

    return f"({text}){sign}", ends


def random_series(draw, least=0, depth=0):
    return series([random_pattern(draw, depth) for _ in range(draw.randint(least, 2))])


def random_query(draw, with_other):
    """CQL text, and a function from a sentence to its (target, other) pairs."""
    slots = ["@", "other:"][: 1 + with_other]
    draw.shuffle(slots)
    gaps = [random_series(draw) for _ in range(len(slots) + 1)]
    tokens = [random_token(draw) for _ in slots]
    text = "".join(f"{g[0]} {s}{t[0]} " for g, s, t in zip(gaps, slots, tokens, strict=False))

    def pairs(sentence):
        paths = {(at, ()) for at in range(len(sentence) + 1)}
        for (_, gap), (_, token) in zip(gaps, tokens, strict=False):
            paths = {(end, filled) for at, filled in paths for end in gap(sentence, at)}
            paths = {(at + 1, (*filled, at)) for at, filled in paths if token(sentence, at)}
        named = [dict(zip(slots, f, strict=True)) for at, f in paths if gaps[-1][1](sentence, at)]
        return {(n["@"], n.get("other:")) for n in named if sentence[n["@"]][1] in ("NN", "NNS")}

    return text + gaps[-1][0], pairs


@pytest.mark.parametrize("with_other", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_random_queries_agree_with_the_oracle(tmp_path, monkeypatch, seed, with_other):
    monkeypatch.setattr(matcher, "_HITS", 7)  # So that the kernel often stops and resumes.
    monkeypatch.setattr(matcher, "_STRIDE", 2**seed)  # So that short walks are remembered too.
    draw, sentences = random.Random(seed), random_sentences(seed, 25, 9)
    groups = [
        [random_query(draw, with_other) for _ in range(draw.randint(1, 2))] for _ in range(70)
    ]
    expected, start = [], 0
    for sentence in sentences:
        for context, group in enumerate(groups):
            for target, other in set().union(*(pairs(sentence) for _, pairs in group)):
                expected.append((start + target, context, -1 if other is None else start + other))
        start += len(sentence)
    contexts = [Context("", "", tuple(parse_query(text) for text, _ in g)) for g in groups]
    (batch,) = read_batches(write(tmp_path / "c.vert", vertical(sentences)))
    hits = matcher.Matcher(compile_contexts(contexts)).hits(batch)
    found = [row for piece in hits for row in zip(*(c.tolist() for c in piece[:3]), strict=True)]
    assert len(expected) > 50
    assert sorted(found) == sorted(expected)


@pytest.mark.parametrize("query", ['"Paris" ([] [])* @[]', '@[] ([] [])* "Paris"'])
def test_unbounded_gaps_in_a_very_long_sentence(tmp_path, query):
    bus, paris = ("bus", "NN", "bus"), ("Paris", "NNP", "Paris")
    path = write(tmp_path / "c.vert", vertical([[bus] * 3000 + [paris] + [bus] * 3000] * 2))
    assert nouns_matched(query, path) == {"bus": 3000}


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ('[pos="DT"]? [pos="JJ"]* @[]', {"bus": 1, "a.b": 1}),
        ('"the" []* @[] within s', {"bus": 1}),
        ("[tag='JJ']{2} @[] </s>;", {"bus": 1}),
        ('<s> @[word="a.b"%l]', {"a.b": 1}),
        (r'@[word="a\.b|x"] "\""', {"a.b": 1}),
        ('@[] [] ""', {}),
        ('@[word="big"]', {}),
    ],
)
def test_cases_worked_out_by_hand(tmp_path, query, expected):
    bus = [("the", "DT", "the"), ("big", "JJ", "big"), ("red", "JJ", "red"), ("bus", "NN", "bus")]
    text = vertical([bus, [("a.b", "NN", "a.b"), ('"', "''", '"')]])
    assert nouns_matched(query, write(tmp_path / "c.vert", text)) == Counter(expected)
