import base64
import gzip
import json
import re
import shutil

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.metrics import confusion_matrix, f1_score

import lexsem
from lexsem.nouns.entries import LEXICON
from lexsem.web import packing, scores
from lexsem.web.deviations import deviations

from support import rows, write


def test_intervals_agree_with_the_binomial_and_f1_with_scikit_learn():
    found = scores.score("", [np.array([[170, 30], [50, 150]])], scores.accuracy)
    exact = binomtest(320, 400).proportion_ci(method="wilson")
    assert (found.value, found.low, found.high) == pytest.approx((0.8, *exact), abs=0.008)
    gold, predicted = np.random.default_rng(0).integers(4, size=(2, 50))
    expected = f1_score(gold, predicted, average="weighted")
    assert scores.weighted_f1(confusion_matrix(gold, predicted)) == pytest.approx(expected)


def test_a_deviation_is_the_members_share_less_that_of_all_nouns(project):
    freq = dict(rows(project.out, "nouns"))
    counts = [row for row in rows(project.out, "counts") if "plural" in row[1]]
    plural = {noun: count / freq[noun] for noun, _, count in counts}
    everyone = sum(plural.values()) / len(freq)
    row = deviations(lexsem.open_run(project.out), {"FOOD": project.foods})[1]
    expected = np.mean([plural[noun] for noun in project.foods]) - everyone
    assert row.name == "unmarked_plural" and row.classes["FOOD"].value == pytest.approx(expected)


def test_the_page_has_the_scores_and_loads_nothing(project):
    page = project.outcome.report.read_text()
    assert f"{project.outcome.noun_scores['accuracy']:.1%}" in page
    assert "Paper&#39;s method" in page and "Commoner answer" in page
    assert not re.search(r"""(src|href)=["'](?!#|data:)|https?://|url\(""", page)


def test_names_are_escaped_and_tables_alone_make_a_report(project, tmp_path):
    folder = tmp_path / "<i>&"
    ignored = shutil.ignore_patterns("lexicon", "noun-*", "report.html")
    shutil.copytree(project.out, folder, ignore=ignored)
    page = lexsem.write_report(folder).read_text()
    assert "no lexicon yet" in page and "&lt;i&gt;&amp;" in page and "<i>&" not in page


def test_a_report_replaces_only_a_report(cli, project, tmp_path):
    mine = write(tmp_path / "mine.html", "<p>mine</p>")
    result = cli("report", "--tables", project.out, "--output", mine)
    assert result.code == 1 and mine.read_text() == "<p>mine</p>"
    for _ in range(2):
        assert not cli("report", "--tables", project.out, "--output", tmp_path / "r.html").code
    assert (tmp_path / "r.html").read_text() == project.outcome.report.read_text()


def test_an_entry_displays_in_a_notebook_with_its_text_escaped(project):
    entry = lexsem.explain("x<b>old", tables=project.out, lines=12)
    shown = entry._repr_html_()
    assert json.loads(json.dumps(entry))["noun"] == "x<b>old"
    assert (
        f"<b>FOOD</b>: {entry['classes']['FOOD']['decision']}" in shown
        and "x&lt;b&gt;old" in shown
        and "x<b>" not in shown
    )


def unpacked(text):
    return json.loads(gzip.decompress(base64.b64decode(text)))


def test_evidence_is_cut_to_fit_and_members_keep_theirs(project, monkeypatch):
    run = lexsem.open_run(project.out)
    monkeypatch.setattr(packing, "SHARD", 10)
    monkeypatch.setattr(packing, "FREQUENT", 0)
    whole = packing.pack_lexicon(run, run.result(LEXICON))
    limit = len(whole.index) + sum(map(len, whole.shards[:-1]))
    monkeypatch.setattr(packing, "MAX_BYTES", limit)
    cut = packing.pack_lexicon(run, run.result(LEXICON))
    assert cut.shards == whole.shards[:-1] and cut.explained < whole.explained == cut.listed
    index = unpacked(cut.index)
    first = {index["nouns"][row] for row in index["explained"][: len(project.members)]}
    assert first == project.members


def test_an_entry_is_packed_with_its_own_lines(project):
    run = lexsem.open_run(project.out)
    packed = packing.pack_lexicon(run, run.result(LEXICON))
    index, details = unpacked(packed.index), unpacked(packed.shards[0])
    for row, entry in zip(index["explained"], details, strict=False):
        words = [word for lines in entry["lines"].values() for _, _, word, _ in lines]
        assert words and set(words) <= {noun := index["nouns"][row], f"{noun}s"}
