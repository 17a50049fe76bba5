"""However a file is split and batched, every sentence is read once, in its document."""

import gzip
import json
import random
import textwrap

import corpus_files as make
import pytest

from lexsem.corpus import chunks, part
from lexsem.corpus.chunks import Split
from lexsem.corpus.files import list_sources
from lexsem.corpus.layout import Reading
from lexsem.corpus.part import TO_THE_END
from lexsem.corpus.plan import plan_tasks, survey
from lexsem.corpus.reader import CorpusReader
from lexsem.corpus.receipt import Receipt
from lexsem.errors import LexsemError

from support import random_sentences, read, sentences_in, vertical, words, write

SENTENCES = [[*sentence, (".", ".", ".")] for sentence in random_sentences(0, 90)]
DOCUMENTS = [SENTENCES[i : i + 9] for i in range(0, 90, 9)]


def lines(sentence):
    return "".join("\t".join(token) + "\n" for token in sentence)


def conllu(sentence):
    return "".join(
        f"{i}\t{w}\t{m}\t_\t{t}\t_\t_\t_\t_\t_\n" for i, (w, t, m) in enumerate(sentence, 1)
    )


def prose(document):
    return " ".join(word for sentence in document for word, _, _ in sentence)


VERTICAL = "".join(vertical(document, i) for i, document in enumerate(DOCUMENTS))
FILES = {
    "markup": VERTICAL,
    "crlf": VERTICAL.replace("\n", "\r\n").encode("cp1252"),
    "utf-16": VERTICAL.encode("utf-16"),
    "gzip": gzip.compress(VERTICAL.encode()),
    "punctuation": "".join(map(lines, SENTENCES)),
    "blank lines": "\n\n".join(map(lines, SENTENCES)),
    "conllu": "".join("# newdoc id = d\n" + "\n".join(map(conllu, d)) + "\n" for d in DOCUMENTS),
    "slash": "\n".join(" ".join(f"{w}/{t}" for w, t, _ in s) for s in SENTENCES),
    "text": "\n".join(map(prose, DOCUMENTS)),
    "wrapped": "\n\n\n".join(textwrap.fill(prose(d), 40) for d in DOCUMENTS),
    "doc": "".join(f'<doc id="{i}">\n{prose(d)}\n</doc>\n' for i, d in enumerate(DOCUMENTS)),
    "jsonl": "\n".join(json.dumps({"text": prose(d)}) for d in DOCUMENTS),
    "csv": make.table([["text", "n"], *([prose(d).replace(". ", ".\n"), 1] for d in DOCUMENTS)]),
    "tokens": make.table([make.UDPIPE, *make.token_rows(9)]),
    "bnc": make.bnc(20),
    "tei": make.tei(make.paragraphs(map(prose, DOCUMENTS))),
    "html": make.page(map(prose, DOCUMENTS)),
    "wet": make.wet(map(prose, DOCUMENTS)),
    "zip": make.zipped(
        {f"{i}": vertical(d, i) if i % 3 else prose(d) for i, d in enumerate(DOCUMENTS)}
    ),
    "tar": make.tarred({f"{i}.txt": prose(d) for i, d in enumerate(DOCUMENTS)}),
    "wet, gzip": gzip.compress(make.wet(map(prose, DOCUMENTS))),
    "docx": make.docx("".join(f"<w:p><w:r><w:t>{prose(d)}</w:t></w:r></w:p>" for d in DOCUMENTS)),
    "pdf": make.pdf([textwrap.wrap(prose(d)) for d in DOCUMENTS]),
    "coca": "".join(f"##{i}\t\t\n" + make.tokens("{0}\t{1}\t{4}\n", "") for i in range(20)),
    "coca text": "".join(f"##{i} {prose(d)}\n" for i, d in enumerate(DOCUMENTS)),
    "possessives": "the/at cook's/nn$ hat/nn and/cc boys'/nns$ ./.\n" * 30,
}


