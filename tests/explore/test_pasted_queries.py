import pytest

import lexsem
from lexsem.explore.explorer import Line, Page

from support import vertical, write

SENTENCE = [
    ("The", "DT", "the"),
    ("café", "NN", "café"),
    ("served", "VBD", "serve"),
    ("C.V.", "NNP", "C.V."),
]


@pytest.fixture
def path(tmp_path):
    return write(tmp_path / "c.vert", vertical([SENTENCE]))


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ('[word="[[:lower:]]+"]', ["café", "served"]),
        ('[lc="the"] [lempos="café-n"];', ["The café"]),
        ('[lempos="serve-n"]', []),
        ("“The” [tag=“N.*”]", ["The café"]),
        ("'café' 'served'", ["café served"]),
        ('[word=="C.V." | word=="caf."]', ["C.V."]),
        ('1:[tag="N.*"] 2:[tag="V.*"]', ["café"]),
    ],
)
def test_other_tools_ways_of_writing(path, query, words):
    assert lexsem.kwic(query, inputs=path)["word"].to_pylist() == words


@pytest.mark.parametrize(
    ("tag", "hint"),
    [
        ("VVD", "VVD is VBD there"),
        ("NN1|NN", "NN1 is NN there"),
        ("AJ.*", "AJ.* is JJ|JJR|JJS there"),
        ("NOUN", "NOUN is NN|NNS there"),
        ("QQ", "QQ is none of them"),
    ],
)
def test_a_tag_of_another_tagset_gets_a_hint(cli, path, tag, hint):
    said = cli("kwic", f'[tag="{tag}"] [] @[]', "--input", path).err
    assert "Tags are Penn's" in said and hint in said and "--any-pos" not in said


def test_a_notebook_shows_the_corpus_as_text():
    line = Line("<i>", "<script>", "a&b", "", "", "", 0, 1)
    shown = Page(1, 0, [line], "")._repr_html_()
    assert "&lt;script&gt;" in shown and "a&amp;b" in shown and "<i>" not in shown
