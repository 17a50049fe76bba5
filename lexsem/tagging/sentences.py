"""Paragraphs -> sentences of tokens, a block at a time so that memory stays small."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexsem.batch import MAX_SENTENCE_TOKENS
from lexsem.kernels import inlined, kernel
from lexsem.tagging import wordlists as listed
from lexsem.tagging.skeleton import (
    CLOSES,
    DIGIT,
    ELLIPSIS,
    KINDS,
    LOWER,
    OPENS,
    STOPS,
    UPPER,
    WIDE_STOP,
    WORD,
    skeleton,
)
from lexsem.tagging.tokenizer import COLON, COMMA, DOT, find_tokens
from lexsem.tagging.wordlists import properties

BLOCK_TOKENS = 1 << 16
_LOOKAHEAD = 8  # tokens that a decision may read


class Block(NamedTuple):
    """Whole sentences. Token `t` is `text[starts[t]:ends[t]]`."""

    starts: np.ndarray
    ends: np.ndarray
    sentences: np.ndarray  # token offsets, from 0 to len(starts)
    paragraphs: np.ndarray  # the paragraph of each sentence
    forms: list[str] | None = None  # the tokens, if a tokenizer rewrote them for its tagger


def split(text: np.ndarray, paragraphs: np.ndarray) -> Iterator[Block]:
    """Tokenize UTF-8 bytes. Paragraph `p` is `text[paragraphs[p]:paragraphs[p + 1]]`."""
    kinds = skeleton(text, paragraphs)
    tokens = np.empty((3, BLOCK_TOKENS), np.int64)
    at, paragraph, count, last = 1 + int(paragraphs[0]), 0, 0, len(paragraphs) - 2
    while paragraph <= last:
        at, paragraph, count = find_tokens(kinds, at, paragraph, last, tokens, count)
        starts, ends, owners = tokens[0, :count], tokens[1, :count], tokens[2, :count]
        decided = count if paragraph > last else count - _LOOKAHEAD
        sentences = np.zeros(count + 1, np.int64)
        sentences = sentences[: _find_sentences(kinds, starts, ends, owners, decided, sentences)]
        if done := int(sentences[-1]):
            shift = owners[:done] + 1
            yield Block(
                starts[:done] - shift, ends[:done] - shift, sentences, owners[sentences[:-1]]
            )
        tokens[:, : count - done] = tokens[:, done:count]
        count -= done


@kernel
def _find_sentences(
    text: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    owners: np.ndarray,
    decided: int,
    sentences: np.ndarray,
) -> int:
    """Write the ends of the sentences among the first `decided` tokens. Returns their count + 1."""
    found, first, stop = 1, 0, -1
    for token in range(decided):
        if KINDS[text[starts[token]]] & STOPS or text[ends[token] - 1] == DOT:
            stop = token
        elif stop >= 0 and not _closes(text, starts, ends, token):
            stop = -1
        following = token + 1
        if following == len(starts) or owners[following] != owners[token]:
            is_end = True
        elif stop < 0 or _closes(text, starts, ends, following):
            is_end = False
        else:
            is_end = _ends_sentence(text, starts, ends, owners, first, stop, following)
        if is_end or following - first == MAX_SENTENCE_TOKENS:
            sentences[found] = first = following
            found, stop = found + 1, -1
    return found


@inlined
def _closes(text: np.ndarray, starts: np.ndarray, ends: np.ndarray, token: int) -> bool:
    """Whether a token is a quote or bracket that clings to the one before it."""
    return KINDS[text[starts[token]]] & CLOSES > 0 and starts[token] == ends[token - 1]


@inlined
def _ends_sentence(
    text: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    owners: np.ndarray,
    first: int,
    stop: int,
    following: int,
) -> bool:
    """Whether the sentence from `first`, whose latest stop is `stop`, ends before `following`."""
    start, end = starts[stop], ends[stop]
    word = following
    while KINDS[text[starts[word]]] & OPENS and word < min(following + 3, len(starts) - 1):
        if owners[word + 1] != owners[word]:
            break
        word += 1
    letter = text[starts[word]]
    kind = KINDS[letter]
    if text[start] == WIDE_STOP:
        return not kind & STOPS
    if kind & (STOPS | CLOSES) or letter in (COMMA, COLON, ord(";")):
        return False
    if starts[following] == ends[following - 1] and not KINDS[text[starts[following]]] & UPPER:
        return False
    if KINDS[text[start]] & WORD:  # an abbreviation
        is_starter = properties(text, starts[word], ends[word]) & listed.STARTER > 0
        is_title = properties(text, start, end - 1) & listed.TITLE > 0
        return kind & UPPER > 0 and is_starter and not is_title and stop > first
    if KINDS[text[end - 1]] & DIGIT or stop == first:  # as in ".45"
        return False
    if stop == first + 1 and KINDS[text[starts[first]]] & DIGIT and ends[first] - starts[first] < 3:
        return False  # the number of a list item
    if text[start] == ELLIPSIS or (text[start] == DOT and text[start + 1] == DOT):
        return kind & UPPER > 0 and starts[following] > ends[following - 1]
    if not kind & LOWER:
        return True
    # A small letter follows: either the writer uses no capitals, or the sentence goes on.
    if following > stop + 1:
        return False
    if KINDS[text[starts[first]]] & LOWER or end - start > 1:
        return True
    before = stop - 1
    if text[start] == DOT:
        return ends[before] - starts[before] > 3 or not KINDS[text[starts[before]]] & WORD
    return not KINDS[text[starts[before]]] & UPPER  # as in "Yahoo! said"
