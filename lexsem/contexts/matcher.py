"""Token batches -> hits. Counts, collocates and concordance lines all come from here."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexsem.batch import MAX_SENTENCE_TOKENS, TokenBatch
from lexsem.contexts.automaton import Automaton
from lexsem.contexts.classes import EDGE_CLASS, Classes
from lexsem.interning import scramble
from lexsem.kernels import inlined, kernel, lowest_bit

_ONE = np.uint64(1)
_HITS = 1 << 18
# With `[]*`, every target would walk a long sentence from end to end. So a walk notes how it ended
# from one token in this many, and later walks that arrive there in the same state stop.
_STRIDE = 64
_MEMO_ROWS = 1 << 10


class Spans(NamedTuple):
    """Targets of one or more tokens, which may nest and overlap."""

    starts: np.ndarray  # The first token of each, as an int32 offset in the batch.
    heads: np.ndarray  # The last token, ascending.
    nouns: np.ndarray  # An id that is passed on to the hits.

    def where(self, chosen: np.ndarray) -> "Spans":
        return Spans(*(column[chosen] for column in self))


class Hits(NamedTuple):
    """One entry for each target and context, or for each target, other token and relation."""

    tokens: np.ndarray  # The target's last token, as an offset in the batch. Ascending.
    contexts: np.ndarray
    others: np.ndarray  # The token in the `other:` slot, or -1.
    starts: np.ndarray  # The target's first token.
    nouns: np.ndarray  # From the spans that were given, or else the token's type.


class Matcher:
    def __init__(self, automaton: Automaton) -> None:
        self._automaton = automaton
        self._classes = Classes(automaton)
        # A walk for each side, and one more from each token that fills an `other:` slot.
        walks = 2 + MAX_SENTENCE_TOKENS * bool(automaton.others.any())
        self._states = np.empty((walks, automaton.follow.shape[2]), np.uint64)
        self._accepted = np.empty((walks, automaton.accepts.shape[2]), np.uint64)

    def hits(
        self, batch: TokenBatch, allowed: np.ndarray | None = None, spans: Spans | None = None
    ) -> Iterator[Hits]:
        """The batch's hits, in pieces of bounded size.

        The targets are `spans`, each tested as its last token would be as a common noun. Without
        them, they are single tokens, and `allowed` is a mask of their types.
        """
        classes, automaton = self._classes.of_types(batch.vocabulary), self._automaton
        if spans is None:
            is_target = np.bitwise_or.reduce(self._classes.targets, axis=1)[classes] != 0
            chosen = (is_target if allowed is None else is_target & allowed)[batch.types]
            tokens = np.flatnonzero(chosen).astype(np.int32)
            spans = Spans(tokens, tokens, batch.types[tokens])
            target_classes = classes.take(spans.nouns)
        else:
            target_classes = self._classes.as_nouns(batch.vocabulary, batch.types.take(spans.heads))
        targets = np.stack([*spans, target_classes], axis=1, dtype=np.int32)
        token_classes, done, room = classes.take(batch.types), 0, _HITS
        # A row is a place, a state and what it accepts. It cannot hold the `other:` tokens ahead.
        width = 1 + self._states.shape[1] + self._accepted.shape[1]
        memo = np.zeros((0 if automaton.others.any() else _MEMO_ROWS, width), np.uint64)
        while done < len(targets):
            found = np.empty((len(Hits._fields), room), np.int32)
            count, finished = _match(
                token_classes,
                batch.sentences,
                targets[done:],
                (self._classes.masks, self._classes.targets),
                (automaton.follow, automaton.accepts, automaton.others),
                automaton.edge_steps,
                automaton.query_contexts,
                (self._states, self._accepted, memo),
                _STRIDE,
                found,
            )
            done, room = done + finished, room if finished else 2 * room
            yield Hits(*found[:, :count])


@inlined
def advance(
    state: np.ndarray,
    accepted: np.ndarray,
    following: np.ndarray,
    follow: np.ndarray,
    accepts: np.ndarray,
) -> None:
    """Add what `state` accepts to `accepted`, and put what may follow it in `following`."""
    for word in range(len(following)):
        following[word] = 0
    for word in range(len(state)):
        bits = state[word]
        while bits:
            position = 64 * word + lowest_bit(bits)
            bits &= bits - _ONE
            for i in range(len(following)):
                following[i] |= follow[position, i]
            for i in range(len(accepted)):
                accepted[i] |= accepts[position, i]


@inlined
def _look_up(memo: np.ndarray, place: int, state: np.ndarray) -> tuple[np.int64, bool]:
    """The row for this place and state, and whether it holds them."""
    mixed = np.uint64(place)
    for word in range(len(state)):
        mixed = scramble(mixed + state[word])
    row = np.int64(mixed % np.uint64(len(memo)))
    is_known = memo[row, 0] == np.uint64(place)
    for word in range(len(state)):
        is_known &= memo[row, 1 + word] == state[word]
    return row, is_known


@inlined
def _exchange(accepted: np.ndarray, noted: np.ndarray, keep: bool) -> None:
    """Put `accepted` in `noted`, and take what was there, in addition if `keep`."""
    for word in range(len(accepted)):
        noted[word], accepted[word] = accepted[word], noted[word] | accepted[word] * np.uint64(keep)


@inlined
def _walk_all(
    classes: np.ndarray,
    target: tuple[int, int],
    bounds: tuple[int, int],
    masks: np.ndarray,
    automaton: tuple[np.ndarray, np.ndarray, np.ndarray],
    edge_steps: int,
    states: np.ndarray,
    accepted: np.ndarray,
    following: np.ndarray,
    origins: np.ndarray,
    memo: np.ndarray,
    stride: int,
) -> int:
    """Walk both ways from the target's ends, then on from each `other:` token. Counts the walks."""
    follow, accepts, others = automaton
    walk, walks = 0, 2
    while walk < walks:
        state, at = states[walk], target[walk] if walk < 2 else origins[walk]
        side = walk if walk < 2 else np.int64(at > target[1])
        if walk < 2:
            for word in range(len(state)):
                state[word] = word == 0
        for word in range(accepted.shape[1]):
            accepted[walk, word] = 0
        left = at - bounds[0] if side == 0 else bounds[1] - 1 - at  # Tokens yet to read.
        alive, noted, ending = _ONE, -1, 1 + len(state)
        while alive:
            advance(state, accepted[walk], following, follow[side], accepts[side])
            if left == -edge_steps:
                break
            at, left = at + 2 * side - 1, left - 1
            kind = classes[at] if left >= 0 else EDGE_CLASS
            alive = filled = np.uint64(0)
            for word in range(len(state)):
                following[word] &= masks[kind, side, word]
                state[word] = following[word] & ~others[side, word]
                alive |= state[word]
                filled |= following[word] & others[side, word]
            if filled:
                for word in range(len(state)):
                    states[walks, word] = following[word] & others[side, word]
                origins[walks] = at
                walks += 1
            if alive and at & (stride - 1) == 0 and left >= 0 and len(memo):
                row, is_known = _look_up(memo, 2 * at + side + 1, state)
                if is_known:
                    for word in range(accepted.shape[1]):
                        accepted[walk, word] |= memo[row, ending + word]
                    break
                if noted < 0:  # The row keeps what was accepted so far, until the walk ends.
                    noted, memo[row, 0] = row, 2 * at + side + 1
                    for word in range(memo.shape[1] - 1):
                        memo[row, 1 + word] = state[word] if word < len(state) else 0
                    _exchange(accepted[walk], memo[row, ending:], False)
        if noted >= 0:
            _exchange(accepted[walk], memo[noted, ending:], True)
        walk += 1
    return walks


