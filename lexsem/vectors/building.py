"""Make a senses folder from word vectors, and export its vectors."""

from pathlib import Path

import msgspec
import numpy as np
import xxhash
from tqdm import tqdm

from lexsem.errors import LexsemError, TooLittleData
from lexsem.store import artefacts
from lexsem.vectors.autoextend import STEPS, AutoExtend
from lexsem.vectors.files import load_vectors, write_vectors
from lexsem.vectors.senses import (
    KIND,
    LANES,
    ConceptCounts,
    LemmaCounts,
    Senses,
    SensesSummary,
    load_senses,
)
from lexsem.vectors.words import WordVectors, norms, reciprocal
from lexsem.wordnet import WordNet, load_wordnet
from lexsem.wordnet.graph import INVERSE_LINKS, PACKAGED, SENSE_LINKS, SYNSET_LINKS

MAX_WORDS = 500_000
_FILES = ("nodes.npy", "inverse_norms.npy", "words.npy", "word_vectors.npy", "wordnet.npz")


def check_output(output: str | Path) -> None:
    artefacts.check_writable(output, KIND, _FILES)


def make_senses(
    vectors: str | Path | WordVectors,
    output: str | Path,
    *,
    wordnet_file: str | Path | None = None,
    steps: int = STEPS,
    max_words: int = MAX_WORDS,
) -> Senses:
    """Run AutoExtend over all of WordNet. With `steps=0` the vectors are its untrained start."""
    check_output(output)
    wordnet = load_wordnet(wordnet_file)
    source = "given in memory" if isinstance(vectors, WordVectors) else str(vectors)
    if not isinstance(vectors, WordVectors):
        vectors = load_vectors(vectors, max_words, wordnet.lemma_ids)
    lemma_vectors, known = vectors.lookup(wordnet.lemmas)
    if not known.any():
        raise TooLittleData(
            f"No word of the vectors ({source}) is in WordNet. Their keys look like "
            f"{', '.join(map(repr, vectors.words[:3]))}. Give vectors of plain English words."
        )
    trained = known[wordnet.sense_lemma]
    problem = AutoExtend.of_wordnet(wordnet, trained)
    gradient_error = problem.check_gradient(lemma_vectors)
    if not gradient_error < 1e-4:
        raise LexsemError(f"AutoExtend's gradient is off by {gradient_error:.1e}. Report this.")
    width = vectors.dimensions
    with tqdm(desc="AutoExtend", total=width, unit=" dimensions", disable=None) as progress:
        solution = problem.solve(lemma_vectors, steps, progress.update)

    padded = np.zeros((len(wordnet) + len(trained), -(-width // LANES) * LANES), np.float32)
    concepts, lexemes = np.split(padded[:, :width], [len(wordnet)])
    concepts[problem.synsets], lexemes[trained] = solution.concepts, solution.lexemes
    filled = _fill_concepts(wordnet, concepts, lemma_vectors, known)
    lexemes[~trained] = concepts[wordnet.sense_synset[~trained]]
    own = sum(lemma in vectors.index for lemma in wordnet.lemmas)
    summary = SensesSummary(
        vectors=Path(source).name,
        fingerprint=vectors.fingerprint + xxhash.xxh3_64_hexdigest(padded.data),
        dimensions=width,
        words=len(vectors.words),
        lemmas=LemmaCounts(len(known), with_vector=own, composed=int(known.sum()) - own),
        concepts=ConceptCounts(len(wordnet), trained=len(problem.synsets), filled=filled),
        gradient_error=gradient_error,
        losses=solution.losses.tolist(),
    )
    contents = (
        padded,
        reciprocal(norms(padded)),
        np.frombuffer("\n".join(vectors.words).encode(), np.uint8),
        vectors.matrix,
        Path(wordnet_file or PACKAGED).read_bytes(),
    )
    artefacts.save(
        output, KIND, msgspec.to_builtins(summary), dict(zip(_FILES, contents, strict=True))
    )
    return load_senses(output)


def _fill_concepts(
    wordnet: WordNet, concepts: np.ndarray, lemma_vectors: np.ndarray, known: np.ndarray
) -> int:
    """Give each empty concept the mean of its neighbours, averaged with that of its definition."""
    links = wordnet.links(*SYNSET_LINKS, *SENSE_LINKS, *INVERSE_LINKS)
    has_vector = norms(concepts) > 0
    empty = waiting = np.flatnonzero(~has_vector)
    while True:
        neighbours = links.take(waiting)
        neighbours = neighbours.where(has_vector[neighbours.values])
        if not (ready := neighbours.sizes > 0).any():
            break
        shares = (1 / neighbours.sizes[neighbours.rows]).astype(np.float32)
        concepts[waiting[ready]] = neighbours.matrix(len(wordnet), shares)[ready] @ concepts
        has_vector[waiting[ready]] = True
        waiting = waiting[~ready]
    glosses = wordnet.glosses.take(empty)
    weights = glosses.matrix(len(known), (wordnet.rarity * known)[glosses.values])
    defined = weights @ lemma_vectors * reciprocal(weights.sum(axis=1))[:, None]
    concepts[empty] = (concepts[empty] + defined) / 2
    return int(np.count_nonzero(norms(concepts[empty])))


def export_senses(senses: str | Path | Senses, path: str | Path) -> None:
    """Write words, concepts (dog.n.01) and senses (dog.n.01.dog) in word2vec format."""
    senses = load_senses(senses)
    nodes = np.flatnonzero(senses.inverse_norms)
    names = senses.words.words + [senses.node_name(node) for node in nodes.tolist()]
    write_vectors(path, WordVectors(names, np.vstack([senses.words.matrix, senses.nodes[nodes]])))
