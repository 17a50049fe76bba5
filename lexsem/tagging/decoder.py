"""Left-to-right tagging with a one-layer network, in integers so that every machine agrees.

The hidden layer is a sum of stored rows: one for each word of the window, and one for each
memory of earlier tags. Only a word's candidate tags are scored, and a word with one needs no sum.
"""

import numpy as np

from lexsem.kernels import kernel, lowest_bit

HIDDEN = 128
BEFORE, WINDOW = 2, 5  # words before the one being tagged, and words in all
EDGE = 0  # the word id of what lies outside the sentence

# Each memory holds the latest tag of some kind. One more holds the tag before the last.
_MEMORIES = {
    "any": lambda tag: True,
    "no adverb": lambda tag: tag not in ("RB", "RBR", "RBS", "HYPH"),
    "verb": lambda tag: tag.startswith("VB") or tag in ("MD", "TO"),
    "clause": lambda tag: tag.startswith(("VB", "W")) or tag in ("MD", "TO", "IN", "CC", ",", ":"),
    "quote": lambda tag: tag in ("``", "''"),
}
MEMORIES = len(_MEMORIES) + 1


def memory_masks(tags: list[str]) -> np.ndarray:
    """For each tag, a bit for each memory that it enters."""
    tests = list(_MEMORIES.values())
    return np.array([sum(test(tag) << k for k, test in enumerate(tests)) for tag in tags])


@kernel
def _remember(memory: int, tag: int, mask: int) -> int:
    """Memories are the bytes of one integer, and each holds a tag plus one."""
    older = memory & 0xFF
    for k in range(MEMORIES - 1):
        entered = -(mask >> k & 1) & 0xFF << 8 * k
        memory = memory & ~entered | tag + 1 << 8 * k & entered
    return memory & ~(0xFF << 8 * (MEMORIES - 1)) | older << 8 * (MEMORIES - 1)


@kernel
def memories(tags: np.ndarray, sentences: np.ndarray, masks: np.ndarray) -> np.ndarray:
    """What `decode` would remember at each token, had it chosen these tags."""
    result = np.empty(len(tags), np.int64)
    for sentence in range(len(sentences) - 1):
        memory = 0
        for token in range(sentences[sentence], sentences[sentence + 1]):
            result[token] = memory
            memory = _remember(memory, np.int64(tags[token]), masks[tags[token]])
    return result


@kernel
def decode(
    words: np.ndarray,
    sentences: np.ndarray,
    rows: np.ndarray,
    candidates: np.ndarray,
    history: np.ndarray,
    masks: np.ndarray,
    output: np.ndarray,
    bias: np.ndarray,
    tags: np.ndarray,
) -> None:
    """Fill `tags`. `rows` is (word, WINDOW, HIDDEN); `history` is (MEMORIES, tag + 1, HIDDEN)."""
    hidden = np.empty(HIDDEN, np.int16)
    window = np.empty(WINDOW, np.uint32)
    for sentence in range(len(sentences) - 1):
        start, end = sentences[sentence], sentences[sentence + 1]
        memory = 0
        for token in range(start, end):
            left = candidates[np.uint32(words[token])]
            best = lowest_bit(left)
            if left & left - np.uint64(1):
                for k in range(WINDOW):
                    at = token + k - BEFORE
                    window[k] = words[np.uint64(at)] if start <= at < end else EDGE
                for h in range(HIDDEN):
                    total = np.int16(0)
                    for k in range(WINDOW):
                        total = np.int16(total + rows[window[k], k, h])
                    for k in range(MEMORIES):
                        total = np.int16(total + history[k, np.uint8(memory >> 8 * k), h])
                    hidden[h] = max(total, np.int16(0))
                top = -(1 << 62)
                while left:
                    tag = np.uint8(lowest_bit(left))
                    left &= left - np.uint64(1)
                    score = bias[tag]
                    for h in range(HIDDEN):
                        score = np.int32(score + np.int32(hidden[h]) * np.int32(output[tag, h]))
                    top = max(top, np.int64(score) << 8 | tag)
                best = top & 0xFF
            tags[token] = best
            memory = _remember(memory, best, masks[best])
