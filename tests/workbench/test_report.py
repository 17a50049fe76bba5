import os
import re
import shutil

import numpy as np
import openpyxl
import pytest
from scipy.stats import binomtest
from sklearn.metrics import confusion_matrix, f1_score

import lexsem
from lexsem.nouns.corrections import read_corrections
from lexsem.nouns.entries import LEXICON
from lexsem.web import browser, scores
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
    plural = {n: k / 12 for n, context, k in rows(project.out, "counts") if "plural" in context}
    everyone = sum(plural.values()) / len(rows(project.out, "nouns"))
    row = deviations(lexsem.open_run(project.out), {"FOOD": project.foods})[1]
    expected = np.mean([plural[noun] for noun in project.foods]) - everyone
    assert row.name == "unmarked_plural" and row.classes["FOOD"].value == pytest.approx(expected)


def test_the_page_has_the_scores_and_loads_nothing(project):
    page = project.outcome.report.read_text()
    assert f"{project.outcome.noun_scores['accuracy']:.1%}" in page
    assert "Paper&#39;s method" in page and "Commoner answer" in page
    assert not re.search(r"""(src|href)=["'](?!#)|https?://|url\(""", page)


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


def test_evidence_is_cut_to_fit_and_members_keep_theirs(project, monkeypatch):
    run = lexsem.open_run(project.out)
    lexicon = run.result(LEXICON)
    monkeypatch.setattr(browser, "SHARD", 10)
    monkeypatch.setattr(browser, "MAX_BYTES", 4000)
    data = browser.browser_data(run, lexicon)
    assert 0 < data.explained < data.listed == 86
    assert len(data.index) + sum(map(len, data.shards)) <= 4000


def test_a_spreadsheet_holds_text_and_its_corrections_come_back(cli, project, tmp_path):
    path = tmp_path / "food.xlsx"
    export = ("lexicon", "--tables", project.out, "--class", "food", "--members", "--output", path)
    assert not cli(*export).code
    book = openpyxl.load_workbook(path)
    by_noun = {row[0].value: row for row in book.active.iter_rows(min_row=2)}
    assert set(by_noun) == project.members
    assert by_noun["bread"][-1].value.startswith("=SUM(A1) </script>")
    assert {cell.data_type for row in by_noun.values() for cell in row} == {"s", "n"}
    by_noun["bread"][3].value = "no"
    book.save(path)
    assert [label for label in read_corrections(path) if not label.member] == [
        ("bread", "FOOD", False)
    ]
    assert "may hold your corrections" in cli(*export).err


def test_the_lexicon_command_ranks_a_class(cli, project):
    lines = cli("lexicon", "--tables", project.out, "--class", "FOOD", "--tsv").out.splitlines()
    probabilities = [float(line.split("\t")[2]) for line in lines[1:]]
    assert len(probabilities) == 86 and probabilities == sorted(probabilities, reverse=True)
    assert len(cli("lexicon", "--tables", project.out, "--top", 3).out.splitlines()) == 4


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on the path")
def test_the_browser_searches_sorts_and_shows_markup_as_text(project):
    from playwright.sync_api import expect, sync_playwright

    flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=[*flags, "--disable-component-update", "--disable-sync", "--no-first-run"],
            chromium_sandbox=os.geteuid() != 0,
        )
        page, problems, requests = chromium.new_page(offline=True), [], []
        page.on("pageerror", problems.append)
        page.on("console", problems.append)
        page.on("request", lambda request: requests.append(request.url))
        page.goto(project.outcome.report.as_uri())
        names = page.locator("#nouns tbody button")
        expect(names).to_have_count(86)
        page.click("#nouns th:has-text('Noun')")
        expect(names.first).to_have_text("bread")
        page.click("#nouns th:has-text('Noun')")
        expect(names.first).to_have_text("x<b>old")
        page.click("#filters button:has-text('FOOD')")
        assert set(names.all_text_contents()) == project.members
        page.fill("#search", "*D")
        assert set(names.all_text_contents()) == {"bread", "foodd", "x<b>old"}
        page.click("#nouns tr:has-text('bread')")
        expect(page.locator("#evidence h3")).to_have_text("bread 12 tokens")
        expect(page.locator("#evidence")).to_contain_text(project.markup[2])
        assert not page.locator("#evidence img, #evidence script, #nouns b").count()
        assert not problems and requests == [project.outcome.report.as_uri()]
