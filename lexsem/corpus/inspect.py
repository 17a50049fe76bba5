"""What lexsem finds in a corpus, from the start of each file and without Spark."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from lexsem.corpus.chunks import Split
from lexsem.corpus.documents import Field, describe_fields, documents_of, join_documents
from lexsem.corpus.files import Source, list_sources
from lexsem.corpus.layout import Reading
from lexsem.corpus.reader import CorpusReader
from lexsem.corpus.receipt import Receipt
from lexsem.corpus.sniff import sniff
from lexsem.storage import Path

_SAMPLE_BYTES = 1 << 16
_SAMPLE_BATCHES, _SAMPLE_SENTENCES, _SAMPLE_TOKENS = 4, 3, 40


@dataclass
class Finding:
    """The files that share one layout."""

    layout: str
    files: int
    bytes: int
    first_file: str
    sample: list[list[dict[str, str]]]  # Sentences of word, pos and lemma, as lexsem reads them.
    set_aside: dict[str, dict[str, object]]  # Within the sample.
    fields: list[Field]  # Of the sample's documents.


def inspect_corpus(paths: Path | Sequence[Path], reading: Reading | None = None) -> list[Finding]:
    reading = reading or Reading()
    groups: dict[str, list[Source]] = {}
    for source in list_sources(paths).sources.values():
        groups.setdefault(sniff(source.uri, reading).describe(), []).append(source)
    return [_finding(layout, sources, reading) for layout, sources in groups.items()]


def _finding(layout: str, sources: list[Source], reading: Reading) -> Finding:
    receipt, sample = Receipt(), []
    batches = CorpusReader(reading, True, _SAMPLE_BYTES).read(map(Split, sources), receipt)
    filled = list(islice((batch for batch in batches if len(batch.types)), _SAMPLE_BATCHES))
    for batch in filled[:1]:
        types, offsets = batch.vocabulary.since(), batch.sentences[: _SAMPLE_SENTENCES + 1]
        for start, end in zip(offsets, offsets[1:], strict=False):
            sample.append(types.take(batch.types[start:end][:_SAMPLE_TOKENS]).to_pylist())
    size = sum(source.size for source in sources)
    fields = describe_fields(join_documents(map(documents_of, filled)))
    return Finding(layout, len(sources), size, sources[0].uri, sample, receipt.set_aside, fields)
