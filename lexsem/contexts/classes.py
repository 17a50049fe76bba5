"""Token types -> classes that no query tells apart, and the tests that each class passes."""

from collections.abc import Iterator
from itertools import islice
from weakref import WeakKeyDictionary

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.batch import Vocabulary
from lexsem.contexts import values
from lexsem.contexts.automaton import Automaton
from lexsem.contexts.syntax import NOUN, All, AnyOf, Comparison, Not, Test
from lexsem.interning import Interner
from lexsem.kernels import with_room

EDGE_CLASS = 0  # Stands for what lies beyond either end of a sentence.
_REGEX_GROUP = 32
_CELLS = 1 << 24  # Tests times classes that are worked out at once.


class _View:
    """One attribute under one set of flags. A signature is all that queries see of a value."""

    def __init__(self, key: tuple[str, bool, bool], comparisons: list[Comparison]) -> None:
        self._attribute, *self._flags = key
        holders: dict[str, list[int]] = {}
        for i, comparison in enumerate(comparisons):
            for value in comparison.values:
                holders.setdefault(value, []).append(i)
        # Values in the same sets are alike, so a long word list makes one class.
        kinds: dict[tuple[int, ...], int] = {(): 0}
        found = [kinds.setdefault(tuple(sets), len(kinds)) for sets in holders.values()]
        self._kind_of_value = np.array([*found, 0], np.int32)
        self._values = Interner()
        self._values.intern_strings(pa.array(holders.keys(), pa.large_string()))
        self._kinds: dict[Comparison, list[int]] = {c: [] for c in comparisons if not c.regex}
        for sets, kind in kinds.items():
            for i in sets:
                self._kinds[comparisons[i]].append(kind)
        self._kind_count = len(kinds)
        self._regexes = {r: i for i, r in enumerate(c.regex for c in comparisons if c.regex)}

    def signatures(self, types: pa.RecordBatch) -> np.ndarray:
        """An int32 row per type: its kind of listed value, then a bit per regular expression."""
        column = values.fold(types[self._attribute], *self._flags)
        if self._attribute != "pos":
            return self._signatures(column)
        tags = column.dictionary_encode()
        return self._signatures(tags.dictionary)[tags.indices.to_numpy()]

    def _signatures(self, column: pa.Array) -> np.ndarray:
        rows = np.zeros((len(column), 1 + -(-len(self._regexes) // _REGEX_GROUP)), np.uint32)
        if len(self._values):
            rows[:, 0] = self._kind_of_value[self._values.find_strings(column)]
        regexes = iter(self._regexes)
        for word in range(1, rows.shape[1]):
            group = list(islice(regexes, _REGEX_GROUP))
            chosen = pc.indices_nonzero(values.matches_any(column, group)).to_numpy()
            candidates, bits = column.take(chosen), np.zeros(len(chosen), np.uint32)
            for bit, regex in enumerate(group if len(chosen) else ()):
                matched = values.matches_any(candidates, [regex]).to_numpy(zero_copy_only=False)
                bits |= matched.astype(np.uint32) << bit
            rows[chosen, word] = bits
        return rows

    def holds(self, comparison: Comparison, signatures: np.ndarray) -> np.ndarray:
        if comparison.regex:
            word, bit = divmod(self._regexes[comparison.regex], _REGEX_GROUP)
            return signatures[:, 1 + word] & (1 << bit) > 0
        members = np.zeros(self._kind_count, bool)
        members[self._kinds[comparison]] = True
        return members[signatures[:, 0]]


class Classes:
    """Grows as new types come. `masks[class, side]` and `targets[class]` are bit sets."""

    def __init__(self, automaton: Automaton) -> None:
        self._automaton = automaton
        grouped: dict[tuple[str, bool, bool], list[Comparison]] = {}
        for comparison in dict.fromkeys(c for test in automaton.tests for c in _comparisons(test)):
            grouped.setdefault(_view_key(comparison), []).append(comparison)
        self._views = {key: _View(key, comparisons) for key, comparisons in grouped.items()}
        self._signatures = Interner()
        self.masks = automaton.edges[None].copy()
        self.targets = np.zeros((1, automaton.accepts.shape[2]), np.uint64)
        self._of_types: WeakKeyDictionary[Vocabulary, np.ndarray] = WeakKeyDictionary()
        self._as_nouns: WeakKeyDictionary[Vocabulary, np.ndarray] = WeakKeyDictionary()

    def of_types(self, vocabulary: Vocabulary) -> np.ndarray:
        """The int32 class of each type."""
        known = self._of_types.get(vocabulary, np.empty(0, np.int32))
        if len(known) < len(vocabulary):
            known = np.r_[known, self._classify(vocabulary.since(len(known)))]
            self._of_types[vocabulary] = known
        return known

    def as_nouns(self, vocabulary: Vocabulary, types: np.ndarray) -> np.ndarray:
        """The class that each of these types would have if it were tagged as a common noun."""
        known = self._as_nouns.get(vocabulary, np.empty(0, np.int32))
        if len(known) < len(vocabulary):
            is_noun = is_common_noun(vocabulary.since(len(known)))
            known = np.r_[known, np.where(is_noun, self.of_types(vocabulary)[len(known) :], -1)]
            self._as_nouns[vocabulary] = known
        classes = known.take(types)
        if len(new := np.unique(types[classes < 0])):
            rows = vocabulary.since().take(new)
            tags = pc.if_else(pc.equal(rows["pos"], "NNPS"), "NNS", "NN").cast(pa.large_string())
            known[new] = self._classify(rows.set_column(1, "pos", tags))
            classes = known.take(types)
        return classes

    def _classify(self, types: pa.RecordBatch) -> np.ndarray:
        parts = {key: view.signatures(types) for key, view in self._views.items()}
        rows = np.hstack([np.zeros((len(types), 1), np.uint32), *parts.values()])
        bounds = np.arange(len(rows) + 1) * rows.itemsize * rows.shape[1]
        known = len(self._signatures)
        ids = self._signatures.intern(rows.view(np.uint8).ravel(), bounds[:-1], bounds[1:])
        new = np.flatnonzero(ids >= known)
        firsts = new[np.unique(ids[new], return_index=True)[1]]
        self.masks = with_room(self.masks, len(self._signatures) + 1)
        self.targets = with_room(self.targets, len(self._signatures) + 1)
        step = _CELLS // (len(self._automaton.tests) + self._automaton.position_tests.size)
        for start in range(0, len(firsts), step):
            chosen = firsts[start : start + step]
            self._learn(ids[chosen] + 1, {key: part[chosen] for key, part in parts.items()})
        return ids + 1

    def _learn(self, classes: np.ndarray, signatures: dict[tuple, np.ndarray]) -> None:
        results: dict[Comparison, np.ndarray] = {}

        def holds(test: Test) -> np.ndarray:
            match test:
                case Not(inner):
                    return ~holds(inner)
                case All(tests):
                    return np.logical_and.reduce([np.ones(len(classes), bool), *map(holds, tests)])
                case AnyOf(tests):
                    return np.logical_or.reduce(list(map(holds, tests)))
            if test not in results:
                results[test] = self._views[_view_key(test)].holds(
                    test, signatures[_view_key(test)]
                )
            return results[test]

        automaton = self._automaton
        passed = np.stack([*map(holds, automaton.tests), np.zeros(len(classes), bool)], axis=1)
        self.masks[classes] = _packed(passed[:, automaton.position_tests])
        self.targets[classes] = _packed(passed[:, automaton.target_tests])


def is_common_noun(types: pa.RecordBatch) -> np.ndarray:
    tags = pa.array(NOUN.values, pa.large_string())
    return pc.is_in(types["pos"], tags).to_numpy(zero_copy_only=False)


def _view_key(comparison: Comparison) -> tuple[str, bool, bool]:
    return comparison.attribute, comparison.ignore_case, comparison.ignore_accents


def _comparisons(test: Test) -> Iterator[Comparison]:
    if isinstance(test, Comparison):
        yield test
    else:
        for inner in (test.test,) if isinstance(test, Not) else test.tests:
            yield from _comparisons(inner)


def _packed(bits: np.ndarray) -> np.ndarray:
    padding = [(0, 0)] * (bits.ndim - 1) + [(0, -bits.shape[-1] % 64)]
    packed = np.packbits(np.pad(bits, padding), axis=-1, bitorder="little")
    return np.ascontiguousarray(packed).view(np.uint64)
