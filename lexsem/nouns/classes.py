"""Classes as data: lexicographer files, root synsets or plain word lists."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from lexsem.corpus.streams import read_text
from lexsem.errors import LexsemError
from lexsem.lists import read_words
from lexsem.wordnet import POS, WordNet

DEFAULT_CLASSES = Path(__file__).parent / "data" / "classes.toml"
_KEYS = ("lexfiles", "roots", "members", "non_members", "size")


@dataclass
class NounClass:
    lexfiles: list[str] = field(default_factory=list)
    roots: list[str] = field(default_factory=list)
    members: list[str] = field(default_factory=list)
    non_members: list[str] = field(default_factory=list)
    size: int = 250  # how many members to draw from WordNet

    @property
    def in_wordnet(self) -> bool:
        return bool(self.lexfiles or self.roots)

    def synsets(self, wordnet: WordNet) -> np.ndarray:
        """A mask over synsets, without named instances."""
        mask = wordnet.closure(map(wordnet.synset, self.roots), "hyponym")
        for lexfile in self.lexfiles:
            if lexfile not in wordnet.lexfiles:
                allowed = ", ".join(name for name in wordnet.lexfiles if name.startswith("noun"))
                raise LexsemError(f"WordNet has no file {lexfile!r}. Choose from {allowed}.")
            mask |= wordnet.synset_lexfile == wordnet.lexfiles.index(lexfile)
        return mask & ~wordnet.is_instance

    def membership(
        self, wordnet: WordNet, nouns: Sequence[str], first_sense: bool = False
    ) -> np.ndarray:
        """1 for a member, 0 for a noun with no sense in the class, and -1 if WordNet cannot say."""
        is_name = wordnet.sense_capital | wordnet.is_instance[wordnet.sense_synset]
        senses = np.flatnonzero((wordnet.sense_pos == POS.index("n")) & (is_name == 0))
        lemmas = wordnet.sense_lemma[senses]
        inside = self.synsets(wordnet)[wordnet.sense_synset[senses]]
        verdicts = np.full(len(wordnet.lemmas) + 1, -1, np.int8)  # the last is for other words
        verdicts[lemmas] = 0
        verdicts[lemmas[inside]] = -1 if first_sense else 1
        verdicts[lemmas[inside & (np.diff(lemmas, prepend=-1) > 0)]] = 1
        return verdicts[[wordnet.lemma_ids.get(noun, -1) for noun in nouns]]


def wordnet_verdicts(
    noun_class: NounClass, wordnet: WordNet, labels: Mapping[str, bool], nouns: Sequence[str]
) -> np.ndarray | None:
    """The `membership` of `nouns`, if nine in ten of the labels follow one rule of WordNet's."""
    for first_sense in (True, False):
        verdicts = noun_class.membership(wordnet, [*labels, *nouns], first_sense)
        if np.mean(verdicts[: len(labels)] == list(labels.values())) >= 0.9:
            return verdicts[len(labels) :]
    return None


def load_classes(definitions: Sequence[str | Path] = ()) -> dict[str, NounClass]:
    """Classes from TOML files and from `NAME=SOURCE` items. With neither, the paper's five.

    A source is a lexicographer file, a synset or the path of a word list. A bare `NAME` is one of
    the paper's classes.
    """
    classes: dict[str, NounClass] = {}
    for definition in map(str, definitions or [DEFAULT_CLASSES]):
        name, equals, source = definition.partition("=")
        if Path(definition).is_file():
            classes |= _read_file(Path(definition))
        elif equals:
            _add_source(classes.setdefault(class_name(name), NounClass()), source)
        elif name.upper() in (defaults := _read_file(DEFAULT_CLASSES)):
            classes[name.upper()] = defaults[name.upper()]
        else:
            raise LexsemError(
                f"{definition!r} is no file, and none of {', '.join(defaults)}. Define a class "
                "as FOOD=noun.food, FOOD=food.n.01 or FOOD=words.txt, or in a TOML file."
            )
    return classes


def class_synsets(wordnet: WordNet, classes_file: Path | None = None) -> dict[str, np.ndarray]:
    """A mask over synsets for each class that WordNet defines."""
    classes = load_classes([classes_file] if classes_file else [])
    return {name: found.synsets(wordnet) for name, found in classes.items() if found.in_wordnet}


def class_name(text: str) -> str:
    """Names head the lexicon's columns, so they are single words in upper case."""
    if not (name := re.sub(r"[^\w.-]+", "_", text).strip("_.-").upper()):
        raise LexsemError(f"{text!r} cannot name a class. Use letters or digits, as in FOOD.")
    return name


def _add_source(noun_class: NounClass, source: str) -> None:
    path = Path(source).expanduser()
    if path.is_file():
        noun_class.members += read_words(path)
    elif re.fullmatch(r"noun\.\w+", source):
        noun_class.lexfiles.append(source)
    elif re.fullmatch(r".+\.n\.\d+", source):
        noun_class.roots.append(source)
    else:
        raise LexsemError(
            f"{source!r} is no file of words, no lexicographer file (such as noun.food) and no "
            "noun synset (such as food.n.01)."
        )


def _read_file(path: Path) -> dict[str, NounClass]:
    try:
        tables = tomllib.loads(read_text(path, 1 << 24))
    except tomllib.TOMLDecodeError as error:
        raise LexsemError(
            f"{path}: not TOML ({error}). For a word list, write NAME={path}."
        ) from None
    if not tables:
        raise LexsemError(f'{path}: no classes. Write, say, [FOOD] and lexfiles = ["noun.food"].')
    return {class_name(name): _parse(path, name, table) for name, table in tables.items()}


def _parse(path: Path, name: str, table: Any) -> NounClass:
    place = f"{path}, [{name}]"
    if not isinstance(table, Mapping) or not table.keys() <= set(_KEYS):
        raise LexsemError(f"{place}: a class is a table with the keys {', '.join(_KEYS)}.")
    values = dict(table)
    for key, value in table.items():
        words = key.endswith("members")
        if key == "size":
            if not isinstance(value, int) or value < 1:
                raise LexsemError(f"{place}: size must be a positive number, not {value!r}.")
        elif isinstance(value, str):
            values[key] = read_words(path.parent / value) if words else [value]
        elif isinstance(value, list) and all(isinstance(item, str) for item in value):
            values[key] = [item.lower() for item in value] if words else value
        else:
            raise LexsemError(f"{place}: {key} must be a list of strings, not {value!r}.")
    noun_class = NounClass(**values)
    if not (noun_class.in_wordnet or noun_class.members):
        raise LexsemError(f"{place}: give lexfiles, roots or members.")
    if both := set(noun_class.members) & set(noun_class.non_members):
        raise LexsemError(f"{place}: {min(both)!r} is both a member and not. Remove one.")
    return noun_class
