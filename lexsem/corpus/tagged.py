"""Chunks of vertical, CoNLL-U and word/TAG files -> token batches."""

import re

import numpy as np
import pyarrow as pa

from lexsem.batch import TokenBatch, Vocabulary, is_full, sentence_offsets
from lexsem.corpus import markup, scan
from lexsem.corpus.layout import Layout
from lexsem.corpus.lines import CLITICS, first_column, parse_lines
from lexsem.corpus.part import Chunk
from lexsem.corpus.receipt import Receipt
from lexsem.corpus.streams import decode, normalise
from lexsem.interning import Interner
from lexsem.kernels import kernel

# Added to a token's kind: for a tag that the tagset lacks, and times the number of its clitic.
_STRAY, _CLITIC = 8, 16
_COMMENTS = re.compile(rb"(?:#[^\n]*\n)+")


class TaggedParser:
    """Parses each distinct line once. A line's id is also its type in the vocabulary."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._restart()

    def _restart(self) -> None:
        self._lines, self._vocabulary = Interner(), Vocabulary()
        # The first types are the clitics, under keys that no line can have.
        self._lines.intern_strings(pa.array([f"\n{clitic}" for clitic in CLITICS]))
        columns = CLITICS, ["POS"] * len(CLITICS), ["'s"] * len(CLITICS)
        self._vocabulary.extend(*(pa.array(column, pa.large_string()) for column in columns))
        self._kinds = np.zeros(len(CLITICS), np.uint8)

    def parse(self, chunks: list[Chunk], receipt: Receipt, with_ids: bool) -> TokenBatch:
        """One batch from chunks of one file or of several."""
        if is_full(len(self._lines), self._lines.nbytes):
            self._restart()
        text = _Text(chunks)
        data = np.frombuffer(text.data, np.uint8)
        starts, stops = self._spans(data)
        ids = self._lines.intern(data, starts, stops)
        self._learn_new_lines()
        types, lines, offsets, kinds = _separate(ids, self._kinds)

        def report(reason: str, chosen: np.ndarray) -> None:
            at = starts[lines[chosen]]
            receipt.note(reason, len(at), lambda: text.describe(at[0]))

        report("lines that are neither a token nor markup", kinds == markup.ODD)
        report(f"tokens kept with a tag that {self._layout.tagset} lacks", kinds & _STRAY > 0)
        clitics, kinds = kinds // _CLITIC, kinds % _STRAY
        files = np.array([i for i, chunk in enumerate(chunks) if not chunk.offset], np.int64)
        first_lines = np.searchsorted(starts, text.starts)
        chunk_offsets = first_lines - np.searchsorted(lines[kinds > markup.LAST_TOKEN], first_lines)
        if len(owners := offsets[clitics > 0]):
            types = np.insert(types, owners + 1, clitics[clitics > 0] - 1)
            offsets, chunk_offsets = (
                at + owners.searchsorted(at) for at in (offsets, chunk_offsets)
            )
        ends = offsets[kinds == markup.LAST_TOKEN] + 1
        breaks = np.concatenate([offsets[kinds >= markup.SENTENCE], ends, chunk_offsets])
        batch = TokenBatch(self._vocabulary, types, sentence_offsets(breaks, len(types)))
        if with_ids:
            batch.paragraphs = offsets[kinds == markup.PARAGRAPH]
            opened = kinds == markup.DOCUMENT
            heads = [(chunks[i].file.name, chunks[i].file.fields) for i in files]
            heads += map(text.document, starts[lines[opened]].tolist())
            order = np.argsort(np.r_[first_lines[files], lines[opened]], kind="stable")
            batch.documents = np.r_[chunk_offsets[files], offsets[opened]][order]
            batch.document_ids = [heads[i][0] for i in order]
            batch.document_fields = [heads[i][1] for i in order]
        return batch

    def _spans(self, data: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        layout, ends = self._layout, scan.line_ends(data)
        if layout.format == "slash":
            return scan.word_spans(data, ends)
        first = first_column(layout)
        is_trimmed = layout.separator == "\t" and (first or layout.has_more_columns)
        count = len(layout.columns) - first if is_trimmed else 0
        return scan.column_spans(data, ends, first, count, layout.format == "conllu")

    def _learn_new_lines(self) -> None:
        if len(self._lines) > len(self._vocabulary):
            new = parse_lines(self._lines.values(len(self._vocabulary)), self._layout)
            self._vocabulary.extend(new.word, new.pos, new.lemma)
            additions = np.uint8(_STRAY) * new.is_stray + np.uint8(_CLITIC) * new.clitics
            self._kinds = np.r_[self._kinds, new.kinds + additions]


class _Text:
    """Chunks joined into whole lines, which still knows where each byte came from."""

    def __init__(self, chunks: list[Chunk]) -> None:
        parts = [chunk.data.removeprefix(b"\xef\xbb\xbf") for chunk in chunks]
        parts = [part if part.endswith(b"\n") else part + b"\n" for part in parts]
        self._chunks, self.data = chunks, b"".join(parts)
        self.starts = np.cumsum([0, *map(len, parts[:-1])])

    def _line(self, at: int) -> tuple[int, str]:
        index = int(self.starts.searchsorted(at, "right")) - 1
        line = self.data[self.data.rfind(b"\n", 0, at) + 1 : self.data.index(b"\n", at)]
        return index, normalise(decode(line, self._chunks[index].layout.encoding, "replace"))

    def describe(self, at: int) -> str:
        index, line = self._line(at)
        chunk = self._chunks[index]
        mark = 3 * chunk.data.startswith(b"\xef\xbb\xbf")
        return f"{chunk.place(at - self.starts[index] + mark)}: {line.rstrip()[:60]!r}"

    def document(self, at: int) -> tuple[str, dict[str, str]]:
        """The id and fields of the document that opens at this line."""
        index, line = self._line(at)
        chunk, fields = self._chunks[index], markup.attributes(line)
        if comments := _COMMENTS.match(self.data, at):
            text = decode(comments[0], chunk.layout.encoding, "replace")
            fields = markup.comment_fields(normalise(text).split("\n"))
        fallback = f"{chunk.file.name}@{chunk.offset + at - self.starts[index]}"
        return markup.document_id(line) or fallback, chunk.file.fields | fields


@kernel
def _separate(
    ids: np.ndarray, kinds: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """The tokens; and for each line that is more than a token, its index, offset and kind."""
    types = np.empty(len(ids), np.int32)
    lines, offsets = np.empty(len(ids), np.int32), np.empty(len(ids), np.int32)
    tokens = marked = 0
    for line in range(len(ids)):
        kind = kinds[ids[line]]
        types[tokens], lines[marked], offsets[marked] = ids[line], line, tokens
        tokens += kind % _STRAY <= markup.LAST_TOKEN
        marked += kind != markup.TOKEN
    lines = lines[:marked]
    return types[:tokens], lines, offsets[:marked].astype(np.int64), kinds[ids[lines]]
