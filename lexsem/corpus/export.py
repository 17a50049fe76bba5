"""Token batches -> vertical or CoNLL-U text."""

import html
import os
from collections.abc import Iterable, Iterator, Sequence
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.batch import MAX_SENTENCE_TOKENS, TokenBatch
from lexsem.corpus.files import as_paths
from lexsem.corpus.layout import Reading
from lexsem.corpus.reader import read_batches
from lexsem.corpus.receipt import Receipt
from lexsem.corpus.stored import DOCUMENT, PARAGRAPH, start_flags
from lexsem.corpus.tagsets import to_upos
from lexsem.errors import LexsemError
from lexsem.storage import Path

_TEXT = pa.large_string()


def export_corpus(
    paths: Path | Sequence[Path],
    output: Path | BinaryIO,
    to: str = "vertical",
    reading: Reading | None = None,
) -> Receipt:
    """Write any corpus as "vertical" or "conllu". A file is replaced only by a whole one."""
    if to not in ("vertical", "conllu"):
        raise LexsemError(f"Cannot export to {to!r}. Choose vertical or conllu.")
    if isinstance(output, str | os.PathLike):
        draft = os.path.join(os.path.dirname(output), f".{os.path.basename(output)}.draft")
        try:
            with open(draft, "wb") as file:
                receipt = export_corpus(paths, file, to, reading)
            os.replace(draft, output)
        finally:
            if os.path.exists(draft):
                os.remove(draft)
        return receipt
    receipt = Receipt()
    for piece in export(read_batches(paths, reading, receipt), to):
        output.write(piece)
    output.flush()
    receipt.require_tokens(", ".join(as_paths(paths)))
    return receipt


def export(batches: Iterable[TokenBatch], to: str) -> Iterator[pa.Buffer]:
    """The UTF-8 text of a corpus, in pieces."""
    style = _Vertical() if to == "vertical" else _Conllu()
    document, flags = None, 0
    for batch in batches:
        starts = start_flags(batch)
        starts[0] |= flags
        flags, firsts = starts[-1], batch.sentences[:-1]
        if not len(firsts):
            continue
        names = batch.documents_at(firsts).to_pylist()
        headings = []
        for name, start in zip(names, starts[firsts].tolist(), strict=True):
            is_new = start & DOCUMENT or name != document
            headings.append(style.heading(name if is_new else None, bool(start & PARAGRAPH)))
            document = name
        tokens = pa.LargeListArray.from_arrays(batch.sentences, style.lines(batch))
        sentences = _joined(pa.array(headings, _TEXT), pc.binary_join(tokens, _text("")), style.end)
        whole = pa.LargeListArray.from_arrays([0, len(sentences)], sentences)
        yield pc.binary_join(whole, _text(""))[0].as_buffer()
    yield pa.py_buffer(style.closing().encode())


def _text(value: str) -> pa.Scalar:
    return pa.scalar(value, _TEXT)


def _joined(*parts: pa.Array | str) -> pa.Array:
    return pc.binary_join_element_wise(
        *(_text(p) if isinstance(p, str) else p for p in (*parts, ""))
    )


def _used_types(batch: TokenBatch) -> tuple[pa.RecordBatch, pa.Array]:
    used = pa.array(batch.types).dictionary_encode()
    return batch.vocabulary.since().take(used.dictionary), used.indices


class _Vertical:
    end = "</s>\n"

    def __init__(self) -> None:
        self._in_text = self._in_paragraph = False

    def heading(self, document: str | None, is_paragraph: bool) -> str:
        if document is None and not is_paragraph:
            return "<s>\n"
        text = "</p>\n" * self._in_paragraph
        if document is not None:
            text = f'{self.closing()}<text id="{html.escape(" ".join(document.split()))}">\n'
        self._in_text, self._in_paragraph = True, is_paragraph
        return text + "<p>\n" * is_paragraph + "<s>\n"

    def closing(self) -> str:
        return "</p>\n" * self._in_paragraph + "</text>\n" * self._in_text

    def lines(self, batch: TokenBatch) -> pa.Array:
        types, ids = _used_types(batch)
        lines = _joined(types["word"], "\t", types["pos"], "\t", types["lemma"], "\n")
        # Only what would be read back as an entity or a tag is escaped.
        lines = pc.replace_substring_regex(lines, r"&(#?\w+;)", r"&amp;\1")
        return pc.replace_substring(lines, "<", "&lt;").take(ids)


class _Conllu:
    end = "\n"

    def __init__(self) -> None:
        self._sentences = 0
        self._numbers = pa.array(map(str, range(1, MAX_SENTENCE_TOKENS + 1)), _TEXT)

    def heading(self, document: str | None, is_paragraph: bool) -> str:
        self._sentences += 1
        text = "" if document is None else f"# newdoc id = {' '.join(document.split())}\n"
        return text + "# newpar\n" * is_paragraph + f"# sent_id = {self._sentences}\n"

    def closing(self) -> str:
        return ""

    def lines(self, batch: TokenBatch) -> pa.Array:
        types, ids = _used_types(batch)
        tags = types["pos"].dictionary_encode()
        upos = pa.array(map(to_upos, tags.dictionary.to_pylist()), _TEXT).take(tags.indices)
        columns = "\t", types["word"], "\t", types["lemma"], "\t", upos, "\t", types["pos"]
        positions = np.arange(len(ids)) - np.repeat(batch.sentences[:-1], np.diff(batch.sentences))
        return _joined(self._numbers.take(positions), _joined(*columns, "\t_" * 5 + "\n").take(ids))
