"""Random documents with fields, as files and as a stored corpus of several segments."""

import random
from types import SimpleNamespace

import pytest

import lexsem
from lexsem.corpus.index import building

from support import TOKENS, vertical, write

WORDS = [
    *TOKENS,
    *[("T", "NN", "t"), ("-", "HYPH", "-"), ("cells", "NNS", "cell"), ("cell", "NN", "cell")],
    *[("T-cells", "NNS", "t-cell"), ("geese", "NNS", "goose"), ("'s", "POS", "'s")],
    *[("AIDS", "NNS", "aid"), ("aid", "NN", "aid"), ("eat", "VBP", "eat"), (",", ",", ",")],
]
TERMS = ["t cell", "war goose", "bus of war", "red bus", "AIDS", "paris"]


def document(draw, name, sentences):
    fields = {
        "genre": draw.choice(["news", "Science", "blog"]),
        "year": str(draw.randint(1995, 2005)),
    }
    if name.startswith("c"):
        fields["author"] = draw.choice(["Ann", "Bo"])
    tokens = [draw.choices(WORDS, k=draw.randint(1, 12)) for _ in range(sentences)]
    attributes = "".join(f' {key}="{value}"' for key, value in fields.items())
    text = vertical(tokens, name).replace(">", f"{attributes}>", 1)
    return SimpleNamespace(name=name, fields=fields, sentences=tokens, text=text)


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    """The third file is appended, and brings a new field."""
    folder, draw = tmp_path_factory.mktemp("explore"), random.Random(0)
    found = SimpleNamespace(documents=[], files=[], stored=folder / "stored", terms=TERMS)
    for file in "abc":
        own = [document(draw, f"{file}{n}", draw.randint(1, 40)) for n in range(25)]
        found.documents += own
        found.files.append(write(folder / f"texts/{file}.vert", "".join(d.text for d in own)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(building, "SEGMENT_TOKENS", 4000)
        lexsem.tag(found.files[:2], found.stored, options=lexsem.JobOptions(split_size=30_000))
        lexsem.tag(found.files, found.stored, options=lexsem.JobOptions(append=True))
    return found
