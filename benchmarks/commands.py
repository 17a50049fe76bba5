"""Every step as a whole process, through each interface and at three sizes: commands.py [SIZE...].

The sizes are the demo's text, a tenth of corpus/, and all of it.
"""

import sys
import tempfile
from pathlib import Path

from measure import BIN, data_folder, files_in, measure, row, submit, table

import lexsem

JOBS = {
    "tag": "tag_corpus.py",
    "terms": "extract_terms.py",
    "count": "count_contexts.py",
    "collocates": "count_collocates.py",
    "features": "join_features.py",
}


def corpus(size):
    if size == "demo":
        return [lexsem.demo_corpus()]
    files = files_in(data_folder() / "corpus")
    return files[::10] if size == "tenth" else [data_folder() / "corpus"]


def command(name, **options):
    words = [word for key, value in options.items() for word in (f"--{key}", *_listed(value))]
    return [*name.split(), *words]


def _listed(value):
    return value if isinstance(value, list) else [value]


def in_python(function, *arguments):
    plain = [list(map(str, a)) if isinstance(a, list) else str(a) for a in arguments]
    return measure(sys.executable, "-c", f"import lexsem; lexsem.{function}(*{plain!r})")


def cli(name, **options):
    return measure(BIN / "lexsem", *command(name, **options), keep_output=False)


def steps(text, senses, work):
    """Each step and interface, with its measurement."""
    for name, job in JOBS.items():
        for interface in ("CLI", "job", "Python"):
            out = work / interface
            options = {"input": text if name == "tag" else work / "CLI", "output": out}
            options = {"tables": out, "senses": senses} if name == "features" else options
            if interface == "Python":
                yield (
                    name,
                    interface,
                    in_python({"terms": "find_terms"}.get(name, name), *options.values()),
                )
            elif interface == "job":
                yield name, interface, submit(job, *command("", **options))
            else:
                yield name, interface, cli(name, **options)
    tables, model, lexicon, scores = (work / name for name in ("CLI", "model", "lexicon", "scores"))
    evaluate = {"tables": tables, "output": scores}
    yield "nouns evaluate", "CLI", cli("nouns evaluate", **evaluate)
    yield "nouns evaluate", "job", submit("train_classifiers.py", *command("", **evaluate))
    yield "nouns evaluate", "Python", in_python("evaluate_nouns", tables, scores)
    for name, options in {
        "nouns gold": {"tables": tables, "output": work / "gold.tsv"},
        "nouns train": {"tables": tables, "output": model},
        "nouns predict": {"tables": tables, "model": model, "output": lexicon},
        "kwic war": {"tables": tables},
        "sketch war": {"tables": tables},
        "explain war": {"tables": tables, "lexicon": lexicon},
        "report": {"tables": tables, "lexicon": lexicon, "scores": scores},
        "keywords": {"tables": tables},
        "place war": {"tables": tables},
        "related war": {"tables": tables},
        "lexicon": {"tables": tables, "lexicon": lexicon, "output": work / "lexicon.ttl"},
    }.items():
        yield name, "CLI", cli(name, **options)
    yield "inspect", "CLI", measure(BIN / "lexsem", "inspect", *text)
    yield "export", "CLI", measure(BIN / "lexsem", "export", tables, keep_output=False)


if __name__ == "__main__":
    sizes, found = sys.argv[1:] or ["demo", "tenth", "all"], {}
    with tempfile.TemporaryDirectory() as folder:
        senses = Path(folder, "senses")
        cli("senses", vectors=data_folder() / "vectors.bin", output=senses)
        for size in sizes:
            for name, interface, measured in steps(corpus(size), senses, Path(folder, size)):
                print(size, name, interface, f"{measured.seconds:.1f} s", file=sys.stderr)
                found.setdefault((f"`{name}`", interface), []).append(measured)
    table("Step", "Interface", *(f"{size}, s" for size in sizes), "Last growth", "Peak GB")
    for names, runs in found.items():
        growth = runs[-1].seconds / runs[-2:][0].seconds
        row(*names, *(f"{r.seconds:.1f}" for r in runs), f"{growth:.1f}x", runs[-1].gigabytes)
