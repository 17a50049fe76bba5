"""The features that count most for and against each entry, as far as a person can read them."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from lexsem.nouns.classifier import NounClassifier
from lexsem.nouns.entries import SEPARATOR
from lexsem.nouns.features.blocks import Features, largest
from lexsem.nouns.features.space import FeatureSpace
from lexsem.nouns.glosses import gloss, has_lines
from lexsem.nouns.records import CORPUS, KNOWLEDGE, SPELLING, WORDNET, Cue
from lexsem.wordnet import load_wordnet

CORPUS_CUES = 4  # and one of each other kind
MIN_WEIGHT = 0.05  # in log-odds, for a cue that has no lines to show for it
MIN_LIKENESS = 0.4  # a cosine
# The blocks whose columns have names. A classifier has only one of WordNet's two.
_BLOCKS = {
    CORPUS: ("collocates", "contexts"),
    SPELLING: ("suffixes", "head", "words"),
    WORDNET: ("senses", "ancestors"),
}
# These help the model, and tell a reader nothing: bare neighbours, which other relations record
# better, and collocates without a letter; contexts that were not written for the class, that mix
# several things, or that only test the spelling; short endings; and lexicographer files.
_UNREADABLE_COLLOCATE = r"^(left|right)=|=\PL*$|; "
_UNREADABLE_CONTEXT = re.compile(r"^(ORG|LOC|EVT|INF|HUM)_(not_|near_|path$)")
_SPELLING_QUERY = re.compile(r'@\[lemma="[^"]*"%c\]')
_SHORTEST_SUFFIX = 3

Names = Callable[[np.ndarray], pa.Array]  # of some columns


class Found(NamedTuple):
    """A row for each entry, filled out with the column -1."""

    columns: np.ndarray
    weights: np.ndarray


def strongest(contributions: csr_array, sign: int, count: int, floor: float) -> Found:
    values = contributions.data.astype(np.float32, copy=False)
    places = largest(contributions.indptr, values if sign > 0 else -values, count, float(floor))
    if not len(values):
        return Found(places, np.zeros(places.shape))
    return Found(np.where(places >= 0, contributions.indices[places], -1), values[places])


def joined(groups: Sequence[tuple[Found, Names]], rows: np.ndarray, size: int) -> pa.Array:
    """`size` cells, of which `rows` get their cues from each group in turn."""
    names: list[pa.Array] = []
    columns = []
    for found, name in groups:
        chosen, used = found.columns >= 0, np.zeros(found.columns.shape, int)
        distinct, used[chosen] = np.unique(found.columns[chosen], return_inverse=True)
        columns.append(np.where(chosen, used + sum(map(len, names)), -1))
        names.append(name(distinct).cast(pa.string()))
    places, sizes = np.hstack(columns), np.zeros(size + 1, np.int32)
    sizes[rows + 1] = np.sum(places >= 0, 1)
    cues = pa.concat_arrays(names).take(places[places >= 0])
    return pc.binary_join(pa.ListArray.from_arrays(sizes.cumsum(dtype=np.int32), cues), SEPARATOR)


class CueFinder:
    def __init__(self, space: FeatureSpace) -> None:
        self.space = space

    def cells(
        self, classifier: NounClassifier, features: Features, rows: np.ndarray
    ) -> tuple[pa.Array, pa.Array]:
        """The cues for and against each entry, as a lexicon has them. Only `rows` get any."""
        parts = self._contributions(classifier, features, rows)
        cues, against = ([g[1:] for g in self._groups(parts, sign, 1)] for sign in (1, -1))
        cues.append(_most_alike(classifier, features, rows))
        return joined(cues, rows, len(features)), joined(against, rows, len(features))

    def of_entry(self, classifier: NounClassifier, entry: Features, sign: int) -> list[Cue]:
        """More of the cues for (1) or against (-1) one entry, strongest first."""
        row, cues = np.zeros(1, int), []
        groups = list(self._groups(self._contributions(classifier, entry, row), sign, 2))
        groups += [(KNOWLEDGE, *_most_alike(classifier, entry, row))] if sign > 0 else []
        for source, found, names in groups:
            used = found.columns >= 0
            named = zip(names(found.columns[used]).to_pylist(), found.weights[used], strict=True)
            cues += [
                Cue(cue=c, gloss=gloss(c), source=source, weight=float(w), has_lines=has_lines(c))
                for c, w in named
            ]
        return sorted(cues, key=lambda cue: -abs(cue["weight"]))

    def _contributions(
        self, classifier: NounClassifier, features: Features, rows: np.ndarray
    ) -> dict[str, csr_array]:
        """What each readable feature adds to the log-odds."""
        parts = {}
        for name in (name for blocks in _BLOCKS.values() for name in blocks):
            if (weights := classifier.weights.get(name)) is not None:
                parts[name] = block = features.blocks[name][rows]
                readable = self._readable.get(name, True)
                if name == "contexts":
                    readable = readable & (self._context_groups == classifier.name)
                elif name == "ancestors":
                    readable = np.arange(len(weights)) < len(load_wordnet())
                block.data *= (weights * readable).take(block.indices)
        if "ancestors" in parts:  # That "infection" is an infection is no reason.
            own = features.blocks["senses"][rows] > 0
            own.resize(parts["ancestors"].shape)
            parts["ancestors"] -= parts["ancestors"] * own
        return parts

    def _groups(
        self, parts: Mapping[str, csr_array], sign: int, times: int
    ) -> Iterator[tuple[str, Found, Names]]:
        for source, blocks in _BLOCKS.items():
            count, floor = (CORPUS_CUES * times, 0.0) if source == CORPUS else (times, MIN_WEIGHT)
            if own := [parts[name] for name in blocks if name in parts]:
                each = [strongest(block, sign, count, floor) for block in own]
                names = _synset_names if source == WORDNET else self._names[source].take
                yield source, _merged(each, [block.shape[1] for block in own], count), names

    @cached_property
    def _names(self) -> dict[str, pa.Array]:
        def prefixed(prefix: str, words: pa.Array) -> pa.Array:
            return pc.binary_join_element_wise(prefix, words, "")

        space, spelling = self.space, self.space.spelling
        words = [prefixed(prefix, spelling.words) for prefix in ("head:", "word:")]
        return {
            CORPUS: pa.concat_arrays([space.usage.collocates, space.context_names]),
            SPELLING: pa.concat_arrays([prefixed("-", spelling.suffixes), *words]),
        }

    @cached_property
    def _context_groups(self) -> np.ndarray:
        return np.array([context["group"].upper() for context in self.space.usage.contexts])

    @cached_property
    def _readable(self) -> dict[str, np.ndarray]:
        usage = self.space.usage
        contexts = [
            not _UNREADABLE_CONTEXT.search(context["name"])
            and not all(map(_SPELLING_QUERY.fullmatch, context["queries"]))
            for context in usage.contexts
        ]
        hidden = pc.match_substring_regex(usage.collocates, _UNREADABLE_COLLOCATE)
        return {
            "collocates": ~hidden.to_numpy(zero_copy_only=False),
            "contexts": np.array(contexts, bool),
            "suffixes": pc.utf8_length(self.space.spelling.suffixes).to_numpy() >= _SHORTEST_SUFFIX,
        }


def _merged(each: Sequence[Found], sizes: Sequence[int], count: int) -> Found:
    """The strongest of several blocks, whose columns are numbered on from one to the next."""
    starts = np.cumsum([0, *sizes[:-1]])
    columns = np.hstack(
        [np.where(f.columns >= 0, f.columns + at, -1) for f, at in zip(each, starts, strict=True)]
    )
    weights = np.where(columns >= 0, np.hstack([found.weights for found in each]), 0)
    order = np.argsort(-np.abs(weights), axis=1, kind="stable")[:, :count]
    return Found(np.take_along_axis(columns, order, 1), np.take_along_axis(weights, order, 1))


def _synset_names(columns: np.ndarray) -> pa.Array:
    wordnet = load_wordnet()
    return pa.array([f"wordnet:{wordnet.name(at)}" for at in columns], pa.string())


def _most_alike(
    classifier: NounClassifier, features: Features, rows: np.ndarray
) -> tuple[Found, Names]:
    """The labelled member whose word vector is nearest, where word knowledge speaks for a class."""
    members = pa.array(classifier.members, pa.string())
    found = Found(np.full((len(rows), 1), -1), np.zeros((len(rows), 1)))
    if "knowledge" in classifier.weights and len(members):
        vectors = features.values("knowledge", rows)
        found.weights[:, 0] = vectors @ classifier.weights["knowledge"]
        cosines = vectors @ classifier.member_vectors.T
        own = pc.index_in(features.nouns.take(rows), members).fill_null(-1).to_numpy()
        cosines[own >= 0, own[own >= 0]] = 0
        is_alike = (cosines.max(1) >= MIN_LIKENESS) & (found.weights[:, 0] >= MIN_WEIGHT)
        found.columns[is_alike, 0] = cosines.argmax(1)[is_alike]
    return found, pc.binary_join_element_wise("like:", members, "").take
