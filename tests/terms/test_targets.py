"""Counts and collocates of terms against a plain oracle."""

import collections
import random

import pytest
from term_cases import key_of, random_sentences, spans_of

from lexsem.contexts.automaton import compile_contexts
from lexsem.contexts.counter import Counter
from lexsem.contexts.parser import parse_query
from lexsem.contexts.syntax import Context
from lexsem.contexts.tally import unpack
from lexsem.corpus.reader import read_batches
from lexsem.terms.targets import TermList, TermTargets

from support import vertical, write

QUERIES = [
    "@[]",
    '"the" @[]',
    '<s> [pos="JJ"]* @[] [word="of"]',
    '@[pos="NNS"] </s>',
    'other:[] [word="of"]? @[]',
    "@[] []? other:[]",
]


def expected_rows(sentence, terms):
    spans, words = list(spans_of(sentence, terms)), [word for word, *_ in sentence]

    def collocate(other, head):
        ending = [s for s in spans if s[1] == other and (other < head or s[0] > head)]
        starting = [s for s in spans if s[0] == other > head]
        longest = max(ending + starting, key=lambda span: span[1] - span[0], default=None)
        return longest[2] if longest else sentence[other][2].lower()

    for start, head, noun in spans:
        before, after = words[:start], words[head + 1 :]
        matches = [
            True,
            before[-1:] == ["the"],
            set(before) <= {"red"} and after[:1] == ["of"],
            sentence[head][1] == "NNS" and not after,
        ]
        yield from ((noun, context, "") for context, holds in enumerate(matches) if holds)
        for other in range(len(sentence)):
            if other == start - 1 or (other == start - 2 and before[-1] == "of"):
                yield noun, 4, collocate(other, head)
            if head < other <= head + 2:
                yield noun, 5, collocate(other, head)


def counted(batches, terms, queries=QUERIES):
    automaton = compile_contexts([Context("", "", (parse_query(q),)) for q in queries])
    found = collections.Counter()
    for tally in Counter(automaton, 500, TermTargets(TermList(terms))).count(batches):
        names, keys, counts = tally.sorted()
        names = names.to_pylist()
        for noun, context, collocate, count in zip(*unpack(keys), counts, strict=True):
            found[names[noun], int(context), names[collocate]] += int(count)
    return found


@pytest.mark.parametrize("seed", range(4))
def test_nested_and_overlapping_terms_agree_with_the_oracle(tmp_path, seed):
    draw, sentences = random.Random(seed), random_sentences(seed, 400)
    stretches = (s[a : a + draw.randint(2, 5)] for s in sentences[:60] for a in range(len(s) - 1))
    terms = {key for key in map(key_of, stretches) if key and draw.random() < 0.5}
    terms |= {"t cell", "nacl", "Apple"} if seed else set()
    expected = collections.Counter(row for s in sentences for row in expected_rows(s, terms))
    # Each file is read by itself, and so has a vocabulary of its own.
    files = [write(tmp_path / f"{at}.vert", vertical(sentences[at::3])) for at in range(3)]
    assert sum(noun.count(" ") > 1 for noun, _, _ in expected) > 50
    assert counted((b for file in files for b in read_batches(file)), sorted(terms)) == expected


def test_terms_are_found_however_raw_text_spells_them(tmp_path):
    text = """Parkinson's disease is no T-cell disease. PARKINSON DISEASE harms no T cells.
        They study HIV/AIDS and vitamin D. The United States has e-mail. We make up the make-up."""
    terms = ["parkinson disease", "t cell", "hiv/aids", "vitamin d", "united states", "e-mail"]
    found = counted(read_batches(write(tmp_path / "a.txt", text)), [*terms, "make up"], ["@[]"])
    assert [found[term, 0, ""] for term in [*terms, "make up"]] == [2, 2, 1, 1, 1, 1, 1]
    assert found["cell", 0, ""] == 2
