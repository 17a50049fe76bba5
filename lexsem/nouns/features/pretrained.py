"""The features that a user may add: word vectors, an encoder, and the table noun_similarities."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from lexsem.errors import LexsemError
from lexsem.nouns.features.blocks import Block
from lexsem.nouns.settings import FeatureOptions
from lexsem.nouns.tables import NounCounts, NounTables
from lexsem.vectors import WordVectors, load_vectors
from lexsem.vectors.words import centred, unit

if TYPE_CHECKING:
    from lexsem.vectors.encoder import Encoder

ENCODER_DIMENSIONS = 128
# An encoder's strongest axes would drown the others. At 0.5, all axes would vary alike.
WHITENING = 0.25
MAX_ENCODED = 100_000  # entries: at a millisecond each, the rarest are not worth the wait


@dataclass
class Pretrained:
    arrays: dict[str, np.ndarray]
    vectors_fingerprint: str | None = None
    encoder_fingerprint: str | None = None
    encoder_name: str | None = None
    similarities: Sequence[str] = ()
    vectors: WordVectors | None = None
    encoder: "Encoder | None" = None
    _encoded: dict[str, np.ndarray] = field(default_factory=dict)  # while fitting, for `blocks`

    @classmethod
    def fit(
        cls, tables: NounTables, nouns: list[str], spelt_out: list[str], options: FeatureOptions
    ) -> Self:
        fitted = cls({})
        arrays = fitted.arrays
        if options.vectors:
            fitted.vectors = load_vectors(options.vectors)
            fitted.vectors_fingerprint = fitted.vectors.fingerprint
            found, known = fitted.vectors.lookup(nouns)
            arrays["vector_centre"] = unit(found).sum(0) / max(int(known.sum()), 1)
        if options.encoder:
            fitted.encoder = encoder = _load_encoder(options.encoder)
            fitted.encoder_fingerprint, fitted.encoder_name = encoder.fingerprint, encoder.name
            found = encoder.encode(spelt_out)
            fitted._encoded = dict(zip(spelt_out, found, strict=True))
            arrays["encoder_centre"] = found.mean(0)
            variances, axes = np.linalg.eigh(np.cov(found.T))
            axes /= np.maximum(variances, 1e-6) ** WHITENING
            arrays["encoder_axes"] = axes[:, -ENCODER_DIMENSIONS:].astype(np.float32)
        if options.similarities:
            fitted.similarities = tables.similarity_columns()
            found = tables.similarities(tables.rows(nouns), fitted.similarities)
            arrays["similarity_centre"] = found.mean(0)
            arrays["similarity_scale"] = found.std(0) + 1e-6
        return fitted

    def record(self) -> dict[str, Any]:
        fields = ("vectors_fingerprint", "encoder_fingerprint", "encoder_name", "similarities")
        return {name: getattr(self, name) for name in fields}

    def open_vectors(self, model: Path, vectors: Path | str | None) -> None:
        if bool(vectors) != bool(self.vectors_fingerprint):
            remedy = "without word vectors. Drop" if vectors else "with word vectors. Give the same"
            raise LexsemError(f"{model} was trained {remedy} --vectors.")
        if vectors:
            self.vectors = load_vectors(vectors)
            if self.vectors.fingerprint != self.vectors_fingerprint:
                raise LexsemError(
                    f"{model} was trained with other vectors than {vectors}. Give those."
                )

    def open_encoder(self, model: Path, encoder: Path | str | None) -> None:
        if self.encoder_name:
            self.encoder = _load_encoder(encoder or self.encoder_name)
            if self.encoder.fingerprint != self.encoder_fingerprint:
                raise LexsemError(
                    f"{model} was trained with another encoder, {self.encoder_name}."
                    " Give that as --encoder."
                )

    def blocks(
        self, tables: NounTables, counts: NounCounts, spelt_out: list[str]
    ) -> dict[str, Block]:
        arrays, blocks, nouns = self.arrays, {}, counts.nouns.to_pylist()
        if self.vectors:
            blocks["vectors"] = centred(self.vectors.lookup(nouns)[0], arrays["vector_centre"])
        if self.encoder:
            wanted = counts.freq >= tables.freq[tables.entries[:MAX_ENCODED][-1]]
            chosen = [noun for noun, is_wanted in zip(spelt_out, wanted, strict=True) if is_wanted]
            blocks["encoder"] = np.zeros((len(nouns), arrays["encoder_axes"].shape[1]), np.float32)
            if chosen:
                found = self._encode(self.encoder, chosen) - arrays["encoder_centre"]
                blocks["encoder"][wanted] = unit(found @ arrays["encoder_axes"])
        if self.similarities:
            found = tables.similarities(tables.rows(nouns), self.similarities)
            standard = (found - arrays["similarity_centre"]) / arrays["similarity_scale"]
            blocks["similarities"] = standard / len(self.similarities) ** 0.5
        return blocks

    def _encode(self, encoder: "Encoder", nouns: list[str]) -> np.ndarray:
        ready, self._encoded = self._encoded, {}
        if all(noun in ready for noun in nouns):
            return np.array([ready[noun] for noun in nouns])
        return encoder.encode(nouns)


def _load_encoder(source: Path | str) -> "Encoder":
    from lexsem.vectors.encoder import load_encoder

    return load_encoder(source)
