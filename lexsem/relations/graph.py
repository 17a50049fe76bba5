"""What WordNet's links and definitions say about pairs of words."""

import re
from collections.abc import Iterator

import numpy as np

from lexsem.vectors.senses import Entries, Senses
from lexsem.vectors.words import unit
from lexsem.wordnet import POS, Ragged, WordNet
from lexsem.wordnet.graph import HYPERNYMS, INVERSE_LINKS, SENSE_LINKS, SYNSET_LINKS
from lexsem.wordnet.reach import Reach

Columns = Iterator[tuple[str, np.ndarray]]

DECAY = 0.7  # what is left of a weight after one link
_MAX_DEPTH = 20
_BROAD_SYNSETS = 60  # those with the most descendants are features of a word
# A sense weighs 1, its share of the word's uses, or its share within its part of speech.
_MEASURES = ("any sense", "usual sense", "usual sense of its part of speech", "summed")

# Sets of one word to compare with sets of the other. Unlike sets are compared both ways round.
_OVERLAPS = (
    *(("senses", "senses"), ("ancestors", "senses"), ("ancestors", "ancestors")),
    *(("specific ancestors", "ancestry"), ("parents", "parents"), ("parents", "ancestors")),
    *(("parts", "senses"), ("parts", "ancestors"), ("kinds of parts", "senses")),
    *(("substances", "ancestors"), ("members", "ancestors"), ("wholes", "ancestors")),
    *(("wholes", "wholes"), ("similar", "similar"), ("opposites", "senses")),
    *(("opposites", "similar"), ("derived", "senses"), ("derived", "ancestors")),
    *(("derived", "derived"), ("neighbours", "senses"), ("neighbours", "neighbours")),
    *(("antonyms", "word"), ("antonyms", "synonyms"), ("synonyms", "synonyms")),
    *(("definition", "word"), ("definition", "synonyms"), ("definition", "definition")),
    *(("genus", "word"), ("genus", "genus"), ("examples", "word")),
    *(("ancestors' definitions", "word"), ("neighbours' definitions", "word")),
    *(("ancestors' names", "word"), ("parts' names", "word"), ("neighbours' names", "word")),
    *(("ancestors' names", "definition"), ("children's definitions", "word")),
)


def graph_features(
    senses: Senses, entries: Entries, first: np.ndarray, second: np.ndarray
) -> Columns:
    """Named columns for the pairs `entries[first[i]]`, `entries[second[i]]`."""
    wordnet = senses.wordnet
    depths, descendants = _hierarchy(wordnet)
    own = _weighted_senses(wordnet, entries)
    sets = _sets(wordnet, own, descendants)
    for a, b in _OVERLAPS:
        for left, right in [(a, b), (b, a)][: 1 + (a != b)]:
            found = sets[left].overlap(first, sets[right], second)
            for measure, column in zip(_MEASURES, found.T, strict=True):
                yield f"{left} of word1 meet {right} of word2 ({measure})", column

    centres = _centres(senses, entries, sets)
    cosines = np.empty((len(first), len(_CENTRES), len(_CENTRES)), np.float32)
    for start in range(0, len(first), 1024):
        rows = slice(start, start + 1024)
        cosines[rows] = centres[first[rows]] @ centres[second[rows]].transpose(0, 2, 1)
    for i, left in enumerate(_CENTRES):
        for j, right in enumerate(_CENTRES):
            yield f"cosine of word1's {left} and word2's {right}", cosines[:, i, j]

    for name, column, compared in _word_features(wordnet, entries, sets, depths, descendants):
        yield f"word1: {name}", column[first]
        yield f"word2: {name}", column[second]
        if compared:
            yield f"word2 less word1: {name}", column[second] - column[first]
    lexfiles = sets["senses"].step(_one_each(wordnet.synset_lexfile))
    for measure, column in zip(_MEASURES, lexfiles.overlap(first, lexfiles, second).T, strict=True):
        yield f"same lexicographer file ({measure})", column


def _one_each(values: np.ndarray) -> Ragged:
    return Ragged(np.arange(len(values) + 1), values.astype(np.int32))


