"""A SKOS thesaurus, in Turtle."""

from typing import BinaryIO
from urllib.parse import quote

from rdflib import RDF, SKOS, XSD, BNode, Graph, Literal, Namespace, URIRef

from lexsem.lexicon.exports.entries import ExportedLexicon
from lexsem.wordnet import ili

LEXSEM = Namespace("urn:lexsem:")
ILI = Namespace(ili.ADDRESS)


def write_skos(file: BinaryIO, export: ExportedLexicon) -> None:
    """A concept for each term, below its classes and its hypernym."""
    graph, scheme = Graph(), URIRef(f"urn:lexsem:{export.name}")
    terms, classes, synsets = (Namespace(f"{scheme}:{k}:") for k in ("term", "class", "synset"))
    prefixes = {"lexsem": LEXSEM, "ili": ILI, "term": terms, "class": classes, "synset": synsets}
    for prefix, namespace in prefixes.items():
        graph.bind(prefix, namespace)
    graph.add((scheme, RDF.type, SKOS.ConceptScheme))
    graph.add((scheme, SKOS.prefLabel, Literal(export.name, "en")))
    interlingual = ili.identifiers(export.wordnet)

    def add_concept(concept: URIRef, label: str, synset: int | None = None) -> None:
        graph.add((concept, RDF.type, SKOS.Concept))
        graph.add((concept, SKOS.inScheme, scheme))
        graph.add((concept, SKOS.prefLabel, Literal(label, "en")))
        if synset is not None:
            if interlingual[synset]:
                graph.add((concept, SKOS.exactMatch, ILI[interlingual[synset]]))
            graph.add((concept, LEXSEM.synset, Literal(export.wordnet.name(synset))))
            if definition := export.wordnet.definitions[synset]:
                graph.add((concept, SKOS.definition, Literal(definition, "en")))

    def add_broader(concept: URIRef, broader: URIRef, probability: float | None = None) -> None:
        graph.add((concept, SKOS.broader, broader))
        graph.add((broader, SKOS.narrower, concept))
        if probability is not None:  # SKOS has no place for one.
            graph.add((concept, LEXSEM.estimate, estimate := BNode()))
            graph.add((estimate, LEXSEM.broader, broader))
            number = Literal(f"{probability:.6f}", datatype=XSD.decimal)
            graph.add((estimate, LEXSEM.probability, number))

    # A synset that is the sense of a term has that term's concept: its first term's, if several.
    of_synset = {e.sense: terms[_escaped(e.term)] for e in reversed(export.entries)}
    tops = [classes[_escaped(name)] for name in export.classes]
    for concept, name in zip(tops, export.classes, strict=True):
        add_concept(concept, name)
    for entry in export.entries:
        add_concept(concept := terms[_escaped(entry.term)], entry.label, entry.sense)
        graph.add((concept, LEXSEM.frequency, Literal(entry.freq)))
        for form in entry.variants:
            graph.add((concept, SKOS.altLabel, Literal(form, "en")))
        for name, probability in entry.classes.items():
            add_broader(concept, classes[_escaped(name)], probability)
        if entry.parent is not None:
            add_broader(concept, terms[_escaped(entry.parent)])
        if (synset := entry.hypernym) is not None:
            if synset not in of_synset:
                of_synset[synset] = synsets[_escaped(export.wordnet.name(synset))]
                add_concept(of_synset[synset], export.words(synset)[0], synset)
                tops.append(of_synset[synset])
            add_broader(concept, of_synset[synset], entry.hypernym_probability)
    for concept in tops:
        graph.add((scheme, SKOS.hasTopConcept, concept))
        graph.add((concept, SKOS.topConceptOf, scheme))
    graph.serialize(file, "turtle")


def _escaped(name: str) -> str:
    """The end of an address. No two names share one."""
    return quote(name, safe=" ").replace("_", "%5F").replace(" ", "_")
