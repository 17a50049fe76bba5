"""A wordnet in WN-LMF 1.1: the lexicon's terms, and WordNet's synsets above them.

Those synsets carry their interlingual index, so the file both stands alone and links to others.
"""

from collections import defaultdict
from typing import BinaryIO

import numpy as np
from lxml import etree
from lxml.builder import E

from lexsem import __version__
from lexsem.lexicon.exports.entries import ExportedLexicon, ExportedTerm
from lexsem.wordnet import ili, load_wordnet
from lexsem.wordnet.graph import HYPERNYMS, lemma_key

_HEADER = (
    b'<?xml version="1.0" encoding="UTF-8"?>\n'
    b'<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">\n'
)
_DUBLIN_CORE = "https://globalwordnet.github.io/schemas/dc/"
_PRINCETON_LICENCE = "https://wordnet.princeton.edu/license-and-commercial-use"
_INVERSE = {"hypernym": "hyponym", "instance_hypernym": "instance_hyponym"}


def write_lmf(file: BinaryIO, export: ExportedLexicon) -> None:
    wordnet = export.wordnet
    linked = {synset for entry in export.entries for synset in (entry.sense, entry.hypernym)}
    above = wordnet.closure((synset for synset in linked if synset is not None), *HYPERNYMS)
    # Only WordNet 3.0's offsets are sure to be distinct.
    offsets = load_wordnet().synset_offset if ili.holds_packaged(wordnet) else ()
    borrowed = {
        synset: f"{export.name}-{offsets[synset]:08}-n"
        if synset < len(offsets)
        else f"{export.name}-base{synset}-n"
        for synset in np.flatnonzero(above).tolist()
    }
    synset_of = {
        entry.term: f"{export.name}-new{at}-n" if entry.sense is None else borrowed[entry.sense]
        for at, entry in enumerate(export.entries, 1)
    }
    entries = _lexical_entries(export, synset_of, borrowed)
    synsets = _synsets(export, synset_of, borrowed)
    members = defaultdict(list)
    for sense in (sense for entry in entries for sense in entry.iterchildren("Sense")):
        members[sense.get("synset")].append(sense.get("id"))
    for synset in synsets:
        synset.set("members", " ".join(members[synset.get("id")]))
    about = {
        "id": export.name,
        "label": export.name,
        "language": "en",
        "email": "",
        "license": "",
        "version": "1",
        "note": f"Made by lexsem {__version__}",
    }
    if len(offsets):
        about |= {"license": _PRINCETON_LICENCE, f"{{{_DUBLIN_CORE}}}source": ili.EXTENDED}
    root = etree.Element("LexicalResource", nsmap={"dc": _DUBLIN_CORE})
    etree.SubElement(root, "Lexicon", about).extend([*entries, *synsets])
    file.write(_HEADER + etree.tostring(root, encoding="utf-8", pretty_print=True))


def _lexical_entries(
    export: ExportedLexicon, synset_of: dict[str, str], borrowed: dict[int, str]
) -> list[etree._Element]:
    """An entry for each term, and for each other word of the borrowed synsets."""
    elements = {entry.label: _lexical_entry(entry) for entry in export.entries}
    senses = {(lemma_key(e.label), synset_of[e.term]): (e.label, e.freq) for e in export.entries}
    for synset, name in borrowed.items():
        for word in export.words(synset):
            if (lemma_key(word), name) not in senses:
                senses[lemma_key(word), name] = word, 0
                if word not in elements:
                    elements[word] = E.LexicalEntry(E.Lemma(writtenForm=word, partOfSpeech="n"))
    for at, ((_, synset_name), (word, freq)) in enumerate(senses.items(), 1):
        counts = [E.Count(str(freq))] if freq else []
        elements[word].append(E.Sense(*counts, id=f"{export.name}-s{at}", synset=synset_name))
    for at, element in enumerate(elements.values(), 1):
        element.set("id", f"{export.name}-w{at}")
    return list(elements.values())


def _lexical_entry(entry: ExportedTerm) -> etree._Element:
    lemma = E.Lemma(writtenForm=entry.label, partOfSpeech="n")
    for name, probability in entry.classes.items():
        lemma.append(E.Tag(name, category="class"))
        lemma.append(E.Tag(f"{probability:.6f}", category=f"{name}_probability"))
    return E.LexicalEntry(lemma, *(E.Form(writtenForm=form) for form in entry.variants))


def _synsets(
    export: ExportedLexicon, synset_of: dict[str, str], borrowed: dict[int, str]
) -> list[etree._Element]:
    wordnet, interlingual = export.wordnet, ili.identifiers(export.wordnet)
    elements: dict[str, etree._Element] = {}

    def lexfile(synset: int | None) -> dict[str, str]:
        return (
            {} if synset is None else {"lexfile": wordnet.lexfiles[wordnet.synset_lexfile[synset]]}
        )

    def link(source: str, kind: str, target: str, **more: str) -> None:
        elements[source].append(E.SynsetRelation(relType=kind, target=target, **more))
        elements[target].append(E.SynsetRelation(relType=_INVERSE[kind], target=source, **more))

    for synset, name in borrowed.items():
        about = {"id": name, "ili": interlingual[synset], "partOfSpeech": "n"}
        about |= lexfile(synset) | {f"{{{_DUBLIN_CORE}}}identifier": wordnet.name(synset)}
        elements[name] = E.Synset(E.Definition(wordnet.definitions[synset]), about)
    new = [entry for entry in export.entries if entry.sense is None]
    for entry in new:
        name = synset_of[entry.term]
        elements[name] = E.Synset(id=name, ili="", partOfSpeech="n", **lexfile(entry.hypernym))
    for synset, name in borrowed.items():
        for kind in HYPERNYMS:
            for target in wordnet.links(kind)[synset].tolist():
                link(name, kind, borrowed[target])
    for entry in new:
        if entry.hypernym is not None:
            score = f"{entry.hypernym_probability:.6f}"
            link(synset_of[entry.term], "hypernym", borrowed[entry.hypernym], confidenceScore=score)
        if entry.parent is not None:
            link(synset_of[entry.term], "hypernym", synset_of[entry.parent])
    return list(elements.values())