def _hierarchy(wordnet: WordNet) -> tuple[np.ndarray, np.ndarray]:
    """Each synset's depth, and the logarithm of the number of synsets at or below it."""
    links = wordnet.links(*HYPERNYMS)
    children, parents = links.rows, links.values
    depths, below = np.zeros(len(wordnet), np.float32), np.ones(len(wordnet), np.float32)
    for _ in range(_MAX_DEPTH):
        depths[children] = depths[parents] + 1
        below[:] = 1 + np.bincount(parents, below[children], len(wordnet))
    return depths, np.log(below)


def _weighted_senses(wordnet: WordNet, entries: Entries) -> Reach:
    rows, senses = entries.senses.rows, entries.senses.values
    groups = len(POS) * rows + wordnet.sense_pos[senses]
    ranks = np.arange(len(senses)) - np.maximum.accumulate(
        np.where(np.diff(groups, prepend=-1), np.arange(len(senses)), 0)
    )
    uses = np.sqrt(wordnet.sense_count[senses]) + 1 / (1 + ranks)
    uses *= np.where(wordnet.sense_capital[senses], 0.3, 1)
    shares = [uses / np.bincount(within, uses)[within] for within in (rows, groups)]
    weights = np.stack([np.ones(len(uses)), *shares], axis=1)
    return Reach.of(rows, senses, weights, len(entries.senses))


def _sets(wordnet: WordNet, own: Reach, descendants: np.ndarray) -> dict[str, Reach]:
    links = wordnet.links
    up, lemma_of = links(*HYPERNYMS), _one_each(wordnet.sense_lemma)
    senses = own.step(_one_each(wordnet.sense_synset))
    ancestors, ancestry = senses.closure(up, DECAY, _MAX_DEPTH), senses.closure(up, 1, _MAX_DEPTH)
    parts = ancestors.step(links("part_meronym")).closure(links("part_meronym"), DECAY, 2)
    holonyms = links("part_holonym", "member_holonym", "substance_holonym")
    alike = links("similar_to", "also_see", "verb_group")
    similar = senses.closure(alike, DECAY, 1)
    neighbours = senses.step(links(*SYNSET_LINKS, *SENSE_LINKS, *INVERSE_LINKS))
    children = senses.step(links("hyponym"))

    def names(synsets: Reach) -> Reach:
        return synsets.step(wordnet.members).step(lemma_of)

    def defined(synsets: Reach) -> Reach:
        return synsets.step(wordnet.glosses).scaled(wordnet.rarity)

    return {
        "senses": senses,
        "parents": senses.step(up),
        "children": children,
        "ancestors": ancestors,
        "ancestry": ancestry,
        "specific ancestors": ancestry.scaled(1 - descendants / (descendants.max() + 1)),
        "parts": parts,
        "kinds of parts": parts.closure(up, DECAY, 3),
        "substances": ancestors.step(links("substance_meronym")),
        "members": ancestors.step(links("member_meronym")),
        "wholes": senses.closure(up, DECAY, 1).step(holonyms).closure(holonyms, DECAY, 2),
        "similar": similar,
        "opposites": similar.step(links("antonym")),
        "derived": senses.step(
            links("derivation", "pertainym", "attribute", "entailment", "cause")
        ),
        "neighbours": neighbours,
        "word": own.step(lemma_of),
        "synonyms": names(senses),
        "antonyms": own.step(wordnet.sense_links("antonym")).step(lemma_of),
        "definition": defined(senses),
        "genus": senses.step(wordnet.glosses, by_place=DECAY),
        "examples": senses.step(wordnet.examples),
        "ancestors' definitions": defined(ancestors),
        "neighbours' definitions": defined(neighbours),
        "children's definitions": defined(children),
        "ancestors' names": _with_constituents(wordnet, names(ancestors)),
        "parts' names": _with_constituents(wordnet, names(parts)),
        "neighbours' names": _with_constituents(wordnet, names(neighbours)),
    }


def _with_constituents(wordnet: WordNet, lemmas: Reach) -> Reach:
    """A car has a "car door", and so a door: add the words of compounds, the last one first."""
    distinct, numbered = _renumbered(lemmas)
    ids = wordnet.lemma_ids
    pieces = [re.split("[_-]", wordnet.lemmas[lemma])[::-1] for lemma in distinct]
    constituents = Ragged.of_lists([[ids[p] for p in words if p in ids] for words in pieces])
    return lemmas | numbered.step(constituents, DECAY, by_place=0.3)


