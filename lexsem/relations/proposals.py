"""Propose a word's relata: gather candidates from every source, and let a model judge them."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.errors import LexsemError
from lexsem.lists import Pair
from lexsem.relations.baselines import wordnet_links
from lexsem.relations.known import nearest
from lexsem.relations.model import PAIRS_AT_ONCE, RelationModel
from lexsem.relations.pairs import means_no_relation, plain_word
from lexsem.store import Run
from lexsem.vectors.senses import Senses
from lexsem.vectors.words import unit
from lexsem.wordnet import POS, Ragged
from lexsem.wordnet.graph import HYPERNYMS, MERONYMS, lemma_key
from lexsem.wordnet.reach import Reach

_NEIGHBOURS, _COLLOCATES = 200, 200
_WORD = re.compile(r"[^\W\d_][^\W\d_]+([-'][^\W\d_]+)*")
_SCHEMA = pa.schema(
    [(name, pa.string()) for name in ("word1", "word2", "relation")]
    + [("probability", pa.float64()), ("wordnet", pa.string())]
)
log = logging.getLogger(__name__)


def related(model: RelationModel, words: str | Sequence[str], top: int = 10) -> pa.Table:
    """For each word and each of the model's relations, the `top` likeliest second words."""
    is_relation = np.array([not means_no_relation(label) for label in model.labels])
    if is_relation.all():
        raise LexsemError(
            "The model has no label for unrelated words, so it would relate everything. Train it "
            "with --negatives 2, or on a list with a label such as 'none' or 'random'."
        )
    words = list(dict.fromkeys(map(plain_word, [words] if isinstance(words, str) else words)))
    unknown = model.senses.entries(words).unknown
    words = leave_out([repr(word) for word in unknown], [w for w in words if w not in unknown])
    rows, waiting = [], []
    for word, found in candidates(words, model.senses, model.run, model.relata).items():
        waiting += [(word, other) for other in found]
        if waiting and (len(waiting) >= PAIRS_AT_ONCE or word == words[-1]):
            rows += _best(model, waiting, is_relation, top)
            waiting = []
    return as_table(rows)


def leave_out(unknown: Sequence[str], known: list[str]) -> list[str]:
    """Unknown words get a warning, or an error if no other word is left."""
    if unknown and not known:
        raise LexsemError(f"Nothing is known of {', '.join(unknown)}. Check the spelling.")
    if unknown:
        log.warning("Warning: left out, since nothing is known of them: %s", ", ".join(unknown))
    return known


def as_table(rows: Sequence[tuple[object, ...]]) -> pa.Table:
    return pa.Table.from_pylist([dict(zip(_SCHEMA.names, r, strict=True)) for r in rows], _SCHEMA)


def _best(
    model: RelationModel, pairs: list[tuple[str, str]], is_relation: np.ndarray, top: int
) -> list[tuple[object, ...]]:
    features = model.join([a for a, _ in pairs], [b for _, b in pairs])
    found = model.probabilities(features) * is_relation
    labels, links = found.argmax(axis=1), wordnet_links(features, inherited=True)
    taken: Counter[tuple[str, str]] = Counter()
    rows: list[tuple[object, ...]] = []
    for at in np.lexsort([-found.max(axis=1), labels, features.first]).tolist():
        key = pairs[at][0], model.labels[labels[at]]
        taken[key] += 1
        if taken[key] <= top and is_relation[labels[at]]:
            rows.append((*pairs[at], key[1], float(found[at].max()), str(links[at]) or "new"))
    return rows


def candidates(
    words: Sequence[str], senses: Senses, run: Run | None, relata: Sequence[str]
) -> dict[str, list[str]]:
    """Each word's nearest vectors, WordNet surroundings and collocates, and `relata`."""
    wordnet, entries = senses.wordnet, senses.entries(words)
    neighbours, _ = nearest(unit(entries.vectors), unit(senses.words.matrix), _NEIGHBOURS)
    own = Ragged(entries.senses.starts, wordnet.sense_synset[entries.senses.values]).distinct()
    up = wordnet.links(*HYPERNYMS)
    kinds = Reach.unweighted(own).closure(up, 1, 20)
    around = kinds | kinds.step(wordnet.links(*MERONYMS))
    siblings = own.follow(up).follow(wordnet.links("hyponym"))
    opposites = own.follow(wordnet.links("antonym"))
    synsets = (around | Reach.unweighted(siblings) | Reach.unweighted(opposites)).members
    common = wordnet.members.where(~wordnet.sense_capital[wordnet.members.values])
    named, defining = synsets.follow(common), own.follow(wordnet.glosses)
    collocates = _collocates(run, words) if run else {}
    chosen, bases = {}, {}
    for at, word in enumerate(words):
        lemmas = np.concatenate([wordnet.sense_lemma[named[at]], defining[at]])
        nearby = [senses.words.words[row].lower() for row in neighbours[at]]
        nearby += [wordnet.lemmas[lemma] for lemma in lemmas] + collocates.get(word, [])
        for other in nearby:
            if other not in bases:
                usable = _WORD.fullmatch(other) and other in senses.words.index
                bases[other] = _base_form(senses, other) if usable else ""
        itself = {"", word, lemma_key(word), _base_form(senses, word)}
        chosen[word] = sorted({*relata, *(bases[other] for other in nearby)} - itself)
    return chosen


def _base_form(senses: Senses, word: str) -> str:
    wordnet = senses.wordnet
    forms = [base for pos in POS for base in wordnet.base_forms(word, pos)]
    return word if word in forms or not forms else forms[0]


def _collocates(run: Run, words: Sequence[str]) -> dict[str, list[str]]:
    rows = run.table("collocates", filter=pc.field("noun").isin(pa.array(words, pa.string())))
    sums = rows.group_by(["noun", "collocate"]).aggregate([("count", "sum")])
    sums = sums.sort_by([("count_sum", "descending"), ("collocate", "ascending")])
    found: dict[str, list[str]] = defaultdict(list)
    for noun, collocate in zip(
        sums["noun"].to_pylist(), sums["collocate"].to_pylist(), strict=True
    ):
        if len(found[noun]) < _COLLOCATES:
            found[noun].append(collocate)
    return found


def unlisted_pairs(
    listed: Sequence[Pair],
    count: int,
    senses: Senses,
    run: Run | None,
    relata: Sequence[str],
    seed: int,
) -> list[Pair]:
    """About `count` candidates that the list does not have, labelled as unrelated."""
    label = next((row.relation for row in listed if means_no_relation(row.relation)), "none")
    have = {pair for row in listed for pair in (row[:2], row[1::-1])}
    shares = Counter(row.word1 for row in listed if not means_no_relation(row.relation))
    rng, drawn = np.random.default_rng(seed), []
    for word, others in candidates(list(shares), senses, run, relata).items():
        others = [other for other in others if (word, other) not in have]
        wanted = int(count * shares[word] / shares.total() + rng.random())
        drawn += [Pair(word, others[at], label, "") for at in rng.permutation(len(others))[:wanted]]
    return drawn
