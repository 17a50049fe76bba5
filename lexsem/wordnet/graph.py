"""The WordNet tables. Lemmas, senses and synsets are numbered from 0, and columns load on use."""

import zipfile
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from io import BytesIO
from pathlib import Path

import numpy as np

from lexsem.errors import LexsemError
from lexsem.wordnet.ragged import Ragged

FORMAT = 1
PACKAGED = Path(__file__).parent / "data" / "wordnet-3.0.npz"

# Adjective satellites count as adjectives.
POS = "nvar"

SYNSET_LINKS = (
    *("hypernym", "instance_hypernym", "part_meronym", "member_meronym", "substance_meronym"),
    *("attribute", "similar_to", "verb_group", "also_see", "entailment", "cause", "topic_domain"),
)
SENSE_LINKS = ("antonym", "derivation", "pertainym")
INVERSE_LINKS = {
    "hyponym": "hypernym",
    "instance_hyponym": "instance_hypernym",
    "part_holonym": "part_meronym",
    "member_holonym": "member_meronym",
    "substance_holonym": "substance_meronym",
}
HYPERNYMS = ("hypernym", "instance_hypernym")
MERONYMS = ("part_meronym", "member_meronym", "substance_meronym")

# The regular endings of morphy(7WN), as inflected:base.
_ENDINGS = {
    "n": "s: ses:s ves:f xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}
ENDINGS = {pos: [rule.split(":") for rule in rules.split()] for pos, rules in _ENDINGS.items()}
_INFLECTED = {pos: tuple(ending for ending, _ in rules) for pos, rules in ENDINGS.items()}


class _Column:
    """An array that is unpacked when first read."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, wordnet: "WordNet", owner: type) -> np.ndarray:
        column = wordnet.__dict__[self.name] = wordnet.arrays[self.name]
        return column


class WordNet:
    """Lemmas are in lower case, with underscores for spaces.

    Senses are sorted by lemma, then part of speech, then WordNet's order (commonest first).
    """

    sense_synset = _Column()
    sense_count = _Column()  # occurrences in the sense-tagged texts
    sense_capital = _Column()  # written with a capital letter
    sense_place = _Column()  # position among the words of its synset
    synset_pos = _Column()  # index into POS
    synset_lexfile = _Column()  # index into `lexfiles`
    synset_offset = _Column()
    synset_number = _Column()  # the 1 of organization.n.01
    synset_satellite = _Column()

    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self.arrays = arrays
        self._links: dict[tuple[str, ...], Ragged] = {}

    def __len__(self) -> int:
        return len(self.synset_pos)

    def _lines(self, name: str) -> list[str]:
        return self.arrays[name].tobytes().decode().split("\n")[:-1]

    @cached_property
    def lemmas(self) -> list[str]:
        return self._lines("lemmas")

    @cached_property
    def lemma_ids(self) -> dict[str, int]:
        return dict(zip(self.lemmas, range(len(self.lemmas)), strict=True))

    @cached_property
    def lexfiles(self) -> list[str]:
        return self._lines("lexfiles")

    @cached_property
    def definitions(self) -> list[str]:
        return self._lines("definitions")

    @cached_property
    def senses(self) -> Ragged:
        """Lemma -> its senses."""
        return Ragged.of_sizes(self.arrays["lemma_senses"], np.arange(len(self.sense_synset)))

    @cached_property
    def sense_lemma(self) -> np.ndarray:
        return self.senses.rows

    @cached_property
    def sense_pos(self) -> np.ndarray:
        return self.synset_pos[self.sense_synset]

    @cached_property
    def members(self) -> Ragged:
        """Synset -> its senses, in WordNet's order."""
        order = np.argsort(self.sense_place, kind="stable")
        return Ragged.of_pairs(self.sense_synset[order], order, len(self))

    @cached_property
    def glosses(self) -> Ragged:
        """Synset -> the lemmas of its definition, in order."""
        return Ragged.of_sizes(self.arrays["gloss_sizes"], self.arrays["gloss_lemmas"])

    @cached_property
    def rarity(self) -> np.ndarray:
        """Each lemma's weight in a definition: near 1, but near 0 for words such as "of"."""
        uses = np.bincount(self.glosses.values, minlength=len(self.senses))
        return (1 / (1 + uses / 500)).astype(np.float32)

    @cached_property
    def examples(self) -> Ragged:
        """Synset -> the lemmas of its example sentences."""
        return Ragged.of_sizes(self.arrays["example_sizes"], self.arrays["example_lemmas"])

    @cached_property
    def is_instance(self) -> np.ndarray:
        """Whether each synset is a named instance, such as a person or a city."""
        return self.links("instance_hypernym").sizes > 0

    @cached_property
    def irregular(self) -> dict[str, dict[str, list[str]]]:
        """Part of speech -> irregular form -> its base forms."""
        forms: dict[str, dict[str, list[str]]] = {pos: {} for pos in POS}
        for pos, form, *bases in map(str.split, self._lines("irregular")):
            forms[pos][form] = bases
        return forms

    def frequencies(self, pos: str) -> dict[str, int]:
        """Every lemma of one part of speech, with its count in the sense-tagged texts."""
        chosen = self.sense_pos == POS.index(pos)
        lemmas = self.sense_lemma[chosen]
        counts = np.bincount(lemmas, self.sense_count[chosen]).astype(int).tolist()
        return {self.lemmas[lemma]: counts[lemma] for lemma in lemmas.tolist()}

    def senses_of(self, lemma: str, pos: str | None = None) -> np.ndarray:
        """The senses of exactly this lemma, commonest first within each part of speech."""
        index = self.lemma_ids.get(lemma_key(lemma))
        senses = self.senses.values[:0] if index is None else self.senses[index]
        return senses if pos is None else senses[self.sense_pos[senses] == POS.index(pos)]

    def synsets(self, lemma: str, pos: str | None = None) -> list[int]:
        return self.sense_synset[self.senses_of(lemma, pos)].tolist()

    def base_forms(self, word: str, pos: str) -> list[str]:
        """The lemmas of which `word` could be a form, itself first."""
        return [base for base, _ in self._bases(lemma_key(word), pos)]

    def senses_of_form(self, word: str) -> list[int]:
        """The senses of a word and of its base forms, as NLTK's `synsets` finds them."""
        word = lemma_key(word)
        return [sense for pos in POS for _, senses in self._bases(word, pos) for sense in senses]

    def _bases(self, word: str, pos: str) -> Iterator[tuple[str, range]]:
        forms = self.irregular[pos].get(word, [])
        if not forms and word.endswith(_INFLECTED[pos]):
            forms = [word.removesuffix(a) + b for a, b in ENDINGS[pos] if word.endswith(a)]
        for base in dict.fromkeys([word, *forms]) if forms else (word,):
            if (index := self.lemma_ids.get(base)) is not None:
                at, starts = len(POS) * index + POS.index(pos), self._pos_starts
                if starts[at] < starts[at + 1]:
                    yield base, range(starts[at], starts[at + 1])

    @cached_property
    def _pos_starts(self) -> memoryview:
        """Where the senses of each (lemma, part of speech) start. A view is quick to index."""
        slots = len(POS) * self.sense_lemma + self.sense_pos
        sizes = np.bincount(slots, minlength=len(POS) * len(self.senses))
        return np.concatenate([[0], np.cumsum(sizes)]).data

    def words(self, synset: int) -> list[str]:
        return [self.lemmas[lemma] for lemma in self.sense_lemma[self.members[synset]]]

    def name(self, synset: int) -> str:
        """NLTK's name for the synset, such as organization.n.01."""
        pos = "s" if self.synset_satellite[synset] else POS[self.synset_pos[synset]]
        return f"{self.words(synset)[0]}.{pos}.{self.synset_number[synset]:02}"

    def synset(self, name: str) -> int:
        """The synset that a name such as organization.n.01 stands for."""
        lemma, pos, number = ["", "", *name.lower().rsplit(".", 2)][-3:]
        found = self.synsets(lemma, pos.replace("s", "a")) if pos in (*POS, "s") else []
        if pos == "s":
            found = [synset for synset in found if self.synset_satellite[synset]]
        if not (number.isdecimal() and 1 <= int(number) <= len(found)):
            raise LexsemError(f"WordNet has no synset {name!r}. Names look like animal.n.01.")
        return found[int(number) - 1]

    def sense_links(self, kind: str) -> Ragged:
        """Sense -> the senses that it points to, for a kind in SENSE_LINKS."""
        sources, targets = self.arrays[f"link_{kind}"]
        return Ragged.of_pairs(sources, targets, len(self.sense_synset))

    def links(self, *kinds: str) -> Ragged:
        """Synset -> the synsets that it points to by any of these kinds of link."""
        if kinds not in self._links:
            sources, targets = np.hstack([self._edges(kind) for kind in kinds])
            self._links[kinds] = Ragged.of_pairs(sources, targets, len(self)).distinct()
        return self._links[kinds]

    def _edges(self, kind: str) -> np.ndarray:
        if kind in INVERSE_LINKS:
            return self._edges(INVERSE_LINKS[kind])[::-1]
        edges = self.arrays[f"link_{kind}"]
        return self.sense_synset[edges] if kind in SENSE_LINKS else edges

    def closure(self, synsets: Iterable[int], *kinds: str) -> np.ndarray:
        """A mask of these synsets and of all that the links lead to from them."""
        links, reached = self.links(*kinds), np.zeros(len(self), bool)
        frontier = np.fromiter(synsets, np.int64)
        while len(frontier):
            reached[frontier] = True
            following = links.take(frontier).values
            frontier = np.unique(following[~reached[following]])
        return reached


def lemma_key(word: str) -> str:
    """A word as WordNet's index spells it."""
    return word.lower().replace(" ", "_")


def load_wordnet(path: str | Path | None = None) -> WordNet:
    """WordNet 3.0 from the package, or a file that `lexsem import-wordnet` wrote."""
    return _packaged() if path is None else _read(Path(path))


@cache
def _packaged() -> WordNet:
    return _read(PACKAGED)


def _read(path: Path) -> WordNet:
    try:
        # Held in memory, since forked workers would share an open file's position.
        arrays = np.lib.npyio.NpzFile(BytesIO(path.read_bytes()))
        current = arrays["lexsem_wordnet"] == FORMAT
    except (zipfile.BadZipFile, KeyError, IsADirectoryError):
        current = False
    if not current:
        raise LexsemError(
            f"{path} is not a file of WordNet tables in format {FORMAT}. "
            "Make one with `lexsem import-wordnet`."
        )
    return WordNet(arrays)
