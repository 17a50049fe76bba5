"""Each format gives its prose and nothing else, with its documents' fields, or is refused."""

import gzip
import os
import random
import re
import textwrap

import corpus_files as make
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from corpus_files import NOUNS, PROSE, SENTENCES, paragraphs, table, tokens

from lexsem.corpus import streams
from lexsem.corpus.documents import document_starts
from lexsem.corpus.export import export_corpus
from lexsem.corpus.formats.wikitext import prose_of
from lexsem.corpus.layout import Reading
from lexsem.corpus.reader import read_batches
from lexsem.corpus.receipt import Receipt
from lexsem.errors import LexsemError

from support import nouns_matched, read, words, write

FIRST, SECOND = PROSE
TEXT = "\n".join(PROSE) + "\n"
REVIEWS = [["id", "shop", "text"], *([n, "corner store", text] for n, text in enumerate(PROSE))]
BOOK = (
    "The Project Gutenberg eBook of Soup\n\nTitle: Soup\n\n*** START OF THE PROJECT GUTENBERG EBOOK"
    f" SOUP ***\n\nProduced by a volunteer\n\n{textwrap.fill(TEXT.replace('chef', '_chef_'), 20)}"
    "\n\n*** END OF THE PROJECT GUTENBERG EBOOK SOUP ***\n\nA licence covers the refund.\n"
)
NEXIS = [
    *("Terms: soup OR goose", "1 of 1 DOCUMENTS", "The Daily Paper", "May 3, 2001", FIRST),
    *("LENGTH: 20 words", SECOND, "LOAD-DATE: May 4, 2001", "Copyright 2001 The owner"),
]
FILES = {
    "bnc": make.bnc(),
    "tei": make.tei(
        f"<p>{FIRST.replace('onions', 'on<hi>ion</hi>s')}</p><fw>Page</fw><p>{SECOND}</p>"
    ),
    "tei, broken word": make.tei(paragraphs().replace("sailor", 'sai-\n<lb break="no"/>lor')),
    "tei, entity": '<!DOCTYPE TEI SYSTEM "t.dtd" [<!ENTITY s "soup">]>'
    + make.tei(paragraphs().replace(" soup", "&nbsp;&s;")),
    "tei words": make.tei(
        tokens("<w lemma='{1}' pos='{6}'>\n{0}</w>", "\n", "<s>{}</s><!-- <w>a</w> -->")
    ),
    "tei words, choice": make.bnc()
    .replace("soup ", "<choice><sic>suop</sic><corr>soup</corr></choice>")
    .replace("chef ", "<sic>chef</sic>"),
    "tei words, brown": make.tei(tokens('<w type="{5}">{0}</w>', " ", "<s>{}</s>")),
    "tei words, untagged": make.tei(tokens("<w>{0}</w>", "", "<s>{}</s>")),
    "pubmed": f"<PubmedArticleSet><PubmedArticle><PMID>7</PMID><ArticleTitle>{FIRST}</ArticleTitle>"
    f"<Abstract><AbstractText>{SECOND}</AbstractText><CopyrightInformation>A publisher"
    "</CopyrightInformation></Abstract><Keyword>diet</Keyword></PubmedArticle></PubmedArticleSet>",
    "jats": f"<article><front><article-meta><abstract><p>{FIRST}</p></abstract></article-meta>"
    f"</front><body><p>{SECOND[:-1]}<xref>Figure 1</xref>.</p><table><td>cell</td></table></body>"
    "<back><ref-list>A journal</ref-list></back></article>",
    "other xml": f"<?xml version='1.0'?><all><user>a user</user>{paragraphs(name='text')}</all>",
    "tei, indented": make.tei(tokens("\t\t<seg>{0}</seg>\n", "", "\n\t<p>\n{}\t</p>")),
    "vertical in xml": "<?xml version='1.0'?>\n<TEI>\n<text>\n"
    + tokens("{0}\t{2}\n", "", "<s>\n{}</s>\n"),
    "slash in markup": "<corpus>\n<text>\n" + tokens("{0}/{2}", " ", "<s> {} </s>\n"),
    "text elements": f'<text id="a">\n{paragraphs()}</text>\n<text id="b">\n</text>',
    "html": make.page(),
    "html, utf-16": make.page().encode("utf-16"),
    "html fragment": paragraphs(),
    "nexis html": f"<html><body>{paragraphs(NEXIS)}",
    "nexis text": "\n\n".join(NEXIS),
    "wet": make.wet(),
    "wet, gzip": b"".join(gzip.compress(make.wet([text])) for text in PROSE),
    "wet with menus": make.wet(["Home\nNews\nShop\nLog in\nHelp\nSearch\n" + TEXT]),
    "warc": make.warc(
        ("warcinfo", "application/warc-fields", b"software: a crawler"),
        make.response(b"<p>The page was not found.</p>", "404 Not Found"),
        make.response(b"\x89PNG", media="image/png"),
        make.response(make.page().encode(), packed=True),
    ),
    "csv": table(REVIEWS),
    "csv, spreadsheet": table([["Reviews", "", ""], [], *REVIEWS, ["", "", ""]], delimiter=";")
    .replace("text", "Text")
    .encode("utf-8-sig"),
    "csv, one cell": table([["year", "speech", "party"], [1900, TEXT, "the first"]]),
    "tsv": table(REVIEWS, delimiter="\t"),
    "udpipe": table([make.UDPIPE, *make.token_rows()], delimiter="\t"),
    "udpipe, from R": table([["", *make.UDPIPE], *([1, *r] for r in make.token_rows())], quoting=2),
    "spacy": ",text,lemma_,pos_,tag_\n"
    + tokens("0,{0},{1},{6},{2}\n", "", '{}0,"\n","\n",SPACE,_SP\n'),
    "coca": "##1\t\t\n"
    + tokens("{0}\t{1}\t{4}\n", "")
    .lower()
    .replace("\t.\n", "\ty\n")
    .replace("the\tthe\tat\nchef", "The\tthe\tat\nchef")
    .replace("a\ta\t", "A\ta\t")
    + "@\t@\tii\n" * 10,
    "coca text": f"@@1 <p> {SENTENCES[0]} @ @ @ @ @ @ @ @ @ @ <p> {SENTENCES[1]}",
    "conll-2012": "#begin document (a); part 000\n" + tokens("a 0 0  {0} {2} (NP* -\n", ""),
    "claws7": tokens("{0}_{4}", " "),
    "brown": tokens("{0}/{5}", " ", "\n\t{}\n"),
    "word|tag": tokens("{0}|{2}", " "),
    "word_tag_lemma": tokens("{0}_{2}_{1}", " "),
    "word/lemma/tag": tokens("{0}/{1}/{2}", " "),
    "one line": " ".join(SENTENCES),
    "tokenized": "\n".join(SENTENCES),
    "zip": make.zipped(
        {"a/1.txt": FIRST, "__MACOSX/a/._1": b"\0", "2.gz": gzip.compress(SECOND.encode())}
    ),
    "tar": make.tarred(
        {"./1.txt": FIRST, ".hidden": "A secret.", "2.html": make.page([SECOND])}, "w:gz"
    ),
    "docx": make.docx(
        "<w:p><w:r><w:t>The chef put three on</w:t></w:r><w:del><w:r><w:t>ly</w:t></w:r></w:del>"
        "<w:r><w:t>ions</w:t><w:tab/><w:t>in the soup.</w:t></w:r></w:p>"
        f"<w:p><w:r><w:instrText>PAGE</w:instrText><w:t>{SECOND}</w:t></w:r></w:p>"
    ),
    "pdf": make.pdf(
        [
            ["A running head", line, more, f"Page {number}"]
            for number, (line, more) in enumerate(
                [
                    ("The chef put three on-", "ions in"),
                    ("the soup. A sailor", "gave the"),
                    ("geese to", "his sister."),
                ]
            )
        ]
    ),
    "gutenberg": BOOK,
    "gutenberg, crlf": BOOK.replace("\n", "\r\n"),
    "gutenberg in json": make.json_lines({"text": re.sub("(?s)The _chef.*sister.", TEXT, BOOK)}),
    "wikiextractor": f'<doc id="1">\n&lt;templatestyles src="a.css"/&gt;\n{TEXT}</doc>\n'.replace(
        "chef", '&lt;a href="Chef%20s"&gt;chef&lt;/a&gt;'
    ),
    "json with markup": make.json_lines(
        {"text": f"{FIRST}<br /><br />{SECOND}".replace(" soup", "&nbsp;soup")}
    ),
    "json from python": make.json_lines(
        {"text": FIRST + "\ud83d", "score": float("nan")}, {"text": None}, {"text": SECOND}
    ),
    "hidden characters": TEXT.replace("onions", "on\xadions")
    .replace("sailor", "sai\u200blor")
    .replace("sister", "si\ufb06er"),
    "line-end hyphens": " ".join(PROSE)
    .replace("onions", "on-\nions")
    .replace("sailor", "sai-\nlor"),
    "spaced letters": FIRST
    + "\n"
    + SECOND.replace("geese", "g e e s e").replace("sister", "s i s t e r"),
}


