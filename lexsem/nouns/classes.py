"""Classes as data: lexicographer files, root synsets or plain word lists."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from lexsem.corpus.streams import read_text
from lexsem.errors import LexsemError
from lexsem.lists import ListSource, is_path, read_words
from lexsem.nouns.senses import Senses, senses_of
from lexsem.wordnet import POS, WordNet
from lexsem.wordnet.graph import lemma_key

DEFAULT_CLASSES = Path(__file__).parent / "data" / "classes.toml"
MAIN_SENSES = 0.5  # the share of a word's uses that makes it a member
_KEYS = ("lexfiles", "roots", "members", "non_members", "size", "meaning")

# Items such as "FOOD=noun.food" and TOML files, or a dict such as {"FOOD": ["bread", "rice"]}.
Definitions: TypeAlias = "str | Path | Sequence[Any] | Mapping[str, NounClass | ListSource]"


@dataclass
class NounClass:
    lexfiles: list[str] = field(default_factory=list)
    roots: list[str] = field(default_factory=list)
    members: list[str] = field(default_factory=list)
    non_members: list[str] = field(default_factory=list)
    size: int = 250  # how many members to draw from WordNet
    meaning: str = ""  # for readers of the lexicon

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

    def shares(self, wordnet: WordNet, nouns: Sequence[str]) -> np.ndarray:
        """How many of each noun's uses its senses in the class stand for; NaN if it has none."""
        senses, listed = _common_senses(wordnet, tuple(nouns))
        return np.where(listed, senses @ self.synsets(wordnet).astype(np.float32), np.nan)

    def membership(
        self, wordnet: WordNet, nouns: Sequence[str], first_sense: bool = False
    ) -> np.ndarray:
        """1 for a member by its main senses or its first, 0 for a noun with no sense in the
        class, and -1 for any other."""
        shares = self.shares(wordnet, nouns)
        member = shares >= MAIN_SENSES
        if first_sense:
            is_name = wordnet.sense_capital | wordnet.is_instance[wordnet.sense_synset]
            senses = np.flatnonzero((wordnet.sense_pos == POS.index("n")) & (is_name == 0))
            first = senses[np.diff(wordnet.sense_lemma[senses], prepend=-1) > 0]
            inside = wordnet.sense_lemma[first[self.synsets(wordnet)[wordnet.sense_synset[first]]]]
            member = np.isin([wordnet.lemma_ids.get(lemma_key(n), -1) for n in nouns], inside)
        return np.select([member & (shares > 0), shares == 0], [1, 0], -1)


@lru_cache(2)
def _common_senses(wordnet: WordNet, nouns: tuple[str, ...]) -> Senses:
    """Each class asks about the same nouns."""
    return senses_of(wordnet, nouns, names=False)


def load_classes(definitions: Definitions = ()) -> dict[str, NounClass]:
    """Classes from TOML files, `NAME=SOURCE` items and dicts. With none, the default five.

    A source is a lexicographer file, a synset or a list of terms. A bare `NAME` is one of the five.
    """
    classes: dict[str, NounClass] = {}
    is_single = isinstance(definitions, str | Path | Mapping)
    items: Any = [definitions] if is_single and definitions else definitions
    for definition in items or [DEFAULT_CLASSES]:
        if isinstance(definition, Mapping):
            classes |= {class_name(name): _of_object(name, of) for name, of in definition.items()}
            continue
        name, equals, source = str(definition).partition("=")
        if Path(definition).is_file():
            classes |= _read_file(Path(definition))
        elif equals:
            _add_source(classes.setdefault(class_name(name), NounClass()), source)
        elif name.upper() in (defaults := _read_file(DEFAULT_CLASSES)):
            classes[name.upper()] = defaults[name.upper()]
        else:
            raise LexsemError(
                f"{str(definition)!r} is no file, and none of {', '.join(defaults)}. Define a"
                " class as FOOD=noun.food, FOOD=food.n.01 or FOOD=words.txt, or in a TOML file."
            )
    return classes


def _of_object(name: str, source: Any) -> NounClass:
    if isinstance(source, NounClass):
        return source
    if isinstance(source, Mapping) and source.keys() <= set(_KEYS):
        return _parse(Path("classes"), name, source)
    noun_class = NounClass()
    if is_path(source):
        _add_source(noun_class, str(source))
    elif isinstance(source, Mapping) and all(isinstance(v, bool | int) for v in source.values()):
        noun_class.members = [term for term, member in source.items() if member]
        noun_class.non_members = [term for term, member in source.items() if not member]
    else:
        noun_class.members = read_words(source, keep_case=True)
    return noun_class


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
        noun_class.members += read_words(path, keep_case=True)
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
        elif key == "meaning":
            values[key] = str(value)
        elif isinstance(value, str):
            values[key] = read_words(path.parent / value, keep_case=True) if words else [value]
        elif isinstance(value, list) and all(isinstance(item, str) for item in value):
            values[key] = value
        else:
            raise LexsemError(f"{place}: {key} must be a list of strings, not {value!r}.")
    noun_class = NounClass(**values)
    if not (noun_class.in_wordnet or noun_class.members):
        raise LexsemError(f"{place}: give lexfiles, roots or members.")
    if both := {*map(str.lower, noun_class.members)} & {*map(str.lower, noun_class.non_members)}:
        raise LexsemError(f"{place}: {min(both)!r} is both a member and not. Remove one.")
    return noun_class