def read_in_splits(source, cuts, size, with_ids):
    receipt, sentences, documents = Receipt(), [], []
    reader = CorpusReader(Reading(), with_ids, size)
    for start, end in zip([0, *cuts], [*cuts, TO_THE_END], strict=True):
        own = Receipt()
        for batch in reader.read([Split(source, start, end)], own):
            sentences += sentences_in([batch])
            if with_ids:
                documents += batch.documents_at(batch.sentences[:-1]).to_pylist()
        receipt.add(own)
    return sentences, documents, receipt.checksum(source.uri)


@pytest.mark.parametrize("with_ids", [False, True])
@pytest.mark.parametrize("name", FILES)
def test_no_split_or_batch_size_changes_anything(tmp_path, monkeypatch, name, with_ids):
    (source,) = list_sources(write(tmp_path / "c", FILES[name])).sources.values()
    whole, draw = read_in_splits(source, [], 1 << 20, with_ids), random.Random(name)
    assert len(whole[0]) >= 10 and whole[2] is not None
    monkeypatch.setattr(chunks, "_LOOKAHEAD", 16)
    monkeypatch.setattr(part, "BLOCK_BYTES", 200)
    for _ in range(4):
        cuts = {draw.randrange(1, source.size + 99) for _ in range(6)}
        cuts |= {min(cuts) + step for step in range(draw.choice([1, 25]))}
        assert read_in_splits(source, sorted(cuts), draw.choice([1, 300, 2000]), with_ids) == whole


@pytest.mark.parametrize("name", FILES)
def test_planned_tasks_read_a_file_once_and_skimming_agrees(tmp_path, name):
    (source,) = list_sources(write(tmp_path / "c", FILES[name])).sources.values()
    reader, receipt, skimmed = CorpusReader(Reading()), Receipt(), Receipt()
    tasks = plan_tasks(survey([source], Reading()), 8, 5000)
    batches = [batch for task in tasks for batch in reader.read(task, receipt)]
    reader.skim(Split(source), skimmed)
    assert sentences_in(batches) == read(source.uri)
    assert receipt.checksum(source.uri) == skimmed.checksum(source.uri) is not None


def test_a_stretch_without_a_boundary_is_cut_alike_in_any_split(tmp_path, monkeypatch):
    monkeypatch.setattr(chunks, "MAX_RECORD_BYTES", 400)
    monkeypatch.setattr(chunks, "_LOOKAHEAD", 16)
    text = vertical([*SENTENCES[:5], SENTENCES[0] * 60, *SENTENCES[:5]])
    (source,) = list_sources(write(tmp_path / "c", text)).sources.values()
    whole = read_in_splits(source, [], 100, False)
    assert len(whole[0]) > 11
    for step, size in [(97, 30), (700, 200), (333, 1)]:
        assert read_in_splits(source, list(range(step, source.size, step)), size, False) == whole


def test_each_file_is_read_exactly_once(tmp_path):
    names = ["_a.vert", "b[1].vert", "sub/c d,e.vert"]
    for name, word in zip(names, ("ant", "bee", "cow"), strict=True):
        write(tmp_path / name, f"{word}\tNN\t{word}")
    write(tmp_path / ".DS_Store", b"\0" * 99)
    (tmp_path / "sub/link").symlink_to(tmp_path)
    given = [tmp_path, tmp_path / names[1], tmp_path / "sub/../_a.vert", tmp_path / "**/*.vert"]
    assert words(given) == ["ant", "bee", "cow"]
    assert words(tmp_path / "s*/*.vert") == ["cow"]
    assert list_sources(tmp_path).skipped == [("hidden files", f"{tmp_path}/.DS_Store")]


@pytest.mark.parametrize("name", ["missing", "*.vert", "empty"])
def test_a_path_without_files_is_an_error(tmp_path, name):
    (tmp_path / "empty").mkdir()
    with pytest.raises(LexsemError, match="Check the input path"):
        read(tmp_path / name)