def fields_of(path, **reading):
    batches = read_batches(path, Reading(**reading))
    return [pair for b in batches for pair in zip(*document_starts(b)[1:], strict=True)]


def set_aside(path, **reading):
    receipt = Receipt()
    list(read_batches(path, Reading(**reading), receipt))
    return {reason: case["count"] for reason, case in receipt.set_aside.items()}


@pytest.mark.parametrize("name", FILES)
def test_each_format_gives_the_story_alone(tmp_path, name):
    path = write(tmp_path / ("c.csv" if name == "csv, one cell" else "c"), FILES[name])
    assert words(path) == SENTENCES
    assert nouns_matched("@[]", path) == NOUNS


@pytest.mark.parametrize(
    ("name", "document", "fields"),
    [
        ("bnc", "T1", {"title": "A title", "type": "tale"}),
        ("tei", "T1", {"title": "A title", "type": "tale"}),
        ("pubmed", "7", {}),
        ("html", "c", {"title": "A title", "language": "en"}),
        ("nexis html", "c#1", {"source": "The Daily Paper", "date": "May 3, 2001"}),
        ("wet", "http://example.org/0", {"site": "example.org"}),
        ("csv", "0", {"shop": "corner store"}),
        ("udpipe", "d0", {}),
        ("coca", "1", {}),
        ("zip", "c/a/1.txt", {"folder": "a", "file": "1.txt"}),
        ("gutenberg", "c", {"title": "Soup"}),
    ],
)
def test_documents_keep_their_ids_and_fields(tmp_path, name, document, fields):
    found, own = fields_of(write(tmp_path / "c", FILES[name]))[0]
    assert found == document and own.items() >= fields.items()


