"""What a task read, and what it set aside. Returned as data: accumulators count retries twice."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from zlib_ng import zlib_ng

from lexsem.errors import LexsemError


@dataclass
class Receipt:
    tokens: int = 0
    sentences: int = 0
    tagger: str | None = None  # Its identity, if it was used.
    layouts: dict[str, int] = field(default_factory=dict)  # Description -> files.
    set_aside: dict[str, dict[str, Any]] = field(default_factory=dict)  # Reason -> count, first.
    # URI -> [start, end, is the file's end, CRC, bytes in the CRC] for each stretch read.
    spans: dict[str, list[list[int]]] = field(default_factory=dict)

    def note(self, reason: str, count: int, first: Callable[[], str]) -> None:
        """Record something that was not read as it stands. `first` describes one case."""
        if count:
            if reason not in self.set_aside:
                self.set_aside[reason] = {"count": 0, "first": first()}
            self.set_aside[reason]["count"] += int(count)

    def cover(self, uri: str, start: int, end: int, is_last: bool, content: Any) -> None:
        self._join(
            uri, [start, end, int(is_last), zlib_ng.crc32(content), memoryview(content).nbytes]
        )

    def _join(self, uri: str, span: list[int]) -> None:
        spans = self.spans.setdefault(uri, [])
        if spans and spans[-1][1] == span[0]:
            start, _, _, crc, size = spans.pop()
            span = [start, *span[1:3], zlib_ng.crc32_combine(crc, *span[3:]), size + span[4]]
        spans.append(span)

    def add(self, later: "Receipt") -> None:
        self.tokens += later.tokens
        self.sentences += later.sentences
        self.tagger = later.tagger or self.tagger
        for layout, files in later.layouts.items():
            self.layouts[layout] = self.layouts.get(layout, 0) + files
        for reason, case in later.set_aside.items():
            self.note(reason, case["count"], case["first"].__str__)
        for uri, spans in later.spans.items():
            for span in spans:
                self._join(uri, span)

    def require_tokens(self, inputs: str) -> None:
        """Refuse a corpus that gave no tokens, and say what became of its text."""
        if not self.tokens:
            causes = "".join(
                f" Set aside: {reason} ({case['count']:,}; first: {case['first']})."
                for reason, case in self.set_aside.items()
            )
            raise LexsemError(
                f"{inputs}: no tokens.{causes} See what lexsem finds there with `lexsem inspect`."
            )

    def checksum(self, uri: str) -> int | None:
        """The CRC of a file's content, or None unless all of it was read exactly once."""
        spans = self.spans.get(uri, [])
        return spans[0][3] if len(spans) == 1 and spans[0][0] == 0 and spans[0][2] else None
