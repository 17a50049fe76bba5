import random
import unicodedata

import pytest

from lexsem.batch import MAX_SENTENCE_TOKENS
from lexsem.tagging import sentences


@pytest.mark.parametrize(
    "marked",
    [
        "I ca|n't|, wo|n't and DO|N'T|; she|'s sure they|'ll see the dogs|' bowls",
        "It|’s O’Brien|’s|, is|n’t it|?",
        "You can|not be gon|na say I do|nt",
        "a well|-|known e-mail from the non-profit|--|really",
        "$|1,200.50 is 5|% of 10:30|am on 3/4/2001 in the 1990s and '80s|, or .5",
        "pages 10|-|12|, years 1914|–|1918|, call 713-853-1234",
        "Dr. J. R. Smith of AT&T|, Inc. in the U.S.|, e.g. No. 5",
        "(|see http://example.org/a_(b)?c=1&d=2|)|, www.example.com|.",
        "write to <|first.last+tag@mail.example.org|>|.",
        "“|Wait|...|”|, he said|?! :) and|/|or",
        "café naïve Привет|, 你好|。",
        "good|😀|😀 👍🏽|👨‍👩‍👧|🇫🇷|🇩🇪|❤️",
    ],
)
def test_tokens_are_cut_at_the_bars(annotate, spell, marked):
    assert " ".join(spell(annotate(marked.replace("|", "")), "word")) == marked.replace("|", " ")


@pytest.mark.parametrize(
    "marked",
    [
        "It rained. | We left! | Why? | Nobody knows.",
        "Mr. Smith met J. K. Rowling at 5 p.m. on Jan. 3. | They talked.",
        "He moved to the U.S. | The U.S. Senate agreed.",
        'She said "Go." | He went. | "Why?" he asked. | (Nobody knew.) | Then it ended.',
        "A line\nbreak is\r\nonly a space. | So is\ta tab.",
        "i was there. | it was fine.",
        "1. First, wait... then go.",
        "你好。|再见。",
    ],
)
def test_sentences_end_at_the_bars(annotate, spell, marked):
    found = spell(annotate(marked.replace("|", "")), "word")
    assert [s.replace(" ", "") for s in found] == "".join(marked.split()).split("|")


def test_paragraphs_end_tokens_and_sentences_and_keep_their_places(annotate, spell):
    batch = annotate("", "one two", "three", " \n", "four. Five", "")
    assert spell(batch, "word") == ["one two", "three", "four .", "Five"]
    assert batch.paragraphs.tolist() == [0, 0, 2, 3, 3, 6]


@pytest.mark.parametrize("paragraphs", [[], [""], [" ", "\0"]])
def test_no_text_gives_no_sentence(annotate, paragraphs):
    batch = annotate(*paragraphs)
    assert (len(batch.types), batch.sentences.tolist()) == (0, [0])
    assert batch.paragraphs.tolist() == [0] * len(paragraphs)


def test_an_endless_sentence_is_cut(annotate):
    batch = annotate("word " * (15 * MAX_SENTENCE_TOKENS + 1))
    assert batch.sentences.tolist() == [*range(0, 150_001, MAX_SENTENCE_TOKENS), 150_001]


PIECES = [
    *"aAsSntTé5 0   .....,,''’‘\"()[]-/:;@&_!?<$%…。я你😀🏽🇫\n\t\0\x7f\x85\xa0\u200b\u200d\u0301",
    *["http:", "www.", "n't", "Mr", "etc", "The", "cannot", "non-", "km", "\U000e0067", "𠀀"],
]


def noise(seed, count):
    rng = random.Random(seed)
    return ["".join(rng.choices(PIECES, k=rng.randrange(40))) for _ in range(count)]


def any_characters(seed, count):
    """Noise, with characters from all over Unicode put in."""
    rng = random.Random(seed)
    points = [*range(0xD800), *range(0xE000, 0x20000), *range(0x20000, 0x110000, 97)]
    return [
        "".join(c if rng.random() < 0.7 else chr(rng.choice(points)) for c in text)
        for text in noise(seed, count)
    ]


@pytest.mark.parametrize("count", [2000, pytest.param(100_000, marks=pytest.mark.slow)])
def test_any_text_gives_valid_tokens_and_loses_only_blanks(annotate, count):
    def solid(text):
        return [c for c in text if unicodedata.category(c) not in ("Zs", "Zl", "Zp", "Cc", "Cf")]

    paragraphs = any_characters(count, count)
    batch = annotate(*paragraphs)
    types = batch.vocabulary.since()
    types.validate(full=True)
    assert all(types["lemma"].to_pylist())
    words = types["word"].take(batch.types).to_pylist()
    assert solid("".join(words)) == solid("".join(paragraphs))


def test_every_visible_character_is_in_one_token(annotate):
    def visible(character):
        is_blank = unicodedata.category(character) in ("Zs", "Cc", "Cf")
        return not is_blank or character in "\u200d\U000e0067"

    paragraphs = noise(0, 5000)
    batch = annotate(*paragraphs)
    words = batch.vocabulary.since()["word"].take(batch.types).to_pylist()
    assert all(words)
    bounds = [*batch.paragraphs, len(words)]
    for k, paragraph in enumerate(paragraphs):
        assert "".join(words[bounds[k] : bounds[k + 1]]) == "".join(filter(visible, paragraph))


def test_a_paragraph_does_not_depend_on_its_neighbours_or_on_blocks(annotate, spell, monkeypatch):
    paragraphs = noise(1, 1000)
    alone = [sentence for text in paragraphs for sentence in spell(annotate(text))]
    assert spell(annotate(*paragraphs)) == alone
    monkeypatch.setattr(sentences, "BLOCK_TOKENS", 60)
    assert spell(annotate(*paragraphs)) == alone