def test_where_chooses_by_folder_attribute_and_comment(tmp_path):
    row = "1\t{0}\t{0}\tNOUN\tNN\t_\t0\troot\t_\t_\n\n"
    write(tmp_path / "news/a.txt", FIRST)
    write(tmp_path / "b.vert", '<text id="b" genre="News">\nant\tNN\tant\n<text>\nbee\tNN\tbee\n')
    write(tmp_path / "c.conllu", "# newdoc id = c\n# meta::genre = news\n" + row.format("cow"))
    write(tmp_path / "d.jsonl", make.json_lines({"text": SECOND, "metadata": {"genre": "tale"}}))
    assert words(tmp_path, where=["genre=news"]) == ["ant", "cow"]
    assert words(tmp_path, where=["genre=tale"]) == SENTENCES[1:]
    assert words(tmp_path, where="folder=news") == SENTENCES[:1]


@pytest.mark.parametrize(
    "text",
    [
        "The band put a song on a CD for the fans.",
        "We like tea .\nYou like soup .\n",
        "Thanks,\nSam\n",
        "and/or",
        "First, we eat.\nThen, we sleep.\nLast, we wake.\n",
        "If a <b and c> d, use <name> & co.",
    ],
)
def test_a_few_lines_of_prose_are_never_columns(tmp_path, text):
    found = words(write(tmp_path / "c", text))
    assert "".join(found).replace(" ", "") == "".join(text.split())
    assert all("," not in word or word == "," for word in " ".join(found).split())


