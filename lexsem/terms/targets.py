"""Listed terms as targets and collocates, beside the single nouns."""

import hashlib
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.batch import TokenBatch, Vocabulary
from lexsem.contexts.matcher import Hits, Spans
from lexsem.contexts.targets import Targets
from lexsem.corpus.parquet import open_parquet
from lexsem.kernels import kernel, with_room
from lexsem.terms import spelling
from lexsem.terms.index import (
    TermIndex,
    build_index,
    hash_texts,
    look_up,
    may_be_heads,
    may_end_a_term,
    term_number,
)
from lexsem.terms.spelling import among, mask

# A tagger takes many a rare noun for an adjective or participle, but seldom for one of these. No
# term starts or ends with one.
_VERB_TAGS = ("VB", "VBD", "VBP", "VBZ", "MD")
# The columns of a type's row.
_PLAIN, _SINGULAR, _FACTOR, _ROLE = range(4)
_JOINER, _BARRIER, _NO_VERB, _OF = (np.uint64(1 << bit) for bit in range(4))


class TermList:
    """The terms to count, spelled as in the column `noun`.

    A single word counts where it is tagged as a noun or name, or with `any_tag` everywhere.
    """

    def __init__(
        self,
        nouns: spelling.Texts,
        keys: pa.Array | None = None,
        any_tag: np.ndarray | None = None,
    ) -> None:
        self.nouns = spelling.as_text(nouns)
        self.keys = spelling.noun_keys(self.nouns) if keys is None else keys
        self.any_tag = np.zeros(len(self.nouns), bool) if any_tag is None else any_tag

    def __len__(self) -> int:
        return len(self.nouns)

    @cached_property
    def fingerprint(self) -> str:
        """The same for the same terms in any order."""
        hashes = hash_texts(self.nouns)[:, 0] + self.any_tag
        return hashlib.sha256(np.sort(hashes).tobytes()).hexdigest()[:16]

    @cached_property
    def index(self) -> TermIndex:
        return build_index(self.keys)

    def as_table(self) -> pa.Table:
        """A key that is the same as its noun is null."""
        keys = pc.if_else(pc.equal(self.keys, self.nouns), None, self.keys)
        return pa.table({"noun": self.nouns, "key": keys, "any_tag": self.any_tag})

    @classmethod
    def read(cls, uris: Sequence[str]) -> "TermList":
        """From files that hold `as_table`."""
        parts = []
        for uri in uris:
            with open_parquet(uri) as file:
                parts.append(file.read(use_threads=False))
        table = pa.concat_tables(parts)
        keys = spelling.as_text(pc.coalesce(table["key"], table["noun"]))
        return cls(table["noun"], keys, table["any_tag"].to_numpy())


class TermTargets(Targets):
    """Every occurrence of every term, also inside or across another.

    A term of one token takes that token's place as a noun.
    """

    def __init__(self, terms: TermList) -> None:
        self._terms = terms
        super().__init__()

    def _start(self, vocabulary: Vocabulary) -> None:
        super()._start(vocabulary)
        self._rows = np.empty((0, 4), np.uint64)
        self._is_head = np.empty(0, bool)
        self._term_names = np.zeros(len(self._terms), np.int32)
        self._indexed: Spans | None = None

    def _add_types(self, types: pa.RecordBatch) -> None:
        super()._add_types(types)
        words, tags = types["word"], types["pos"]
        plain = spelling.plain_words(words)
        is_empty, is_no_verb = mask(pc.equal(plain, "")), ~among(tags, _VERB_TAGS)
        has_parts = spelling.has_space(plain)
        rows = np.empty((len(types), 4), np.uint64)
        rows[:, [_PLAIN, _FACTOR]] = hash_texts(plain)
        rows[:, _SINGULAR] = hash_texts(spelling.singular_heads(plain))[:, 0]
        rows[:, _ROLE] = _NO_VERB * is_no_verb | _OF * mask(pc.equal(plain, "of"))
        rows[is_empty, _ROLE] = _BARRIER
        rows[spelling.is_joiner(plain, words, tags), _ROLE] = _JOINER
        self._rows = with_room(self._rows, len(self._nouns))
        self._rows[len(self._nouns) - len(types) : len(self._nouns)] = rows
        is_head = (rows[:, _ROLE] & _NO_VERB > 0) & may_be_heads(
            self._terms.index, rows[:, _SINGULAR]
        )
        self._is_head = np.r_[self._is_head, is_head]

        is_nominal = among(tags, (*spelling.NOUN_TAGS, *spelling.NAME_TAGS, "FW"))
        may_be_term = is_nominal | (has_parts & is_no_verb)
        chosen = np.flatnonzero(may_be_term | self._terms.any_tag.any())
        terms = look_up(self._terms.index, spelling.word_names(*types.take(chosen).columns))
        chosen, terms = chosen[terms >= 0], terms[terms >= 0]
        counts = may_be_term[chosen] | self._terms.any_tag[terms]
        self._nouns[len(self._nouns) - len(types) + chosen[counts]] = self._names_of(terms[counts])

    def _names_of(self, terms: np.ndarray) -> np.ndarray:
        """Only the terms that occur get a name, for the list may be far longer than a task."""
        new = np.unique(terms[self._term_names.take(terms) == 0])
        self._term_names[new] = self.names.intern_strings(self._terms.nouns.take(new))
        return self._term_names.take(terms)

    def _spans(self, batch: TokenBatch) -> Spans:
        room, count = len(batch.types) // 2 + 1, -1
        while count < 0:
            room *= 2
            found = np.empty((3, room), np.int32)
            count = _locate(
                batch.types,
                batch.sentences,
                self._nouns,
                self._is_head,
                self._rows,
                *self._terms.index,
                found,
            )
        spans = Spans(*found[:, :count])
        phrases = np.flatnonzero(spans.starts != spans.heads)
        spans.nouns[phrases] = self._names_of(spans.nouns.take(phrases))
        return spans

    def collocates(self, batch: TokenBatch, spans: Spans, hits: Hits) -> np.ndarray:
        """The longest term at the collocate's token that lies outside the target, or its lemma.

        The term ends at that token. To the right of the target, it may also start there.
        """
        if self._indexed is not spans:
            self._indexed, self._longest = spans, _longest_spans(*spans[:2], len(batch.types))
        lemmas = super().collocates(batch, spans, hits)
        return _name_collocates(hits.tokens, hits.others, *spans, self._longest, lemmas)


