"""Finding terms, without Spark: the counts against a plain oracle, and cases worked out by hand."""

import random
import re
from collections import Counter, defaultdict

import pyarrow as pa
import pytest
from term_cases import key_of, name_of, random_sentences

from lexsem.corpus.chunks import Split
from lexsem.corpus.files import list_sources
from lexsem.corpus.layout import Reading
from lexsem.corpus.reader import CorpusReader
from lexsem.corpus.receipt import Receipt
from lexsem.errors import LexsemError
from lexsem.terms.candidates import CandidateFinder
from lexsem.terms.patterns import MAX_TOKENS, load_patterns
from lexsem.terms.table import term_table
from lexsem.terms.totals import add_up
from lexsem.terms.words import describe_words
from lexsem.vectors import load_knowledge

from support import vertical, write


def find_terms(path, patterns=None, partitions=1, batch_bytes=1 << 20, min_freq=None):
    splits = map(Split, list_sources(path).sources.values())
    batches = CorpusReader(Reading(), True, batch_bytes).read(splits, Receipt())
    pieces = defaultdict(list)
    for partition, piece in CandidateFinder(load_patterns(patterns), partitions).pieces(batches):
        pieces[partition].append(piece)
    totals = [add_up(each, min_freq) for each in pieces.values()]
    words = describe_words([each.words for each in totals], totals[0].tokens, load_knowledge())
    table = pa.concat_tables(term_table(each.candidates, words, each.min_freq) for each in totals)
    return {row["term"]: row for row in table.to_pylist()}


def random_documents(seed):
    draw = random.Random(seed)
    return [random_sentences(100 * seed + n, draw.choice([1, 3, 150])) for n in range(12)]


def as_file(path, documents):
    return write(path, "".join(vertical(each, f"d{n}") for n, each in enumerate(documents)))


@pytest.mark.parametrize("seed, partitions, batch_bytes", [(0, 1, 1 << 20), (1, 3, 4000)])
def test_counts_agree_with_the_oracle(tmp_path, seed, partitions, batch_bytes):
    documents = random_documents(seed)
    patterns = write(tmp_path / "p.toml", """[terms]\np = '[pos="JJ|NNS?"]* [pos="NN.*"]'""")
    freq, holders = Counter(), defaultdict(set)
    for number, sentence in ((n, s) for n, each in enumerate(documents) for s in each):
        for start in range(len(sentence)):
            for end in range(start + 1, min(start + MAX_TOKENS, len(sentence)) + 1):
                tokens = sentence[start:end]
                if re.fullmatch(r"((JJ|NNS?) )*NN\w*", " ".join(tag for _, tag, _ in tokens)):
                    key = key_of(tokens) if tokens[1:] else name_of(tokens[0])
                    freq[key] += 1
                    holders[key].add(number)
    path = as_file(tmp_path / "c.vert", documents)
    found = find_terms(path, patterns, partitions, batch_bytes, min_freq=2)
    expected = {key: (count, len(holders[key])) for key, count in freq.items() if count >= 2}
    assert len(expected) > 100
    assert {term: (row["freq"], row["documents"]) for term, row in found.items()} == expected


def test_the_table_does_not_depend_on_batches_or_partitions(tmp_path):
    path = as_file(tmp_path / "c.vert", random_documents(2))
    assert find_terms(path) == find_terms(path, partitions=4, batch_bytes=3000)


TEXT = """Magnetic resonance imaging (MRI) shows the brain. The MRI was clear.
The T cell divides. A T cell is small. We saw a T cell. They counted T-cells.
She has diabetes mellitus. He has diabetes mellitus. We treat diabetes mellitus. Diabetes is common.
Parkinson's disease is slow. They study Parkinson's disease. He had Parkinson disease.
We added NaCl to the water. The NaCl was pure. She works at Apple in the United States.
He ate an apple in the United States. We met other patients. They met other patients.
"""


def test_entries_and_their_spellings(tmp_path):
    found = find_terms(write(tmp_path / "a.txt", TEXT))
    entries = {term: row["form"] for term, row in found.items() if row["entry"]}
    assert found["t cell"]["forms"] == ["T cell", "T-cells"]
    assert (found["t cell"]["freq"], found["cell"]["freq"]) == (4, 4)
    assert (found["mri"]["long_form"], found["mri"]["kind"]) == (
        "magnetic resonance imaging",
        "acronym",
    )
    shown = {
        "parkinson disease": "Parkinson's disease",
        "diabetes mellitus": "diabetes mellitus",
        "nacl": "NaCl",
        "Apple": "Apple",
        "apple": "apple",
        "united states": "United States",
    }
    assert shown.items() <= entries.items()
    assert "diabetes" in entries
    assert not {"mellitus", "parkinson", "United", "resonance imaging"} & set(entries)
    assert "other patient" not in found
    assert found["diabetes mellitus"]["score"] > found["water"]["score"]


def test_a_corpus_without_candidates_has_an_empty_table(tmp_path):
    assert find_terms(write(tmp_path / "a.vert", vertical([[("go", "VB", "go")]] * 3))) == {}


@pytest.mark.parametrize(
    "text, message",
    [("[terms]\np = '[] @[]'", "line 2.*whole term"), ("[unmarked]\np = '@[]'", "no patterns")],
)
def test_bad_patterns_are_refused(tmp_path, text, message):
    with pytest.raises(LexsemError, match=message):
        load_patterns(write(tmp_path / "p.toml", text))
