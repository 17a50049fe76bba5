"""Read a folder in Princeton's database format, through NLTK's reader."""

import shutil
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader, WordNetError
from tqdm import tqdm

from lexsem.errors import LexsemError
from lexsem.wordnet.graph import POS, SYNSET_LINKS, load_wordnet
from lexsem.wordnet.records import Records, Sense, SenseKey, Synset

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


def read_database(folder: Path) -> Records:
    with _open(folder) as reader:
        records = _records(reader)
        # NLTK's public look-up adds the senses of other base forms, so the order comes from here.
        ids = {
            (each.pos.replace("s", "a"), each.offset): at for at, each in enumerate(records.synsets)
        }
        order: list[SenseKey] = []
        for pos, part in zip(POS, _PARTS, strict=True):
            for lemma, _, count, *fields in _rows(reader, f"index.{part}"):
                order += [(lemma, ids[pos, int(offset)]) for offset in fields[-int(count) :]]
            records.irregular[pos] = {form: bases for form, *bases in _rows(reader, f"{part}.exc")}
        records.senses = {key: records.senses[key] for key in order} | records.senses
    return records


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


def _rows(reader: Any, name: str) -> list[list[str]]:
    """The fields of each line of a file. The lines of its licence start with a space."""
    with reader.open(name) as file:
        return [line.split() for line in file.read().splitlines() if line[:1].strip()]


def _records(reader: Any) -> Records:
    every = (synset for pos in POS for synset in reader.all_synsets(pos))
    synsets = list(tqdm(every, "Reading WordNet", unit=" synsets", disable=None))
    ids = {synset: at for at, synset in enumerate(synsets)}
    counts = {fields[0]: int(fields[-1]) for fields in _rows(reader, "cntlist.rev")}

    def key(lemma: Any) -> SenseKey:
        return lemma.name().lower(), ids[lemma.synset()]

    records = Records()
    for at, synset in enumerate(synsets):
        lemmas = [name.lower() for name in synset.lemma_names()]
        texts = synset.definition(), " ".join(synset.examples())
        records.synsets.append(
            Synset(synset.pos(), synset.offset(), synset.lexname(), *texts, lemmas)
        )
        for kind in SYNSET_LINKS:
            records.synset_links[kind] += ((at, ids[to]) for to in getattr(synset, f"{kind}s")())
        for lemma in synset.lemmas():
            # A synset may hold a word in two spellings (Earth, earth): they are one sense.
            sense = records.senses.setdefault(key(lemma), Sense(counts.get(lemma.key(), 0), True))
            sense.is_capitalised &= lemma.name() != lemma.name().lower()
            for kind, method in _SENSE_METHODS.items():
                records.sense_links[kind] += (
                    (key(lemma), key(to)) for to in getattr(lemma, method)()
                )
    return records
