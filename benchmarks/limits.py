"""The limits of corpora and queries, just inside and past them, with time and memory capped.

    python benchmarks/limits.py [WORD...]

With words, only the cases whose names hold one of them are run.
"""

import io
import multiprocessing
import resource
import sys
import tarfile
import tempfile
import time
import zipfile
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


def tei(body, declarations=""):
    return f"<!DOCTYPE TEI [{declarations}]><TEI><text>{body}</text></TEI>"


def tagged_xml(size):
    words = '<w pos="DT">the </w><w pos="NN">cat </w><w pos="VBD" lemma="sit">sat </w>' * 5
    return tei(f"<s>{words}</s>\n" * (size // len(words)))


def zipped(members, size):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(members):
            with archive.open(f"{number}.txt", "w") as member:
                for _ in range(size // MB):
                    member.write(b"a " * (MB // 2))
    return data.getvalue()


def tarred(members, content):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w") as archive:
        for number in range(members):
            (member := tarfile.TarInfo(f"{number}.txt")).size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


LAUGHS = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
PARAGRAPH = f"<p>{'The old dog sat in the sun. ' * 30}</p>\n"
GAPS = queries('"no" []* @[]', '@[] []* "no"')
CASES = {  # The corpus and the contexts, made on demand.
    "2M tokens in one sentence, with `[]*`": lambda: (PHRASE * 500_000, GAPS),
    "A token of 15 MB": lambda: (long_token(15 * MB), GAPS),
    "A token of 200 MB": lambda: (long_token(200 * MB), GAPS),
    "A JSON line of 63 MB": lambda: (json_line(63 * MB), GAPS),
    "A JSON line of 200 MB": lambda: (json_line(200 * MB), GAPS),
    "A line of 100 MB with no full stop": lambda: ("the old dog " * (100 * MB // 12), GAPS),
    "XML, 20 MB of prose": lambda: (tei(PARAGRAPH * (20 * MB // len(PARAGRAPH))), GAPS),
    "XML, 100 MB of prose": lambda: (tei(PARAGRAPH * (100 * MB // len(PARAGRAPH))), GAPS),
    "XML, 30 MB of tagged words": lambda: (tagged_xml(30 * MB), GAPS),
    "XML, 300 MB of tagged words": lambda: (tagged_xml(300 * MB), GAPS),
    "XML, entities that expand to 2 GB": lambda: (tei("&e9;", LAUGHS), GAPS),
    "XML, one entity a million times": lambda: (
        tei("&e;" * MB, f'<!ENTITY e "{"a " * 500}">'),
        GAPS,
    ),
    "XML, a million elements deep": lambda: (tei("<div>" * MB), GAPS),
    "HTML, 1,990 elements deep": lambda: (
        "<html><a href=a>" + "<div>" * 1990 + PARAGRAPH * 99,
        GAPS,
    ),
    "HTML, a million elements deep": lambda: ("<html>" + "<div>" * MB, GAPS),
    "HTML, 60 MB": lambda: ("<html><a href=a></a>" + PARAGRAPH * (60 * MB // len(PARAGRAPH)), GAPS),
    "CSV, a quotation that never ends": lambda: (
        'id,text\n1,a b\n2,"' + "the dog\n" * 10 * MB,
        GAPS,
    ),
    "An archive of 20 MB": lambda: (tarred(20, ORDINARY.encode()[:MB]), GAPS),
    "An archive of 300 MB": lambda: (tarred(300, ORDINARY.encode()[:MB]), GAPS),
    "An archive bomb of 400 MB": lambda: (zipped(4, 100 * MB), GAPS),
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
            if sys.argv[1:] and not any(word in name for word in sys.argv[1:]):
                continue
            for file, text in zip(files, make(), strict=True):
                file.write_bytes(text.encode() if isinstance(text, str) else text)
            row(name, *pool.apply_async(attempt, files).get(5 * CPU_SECONDS))
