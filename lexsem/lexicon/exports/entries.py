"""What an export says of a lexicon, whatever its format."""

from dataclasses import dataclass

from lexsem.wordnet import WordNet

NOT_IN_XML = "[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"


@dataclass(frozen=True)
class ExportedTerm:
    term: str  # as the tables spell it
    label: str  # as people write it: T cell
    forms: tuple[str, ...]  # its other spellings and inflections in the corpus
    freq: int
    classes: dict[str, float]  # those that it is in, the likeliest first, with their probability
    sense: int | None = None  # if WordNet has the term, the synset that the corpus uses
    hypernym: int | None = None  # the synset that it is a kind of
    hypernym_probability: float = 0
    parent: str | None = None  # a term of the export that it is a kind of, and WordNet lacks

    @property
    def variants(self) -> list[str]:
        """The forms that differ in more than their capitals."""
        firsts = {self.label.lower(): self.label}
        for form in self.forms:
            firsts.setdefault(form.lower(), form)
        return list(firsts.values())[1:]


@dataclass(frozen=True)
class ExportedLexicon:
    name: str  # letters, digits and hyphens, since it goes into identifiers
    entries: list[ExportedTerm]
    wordnet: WordNet

    @property
    def classes(self) -> list[str]:
        return sorted({name for entry in self.entries for name in entry.classes})

    def words(self, synset: int) -> list[str]:
        """The words of a synset, as they are written."""
        capitals = self.wordnet.sense_capital[self.wordnet.members[synset]]
        words = (word.replace("_", " ") for word in self.wordnet.words(synset))
        return [w[0].upper() + w[1:] if up else w for w, up in zip(words, capitals, strict=True)]
