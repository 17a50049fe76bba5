import bz2
import gzip
import lzma
import random
import unicodedata

import pytest
from xopen import xopen

from lexsem.batch import MAX_SENTENCE_TOKENS
from lexsem.corpus.reader import read_batches
from lexsem.corpus.receipt import Receipt
from lexsem.errors import LexsemError

from support import nouns_matched, random_sentences, read, vertical, words, write

CATS = [[("Cats", "NNS", "cat"), ("have", "VBP", "have"), ("naps", "NNS", "nap"), (".", ".", ".")]]
CAFE = "café\tNN\tcafé\n"


@pytest.mark.parametrize(
    "text",
    [
        "Cats\tNNS\tcat\nhave\tVHP\thave\nnaps\tNNS\tnap\n.\tSENT\t.\n",
        "Cats\tcat\tNNS\t1\t2\tSBJ\nhave\thave\tVHP\t2\t0\tROOT\nnaps\tnap\tNNS\t3\t2\tOBJ\n"
        ".\t.\tSENT\t4\t2\tP\n",
        '<doc a="b">\n<p>\n<s>\nCats\tNNS\tcat-n\nhave\tVHP\thave-v\nnaps\tNNS\tnap-n\n<g/>\n'
        ".\tSENT\t.-x\n</s>\n</p>\n</doc>\n",
        "<!-- #vrt positional-attributes: lemma word pos -->\n<sentence id='1'>\ncat\tCats\tNNS\n"
        "<hi>\nhave\thave\tVBP\n</hi>\nnap\tnaps\tNNS\n.\t.\t.\n</sentence>\n",
        "Cats\tNN2\tcat\nhave\tVHB\thave\nnaps\tNN2-VVZ\tnap\n.\tPUN\t.\n",
        "# text = x\n1\tCats\tcat\tNOUN\t_\tNumber=Plur\t2\tnsubj\t_\t_\n"
        "2\thave\thave\tAUX\t_\tTense=Pres\t0\troot\t_\t_\n"
        "3\tnaps\t_\tNOUN\t_\tNumber=Plur\t2\tobj\t_\t_\n4\t.\t.\tPUNCT\t_\t_\t2\tpunct\t_\t_\n\n",
        "1\tCats\tcat\tNOUN\tNNS\t_\t2\tnsubj\t_\t_\n2\thave\thave\tVERB\tVBP\t_\t0\troot\t_\t_\n"
        "3\tnaps\tnap\tNOUN\t_\tNumber=Plur\t2\tobj\t_\t_\n4\t.\t.\tPUNCT\t.\t_\t2\tpunct\t_\t_\n",
        "Cats/NNS have/VBP  naps/NNS ./.\n",
        "Cats_NNS have_VBP naps_NNS ._.",
        "Cats NNS cat\nhave VBP have\nnaps   NNS nap\n. . .\n",
        "Cats\tnns\nhave\tvbp\nnaps\tnns\n.\t.\n",
        "word\tpos\tlemma\r\nCats\tNNS\tcat \r\nhave\tVBP\thave\r\nnaps\tNNS\tnap\r\n.\t.\t.\r\n",
        "Cats\tNNS\tcat\rhave\tVBP\thave\rnaps\tNNS\tnap\r.\t.\t.\r",
        "cat\tCats\tNNS\nhave\thave\tVBP\nnap\tnaps\tNNS\n.\t.\t.\n",
        "NNS\tCats\tcat\nVBP\thave\thave\nNNS\tnaps\tnap\n.\t.\t.\n",
        "\tCats\tNNS\tcat\n\thave\tVBP\thave\n\tnaps\tNNS\tnap\n\t.\t.\t.\n",
        "  Cats NNS cat\n  have VBP have\n  naps NNS nap\n  . . .\n",
        "Lemma\tPOS\tForm\ncat\tNNS\tCats\nhave\tVBP\thave\nnap\tNNS\tnaps\n.\t.\t.\n",
        "<s>\nCats\nhave\nnaps\n.\n</s>\n",
    ],
)
def test_every_format_gives_the_same_sentences(tmp_path, text):
    twice = text + "\n" + text.replace("word\tpos\tlemma", "") if "\r." not in text else text * 2
    assert read(write(tmp_path / "c", twice)) == CATS * 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('"Cats"\t"NNS"\t"cat"\n"nap"\t"VBP"\t"nap"\n', "in quotation marks"),
        ('# Exported texts\n{"text": "Cats nap."}\n', "line 1, column 1: broken JSON"),
    ],
)
def test_a_file_that_could_be_misread_is_refused_with_the_cause(tmp_path, text, message):
    with pytest.raises(LexsemError, match=message):
        read(write(tmp_path / "c", text))


