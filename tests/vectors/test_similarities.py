from itertools import product

import numpy as np
import pytest

from lexsem.nouns.classes import class_synsets
from lexsem.vectors.classes import FOLDS, ClassSpace, fold_of
from lexsem.vectors.similarities import CHOOSING, NAMES, similarities
from lexsem.wordnet import WordNet, load_wordnet
from lexsem.wordnet.graph import SENSE_LINKS

from toy_senses import toy_senses, toy_vectors

WORDS = ["car", "wheel", "heavy", "weight", "break", "geese", "alligator", "qzx"]


def cosine(a, b):
    return float(a @ b / (np.linalg.norm(a) * np.linalg.norm(b) or 1))


def set_pairs(wordnet, word1, word2):
    """Table 1 of the paper."""

    def linked(concepts, *kinds):
        return {int(t) for kind in kinds for c in concepts for t in wordnet.links(kind)[c]}

    l1, l2 = (set(wordnet.senses_of_form(word)) for word in (word1, word2))
    s1, s2 = ({int(wordnet.sense_synset[sense]) for sense in senses} for senses in (l1, l2))
    return {
        "sense": ({len(wordnet) + k for k in l1}, {len(wordnet) + k for k in l2}),
        "concept": (s1, s2),
        "hyper": (linked(s1, "hypernym"), s2),
        "coord": (linked(s1, "hypernym"), linked(s2, "hypernym")),
        "attri_1": (linked(s1, "attribute"), s2),
        "attri_2": (s1, linked(s2, "attribute")),
        "mero": (linked(s1, "part_meronym", "member_meronym", "substance_meronym"), s2),
    }


def test_the_22_similarities_follow_equations_1_to_3():
    senses = toy_senses()
    entries, nodes = senses.entries(WORDS), senses.nodes
    first, second = np.array(list(product(range(len(WORDS)), repeat=2))).T
    found = similarities(senses, entries, first, second)
    assert found.values.shape[1] == 22 and found.values.any(axis=0).all()
    for a, b, values, chosen in zip(first, second, found.values, found.nodes, strict=True):
        expected = {"word": cosine(entries.vectors[a], entries.vectors[b])}
        for name, (left, right) in set_pairs(senses.wordnet, WORDS[a], WORDS[b]).items():
            cosines = sorted(cosine(nodes[x], nodes[y]) for x in left for y in right) or [0]
            expected[f"{name}_max"] = cosines[-1]
            expected[f"{name}_med"] = cosines[(len(cosines) - 1) // 2]
            expected[f"{name}_sum"] = cosine(nodes[list(left)].sum(0), nodes[list(right)].sum(0))
            for key in (f"{name}_max", f"{name}_med"):
                x, y = chosen[CHOOSING.index(key)]
                if left and right:
                    assert x in left and y in right
                    assert cosine(nodes[x], nodes[y]) == pytest.approx(expected[key], abs=1e-5)
                else:
                    assert x == y == -1
        assert dict(zip(NAMES, values, strict=True)) == pytest.approx(expected, abs=1e-5)


def without(wordnet, word):
    """The tables of a WordNet that never had `word`, nor the links of its senses."""
    arrays, lemma = dict(wordnet.arrays), wordnet.lemma_ids[word]
    kept = wordnet.sense_lemma != lemma
    others = "".join(f"{other}\n" for other in wordnet.lemmas if other != word)
    arrays["lemmas"] = np.frombuffer(others.encode(), np.uint8)
    arrays["lemma_senses"] = np.delete(arrays["lemma_senses"], lemma)
    arrays |= {name: values[kept] for name, values in arrays.items() if name.startswith("sense_")}
    for kind in SENSE_LINKS:
        edges = arrays[f"link_{kind}"]
        arrays[f"link_{kind}"] = (np.cumsum(kept) - 1)[edges[:, kept[edges].all(axis=0)]]
    return WordNet(arrays)


def class_features(wordnet, noun, fold):
    space = ClassSpace(wordnet, toy_vectors(), class_synsets(load_wordnet()), fold)
    return space.compare(toy_vectors().lookup([noun])[0])[0]


# "victory" has an antonym, which links its synset to another.
@pytest.mark.parametrize("noun", ["teacher", "victory"])
def test_deleting_a_noun_from_wordnet_leaves_its_features_unchanged(noun):
    whole, fold = load_wordnet(), fold_of([noun])[0]
    lacking = without(whole, noun)
    assert not lacking.synsets(noun)
    assert np.array_equal(class_features(whole, noun, fold), class_features(lacking, noun, fold))
    if noun == "teacher":  # Concepts that were trained with the noun do give it away.
        other = (fold + 1) % FOLDS
        leaked = class_features(whole, noun, other) - class_features(lacking, noun, other)
        assert np.abs(leaked).max() > 1e-4


def test_class_similarities_agree_with_sorting():
    classes = class_synsets(load_wordnet())
    space = ClassSpace(load_wordnet(), toy_vectors(), classes, 0)
    vectors = toy_vectors().lookup(["doctor", "qzx"])[0]
    found = space.compare(vectors).reshape(2, len(classes), -1)
    cosines = np.array([cosine(vectors[0], concept) for concept in space.concepts])
    for ours, members in zip(found[0], space.members.T, strict=True):
        best = np.sort(cosines[members])[::-1]
        mean = cosine(vectors[0], space.concepts[members].mean(axis=0))
        share = members[np.argsort(-cosines)[:25]].mean()
        assert ours == pytest.approx([mean, best[0], best[:10].mean(), share], abs=1e-5)
    assert list(classes)[found[0, :, 0].argmax()] == "HUM" and not found[1].any()
