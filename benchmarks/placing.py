"""How well and how fast `lexsem place` finds hypernyms.

    lexsem run --input $LEXSEM_DATA/corpus --output general
    python benchmarks/placing.py general            # accuracy, beside a vote of nearest vectors
    python benchmarks/placing.py general --speed
    lexsem run --input $LEXSEM_DATA/domain/medical --output medical
    python benchmarks/placing.py medical --mesh

Leaves are taken out of WordNet, and their words are placed in what is left. The test leaves were
out of WordNet while the ranker was trained too. Settings are chosen with --validation.
"""

import argparse
import csv
import random
import shutil
import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

import nltk
import numpy as np
from measure import data_folder, measure, row, table

from lexsem.store import open_run
from lexsem.taxonomy import Placer, holdout, open_placer
from lexsem.taxonomy.building import build_index
from lexsem.taxonomy.ranker import load_ranker
from lexsem.taxonomy.usage import read_usage
from lexsem.vectors import WordKnowledge, load_knowledge, load_vectors
from lexsem.vectors.words import unit
from lexsem.wordnet import load_wordnet

MIN_FREQ, TOP, SURE = 10, 10, 0.8
# Where WordNet has the classes of lexicons/medical, which were drawn from MeSH.
MESH_BRANCHES = {
    "DISEASE": ("condition.n.01", "symptom.n.01"),
    "CHEMICAL": ("substance.n.01", "substance.n.07", "agent.n.03", "molecule.n.01"),
    "ANATOMY": ("body_part.n.01", "cell.n.02", "body_substance.n.01"),
    "TUMOUR": ("growth.n.06",),
    "SURGERY": ("medical_procedure.n.01", "medical_care.n.01"),
}


def chosen_leaves(usage, parts, size):
    """Samples of single common nouns, of multiword terms, and of names and acronyms."""
    terms = {
        term["noun"]: term for term in usage.terms.select(["noun", "freq", "kind"]).to_pylist()
    }
    samples = {"Single nouns": [], "Multiword terms": [], "Names and acronyms": []}
    nouns, multiword, names = samples.values()
    for leaf in holdout.leaves(load_wordnet()):
        term = terms.get(leaf.term)
        if leaf.part in parts and term and term["freq"] >= MIN_FREQ:
            (multiword if " " in leaf.term else nouns if term["kind"] == "noun" else names).append(
                leaf
            )
    return {
        name: random.Random(0).sample(leaves, min(size, len(leaves)))
        for name, leaves in samples.items()
    }


def nearest_vote(vectors, wordnet, terms):
    """The 20 nearest nouns vote, each with its cosine, for their synsets and hypernyms."""
    nouns = [word for word in vectors.index if wordnet.synsets(word, "n")]
    cosines = unit(vectors.lookup(terms)[0]) @ unit(vectors.lookup(nouns)[0]).T
    for scores in cosines:
        votes = Counter()
        for nearest in np.argpartition(scores, -20)[-20:]:
            for synset in wordnet.synsets(nouns[nearest], "n"):
                for candidate in (synset, *wordnet.links("hypernym")[synset].tolist()):
                    votes[candidate] += scores[nearest]
        yield [(synset, np.nan) for synset, _ in votes.most_common(TOP)]


def placed(placer, terms):
    return [
        [(each.synset, each.probability) for each in placement.hypernyms]
        for placement in placer.place(terms, TOP)
    ]


def scored(answers, leaves, numbers):
    """A row for each leaf: reciprocal rank, and of the first answer, Wu-Palmer similarity,
    whether it is an ancestor, its probability and depth, and the true depth. NLTK is the judge.
    """
    from nltk.corpus import wordnet as judge

    offsets = load_wordnet().synset_offset
    remaining = offsets[numbers >= 0]
    for found, leaf in zip(answers, leaves, strict=True):
        gold = [judge.synset_from_pos_and_offset("n", int(offsets[s])) for s in leaf.hypernyms]
        synsets = [judge.synset_from_pos_and_offset("n", int(remaining[s])) for s, _ in found]
        if not synsets:
            yield 0, 0, 0, 0, 0, gold[0].max_depth()
            continue
        yield (
            max((synset in gold) / rank for rank, synset in enumerate(synsets, 1)),
            max(synsets[0].wup_similarity(each) for each in gold),
            any(synsets[0] in path for each in gold for path in each.hypernym_paths()),
            found[0][1],
            synsets[0].max_depth(),
            gold[0].max_depth(),
        )