def test_a_hyphen_at_a_line_end_stays_between_two_words(tmp_path):
    text = "It was a well-\nknown fact of the pre-\nand post-war years.\n"
    assert words(write(tmp_path / "c", text)) == [
        "It was a well - known fact of the pre - and post-war years ."
    ]


def test_a_short_list_in_a_page_is_no_menu(tmp_path):
    page = '<body><a href="/">Home</a><ul><li>two eggs<li>some flour</ul><p>Mix them well.</p>'
    assert words(write(tmp_path / "c", page))[-3:] == ["two eggs", "some flour", "Mix them well ."]


@pytest.mark.parametrize(
    "text", ["the\tDT\tthe\nchef's\tNNZ\tchef\nhat\tNN\that\n", "the/at chef's/nn$ hat/nn"]
)
def test_a_possessive_tag_gives_two_tokens(tmp_path, text):
    (sentence,) = read(write(tmp_path / "c", text))
    assert sentence[1:] == [("chef", "NN", "chef"), ("'s", "POS", "'s"), ("hat", "NN", "hat")]


def test_a_quotation_mark_is_a_token_in_a_table_without_quoting(tmp_path):
    rows = [
        f"d\t{word}\t{word}\t{tag}\n" for word, tag in [('"', "``"), ("soup", "NN"), ('"', "''")]
    ]
    path = write(tmp_path / "c", "doc_id\ttoken\tlemma\txpos\n" + "".join(rows * 2))
    assert words(path) == ['" soup " " soup "']


def test_marks_in_nowiki_are_text():
    assert prose_of(["A <nowiki>{</nowiki> cat <nowiki>}</nowiki>."])[0].strip() == "A { cat }."


def test_export_escapes_what_would_read_as_markup(tmp_path):
    path = write(tmp_path / "c", "a\tDT\ta\n<\tSYM\t<\n&amp;eacute;\tNN\tx\n")
    export_corpus(path, tmp_path / "out")
    assert "\n&lt;\tSYM\t&lt;\n" in (tmp_path / "out").read_text()
    assert read(tmp_path / "out") == read(path)


def test_plain_text_may_be_named_gz(tmp_path):
    assert words(write(tmp_path / "x.gz", TEXT)) == SENTENCES


def test_a_name_that_is_not_utf8(tmp_path):
    write(tmp_path / os.fsdecode(b"in/caf\xe9.txt"), TEXT)
    assert fields_of(tmp_path / "in")[0][0] == "in/café.txt"


def test_sparks_leftovers_are_left_out_and_reported(tmp_path):
    for name in ("part-0", "_a.txt", "_SUCCESS", "_temporary/0/part-0", "part-1._COPYING_"):
        write(tmp_path / name, FIRST)
    assert words(tmp_path) == SENTENCES[:1] * 2
    assert list(set_aside(tmp_path).values()) == [3]


def test_a_delta_table_gives_its_current_rows(tmp_path):
    from deltalake import DeltaTable, write_deltalake

    rows = pa.table({"text": [FIRST, "A deleted row.", SECOND], "year": [1, 1, 2]})
    write_deltalake(tmp_path / "a table", rows, partition_by=["year"])
    DeltaTable(tmp_path / "a table").delete("text = 'A deleted row.'")
    assert words(tmp_path / "a table") == SENTENCES
    assert words(tmp_path, where="year=2") == SENTENCES[1:]