def test_misnested_texts_still_end_sentences(tmp_path):
    text = '<text id="a">\n<s>\ncups\tNNS\tcup\n</text>\n</s>\n'
    path = write(tmp_path / "c.xml", text + '<text id="b">\n<s>\nTea\tNN\ttea\n</s>\n</text>')
    (batch,) = read_batches(path)
    assert words(path) == ["cups", "Tea"]
    assert batch.documents_at([0, 1]).to_pylist() == ["a", "b"]
    assert not nouns_matched("[] @[]", path)


@pytest.mark.parametrize(
    "data",
    [
        CAFE.encode("cp1252"),
        CAFE.encode("utf-16"),
        b"\xfe\xff" + CAFE.encode("utf-16-be"),
        CAFE.replace("\n", "\r\n").encode("utf-8-sig"),
        unicodedata.normalize("NFD", CAFE).encode(),
        gzip.compress(CAFE.encode("utf-16")),
    ],
)
def test_encodings_need_no_option(tmp_path, data):
    assert read(write(tmp_path / "c", data)) == [[("café", "NN", "café")]]


def test_the_first_foreign_byte_may_come_after_50_mb(tmp_path):
    plain = ("<s>\n" + "internationalisation\tJJ\tinternationalisation\n" * 20 + "</s>\n") * 60_000
    path = write(tmp_path / "c", plain.encode() + CAFE.encode("cp1252") + CAFE.encode())
    assert nouns_matched("@[]", path) == {"café": 2}


def test_a_named_encoding_is_used_and_checked(tmp_path):
    path = write(tmp_path / "c", "a\tDT\ta\nłza\tNN\tłza\n".encode("iso-8859-2"))
    assert words(path, encoding="iso-8859-2") == ["a łza"]
    with pytest.raises(LexsemError, match="line 2 is not utf-8"):
        read(path, encoding="utf-8")


def test_missing_lemmas_are_filled_in(tmp_path):
    path = write(tmp_path / "c", "vlogs\tNNS\t<unknown>\nzorb\tNN\t<unknown>\n12\tCD\t@card@")
    assert [lemma for _, _, lemma in read(path)[0]] == ["vlog", "zorb", "12"]


def test_an_odd_line_is_reported_with_its_place(tmp_path):
    path, receipt = write(tmp_path / "c", "a\tDT\ta\n<x@y.org>\n<\tSYM\t<\ncat\tNN\tcat"), Receipt()
    list(read_batches(path, receipt=receipt))
    assert words(path) == ["a < cat"]
    assert list(receipt.set_aside.values()) == [
        {"count": 1, "first": f"{path}, line 2: '<x@y.org>'"}
    ]


def test_awkward_tokens_stay_tokens(tmp_path):
    tokens = ["#", '"', "<s>", "&", "a b", "null", "x\x85y", "x\u2028y", "&amp;", "&lt;"]
    path = write(tmp_path / "c", vertical([[(token, "NN", token) for token in tokens]]))
    assert [word for word, _, _ in read(path)[0]] == [*tokens[:-2], "&", "<"]


@pytest.mark.parametrize("xpos", ["MD", "_"])
def test_conllu_ranges_and_empty_nodes_are_no_tokens(tmp_path, xpos):
    rows = [("1-2", "can't"), ("1", "ca"), ("2", "n't"), ("2.1", "go"), ("3", "# 1")]
    text = "".join(f"{n}\t{form}\t_\t_\t{xpos}\t_\t_\t_\t_\t_\n" for n, form in rows)
    assert words(write(tmp_path / "c", "# sent_id = 1\n" + text)) == ["ca n't # 1"]


def test_word_and_tag_split_at_the_last_slash(tmp_path):
    assert read(write(tmp_path / "c", "1-1/2/CD cups/NNS\n"))[0][0][:2] == ("1-1/2", "CD")