def _renumbered(reach: Reach) -> tuple[list[int], Reach]:
    distinct, places = np.unique(reach.members.values, return_inverse=True)
    members = Ragged(reach.members.starts, places.astype(np.int32))
    return distinct.tolist(), Reach(members, reach.weights)


_CENTRES = ("vector", "senses", "ancestors", "children", "parts", "definition", "synonyms")


def _centres(senses: Senses, entries: Entries, sets: dict[str, Reach]) -> np.ndarray:
    """Words x _CENTRES x dimensions: the direction of each set's vectors."""
    centres = [entries.vectors]
    for name in _CENTRES[1:5]:
        sums = sets[name].scaled(senses.inverse_norms).sum_of(senses.padded)
        centres.append(sums[:, : entries.vectors.shape[1]])
    for name in _CENTRES[5:]:
        lemmas, numbered = _renumbered(sets[name])
        vectors, _ = senses.words.lookup([senses.wordnet.lemmas[lemma] for lemma in lemmas])
        centres.append(numbered.sum_of(unit(vectors)))
    # Any mean of many vectors leans one way, which says nothing about the word.
    sample = senses.words.matrix[:: max(len(senses.words.matrix) // 2000, 1)]
    common = unit(unit(sample).mean(axis=0, keepdims=True))
    return np.stack([unit(rows - rows @ common.T * common) for rows in centres], axis=1)


def _word_features(
    wordnet: WordNet,
    entries: Entries,
    sets: dict[str, Reach],
    depths: np.ndarray,
    descendants: np.ndarray,
) -> Iterator[tuple[str, np.ndarray, bool]]:
    """Name, a value for each word, and whether the difference between two words is of use."""
    own, count = sets["senses"], len(entries.words)
    rows, synsets, shares = own.members.rows, own.members.values, own.weights[:, 1]

    def by_group(groups: np.ndarray, width: int, weights: np.ndarray) -> np.ndarray:
        sums = np.bincount(width * rows + groups[synsets], weights, width * count)
        return sums.reshape(count, width).T

    yield "in WordNet", entries.in_wordnet, False
    is_lemma = [bool(len(wordnet.senses_of(word))) for word in entries.words]
    yield "is a base form", np.array(is_lemma), False
    uses = np.bincount(entries.senses.rows, wordnet.sense_count[entries.senses.values], count)
    yield "frequency in WordNet", np.log1p(uses), True
    for name in ("senses", "children", "parts", "wholes", "neighbours", "antonyms", "synonyms"):
        yield f"number of {name}", np.log1p(sets[name].members.sizes), name == "senses"
    for pos, column in zip(POS, by_group(wordnet.synset_pos, len(POS), shares), strict=True):
        yield f"share of part of speech {pos}", column, True
    lexfiles = by_group(wordnet.synset_lexfile, len(wordnet.lexfiles), shares)
    for lexfile, column in zip(wordnet.lexfiles, lexfiles, strict=True):
        yield f"share of {lexfile}", column, False
    broadest = np.sort(np.argsort(-descendants, kind="stable")[:_BROAD_SYNSETS])
    above = sets["ancestry"]
    within = np.zeros((len(broadest), count), np.float32)
    chosen = np.isin(above.members.values, broadest)
    places = broadest.searchsorted(above.members.values[chosen]), above.members.rows[chosen]
    within[places] = above.weights[chosen, 2]
    for synset, column in zip(broadest, within, strict=True):
        yield f"a kind of {wordnet.name(synset)}", column, False
    as_noun = own.weights[:, 2] * (wordnet.synset_pos[synsets] == 0)
    for name, values in (("depth", depths[synsets]), ("descendants", descendants[synsets])):
        highest = np.zeros(count, np.float32)
        np.maximum.at(highest, rows, values)
        yield f"most {name}", highest, True
        yield f"usual {name}", np.bincount(rows, shares * values, count), True
        yield f"usual {name} as a noun", np.bincount(rows, as_noun * values, count), True
