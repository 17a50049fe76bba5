import json
import textwrap

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from lexsem.corpus.formats.wikitext import prose_of
from lexsem.corpus.reader import read_batches
from lexsem.errors import LexsemError

from support import words, write

PARAGRAPHS = ["Early life", "The cat sat on the mat in the café. It slept there for the whole day."]
SENTENCES = [
    "Early life",
    "The cat sat on the mat in the café .",
    "It slept there for the whole day .",
]
TEXT = "\n".join(PARAGRAPHS)
DUMP = """<mediawiki xmlns="x">
  <page><title>Talk:A</title><ns>1</ns><revision><text>Chat.</text></revision></page>
  <page><title>d1</title><ns>0</ns><revision><text>== Early life ==
The '''cat''' sat on the [[rug|mat]] in the café.&lt;ref&gt;Tom&lt;/ref&gt; It slept {{cn}}there \
for the whole day.</text></revision></page>
</mediawiki>
"""


@pytest.mark.parametrize(
    ("content", "document"),
    [
        (TEXT, "c"),
        (TEXT.encode("cp1252"), "c"),
        (TEXT.replace("\n", "\r\n").encode("utf-16"), "c"),
        ("\n  \n".join(textwrap.indent(textwrap.fill(p, 22), "  ") for p in PARAGRAPHS), "c"),
        (f'<doc id="d1" url="u" title="t">\n{TEXT}\n\n</doc>\n', "d1"),
        (f"CURRENT URL d1\n{TEXT}\n", "d1"),
        (json.dumps({"id": "d1", "text": TEXT}) + "\n\n", "d1"),
        (DUMP, "d1"),
    ],
    ids=range(8),
)
def test_every_format_gives_the_same_sentences(tmp_path, content, document):
    path = write(tmp_path / "c", content)
    assert words(path) == SENTENCES
    assert next(read_batches(path)).documents_at([0]).to_pylist() == [document]


@pytest.mark.parametrize(
    ("markup", "prose"),
    [
        ("A {{a|{{b|{{{1}}}}}|x={y} }}cat.", "A cat."),
        ("{| class=x\n|-\n| {{a}} || 20px\n|}\nA cat.", "A cat."),
        ("[[File:a.png|thumb|A [[b|dog]] [http://x y]]]A [[cat]]s.[[de:Katze]]", "A cats."),
        ("A<ref name=a/> cat<REF name=b>x</REF><!-- y\n -->.<math>{</math>", "A cat."),
        ("* A<br/>[http://a.example/b ''cat''] &amp; 1 < 2", "A  cat & 1 < 2"),
        ("{{" * 50_000 + "<ref>" * 50_000, "{{" * 50_000),
    ],
    ids=range(6),
)
def test_wiki_markup_leaves_only_prose(markup, prose):
    assert prose_of([markup])[0].strip() == prose


def test_parquet_text(tmp_path):
    pq.write_table(pa.table({"body": [TEXT, "", TEXT]}), tmp_path / "c", row_group_size=1)
    assert words(tmp_path / "c", text_field="body") == SENTENCES * 2
    with pytest.raises(LexsemError, match="no column 'text', only: body"):
        words(tmp_path / "c")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"text": "Fine."}\n{"text": "Broken\n', "line 2, column .*broken JSON"),
        ('{"text": "Fine."}\n\n{"body": "Other."}\n', "line 3: no text.*body"),
        ('[{"text": "Fine."}]', "JSON array"),
        (DUMP[:200], "cut short"),
    ],
)
def test_broken_records_are_reported_with_their_place(tmp_path, content, message):
    with pytest.raises(LexsemError, match=f"bad.*{message}"):
        words(write(tmp_path / "bad", content))


@pytest.mark.parametrize(
    "text",
    [
        "Cats nap.\n",
        "\tCats nap.\n\tDogs run far.\n",
        "1\tCats nap all day.\n2\tDogs run very far.\n",
        "Go in\nCome in\nGo to\n",
        "THE CATS NAP\n" * 12,
        "Cats\0 nap\x07 all day long.\n",
        "{Cats} nap.\n",
        "Each word gets a tag from the model.\n",
    ],
)
def test_short_raw_text_is_not_taken_for_tagged(tmp_path, text):
    assert len(" ".join(words(write(tmp_path / "c", text))).split()) >= len(text.split())