def accuracy(folder, size, parts):
    nltk.data.path.append(str(data_folder() / "nltk_data"))
    knowledge = load_knowledge()
    usage = read_usage(open_run(folder), knowledge)
    samples = chosen_leaves(usage, parts, size)
    hidden = [leaf for leaves in samples.values() for leaf in leaves]
    wordnet, numbers = holdout.without(load_wordnet(), [leaf.synset for leaf in hidden])
    index = build_index(wordnet, usage, knowledge)
    placer = Placer(index, wordnet, knowledge, load_ranker())
    unlisted = WordKnowledge(knowledge.arrays)
    for leaf in hidden:
        unlisted.index.pop(leaf.term, None)
    unnamed = index.terms.set_column(0, "noun", [[f"\0{at}" for at in range(len(index.terms))]])
    pretrained = load_vectors(data_folder() / "vectors.bin")
    methods = {
        "Vote of nearest vectors": lambda terms: nearest_vote(pretrained, wordnet, terms),
        "`place`": lambda terms: placed(placer, terms),
    }
    ablated = {
        "`place`, the word not in the word knowledge": Placer(
            index, wordnet, unlisted, load_ranker()
        ),
        "`place`, the word not in the corpus": Placer(
            replace(index, terms=unnamed), wordnet, knowledge, load_ranker()
        ),
    }
    ablations = {
        name: lambda terms, other=other: placed(other, terms) for name, other in ablated.items()
    }
    table("Terms", "Method", "MRR@10", "Wu-Palmer", "First is an ancestor")
    scores = {}
    for name, leaves in samples.items():
        for method, answer in (methods | (ablations if name == "Single nouns" else {})).items():
            answers = answer([leaf.term for leaf in leaves])
            found = scores[name, method] = np.array(list(scored(answers, leaves, numbers)))
            row(f"{name} ({len(leaves)})", method, *(f"{m:.3f}" for m in found[:, :3].mean(0)))
    table(
        "Terms",
        "Probability",
        "First answers",
        "Mean",
        "Ancestors",
        "Depth",
        "True depth",
        "Depth 0-2",
    )
    for name in samples:
        _, _, right, probability, depth, true_depth = scores[name, "`place`"].T
        for low, high in ((SURE, 1), (0.6, SURE), (0.4, 0.6), (0, 0.4)):
            at = (probability >= low) & (probability < high + (high == 1))
            if at.any():
                means = (
                    float(column[at].mean()) for column in (probability, right, depth, true_depth)
                )
                row(name, f"{low} to {high}", at.sum(), *means, np.sum(depth[at] <= 2))


def mesh(folder, size):
    """Of each class's members that WordNet lacks: where their first answers lie."""
    placer = open_placer(folder)
    with open(data_folder() / "lexicons/medical/gold.tsv", encoding="utf-8") as file:
        gold = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    table("Class", "Terms", "In its branch", "Above it", "Elsewhere")
    for name, branches in MESH_BRANCHES.items():
        placements = placer.place([each["term"] for each in gold if name in each["classes"]][:size])
        new = [each for each in placements if each.sense is None]
        firsts = [each.hypernyms[0].synset for each in new if each.hypernyms]
        roots = list(map(placer.wordnet.synset, branches))
        is_inside = placer.wordnet.closure(roots, "hyponym")[firsts]
        is_above = placer.wordnet.closure(roots, "hypernym")[firsts] & ~is_inside
        inside, above = is_inside.sum() / len(new), is_above.sum() / len(new)
        row(name, len(new), inside, above, 1 - inside - above)


def speed(folder, size):
    """The folder's index is removed, so that building it is timed."""
    command = sys.executable, "-m", "lexsem", "place", "--tables", folder
    shutil.rmtree(Path(folder, "taxonomy"), ignore_errors=True)
    table("Command", "Seconds", "GB")
    row("First use, one term", *measure(*command, "electroporation")[:2])
    row("One term", *measure(*command, "electroporation", repeats=3)[:2])
    placer = open_placer(folder)
    terms = placer.new_terms(size)
    with tempfile.TemporaryDirectory() as scratch:
        (listed := Path(scratch, "terms.txt")).write_text("\n".join(terms), "utf-8")
        row(f"{len(terms):,} new terms", *measure(*command, "--terms", listed, "--top", TOP)[:2])
    began = time.monotonic()
    for term in terms[:50]:
        placer.place([term])
    row("One term in a running process", f"{(time.monotonic() - began) / 50:.3f}", "")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", help="The results of `lexsem run` on $LEXSEM_DATA/corpus.")
    parser.add_argument("--speed", action="store_true")
    parser.add_argument("--mesh", action="store_true", help="For a run on domain/medical.")
    parser.add_argument("--validation", action="store_true")
    parser.add_argument("--size", type=int, help="Terms of each kind: 500, or else 10,000.")
    arguments = parser.parse_args()
    if arguments.speed:
        speed(arguments.folder, arguments.size or 10_000)
    elif arguments.mesh:
        mesh(arguments.folder, arguments.size or 10_000)
    else:
        parts = holdout.VALIDATION if arguments.validation else holdout.TEST
        accuracy(arguments.folder, arguments.size or 500, parts)


if __name__ == "__main__":
    main()
