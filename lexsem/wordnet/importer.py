"""Turn a WordNet database folder into lexsem's tables, through NLTK's reader."""

import os
import re
import shutil
import tempfile
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import nltk
import numpy as np
from nltk.corpus.reader.wordnet import WordNetCorpusReader, WordNetError
from tqdm import tqdm

from lexsem.errors import LexsemError
from lexsem.wordnet.graph import FORMAT, POS, SYNSET_LINKS, WordNet, load_wordnet
from lexsem.wordnet.ragged import Ragged

_PARTS = ("noun", "verb", "adj", "adv")
_REQUIRED = [f"{kind}.{part}" for kind in ("data", "index") for part in _PARTS]
_OPTIONAL = ["cntlist.rev", "lexnames", *(f"{part}.exc" for part in _PARTS)]
_SENSE_METHODS = {
    "antonym": "antonyms",
    "derivation": "derivationally_related_forms",
    "pertainym": "pertainyms",
}


class _Reader(WordNetCorpusReader):
    def map_wn(self, version: str = "wordnet") -> None:
        """NLTK would look for a second WordNet here, to map other languages onto this one."""


def import_wordnet(folder: str | Path, output: str | Path) -> WordNet:
    """Write the tables of the WordNet in `folder` to the file `output`."""
    output = Path(output)
    if output.exists():
        try:
            load_wordnet(output)
        except LexsemError:
            raise LexsemError(f"{output} exists and is not lexsem's. Choose a new name.") from None
    with _open(Path(folder)) as reader:
        arrays = _tables(reader)
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output.parent) as staging:
        staged = Path(staging, "tables.npz")
        np.savez_compressed(staged, allow_pickle=False, **arrays)
        os.replace(staged, output)
    return load_wordnet(output)


@contextmanager
def _open(folder: Path) -> Iterator[Any]:
    """NLTK reads only plain, private files on its data path, so it gets a copy of the folder."""
    source = folder / "dict" if (folder / "dict").is_dir() else folder
    if missing := [name for name in _REQUIRED if not (source / name).is_file()]:
        raise LexsemError(f"{folder} has no {missing[0]}. Give WordNet's database folder.")
    with tempfile.TemporaryDirectory() as copy, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The multilingual functions")
        for name in _REQUIRED + _OPTIONAL:
            Path(copy, name).touch(0o600)
            if (source / name).exists():
                shutil.copyfile(source / name, Path(copy, name))
        if not (source / "lexnames").exists():  # as in Debian's package
            lines = [f"{i}\t{name}\t0\n" for i, name in enumerate(load_wordnet().lexfiles)]
            Path(copy, "lexnames").write_text("".join(lines))
        nltk.data.path.append(copy)
        try:
            yield _Reader(copy, None)
        except (WordNetError, ValueError, LookupError, StopIteration, RuntimeError) as error:
            raise LexsemError(f"{folder} is damaged: {error}. Unpack WordNet again.") from error
        finally:
            nltk.data.path.remove(copy)


def _text(lines: Iterable[str]) -> np.ndarray:
    return np.frombuffer("".join(f"{line}\n" for line in lines).encode(), np.uint8)


def _pos(synset: Any) -> str:
    return synset.pos().replace("s", "a")


