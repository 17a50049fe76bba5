"""Build the frequencies of general English that ship in lexsem/terms/data.

python tools/general_english.py corpus/wikipedia corpus/oanc/slate corpus/oanc/written_2
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from lexsem.batch import TokenBatch, Vocabulary
from lexsem.corpus.reader import read_batches
from lexsem.tagging.lemmas import lemmatize
from lexsem.terms import general, spelling
from lexsem.terms.candidates import CandidateFinder
from lexsem.terms.patterns import load_patterns
from lexsem.terms.table import keeps_plural
from lexsem.terms.totals import add_up
from lexsem.wordnet import load_wordnet

PARTITIONS = 8
MIN_FREQ = 5
MIN_ORDINARY_FREQ = 15  # In lower case.


def count_types(batches: Iterable[TokenBatch]) -> Counter[tuple[str, str]]:
    """How often each word of letters alone has each tag."""
    by_vocabulary: dict[Vocabulary, np.ndarray] = {}
    for batch in batches:
        counts = np.bincount(batch.types, minlength=len(batch.vocabulary))
        earlier = by_vocabulary.get(batch.vocabulary, counts[:0])
        counts[: len(earlier)] += earlier
        by_vocabulary[batch.vocabulary] = counts
    total: Counter[tuple[str, str]] = Counter()
    for vocabulary, counts in by_vocabulary.items():
        types = vocabulary.since().to_pydict()
        for word, tag, count in zip(types["word"], types["pos"], counts.tolist(), strict=False):
            if word.isalpha():
                total[word, tag] += count
    return total


def irregular_plurals(types: Counter[tuple[str, str]]) -> dict[str, str]:
    """The words whose singular is not what the spelling rules make of them."""
    wordnet = load_wordnet()
    nouns = [noun for noun in wordnet.frequencies("n") if noun.isalpha()]
    tags: dict[str, Counter[str]] = defaultdict(Counter)
    for (word, tag), count in types.items():
        tags[word.lower()][tag] += count
    seen = {word: found for word, found in tags.items() if found.total() >= MIN_FREQ}
    plurals = {word for word in wordnet.irregular["n"] if word.isalpha()}
    plurals |= {noun + "es" * noun.endswith(("s", "o", "z")) for noun in nouns}
    plurals |= {noun + "s" for noun in nouns if not noun.endswith("s")}
    plurals |= {noun[:-2] + "es" for noun in nouns if noun.endswith("sis")}
    words = sorted(plurals | {word for word in (*seen, *nouns) if word.endswith(("s", "men"))})
    lemmas = lemmatize(pa.array(words), pa.repeat("NNS", len(words))).to_pylist()
    singulars = dict(zip(words, lemmas, strict=True))
    for word in words:
        if found := seen.get(word):
            as_plural = found["NNS"] + found["NNPS"] + found["VBZ"]
            if as_plural <= found["NN"] or as_plural < found.total() / 10:
                singulars[word] = word
    # A singular is its own singular, or a term's key would depend on where one starts from.
    singulars = {
        w: base if singulars.get(base, base) == base else w for w, base in singulars.items()
    }
    singulars |= {base: base for base in singulars.values()}
    by_rule = spelling.regular_singular(spelling.as_text(list(singulars))).to_pylist()
    return {
        w: base
        for (w, base), ruled in zip(singulars.items(), by_rule, strict=True)
        if base != ruled
    }


def word_table(types: Counter[tuple[str, str]]) -> pa.Table:
    words = spelling.as_text([word for word, _ in types])
    freq: Counter[str] = Counter()
    in_lower_case: Counter[str] = Counter()
    for ((word, _), count), key in zip(
        types.items(), spelling.term_keys(words).to_pylist(), strict=True
    ):
        freq[key] += count
        in_lower_case[word] += count * word.islower()
    ordinary = {word for word, count in in_lower_case.items() if count >= MIN_ORDINARY_FREQ}
    kept = sorted(ordinary | {word for word, count in freq.items() if count >= MIN_FREQ})
    return pa.table(
        {"word": kept, "freq": [freq[w] for w in kept], "ordinary": [w in ordinary for w in kept]}
    )


def phrase_table(batches: list[TokenBatch]) -> pa.Table:
    """The multiword candidates that often stand alone, and in several documents."""
    pieces = defaultdict(list)
    for partition, piece in CandidateFinder(load_patterns(), PARTITIONS).pieces(batches):
        pieces[partition].append(piece)
    found = pa.concat_tables(add_up(each, MIN_FREQ).candidates for each in pieces.values())
    is_whole = pc.field("alone") * 5 >= pc.field("freq")
    is_phrase = pc.match_substring(pc.field("key"), " ")
    found = found.filter(is_phrase & is_whole & (pc.field("documents") >= 3))
    return found.select(["key", "freq"]).append_column(
        "keeps_plural", pa.array(keeps_plural(found))
    )


def write(name: str, table: pa.Table, tokens: int) -> None:
    pq.write_table(
        table.sort_by(table.column_names[0]).replace_schema_metadata(
            {general.TOKENS_KEY: str(tokens)}
        ),
        general.DATA / f"{name}.parquet",
        compression="zstd",
        compression_level=19,
        use_dictionary=False,
        column_encoding={table.column_names[0]: "DELTA_BYTE_ARRAY"},
    )


def main(paths: list[str]) -> None:
    batches = list(read_batches(paths))
    tokens, types = sum(len(batch.types) for batch in batches), count_types(batches)
    # Each table is built with the help of those before it.
    plurals = irregular_plurals(types)
    write("plurals", pa.table({"word": list(plurals), "singular": list(plurals.values())}), tokens)
    write("words", word_table(types), tokens)
    write("phrases", phrase_table(batches), tokens)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(sys.argv[1:])