def test_parquet_in_an_archive(tmp_path):
    pq.write_table(pa.table({"text": [FIRST, None, SECOND]}), tmp_path / "p")
    assert (
        words(write(tmp_path / "c", make.zipped({"p": (tmp_path / "p").read_bytes()}))) == SENTENCES
    )


FOREIGN = [
    "Les enfants jouent dans le jardin pendant que leurs parents préparent le repas.",
    "Die Kinder spielen im Garten, während ihre Eltern das Essen kochen und sich unterhalten.",
    "De kinderen spelen in de tuin terwijl hun ouders het eten klaarmaken.",
    "Los niños juegan en el jardín mientras sus padres preparan la comida.",
    "Lapset leikkivät puutarhassa sillä aikaa kun vanhemmat laittavat ruokaa.",
    "Дети играют в саду, пока родители готовят еду.",
    "孩子们在花园里玩耍。",
]
ENGLISH = [
    "Great pizza!",
    "2 cups flour\n1 tsp cumin seeds\n3 tbsp garam masala paste\nchopped fresh cilantro leaves",
    "imatinib, nilotinib, dasatinib, bosutinib, ponatinib, asciminib",
    "Recurrent oligodendroglioma mimicking leptomeningeal carcinomatosis",
    "Juan Carlos de la Vega y Ortiz",
    "She said “je ne regrette rien” and left the room.",
]


def test_other_languages_are_set_aside_and_reported(tmp_path):
    for number, text in enumerate(FOREIGN):
        write(tmp_path / f"foreign/{number}", text)
    receipt = Receipt()
    list(read_batches(tmp_path, receipt=receipt))
    with pytest.raises(LexsemError, match="no tokens.*not in English.*7; first: .*foreign/0"):
        receipt.require_tokens("texts")
    assert len(words(tmp_path, any_language=True)) == len(FOREIGN)
    mixed = write(tmp_path / "c", make.json_lines(*({"text": t} for t in FOREIGN + ENGLISH)))
    assert len(fields_of(mixed)) == len(ENGLISH)
    assert list(set_aside(mixed).values()) == [len(FOREIGN)]


LAUGHS = '<!ENTITY a "ha">' + "".join(
    f'<!ENTITY {new} "{f"&{old};" * 10}">'
    for old, new in zip("abcdefghi", "bcdefghij", strict=True)
)
REFUSED = {
    "RTF": r"{\rtf1\ansi The chef.\par}",
    "subtitles": "1\n00:00:01,000 --> 00:00:02,000\n<i>The chef.</i>\n",
    "parse trees": "( (S (NP (DT The) (NN chef)) (VP (VBD left))))",
    "LaTeX": "% A draft\n\\documentclass{article}\n",
    "several lines": '{\n  "text": "The chef."\n}',
    "program code": "".join(f"function f{n}(a) {{\n  return a + {n};\n}}\n" for n in range(9)),
    "a log": "2020-01-01 10:00:00 INFO worker started\n" * 9,
    "data or code": random.Random(0).randbytes(900).hex(),
    "a table of numbers": "0.25 1.75 3.125 4.5\n" * 40,
    "XML or SGML.*--text-field": "<?xml version='1.0'?><map><node lat='1'/></map>",
    "only: question, answer.*--text-field": table([["question", "answer"], *[PROSE] * 3]),
    "line 4: broken row": table([*REVIEWS, [1, 2, 3, 4], *REVIEWS[1:] * 20]),
    "Excel workbook": make.zipped({"[Content_Types].xml": "", "xl/workbook.xml": ""}),
    "inner.zip: it is an archive inside": make.zipped({"inner.zip": FILES["zip"]}),
    "holds other entities": f"<!DOCTYPE TEI [{LAUGHS}]>" + make.tei("<p>&j;</p>"),
    "external entity 'other.txt'": '<!DOCTYPE TEI [<!ENTITY e SYSTEM "other.txt">]>'
    + make.tei("<p>&e;</p>"),
    "nested over 1,000": make.tei("<div>" * 2000),
    "nested over 2,000": "<html>" + "<div>" * 50_000,
}