def _tables(reader: Any) -> dict[str, np.ndarray]:
    every = (synset for pos in POS for synset in reader.all_synsets(pos))
    synsets = list(tqdm(every, "Reading WordNet", unit=" synsets", disable=None))
    ids = {(_pos(synset), synset.offset()): i for i, synset in enumerate(synsets)}
    index = reader._lemma_pos_offset_map  # the public look-up adds the senses of other base forms
    lemmas = sorted(lemma for lemma, entries in index.items() if entries)
    senses = [
        (lemma, ids[pos, offset])
        for lemma in lemmas
        for pos in POS
        for offset in index[lemma].get(pos, ())
    ]
    sense_ids = {sense: i for i, sense in enumerate(senses)}

    def synset_id(synset: Any) -> int:
        return ids[_pos(synset), synset.offset()]

    def sense_id(lemma: Any) -> int:
        return sense_ids[lemma.name().lower(), synset_id(lemma.synset())]

    with reader.open("cntlist.rev") as lines:
        counts = {fields[0]: int(fields[-1]) for fields in map(str.split, lines)}
    # A synset may hold a word in two spellings (Earth, earth): they are one sense.
    spellings: list[list[Any]] = [[] for _ in senses]
    for synset in synsets:
        for lemma in synset.lemmas():
            spellings[sense_id(lemma)].append(lemma)
    firsts = [written[0] for written in spellings]
    arrays = {
        "lexsem_wordnet": np.array(FORMAT),
        "lemmas": _text(lemmas),
        "lexfiles": _text(reader._lexnames),
        "definitions": _text(synset.definition() for synset in synsets),
        "irregular": _text(
            " ".join([pos, form, *bases])
            for pos in POS
            for form, bases in reader._exception_map[pos].items()
        ),
        "lemma_senses": np.array(
            [sum(len(index[lemma].get(pos, ())) for pos in POS) for lemma in lemmas], np.uint16
        ),
        "sense_synset": np.array([synset for _, synset in senses], np.int32),
        "sense_count": np.array([counts.get(lemma.key(), 0) for lemma in firsts], np.int32),
        "sense_capital": np.array(
            [all(lemma.name() != lemma.name().lower() for lemma in each) for each in spellings]
        ),
        "sense_place": np.array(
            [lemma.synset().lemma_names().index(lemma.name()) for lemma in firsts], np.uint8
        ),
        "synset_pos": np.array([POS.index(_pos(s)) for s in synsets], np.uint8),
        "synset_lexfile": np.array([reader._lexnames.index(s.lexname()) for s in synsets], "u1"),
        "synset_offset": np.array([s.offset() for s in synsets], np.int32),
        "synset_number": np.array([int(s.name().rpartition(".")[2]) for s in synsets], np.uint16),
        "synset_satellite": np.array([s.pos() == "s" for s in synsets]),
    }
    for kind in SYNSET_LINKS:
        arrays[f"link_{kind}"] = _edges(
            (i, synset_id(target))
            for i, synset in enumerate(synsets)
            for target in getattr(synset, f"{kind}s")()
        )
    for kind, method in _SENSE_METHODS.items():
        arrays[f"link_{kind}"] = _edges(
            (i, sense_id(target))
            for i, written in enumerate(spellings)
            for lemma in written
            for target in getattr(lemma, method)()
        )
    return arrays | _bags(WordNet(arrays), synsets)


def _edges(pairs: Iterable[tuple[int, int]]) -> np.ndarray:
    return np.array(sorted(set(pairs)), np.int32).reshape(-1, 2).T.copy()


def _bags(wordnet: WordNet, synsets: list[Any]) -> dict[str, np.ndarray]:
    """Definitions and examples as lemmas. A form takes its commonest base."""
    frequencies = {pos: wordnet.frequencies(pos) for pos in POS}

    @cache
    def lemma_of(word: str) -> int:
        bases = [
            (frequencies[pos][base], base == word, base)
            for pos in POS
            for base in wordnet.base_forms(word, pos)
        ]
        return wordnet.lemma_ids[max(bases)[2]] if bases else -1

    def bag(text: str) -> list[int]:
        return [i for i in map(lemma_of, re.findall(r"[a-z]{2,}", text.lower())) if i >= 0]

    glosses = Ragged.of_lists([bag(synset.definition()) for synset in synsets])
    examples = Ragged.of_lists([bag(" ".join(synset.examples())) for synset in synsets])
    return {
        "gloss_sizes": glosses.sizes.astype(np.uint16),
        "gloss_lemmas": glosses.values,
        "example_sizes": examples.sizes.astype(np.uint16),
        "example_lemmas": examples.values,
    }
