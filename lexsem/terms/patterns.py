"""Token batches -> the stretches that patterns over tags accept as candidate terms."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lexsem import storage
from lexsem.batch import TokenBatch
from lexsem.contexts.automaton import LEFT, compile_contexts
from lexsem.contexts.classes import Classes
from lexsem.contexts.files import load_term_patterns
from lexsem.contexts.matcher import advance
from lexsem.contexts.syntax import Context
from lexsem.errors import LexsemError
from lexsem.kernels import kernel

MAX_TOKENS = 9  # Of a candidate, with its hyphens.
_DEFAULT = Path(__file__).with_name("data") / "patterns.toml"


def load_patterns(path: storage.Path | None = None) -> tuple[Context, ...]:
    if patterns := load_term_patterns(path or _DEFAULT):
        return patterns
    raise LexsemError(
        f"{path} has no patterns for terms. Add some under [terms], as in"
        """ phrase = '[pos="JJ|NN"]* [pos="NNS?"]'."""
    )


class PatternMatcher:
    def __init__(self, patterns: Sequence[Context]) -> None:
        self._automaton = compile_contexts(patterns, nouns_only=False)
        self._classes = Classes(self._automaton)

    def lengths(self, batch: TokenBatch) -> np.ndarray:
        """For each token, bit n is set if a candidate ends there and starts n tokens before."""
        classes = self._classes.of_types(batch.vocabulary).take(batch.types)
        masks = np.ascontiguousarray(self._classes.masks[:, LEFT])
        follow, accepts = self._automaton.follow[LEFT], self._automaton.accepts[LEFT]
        return _lengths(classes, batch.sentences, masks, follow, accepts)


@kernel
def _lengths(
    classes: np.ndarray,
    sentences: np.ndarray,
    masks: np.ndarray,
    follow: np.ndarray,
    accepts: np.ndarray,
) -> np.ndarray:
    lengths = np.zeros(len(classes), np.uint16)
    state, following = np.empty_like(follow[0]), np.empty_like(follow[0])
    accepted = np.empty_like(accepts[0])
    for sentence in range(len(sentences) - 1):
        first = sentences[sentence]
        for head in range(first, sentences[sentence + 1]):
            for word in range(len(state)):
                following[word] = follow[0, word]
            for before in range(min(MAX_TOKENS, head - first + 1)):
                alive = ended = np.uint64(0)
                for word in range(len(state)):
                    state[word] = following[word] & masks[classes[head - before], word]
                    alive |= state[word]
                if not alive:
                    break
                for word in range(len(accepted)):
                    accepted[word] = 0
                advance(state, accepted, following, follow, accepts)
                for word in range(len(accepted)):
                    ended |= accepted[word]
                lengths[head] |= (ended != 0) << before
    return lengths