@kernel
def _locate(
    types: np.ndarray,
    sentences: np.ndarray,
    nouns: np.ndarray,
    is_head: np.ndarray,
    rows: np.ndarray,
    slots: np.ndarray,
    endings: np.ndarray,
    found: np.ndarray,
) -> int:
    """Fill `found` with spans, each head's shortest first. Returns their number, or -1 if full.

    The third row has a noun's id for a single token, and the term's number for several.
    """
    count = 0
    for sentence in range(len(sentences) - 1):
        first = sentences[sentence]
        for head in range(first, sentences[sentence + 1]):
            if count + head - first >= found.shape[1]:  # A head has a span for each token at most.
                return -1
            kind = types[head]
            found[0, count], found[1, count], found[2, count] = head, head, nouns[kind]
            count += nouns[kind] != 0
            if not is_head[kind]:
                continue
            value, role, joiners = rows[kind, _SINGULAR], rows[kind, _ROLE], 0
            for start in range(head - 1, first - 1, -1):
                kind = types[start]
                if rows[kind, _ROLE] == _JOINER and joiners < 2:
                    joiners += 1
                    continue
                word = rows[kind, _SINGULAR if role & _OF else _PLAIN]
                value, role, joiners = value * rows[kind, _FACTOR] + word, rows[kind, _ROLE], 0
                if role & (_JOINER | _BARRIER) or not may_end_a_term(endings, value):
                    break
                if not role & _NO_VERB and rows[types[start + 1], _ROLE] != _JOINER:
                    continue  # "make-up" is a term, and "we make up" holds none.
                term = term_number(slots, value)
                found[0, count], found[1, count], found[2, count] = start, head, term
                count += term >= 0
    return count


@kernel
def _longest_spans(starts: np.ndarray, heads: np.ndarray, tokens: int) -> np.ndarray:
    """For each token, the longest span that ends there and the longest that starts there, or -1."""
    longest = np.full((tokens, 2), -1, np.int32)
    for span in range(len(starts)):
        longest[heads[span], 0] = longest[starts[span], 1] = span
    return longest


@kernel
def _name_collocates(
    targets: np.ndarray,
    others: np.ndarray,
    starts: np.ndarray,
    heads: np.ndarray,
    nouns: np.ndarray,
    longest: np.ndarray,
    names: np.ndarray,
) -> np.ndarray:
    for hit in range(len(targets)):
        other = others[hit]
        if other < 0:
            continue
        span, onward = longest[other, 0], longest[other, 1]
        if other > targets[hit]:
            while span >= 0 and starts[span] <= targets[hit]:
                span = span - 1 if span and heads[span - 1] == other else -1
            if onward >= 0 and (span < 0 or heads[onward] - other > other - starts[span]):
                span = onward
        if span >= 0:
            names[hit] = nouns[span]
    return names