def test_claws_prepositions_are_no_pronouns(tmp_path):
    path = write(tmp_path / "c", "in\tPRP\tin\nthe\tAT0\tthe\ncup\tNN1\tcup\nof\tPRF\tof\n")
    assert [tag for _, tag, _ in read(path)[0]] == ["IN", "DT", "NN", "IN"]


def test_options_override_what_is_recognised(tmp_path):
    path = write(tmp_path / "c", "x\tPRP\tin\n")
    assert read(path, columns="-,tag,word", tagset="claws5") == [[("in", "IN", "in")]]


def test_retagging_keeps_the_tokens(tmp_path):
    path = write(tmp_path / "c", "The\tART\tx\nwell-known\tADJA\tx\ncats\tNE\tx\n.\t$.\tx\n")
    assert read(path, retag=True)[0][1:3] == [
        ("well-known", "JJ", "well-known"),
        ("cats", "NNS", "cat"),
    ]


def compressed(tmp_path, kind, text):
    with xopen(tmp_path / f"c.{kind}", "wb", threads=0) as file:
        file.write(text.encode())
    return tmp_path / f"c.{kind}"


@pytest.mark.parametrize("kind", ["gz", "bz2", "xz", "zst"])
def test_archives_are_read_whole_or_refused(tmp_path, kind):
    sentences = random_sentences(1, 4000)
    path = compressed(tmp_path, kind, vertical(sentences))
    assert read(path) == sentences
    data = path.read_bytes()
    for length in (3, 20, len(data) // 2, len(data) - 1):
        with pytest.raises(LexsemError, match=f"{path.name} is cut short"):
            read(write(path, data[:length]))


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_joined_archives_are_read_to_the_end(tmp_path, module):
    assert len(read(write(tmp_path / "c", module.compress(vertical(CATS).encode()) * 3))) == 3


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (random.Random(0).randbytes(5000), "binary file"),
        (CAFE.encode("utf-16-le"), "--encoding utf-16-le"),
        ("Der\tART\td\nHund\tNN\tHund\nin\tAPPR\tin\nRom\tNE\tRom\n", "unknown tagset.*STTS.*ART"),
        ("Der/ART Hund/NN in/APPR Rom/NE\n", "unknown tagset"),
        ("Cats,NNS,cat\nnap,VBP,nap\n", "separated by ','"),
        ("a\tDT\ta\nb\tDT\tb\n" + "x" * (17 << 20), "line 3 is longer than 16 MB"),
    ],
    ids=range(6),
)
def test_bad_files_are_refused_by_name(tmp_path, data, message):
    with pytest.raises(LexsemError, match=f"bad.*{message}"):
        read(write(tmp_path / "bad", data))


def test_a_long_sentence_is_cut_and_reported(tmp_path):
    path, receipt = write(tmp_path / "c", "a\tDT\ta\n" * (MAX_SENTENCE_TOKENS + 5)), Receipt()
    (batch,) = read_batches(path, receipt=receipt)
    assert batch.sentences.tolist() == [0, MAX_SENTENCE_TOKENS, MAX_SENTENCE_TOKENS + 5]
    assert [case["count"] for case in receipt.set_aside.values()] == [1]


def test_mangled_files_are_read_or_refused(tmp_path):
    draw, read_whole = random.Random(0), 0
    seeds = [vertical(CATS * 3), "1\ta\ta\tDET\tDT\t_\t0\tr\t_\t_\n\n" * 5, "a/DT b/NN ./.\n" * 5]
    pieces = [b"\t", b"\n", b"<", b">", b" ", b"\r", b"\0", b"\xff", b"#", b"/", b"<s>", b"\xc3"]
    for _ in range(400):
        data = bytearray(draw.choice(seeds).encode())
        for _ in range(draw.randint(1, 8)):
            at = draw.randrange(len(data) + 1)
            data[at : at + draw.randint(0, 9)] = draw.choice(pieces)
        try:
            assert all(all(s) and s for s in read(write(tmp_path / "c", bytes(data))))
            read_whole += 1
        except LexsemError:
            pass
    assert read_whole > 200


@pytest.mark.slow
def test_real_wacky_files(data):
    assert nouns_matched("@[]", data / "samples/pukwac.gz").total() == 1759
    assert (
        nouns_matched('@[] [lemma!="be" & pos="VB[ZD]"]', data / "samples/pukwac.gz").total() > 30
    )
    with pytest.raises(LexsemError, match="STTS"):
        read(data / "samples/dewac.txt")