@pytest.mark.parametrize("message", REFUSED)
def test_what_is_not_prose_is_refused_with_what_it_looks_like(tmp_path, message):
    with pytest.raises(LexsemError, match=f"bad.*{message}"):
        read(write(tmp_path / "bad", REFUSED[message]))


def test_the_advice_of_a_refusal_works(tmp_path):
    path = tmp_path / "c"
    assert (
        words(write(path, table([["question", "answer"], *[PROSE] * 3])), text_field="answer")[0]
        == SENTENCES[1]
    )
    assert words(write(path, f"<a>{paragraphs(name='story')}</a>"), text_field="story") == SENTENCES
    assert words(write(path, REFUSED["a log"]), format="text")


@pytest.mark.parametrize(
    "name", ["bnc", "tei", "pubmed", "wet", "warc", "zip", "tar", "docx", "udpipe, from R"]
)
def test_a_file_cut_short_is_refused(tmp_path, name):
    with pytest.raises(LexsemError, match="bad"):
        read(write(tmp_path / "bad", FILES[name][:-20]))


def test_a_tar_file_cut_between_members_is_refused(tmp_path):
    with pytest.raises(LexsemError, match="cut short"):
        read(write(tmp_path / "c", make.tarred({"a": FIRST, "b": SECOND})[:1024]))


@pytest.mark.parametrize("pack", [make.zipped, lambda files: make.tarred(files, "w:bz2")])
def test_an_archive_bomb_is_refused(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(streams, "MAX_EXPANDED_BYTES", 1 << 20)
    with pytest.raises(LexsemError, match="over 500 times its size"):
        read(write(tmp_path / "c", pack({"a": "a " * (1 << 20)})))


def test_a_scan_is_set_aside(tmp_path):
    assert "OCR" in "".join(set_aside(write(tmp_path / "c", make.pdf([[]]))))


def mangled(draw, data):
    pieces = [
        b"\t",
        b"\n",
        b"<",
        b">",
        b'"',
        b",",
        b"&",
        b"\0",
        b"\xff",
        b"</w>",
        b"<!--",
        b"/",
        b"=",
    ]
    data = bytearray(data.encode(errors="ignore") if isinstance(data, str) else data)
    for _ in range(draw.randint(1, 5)):
        at = draw.randrange(len(data) + 1)
        data[at : at + draw.choice([0, 1, 9, 99])] = draw.choice([*pieces, data[at // 2 :][:30]])
    return bytes(data)


@pytest.mark.parametrize("rounds", [3, pytest.param(60, marks=pytest.mark.slow)])
def test_mangled_files_are_read_or_refused(tmp_path, rounds):
    from lexsem.corpus.chunks import Split
    from lexsem.corpus.files import list_sources
    from lexsem.corpus.reader import CorpusReader

    draw, reader, read_whole = random.Random(rounds), CorpusReader(Reading()), 0
    for content in list(FILES.values()) * rounds:
        (source,) = list_sources(write(tmp_path / "c", mangled(draw, content))).sources.values()
        try:
            for batch in reader.read([Split(source)], Receipt()):
                batch.vocabulary.since().take(batch.types).validate(full=True)
                assert len(batch.documents) == len(batch.document_ids) == len(batch.document_fields)
            read_whole += 1
        except LexsemError:
            pass
    assert read_whole > len(FILES) * rounds / 3


@pytest.mark.slow
def test_real_files_give_prose_or_are_refused(data):
    junk = {"c5", "td", "href", "div", "font", "nbsp", "ebook", "byline", "w", "doi", "warc"}
    for path in sorted((data / "samples/real").iterdir()):
        if path.suffix in (".mrg", ".srt"):
            with pytest.raises(LexsemError, match=f"{path.name}: it looks like"):
                read(path)
        else:
            nouns = nouns_matched("@[]", path)
            assert sum(nouns[word] for word in junk) <= nouns.total() / 500
            assert nouns or "wet" in path.name  # That page is in Aragonese.
