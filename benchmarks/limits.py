"""The limits of corpora and queries, just inside and past them, with time and memory capped."""

import multiprocessing
import resource
import tempfile
import time
from pathlib import Path

from measure import own_peak, row, table

from lexsem.contexts.automaton import compile_contexts
from lexsem.contexts.counter import Counter
from lexsem.contexts.files import load_contexts
from lexsem.corpus.reader import read_batches
from lexsem.errors import LexsemError

CPU_SECONDS, MEMORY_BYTES = 120, 4 << 30
MB = 1 << 20
PHRASE = "the\tDT\tthe\nbig\tJJ\tbig\ncat\tNN\tcat\nsat\tVBD\tsit\n"
ORDINARY = f"<s>\n{PHRASE * 5}</s>\n" * 5000


def queries(*texts):
    return "[unmarked]\n" + "".join(f"q{i} = '{text}'\n" for i, text in enumerate(texts))


def long_token(size):
    return ORDINARY + "a" * size + "\tNN\ta\n"


def json_line(size):
    return '{"text": "' + "the old dog " * (size // 12) + '"}\n'


def long_queries(count):
    return queries(*(" ".join(f'"w{q}.{i}"%l' for i in range(400)) + " @[]" for q in range(count)))


GAPS = queries('"no" []* @[]', '@[] []* "no"')
CASES = {  # The corpus and the contexts, made on demand.
    "2M tokens in one sentence, with `[]*`": lambda: (PHRASE * 500_000, GAPS),
    "A token of 15 MB": lambda: (long_token(15 * MB), GAPS),
    "A token of 200 MB": lambda: (long_token(200 * MB), GAPS),
    "A JSON line of 63 MB": lambda: (json_line(63 * MB), GAPS),
    "A JSON line of 200 MB": lambda: (json_line(200 * MB), GAPS),
    "A line of 100 MB with no full stop": lambda: ("the old dog " * (100 * MB // 12), GAPS),
    "4,000 contexts": lambda: (ORDINARY, queries(*(f'"w{i}.*" @[]' for i in range(4000)))),
    "100,000 contexts": lambda: (ORDINARY, queries(*(f'"w{i}" @[]' for i in range(100_000)))),
    "A query of 499 optional tokens": lambda: (ORDINARY, queries("[]{0,499} @[]")),
    "A query of a billion tokens": lambda: (ORDINARY, queries("(([]{999}){999}){999} @[]")),
    "19,600 distinct tokens": lambda: (ORDINARY, long_queries(49)),
    "400,000 distinct tokens": lambda: (ORDINARY, long_queries(1000)),
    "Groups 5,000 deep": lambda: (ORDINARY, queries("(" * 5000 + "[]" + ")?" * 5000 + " @[]")),
    "`(a+)+b` on a long word": lambda: (long_token(MB), queries('@[word="(a+)+b"]')),
}


def attempt(corpus, contexts):
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    began, outcome = time.process_time(), "counted"
    try:
        list(Counter(compile_contexts(load_contexts(contexts))).count(read_batches(corpus)))
    except LexsemError:
        outcome = "refused"
    return outcome, time.process_time() - began, own_peak()


if __name__ == "__main__":
    table("Input", "Outcome", "s", "GB")
    pool = multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1)
    with pool, tempfile.TemporaryDirectory() as folder:
        files = Path(folder, "corpus"), Path(folder, "contexts.toml")
        for name, make in CASES.items():
            for file, text in zip(files, make(), strict=True):
                file.write_text(text)
            row(name, *pool.apply_async(attempt, files).get(5 * CPU_SECONDS))
