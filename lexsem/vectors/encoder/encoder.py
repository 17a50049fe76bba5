"""Vectors for terms alone, and for terms in their lines."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np
import xxhash
from tqdm import tqdm

from lexsem.errors import LexsemError
from lexsem.vectors.encoder.bert import Bert
from lexsem.vectors.encoder.files import ModelFiles, find_files
from lexsem.vectors.threads import threads
from lexsem.vectors.words import norms, unit

# The time goes with the number of word pieces, and far context adds little.
CONTEXT_PIECES, TERM_PIECES = 12, 32
# A language model's last layers serve its training task. Meaning is clearest before them.
LANGUAGE_MODEL_DEPTH = 2 / 3
_CHARACTERS_A_PIECE = 20
_BATCH_PIECES, _CHUNK_TEXTS = 1024, 8192
_LIBRARIES = ("huggingface_hub", "onnxruntime", "safetensors", "tokenizers")

Network = Callable[[np.ndarray], np.ndarray]


class Mention(NamedTuple):
    """A term in a line: `text[start:end]`."""

    text: str
    start: int
    end: int


class _Window(NamedTuple):
    """The network's input for a mention, whose own pieces are `pieces[start:end]`."""

    pieces: list[int]
    start: int
    end: int


class Encoder:
    def __init__(self, name: str, files: ModelFiles) -> None:
        from tokenizers import Tokenizer

        self.name, self._files = name, files
        try:
            tokenizer = Tokenizer.from_file(files.tokenizer)
            tokenizer.padding = tokenizer.truncation = None
            self._tokenizer = tokenizer.compile()
            sample = self._tokenizer.encode("a")
            at = sample.ids.index(self._pieces("a")[0])
            self._opening = sample.ids[:at]
            self._closing = sample.ids[at + len(self._pieces("a")) :]
            self._network = (_onnx if files.weights.suffix == ".onnx" else _bert)(files)
            self.dimensions: int = self._network(np.array([sample.ids])).shape[2]
        except Exception as error:  # These libraries' errors have no narrower base.
            raise LexsemError(
                f"The encoder {name} cannot be run ({type(error).__name__}: {error}). "
                "Fetch its files again, or choose another model."
            ) from error

    @cached_property
    def fingerprint(self) -> str:
        """Of the weights and the tokenizer, so a copy in another folder has the same one."""
        digest = xxhash.xxh3_64(seed=self._files.is_sentence_model)
        for path in (self._files.tokenizer, self._files.weights):
            with path.open("rb") as file:
                hashlib.file_digest(file, lambda: digest)  # type: ignore[arg-type, return-value]
        return digest.hexdigest()

    def encode(self, terms: Sequence[str]) -> np.ndarray:
        """A unit vector for each term alone, as sentence-transformers pools it. Zeros if blank."""
        rows: dict[str, int] = {}
        order = [rows.setdefault(term.replace("_", " "), len(rows)) for term in terms]
        mentions = [Mention(term, 0, len(term)) for term in rows]
        return self._pool(mentions, np.arange(len(rows)), len(rows), whole=True)[order]

    def lookup(self, terms: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """`encode`, with a mask of the terms that got a vector, as tables of vectors answer."""
        vectors = self.encode(terms)
        return vectors, norms(vectors) > 0

    def in_lines(self, mentions: Sequence[Sequence[Mention]]) -> tuple[np.ndarray, np.ndarray]:
        """For each term's mentions, the mean state of its pieces, and a mask of those with any."""
        owners = np.repeat(np.arange(len(mentions)), [len(own) for own in mentions] or 0)
        every = [mention for own in mentions for mention in own]
        vectors = self._pool(every, owners, len(mentions), whole=False)
        return vectors, norms(vectors) > 0

    def _pool(
        self, mentions: list[Mention], owners: np.ndarray, count: int, whole: bool
    ) -> np.ndarray:
        sums = np.zeros((count, self.dimensions), np.float32)
        with tqdm(
            desc="Encoding", total=len(mentions), unit=" texts", delay=2, disable=None
        ) as progress:
            for first in range(0, len(mentions), _CHUNK_TEXTS):
                windows = [self._window(each) for each in mentions[first : first + _CHUNK_TEXTS]]
                for batch in _batches(windows):
                    states = self._network(np.array([windows[at].pieces for at in batch]))
                    for at, own in zip(batch, states, strict=True):
                        own = own if whole else own[windows[at].start : windows[at].end]
                        sums[owners[first + at]] += own.mean(axis=0)
                    progress.update(len(batch))
        return unit(sums)

    def _window(self, mention: Mention) -> _Window:
        text, start, end = mention
        before = text[max(start - CONTEXT_PIECES * _CHARACTERS_A_PIECE, 0) : start]
        term = text[start:end][: TERM_PIECES * _CHARACTERS_A_PIECE]
        # Some tokenizers take the space before a word as part of it.
        own = self._pieces(" " + term if before[-1:].isspace() else term)[:TERM_PIECES]
        if not own or not term.strip():
            return _Window([], 0, 0)
        left = self._opening + self._pieces(before.rstrip())[-CONTEXT_PIECES:]
        right = self._pieces(text[end : end + CONTEXT_PIECES * _CHARACTERS_A_PIECE])[
            :CONTEXT_PIECES
        ]
        return _Window(left + own + right + self._closing, len(left), len(left) + len(own))

    def _pieces(self, text: str) -> list[int]:
        return self._tokenizer.encode(text, add_special_tokens=False).ids if text else []


def _batches(windows: list[_Window]) -> Iterator[np.ndarray]:
    """Windows of one length, so that nothing is padded and no text affects another."""
    lengths = np.array([len(window.pieces) for window in windows])
    for length in np.unique(lengths[lengths > 0]):
        same, size = np.flatnonzero(lengths == length), _BATCH_PIECES // length
        yield from np.split(same, range(size, len(same), size))


def _bert(files: ModelFiles) -> Network:
    from safetensors.numpy import load_file

    depth = 1 if files.is_sentence_model else LANGUAGE_MODEL_DEPTH
    return Bert(files.config, load_file(files.weights), depth)


def _onnx(files: ModelFiles) -> Network:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = threads(), 4
    session = onnxruntime.InferenceSession(files.weights, options, ["CPUExecutionProvider"])
    outputs = [out.name for out in session.get_outputs() if out.name != "logits"]
    if not outputs:
        raise ValueError("it gives a task's logits, and no hidden states")
    wanted = [each.name for each in session.get_inputs()]

    def run(pieces: np.ndarray) -> np.ndarray:
        inputs = {
            "input_ids": pieces,
            "attention_mask": np.ones_like(pieces),
            "token_type_ids": np.zeros_like(pieces),
        }
        return session.run(outputs[:1], {name: inputs[name] for name in wanted})[0]

    return run


def load_encoder(name: str | Path) -> Encoder:
    """The model in a folder, or the one of this name on the Hugging Face hub."""
    if missing := [library for library in _LIBRARIES if not find_spec(library)]:
        raise LexsemError(
            f"An encoder needs {', '.join(missing)}. Run `pip install 'lexsem[encoder]'`."
        )
    return Encoder(str(name), find_files(str(name)))