@kernel
def _match(
    classes: np.ndarray,
    sentences: np.ndarray,
    targets: np.ndarray,
    tests: tuple[np.ndarray, np.ndarray],
    automaton: tuple[np.ndarray, np.ndarray, np.ndarray],
    edge_steps: int,
    query_contexts: np.ndarray,
    scratch: tuple[np.ndarray, np.ndarray, np.ndarray],
    stride: int,
    found: np.ndarray,
) -> tuple[int, int]:
    """Fill `found` until it is full. Returns the numbers of hits and of finished targets."""
    (masks, target_masks), (states, accepted, memo) = tests, scratch
    following, origins = np.empty(states.shape[1], np.uint64), np.empty(len(states), np.int64)
    sentence = np.searchsorted(sentences, targets[0, 1], "right") - 1
    count = 0
    for number in range(len(targets)):
        start, target, before = np.int64(targets[number, 0]), np.int64(targets[number, 1]), count
        noun, target_class = targets[number, 2], targets[number, 3]
        while sentences[sentence + 1] <= target:
            sentence += 1
        bounds = sentences[sentence], sentences[sentence + 1]
        walks = _walk_all(
            classes,
            (start, target),
            bounds,
            masks,
            automaton,
            edge_steps,
            states,
            accepted,
            following,
            origins,
            memo,
            stride,
        )
        for walk in range(1, walks):
            other = -1 if walk == 1 else origins[walk]
            opposite = np.int64(0 <= other < target)
            context = -1
            for word in range(accepted.shape[1]):
                bits = accepted[walk, word] & accepted[opposite, word]
                bits &= target_masks[target_class, word]
                while bits:
                    matched = query_contexts[64 * word + lowest_bit(bits)]
                    bits &= bits - _ONE
                    if count == found.shape[1]:
                        return before, number
                    found[0, count], found[1, count], found[2, count] = target, matched, other
                    found[3, count], found[4, count] = start, noun
                    count += matched != context
                    context = matched
    return count, len(targets)
