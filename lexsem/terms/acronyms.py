"""Acronyms that a text defines, as in "magnetic resonance imaging (MRI)".

After Schwartz and Hearst (2003): the long form starts with the acronym's first letter, and holds
its other letters in order. Here the long form must also be a candidate term.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.kernels import kernel
from lexsem.terms.spelling import buffers, mask, matches, plain_words

SHORT_FORM = r"^[^ ]{0,5}\p{Lu}[^ ]{0,5}[\p{Lu}\d][^ ]{0,4}$"
_SPACE, _HYPHEN = b" -"


def definitions(
    short_forms: pa.Array, short_places: np.ndarray, long_forms: pa.Array, long_places: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Which candidates in brackets are acronyms, and of which candidates before the brackets.

    A place is the offset of the opening bracket.
    """
    acronyms = np.flatnonzero(matches(short_forms, SHORT_FORM))
    at_bracket = pc.index_in(pa.array(long_places), pa.array(short_places[acronyms]))
    long = np.flatnonzero(mask(at_bracket.is_valid()))
    short = acronyms[at_bracket.drop_null().to_numpy()]
    costs = _costs(
        *buffers(pc.utf8_lower(pc.ascii_rtrim(short_forms.take(short), "s"))),
        *buffers(plain_words(long_forms.take(long))),
    )
    order = np.lexsort((costs, long_places[long]))
    order = order[costs[order] >= 0]
    best = order[np.unique(long_places[long[order]], return_index=True)[1]]
    return short[best], long[best]


@kernel
def _costs(
    shorts: np.ndarray, short_bounds: np.ndarray, longs: np.ndarray, long_bounds: np.ndarray
) -> np.ndarray:
    """How far each long form's words differ in number from its acronym's letters, or -1."""
    costs = np.full(len(short_bounds) - 1, -1, np.int64)
    for pair in range(len(costs)):
        short = shorts[short_bounds[pair] : short_bounds[pair + 1]]
        short, long = short[short != _HYPHEN], longs[long_bounds[pair] : long_bounds[pair + 1]]
        if len(short) < 2 or len(long) < 2 * len(short) or long[0] != short[0]:
            continue
        matched, words = 0, 1
        for letter in long:
            matched += matched < len(short) and letter == short[matched]
            words += letter == _SPACE
        if matched == len(short) and words <= len(short) + 2:
            costs[pair] = abs(words - len(short))
    return costs
