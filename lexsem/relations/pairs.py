"""Lists of word pairs, with their relations and domains."""

import re
from collections.abc import Sequence
from fnmatch import filter as filter_names
from pathlib import Path

from lexsem.errors import LexsemError
from lexsem.lists import ListSource, Pair, name_of, read_pairs

# Written for the demo by a language model: model-labelled, and no basis for a score.
DEMO_PAIRS = Path(__file__).parent / "data" / "demo-pairs.tsv"

_NO_RELATION = re.compile(r"random(-\w+)?|false|none|no|no[ _-]?relation|unrelated", re.IGNORECASE)


def means_no_relation(label: str) -> bool:
    return bool(_NO_RELATION.fullmatch(label))


def plain_word(word: str) -> str:
    """A word without BLESS's part-of-speech mark, which would give two relations away."""
    word = word.lower()
    return word[:-2] if len(word) > 2 and word.endswith(("-n", "-j", "-v")) else word


def load_pairs(
    source: ListSource,
    labelled: bool = True,
    drop_labels: Sequence[str] = (),
    must_drop: bool = True,
) -> list[Pair]:
    """Rows of word1, word2, relation and perhaps domain, from a file or a Python object.

    `drop_labels` are labels to leave out, or patterns such as `random-*`. With `must_drop`,
    one that matches nothing is an error.
    """
    name, rows = name_of(source), read_pairs(source, labelled)
    labels, dropped = sorted({row.relation for row in rows}), set()
    for pattern in (part for given in drop_labels for part in given.split(",")):
        # "random" also stands for BLESS's random-n, random-j and random-v.
        forms = {label: (label.lower(), plain_word(label)) for label in labels}
        found = {label for label in labels if filter_names(forms[label], pattern.strip().lower())}
        if must_drop and not found:
            raise LexsemError(f"{name}: no label {pattern!r} to drop. It has {', '.join(labels)}.")
        dropped |= found
    if len(dropped) == len(labels):
        raise LexsemError(f"{name}: --drop-labels leaves no pair. Drop fewer labels.")
    return [
        Pair(plain_word(row.word1), plain_word(row.word2), row.relation, row.domain)
        for row in rows
        if row.relation not in dropped
    ]
