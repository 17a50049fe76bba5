"""Acronyms that a text defines, as in "magnetic resonance imaging (MRI)".

After Schwartz and Hearst (2003): the long form starts with the acronym's first letter, and holds
its other letters in order. Here the long form must also be a candidate term.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.kernels import kernel
from lexsem.terms.spelling import buffers, mask, matches

SHORT_FORM = r"^[^ ]{0,5}\p{Lu}[^ ]{0,5}[\p{Lu}\d][^ ]{0,4}$"
_SPACE = ord(" ")

Sites = tuple[np.ndarray, np.ndarray]  # The offsets of opening brackets, and a row at each.


def definitions(
    keys: pa.Array, forms: pa.Array, inside: Sites, before: Sites
) -> tuple[np.ndarray, np.ndarray]:
    """The rows of acronyms and of their long forms, among candidates in and before brackets."""
    is_short = matches(forms.take(inside[1]), SHORT_FORM)
    at_bracket = pc.index_in(pa.array(before[0]), pa.array(inside[0][is_short]))
    has_short = mask(at_bracket.is_valid())
    brackets, long = before[0][has_short], before[1][has_short]
    short = inside[1][is_short][at_bracket.drop_null().to_numpy()]
    costs = _costs(
        *buffers(pc.utf8_lower(keys.take(short))), *buffers(pc.utf8_lower(keys.take(long)))
    )
    order = np.lexsort((costs, brackets))
    order = order[costs[order] >= 0]
    best = order[np.unique(brackets[order], return_index=True)[1]]
    return short[best], long[best]


@kernel
def _costs(
    shorts: np.ndarray, short_bounds: np.ndarray, longs: np.ndarray, long_bounds: np.ndarray
) -> np.ndarray:
    """How far each long form's words differ in number from its acronym's letters, or -1."""
    costs = np.full(len(short_bounds) - 1, -1, np.int64)
    for pair in range(len(costs)):
        short = shorts[short_bounds[pair] : short_bounds[pair + 1]]
        short, long = short[short != _SPACE], longs[long_bounds[pair] : long_bounds[pair + 1]]
        if len(short) < 2 or len(long) < 2 * len(short) or long[0] != short[0]:
            continue
        matched, words = 0, 1
        for letter in long:
            matched += matched < len(short) and letter == short[matched]
            words += letter == _SPACE
        if matched == len(short) and words <= len(short) + 2:
            costs[pair] = abs(words - len(short))
    return costs
