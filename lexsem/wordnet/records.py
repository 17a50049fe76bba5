"""A wordnet as plain records, which each format is read into, and lexsem's tables of them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from lexsem.wordnet.graph import FORMAT, POS, SENSE_LINKS, SYNSET_LINKS, WordNet, load_wordnet
from lexsem.wordnet.ragged import Ragged

SenseKey = tuple[str, int]  # a lemma, and the number of its synset


@dataclass(slots=True)
class Synset:
    pos: str  # one of POS, or "s" for an adjective satellite
    offset: int
    lexfile: str
    definition: str
    examples: str
    lemmas: list[str]  # as `lemma_key` spells them; a lemma recurs if it has two spellings
    ili: int = 0  # its number in the interlingual index, if the source gives one


@dataclass(slots=True)
class Sense:
    count: int = 0
    is_capitalised: bool = False


@dataclass
class Records:
    synsets: list[Synset] = field(default_factory=list)
    # The senses of a lemma in one part of speech stand in their order, the commonest first.
    senses: dict[SenseKey, Sense] = field(default_factory=dict)
    synset_links: dict[str, list[tuple[int, int]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    sense_links: dict[str, list[tuple[SenseKey, SenseKey]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    # Part of speech -> irregular form -> base forms. Where one has none, WordNet 3.0's serve.
    irregular: dict[str, dict[str, list[str]]] = field(default_factory=lambda: defaultdict(dict))


def records_of(wordnet: WordNet) -> Records:
    """The inverse of `tables_of`, but that examples come back as their lemmas."""
    records, lemmas = Records(), wordnet.lemmas
    columns = (wordnet.synset_pos, wordnet.synset_offset, wordnet.synset_lexfile)
    for at, (pos, offset, lexfile) in enumerate(zip(*(c.tolist() for c in columns), strict=True)):
        records.synsets.append(
            Synset(
                "s" if wordnet.synset_satellite[at] else POS[pos],
                offset,
                wordnet.lexfiles[lexfile],
                wordnet.definitions[at],
                " ".join(lemmas[lemma] for lemma in wordnet.examples[at].tolist()),
                wordnet.words(at),
            )
        )
    spelt = [lemmas[lemma] for lemma in wordnet.sense_lemma.tolist()]
    keys = list(zip(spelt, wordnet.sense_synset.tolist(), strict=True))
    senses = map(Sense, wordnet.sense_count.tolist(), wordnet.sense_capital.tolist())
    records.senses.update(zip(keys, senses, strict=True))
    for kind in SYNSET_LINKS:
        records.synset_links[kind] += map(tuple, wordnet.arrays[f"link_{kind}"].T.tolist())
    for kind in SENSE_LINKS:
        pairs = wordnet.arrays[f"link_{kind}"].T.tolist()
        records.sense_links[kind] += ((keys[source], keys[target]) for source, target in pairs)
    return records


def tables_of(records: Records) -> dict[str, np.ndarray]:
    """The arrays that `WordNet` reads."""
    synsets, packaged = records.synsets, load_wordnet()
    synset_pos = [POS.index(synset.pos.replace("s", "a")) for synset in synsets]
    keys = sorted(records.senses, key=lambda key: (key[0], synset_pos[key[1]]))
    sense_ids = {key: at for at, key in enumerate(keys)}
    synsets_of: dict[str, list[int]] = defaultdict(list)
    for lemma, synset in keys:
        synsets_of[lemma].append(synset)
    lexfiles = list(dict.fromkeys([*packaged.lexfiles, *(synset.lexfile for synset in synsets)]))
    lexfile_ids = {name: at for at, name in enumerate(lexfiles)}

    def number(at: int) -> int:
        """NLTK counts a satellite among the satellites of its first lemma alone."""
        kinds = (pos := synsets[at].pos) + "s" * (pos == "a")
        peers = [peer for peer in synsets_of[synsets[at].lemmas[0]] if synsets[peer].pos in kinds]
        return peers.index(at) + 1

    arrays = {
        "lexsem_wordnet": np.array(FORMAT),
        "lemmas": _text(synsets_of),
        "lexfiles": _text(lexfiles),
        "definitions": _text(synset.definition for synset in synsets),
        "irregular": _text(
            " ".join([pos, form, *bases])
            for pos in POS
            for form, bases in (records.irregular[pos] or packaged.irregular[pos]).items()
        ),
        "lemma_senses": np.array([len(each) for each in synsets_of.values()], np.uint16),
        "sense_synset": np.array([synset for _, synset in keys], np.int32),
        "sense_count": np.array([records.senses[key].count for key in keys], np.int32),
        "sense_capital": np.array([records.senses[key].is_capitalised for key in keys]),
        "sense_place": np.array([synsets[at].lemmas.index(lemma) for lemma, at in keys], np.uint16),
        "synset_pos": np.array(synset_pos, np.uint8),
        "synset_lexfile": np.array([lexfile_ids[synset.lexfile] for synset in synsets], np.uint8),
        "synset_offset": np.array([synset.offset for synset in synsets], np.int32),
        "synset_number": np.array([number(at) for at in range(len(synsets))], np.uint16),
        "synset_satellite": np.array([synset.pos == "s" for synset in synsets]),
    }
    if any(synset.ili for synset in synsets):
        arrays["synset_ili"] = np.array([synset.ili for synset in synsets], np.int32)
    for kind in SYNSET_LINKS:
        arrays[f"link_{kind}"] = _edges(records.synset_links[kind])
    for kind in SENSE_LINKS:
        pairs = records.sense_links[kind]
        arrays[f"link_{kind}"] = _edges((sense_ids[a], sense_ids[b]) for a, b in pairs)
    return arrays | _bags(WordNet(arrays), synsets)


def _text(lines: Iterable[str]) -> np.ndarray:
    return np.frombuffer("".join(f"{line}\n" for line in lines).encode(), np.uint8)


def _edges(pairs: Iterable[tuple[int, int]]) -> np.ndarray:
    return np.array(sorted(set(pairs)), np.int32).reshape(-1, 2).T.copy()


def _bags(wordnet: WordNet, synsets: list[Synset]) -> dict[str, np.ndarray]:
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

    glosses = Ragged.of_lists([bag(synset.definition) for synset in synsets])
    examples = Ragged.of_lists([bag(synset.examples) for synset in synsets])
    return {
        "gloss_sizes": glosses.sizes.astype(np.uint16),
        "gloss_lemmas": glosses.values,
        "example_sizes": examples.sizes.astype(np.uint16),
        "example_lemmas": examples.values,
    }
