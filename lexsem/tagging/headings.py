"""Sentences in Title Case or in capitals, whose capitals say nothing about names."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.kernels import kernel

NEUTRAL, LOWER, TITLE, UPPER = range(4)
# With fewer words, a line is as often a name as a heading: "Main Street Cafe".
MIN_WORDS = 4

# These stay small in a title.
_MINOR_WORDS = """a an the and but or nor for of in on at to by as with from into onto upon via per
    vs vs. versus over after before between among during through without within against about under
    than 's ’s n't n’t"""
_MINOR = pa.array(_MINOR_WORDS.split(), pa.large_string())


def casing_of(words: pa.Array) -> np.ndarray:
    """For each word, how it is written. Marks, numbers, minor words and "mRNA" are neutral."""
    casing = np.full(len(words), NEUTRAL, np.uint8)
    masks = {
        LOWER: pc.and_not(pc.utf8_is_lower(words), pc.is_in(words, _MINOR)),
        UPPER: pc.utf8_is_upper(words),
        TITLE: pc.utf8_is_title(words),
    }
    for value, mask in masks.items():
        casing[mask.to_numpy(zero_copy_only=False)] = value
    casing[pc.binary_length(words).to_numpy() < 2] = NEUTRAL
    return casing


@kernel
def heading_tokens(words: np.ndarray, sentences: np.ndarray, casing: np.ndarray) -> np.ndarray:
    """The tokens that would be in lower case in running text, if they are no names."""
    tokens, found = np.empty(len(words), np.int64), 0
    for sentence in range(len(sentences) - 1):
        start, end = sentences[sentence], sentences[sentence + 1]
        titles = uppers = small = 0
        for token in range(start, end):
            kind = casing[words[token]]
            titles += kind == TITLE
            uppers += kind == UPPER
            small += kind == LOWER
            if small > 1:
                break
        # A long title may have one small word, as in "Double-blind".
        if small > 1 or titles + uppers < MIN_WORDS + 3 * small:
            continue
        lowered = TITLE if titles else UPPER  # Among titles, capitals are an acronym.
        for token in range(start, end):
            if casing[words[token]] == lowered:
                tokens[found] = token
                found += 1
    return tokens[:found]
