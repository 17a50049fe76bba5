"""Balanced, seeded gold lists, drawn from WordNet or filled out from the corpus."""

import io
import logging
import zlib
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from lexsem.errors import LexsemError, TooLittleData
from lexsem.lists import (
    HEAD_ROWS,
    Label,
    ListSource,
    is_path,
    read_gold,
    read_rows,
    read_words,
    write_tsv,
)
from lexsem.nouns.classes import Definitions, NounClass, class_name, load_classes
from lexsem.nouns.tables import NounTables
from lexsem.wordnet import load_wordnet

log = logging.getLogger(__name__)

# With no floor given, the highest of these that leaves half of the members asked for.
FLOORS = (50, 20, 10, 5, 3, 1)
MAX_CANDIDATES = 30_000  # frequent nouns to draw from


def gold_lists(
    tables: Path | str | None = None,
    classes: Definitions = (),
    exclude: Sequence[ListSource] = (),
    **options: Any,
) -> list[Label]:
    """`draw_gold` on files. A class of members alone gets random nouns as its non-members."""
    corpus = NounTables(tables) if tables else None
    if options.get("min_freq") and not corpus:
        raise LexsemError("--min-freq needs a corpus. Give --tables.")
    excluded = {label.noun.lower() for path in exclude for label in read_labels(path)}
    labels = draw_gold(load_classes(classes), corpus, exclude=excluded, **options)
    typed = [label.noun for label in labels]
    nouns = corpus.resolver.resolve_all(typed) if corpus else [None] * len(labels)
    pairs = zip(labels, nouns, strict=True)
    labels = [label._replace(noun=noun or label.noun.lower()) for label, noun in pairs]
    completed = []
    for name, group in groupby(labels, lambda label: label.noun_class):
        completed += (found := list(group))
        if all(label.member for label in found):
            members = [label.noun for label in found]
            if not corpus or (rows := corpus.rows(members)).max() < 0:
                raise LexsemError(f"To draw non-members of {name}, give --tables with its words.")
            taken = corpus.rows([*members, *excluded])
            random = generator(options.get("seed", 0), name)
            others = corpus.nouns.take(corpus.peers(rows[rows >= 0], len(rows), taken, random))
            completed += [Label(noun, name, False) for noun in sorted(others.to_pylist())]
            log.info("The non-members of %s are random nouns: check them.", name)
    return completed


def write_gold(labels: Sequence[Label], target: Path | BinaryIO) -> None:
    """Write to a stream or a new file."""
    text = io.BytesIO()
    write_tsv(text, dict(zip(("noun", "class", "member"), zip(*labels, strict=True), strict=True)))
    if not isinstance(target, Path):
        target.write(text.getvalue())
    elif not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(text.getvalue())
    elif not target.is_file() or target.read_bytes() != text.getvalue():
        raise LexsemError(f"{target} exists. Move it, or choose another name.")


def draw_gold(
    classes: Mapping[str, NounClass],
    corpus: NounTables | None = None,
    *,
    first_sense: bool = False,
    size: int | None = None,
    min_freq: int | None = None,
    exclude: Collection[str] = (),
    seed: int = 0,
) -> list[Label]:
    """Members of each class, and as many nouns with no sense in it.

    Listed words are always taken. A class that WordNet does not define has only those.
    """
    nouns: Sequence[str] = []
    freq = np.zeros(0)
    if any(noun_class.in_wordnet for noun_class in classes.values()):
        if corpus:
            rows = np.flatnonzero(corpus.is_entry & (corpus.freq >= (min_freq or 1)))
            rows = rows if min_freq else rows[:MAX_CANDIDATES]
            nouns, freq = corpus.nouns.take(rows).to_pylist(), corpus.freq[rows]
        else:
            nouns = sorted(load_wordnet().frequencies("n"))
            freq = np.full(len(nouns), np.inf)
        plain = [at for at, noun in enumerate(nouns) if len(noun) > 2 and noun.isalpha()]
        nouns, freq = [nouns[at] for at in plain], freq[plain]
    excluded = set(exclude)
    labels = []
    for name, noun_class in classes.items():
        members = [noun for noun in dict.fromkeys(noun_class.members) if noun not in excluded]
        others = [noun for noun in dict.fromkeys(noun_class.non_members) if noun not in excluded]
        if noun_class.in_wordnet:
            taken = excluded.union(map(str.lower, [*members, *others]))
            free = np.array([noun not in taken for noun in nouns], bool)
            verdicts = np.where(free, noun_class.membership(load_wordnet(), nouns, first_sense), -1)
            wanted = size or noun_class.size
            enough = (at for at in FLOORS if 2 * np.sum(freq[verdicts == 1] >= at) >= wanted)
            verdicts[freq < (min_freq or next(enough, FLOORS[-1]))] = -1
            inside, outside = (
                generator(seed, name).permutation(np.flatnonzero(verdicts == verdict))
                for verdict in (1, 0)
            )
            count = max(0, min(wanted, len(inside), len(outside) + len(others) - len(members)))
            members += [nouns[at] for at in inside[:count]]
            others += [nouns[at] for at in outside[: max(0, len(members) - len(others))]]
        if not members:
            raise TooLittleData(
                f"No noun is left for {name}. Lower --min-freq, exclude fewer or use more text."
            )
        found = dict.fromkeys(members, True) | dict.fromkeys(others, False)
        labels += [Label(noun, name, found[noun]) for noun in sorted(found)]
    return labels


def read_labels(source: ListSource) -> list[Label]:
    """A gold list, or a plain list of the members of a class that is named after the file."""
    head = zip(range(HEAD_ROWS), read_rows(source), strict=False)
    if is_path(source) and all(len(row.cells) == 1 for _, row in head):
        name = class_name(Path(source).stem)
        return [Label(noun, name, True) for noun in read_words(source, keep_case=True)]
    labels = read_gold(source, keep_case=True)
    return [label._replace(noun_class=class_name(label.noun_class)) for label in labels]


def generator(seed: int, name: str) -> np.random.Generator:
    """Random numbers for one class, which do not depend on the other classes."""
    return np.random.default_rng([seed, zlib.crc32(name.encode())])
