"""A corpus's files -> tasks of about equal work, in the order of the corpus."""

import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from lexsem.corpus.chunks import Split
from lexsem.corpus.files import Source
from lexsem.corpus.layout import Layout, Reading
from lexsem.corpus.part import TO_THE_END
from lexsem.corpus.sniff import examine
from lexsem.corpus.streams import open_stream

# Work is measured in bytes of a plain vertical file.
MAX_TASK_WORK = 256 << 20
_MIN_TASK_WORK = 16 << 20
_FILE_WORK = 50_000
_TAGGING, _COMPRESSION = 10, 4

_SMALL_FILE = 1 << 20
_SMALL_FILES_SNIFFED = 50
_RATIO_SAMPLE = 16 << 20

Task = list[Split]


@dataclass
class Survey:
    """The files and, for all large ones and the first small ones, their layouts."""

    sources: Sequence[Source]
    layouts: dict[str, Layout]
    reading: Reading

    def work(self, source: Source) -> int:
        layout = self.layouts.get(source.uri) or next(reversed(self.layouts.values()))
        is_packed = layout.format in ("parquet", "stored", "archive", "docx") or (
            not layout.seekable and layout.format != "csv"
        )
        per_byte = (_TAGGING if layout.needs_tagger(self.reading) else 1) * _COMPRESSION**is_packed
        return source.size * per_byte + _FILE_WORK

    @property
    def total_work(self) -> int:
        return sum(map(self.work, self.sources))


def survey(sources: Sequence[Source], reading: Reading) -> Survey:
    """Most bad input fails here, before Spark starts. Tasks look at the remaining files."""
    small = [source for source in sources if source.size <= _SMALL_FILE]
    chosen = [s for s in sources if s.size > _SMALL_FILE] + small[:_SMALL_FILES_SNIFFED]
    with ThreadPoolExecutor(8) as pool:
        layouts = pool.map(
            lambda source: (source.uri, examine(Split(source).file, reading)[1]), chosen
        )
        return Survey(sources, dict(layouts), reading)


def plan_tasks(found: Survey, cores: int, task_work: int | None = None) -> list[Task]:
    total = found.total_work
    rounds = math.ceil(total / (cores * MAX_TASK_WORK))
    size = task_work or max(math.ceil(total / (cores * rounds)), _MIN_TASK_WORK)
    tasks: dict[int, Task] = {}
    done = 0
    for source in found.sources:
        work, layout = found.work(source), found.layouts.get(source.uri)
        ranges = _ranges(source, layout, found.reading, work, done, size, total // cores)
        for start, end, middle in ranges:
            tasks.setdefault(middle // size, []).append(Split(source, start, end))
        done += work
    return list(tasks.values())


def _ranges(
    source: Source,
    layout: Layout | None,
    reading: Reading,
    work: int,
    done: int,
    size: int,
    fair_share: int,
) -> list[tuple[int, int, int]]:
    """A file's splits: start, end, and a point of the corpus's work that lies in the split."""
    cuts, length = [0, work], source.size
    if layout and layout.divisible and work > size // 4 and source.size:
        if layout.seekable:
            cuts[1:1] = range(size - done % size, work, size)
        elif work > 1.4 * max(fair_share, size):
            # Each task decompresses all that precedes its split. Only tagging dwarfs that cost.
            shares = round(work / max(fair_share, size))
            count = min(2 * shares, 32) if layout.needs_tagger(reading) else min(shares, 4)
            cuts = [work * i // count for i in range(count + 1)]
            length = _content_length(source, layout)
    starts = {cut * length // work: cut for cut in cuts[:-1]}
    ends = [*list(starts)[1:], TO_THE_END]
    middles = [
        (a + b) // 2 for a, b in zip(starts.values(), [*starts.values(), work][1:], strict=True)
    ]
    return [(s, e, done + m) for s, e, m in zip(starts, ends, middles, strict=True)]


def _content_length(source: Source, layout: Layout) -> int:
    """An estimate of a file's size once decompressed."""
    with open_stream(Split(source).file, layout.encoding) as stream:
        return len(stream.read(_RATIO_SAMPLE)) * source.size // max(stream.raw.tell(), 1)
