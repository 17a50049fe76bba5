"""Small corpora and plain views of results, for the tests of reading and counting."""

import random
from collections import Counter

import lexsem
from lexsem.contexts.automaton import compile_contexts
from lexsem.contexts.matcher import Matcher
from lexsem.contexts.parser import parse_query
from lexsem.contexts.syntax import Context
from lexsem.corpus.layout import Reading
from lexsem.corpus.reader import read_batches

TOKENS = [
    ("the", "DT", "the"),
    ("The", "DT", "the"),
    ("a", "DT", "a"),
    ("big", "JJ", "big"),
    ("red", "JJ", "red"),
    ("bus", "NN", "bus"),
    ("Buses", "NNS", "Bus"),
    ("café", "NN", "café"),
    ("cafe", "NN", "cafe"),
    ("war", "NN", "war"),
    ("during", "IN", "during"),
    ("of", "IN", "of"),
    ("is", "VBZ", "be"),
    ("Paris", "NNP", "Paris"),
]


def random_sentences(seed, count, longest=12):
    draw = random.Random(seed)
    return [draw.choices(TOKENS, k=draw.randint(1, longest)) for _ in range(count)]


def vertical(sentences, name="t"):
    body = "".join("<s>\n" + "".join("\t".join(t) + "\n" for t in s) + "</s>\n" for s in sentences)
    return f'<text id="{name}">\n{body}</text>\n'


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def sentences_in(batches):
    found = []
    for batch in batches:
        types = batch.vocabulary.since().take(batch.types)
        tokens = list(zip(*(column.to_pylist() for column in types.columns), strict=True))
        found += [tokens[a:b] for a, b in zip(batch.sentences, batch.sentences[1:], strict=False)]
    return found


def read(paths, **reading):
    return sentences_in(read_batches(paths, Reading(**reading)))


def words(paths, **reading):
    return [" ".join(token[0] for token in sentence) for sentence in read(paths, **reading)]


def nouns_matched(query, path):
    matcher = Matcher(compile_contexts([Context("c", "g", (parse_query(query),))]))
    found = Counter()
    for batch in read_batches(path):
        lemmas = batch.vocabulary.since()["lemma"].to_pylist()
        for hits in matcher.hits(batch):
            found.update(lemmas[t].lower() for t in batch.types[hits.tokens])
    return found


def rows(folder, table, **options):
    return sorted(
        tuple(r.values()) for r in lexsem.read_table(folder, table, **options).to_pylist()
    )


def all_rows(folder):
    return {table: rows(folder, table) for table in ("nouns", "counts", "means", "features")}
