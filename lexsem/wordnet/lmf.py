"""Turn the entries and synsets of a WN-LMF file into records."""

import logging
import re
from collections import defaultdict
from pathlib import Path

from lexsem.wordnet import ili
from lexsem.wordnet.graph import ENDINGS, POS, SENSE_LINKS, lemma_key, load_wordnet
from lexsem.wordnet.lmf_parser import LmfContent, parse_lmf
from lexsem.wordnet.records import Records, Sense, SenseKey, Synset, records_of

_LINKS = {
    "hypernym": "hypernym",
    "instance_hypernym": "instance_hypernym",
    "mero_part": "part_meronym",
    "mero_member": "member_meronym",
    "mero_substance": "substance_meronym",
    "attribute": "attribute",
    "similar": "similar_to",
    "also": "also_see",
    "entails": "entailment",
    "causes": "cause",
    "domain_topic": "topic_domain",
}
_INVERSE_LINKS = {
    "hyponym": "hypernym",
    "instance_hyponym": "instance_hypernym",
    "holo_part": "part_meronym",
    "holo_member": "member_meronym",
    "holo_substance": "substance_meronym",
    "is_entailed_by": "entailment",
    "is_caused_by": "cause",
    "has_domain_topic": "topic_domain",
}
_NO_LEXFILE = {"n": "noun.Tops", "v": "verb.stative", "a": "adj.all", "r": "adv.all"}

log = logging.getLogger(__name__)


def read_lmf(path: Path) -> Records:
    """An export of lexsem's is added to WordNet 3.0. Any other wordnet stands alone."""
    content = parse_lmf(path)
    packaged = load_wordnet()
    records = records_of(packaged) if content.extends_packaged else Records()
    by_ili = {name: at for at, name in enumerate(ili.identifiers(packaged))}
    senses_of = defaultdict(list)
    for sense in content.senses:
        senses_of[sense.synset].append(sense)
    ids: dict[str, int] = {}
    for name, synset in content.synsets.items():
        senses = senses_of[name]
        if not senses or (pos := synset.pos or senses[0].pos) not in (*POS, "s"):
            continue
        if content.extends_packaged and synset.ili in by_ili:
            ids[name] = by_ili[synset.ili]
        else:
            ids[name] = len(records.synsets)
            offset, index = (
                _number(r"(?<!\d)(\d{8})(?!\d)", name),
                _number(r"^i(\d{1,9})$", synset.ili),
            )
            lexfile = synset.lexfile or _NO_LEXFILE[pos.replace("s", "a")]
            texts = synset.definition, synset.examples
            records.synsets.append(Synset(pos, offset, lexfile, *texts, [], index))
        places = {member: at for at, member in enumerate(synset.members)}
        senses.sort(key=lambda each: places.get(each.id, places.get(each.entry, len(places))))  # noqa: B023
        records.synsets[ids[name]].lemmas += [lemma_key(sense.written) for sense in senses]
    if left_out := len(content.synsets) - len(ids):
        cause = "have no words, or are not nouns, verbs, adjectives or adverbs"
        log.warning("%s: left out %d synsets that %s.", path, left_out, cause)
    targets = (link.target for synset in content.synsets.values() for link in synset.links)
    if broken := sum(target not in content.synsets for target in targets):
        log.warning("%s: left out %d relations to synsets that it lacks.", path, broken)
    _add_senses(records, content, ids, by_ili)
    _add_links(records, content, ids)
    _add_forms(records, content)
    return records


def _number(pattern: str, text: str) -> int:
    return int(found[1]) if (found := re.search(pattern, text)) else 0


def _add_senses(
    records: Records, content: LmfContent, ids: dict[str, int], by_ili: dict[str, int]
) -> None:
    packaged = load_wordnet()
    # Open English WordNet has no counts, so a sense that WordNet 3.0 has takes its count there.
    counts = {
        (packaged.lemmas[packaged.sense_lemma[at]], packaged.sense_synset[at]): int(count)
        for at, count in enumerate(packaged.sense_count.tolist())
        if count
    }
    keys: dict[str, SenseKey] = {}
    # Turkey and turkey are two entries. WordNet puts the senses of the common word first.
    senses = sorted(content.senses, key=lambda sense: sense.written != sense.written.lower())
    for sense in (sense for sense in senses if sense.synset in ids):
        key = keys[sense.id] = lemma_key(sense.written), ids[sense.synset]
        count = counts.get((key[0], by_ili.get(content.synsets[sense.synset].ili)), 0)
        is_capitalised = sense.written != sense.written.lower()
        records.senses.setdefault(key, Sense(sense.frequency or count, is_capitalised))
    for sense in (sense for sense in senses if sense.id in keys):
        for kind, target in sense.links:
            if kind in SENSE_LINKS and target in keys:
                records.sense_links[kind].append((keys[sense.id], keys[target]))


def _add_links(records: Records, content: LmfContent, ids: dict[str, int]) -> None:
    for name, source in ids.items():
        is_verb = records.synsets[source].pos == "v"
        for kind, target in content.synsets[name].links:
            if target in ids and kind in _LINKS:
                kind = "verb_group" if kind == "similar" and is_verb else _LINKS[kind]
                records.synset_links[kind].append((source, ids[target]))
            elif target in ids and kind in _INVERSE_LINKS:
                records.synset_links[_INVERSE_LINKS[kind]].append((ids[target], source))


def _add_forms(records: Records, content: LmfContent) -> None:
    """The file's irregular forms, beside those of WordNet 3.0."""
    for pos, forms in load_wordnet().irregular.items():
        records.irregular[pos] = dict(forms)
    for pos, form, lemma in content.forms:
        regular = [form.removesuffix(a) + b for a, b in ENDINGS.get(pos, ()) if form.endswith(a)]
        bases = records.irregular[pos].get(form, regular)
        if lemma not in (form, *bases):
            records.irregular[pos][form] = [*bases, lemma]
