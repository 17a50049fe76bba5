"""The page in headless Chromium, from the real server and from a report."""

import os
import re
import shutil
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest

import lexsem
from lexsem.nouns.corrections import read_corrections
from lexsem.nouns.entries import LEXICON
from lexsem.nouns.judgements import JudgementFile
from lexsem.store import artefacts
from lexsem.web.server import serve

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on the path"),
]
FLAGS = ["gpu", "quic", "background-networking", "component-update", "sync"]
RELEASED = Path(__file__).parents[1] / "released/0.1.0"


@pytest.fixture(scope="module")
def chromium():
    expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as started:
        yield started.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=["--no-first-run", *(f"--disable-{flag}" for flag in FLAGS)],
            chromium_sandbox=os.geteuid() != 0,
        )


@pytest.fixture
def page(chromium):
    """It must meet no error in a script, and no markup of the corpus may become an element."""
    page, errors = chromium.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    assert not errors and not page.locator("main img, main script, .term b").count()
    assert page.evaluate("window.hacked") is None
    page.context.close()


@pytest.fixture
def folder(project, tmp_path):
    return shutil.copytree(project.out, tmp_path / "out")


@pytest.fixture
def server(folder):
    server = serve(folder, 0, wait=False)
    yield server
    server.close()


def visit(page, address):
    page.goto("about:blank")
    page.goto(address)
    expect(page.locator("main h1")).to_be_visible()
    expect(page.locator("[aria-busy]")).to_have_count(0)
    assert page.locator(".problem").all_text_contents() == []


def answer(page, key):
    """Judge the chosen term, and return it."""
    term = page.locator(".chosen h2 .term").text_content()
    page.keyboard.press(key)
    expect(page.locator(".status b")).to_have_text(term)
    return term


def judged(folder):
    rows = JudgementFile(folder).standing()
    return {row["noun"]: row["answer"] for row in rows if row["answer"] != "seed"}


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_class_is_built_and_exported_by_keyboard(page, server, folder):
    visit(page, server.address)
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.type("tool")
    page.keyboard.press("Tab")
    page.keyboard.type("toolaa, toolab, toolac, toolad, toolzz\n")
    expect(page.locator(".note")).to_contain_text("The corpus lacks “toolzz”")
    page.keyboard.press("1")
    expect(page.locator(".asking")).to_be_visible()
    first, second, third = (answer(page, key) for key in "yny")
    assert judged(folder) == {first: "yes", second: "no", third: "yes"}
    page.keyboard.press("u")
    expect(page.locator(".chosen h2 .term")).to_have_text(third)
    assert judged(folder) == {first: "yes", second: "no"}
    page.keyboard.press("6")
    with page.expect_download() as download:
        page.get_by_role("button", name="TSV").press("Enter")
    terms = [line.split("\t")[0] for line in download.value.path().read_text().splitlines()]
    assert first in terms and second not in terms


def test_quick_answers_all_go_to_different_terms(page, server, folder):
    visit(page, f"{server.address}#class?name=FOOD&show=questions")
    page.keyboard.type("ynynyn")
    expect(page.locator(".heading")).to_contain_text("6 judged")
    assert list(judged(folder).values()) == ["yes", "no"] * 3


def test_a_judgement_waits_for_a_server_that_is_down(page, server, folder):
    visit(page, f"{server.address}#class?name=FOOD&show=all&term=bread")
    server.close()
    page.keyboard.press("n")
    expect(page.locator("#warnings")).to_contain_text("1 judgement waits")
    again = serve(folder, int(re.search(r":(\d+)", server.address)[1]), wait=False)
    expect(page.locator(".status")).to_contain_text("Saved: bread")
    again.close()
    assert judged(folder) == {"bread": "no"}


def test_links_lead_to_lines_and_back_and_reload_keep_the_place(page, server, project):
    visit(page, f"{server.address}#class?name=FOOD&show=all")
    page.keyboard.type("jj")
    term = page.locator(".chosen h2 .term").text_content()
    page.keyboard.press("e")
    expect(page.locator("h1")).to_have_text(term)
    page.go_back()
    page.reload()
    expect(page.locator(".chosen h2 .term")).to_have_text(term)
    page.keyboard.type("/breads\n")
    page.locator(".entries a.term").first.click()
    collocate = page.locator(".sketch li").first
    count = int(collocate.locator("small").text_content())
    collocate.locator("a").click()
    expect(page.locator(".aligned .line")).to_have_count(count)
    page.locator("summary.line").first.press("Enter")
    expect(page.locator("blockquote")).to_contain_text(project.markup[2])


@pytest.mark.parametrize("width", [375, 1280])
def test_every_view_opens_and_fits(page, server, width):
    page.set_viewport_size({"width": width, "height": 800})
    views = ["", "entries", "scores", "about", "keys", "keywords", "search?q=bread&sort=left"]
    views += ["search?q=[pos='JJ']+@[]&by=noun", "compare?first=bread&second=toolaa"]
    views += [f"class?name=FOOD&show={tab}" for tab in ("questions", "judged", "trust", "export")]
    for view in views:
        visit(page, f"{server.address}#{view}")
        assert fits(page), view
        assert not page.locator("[title]").count()


def test_a_report_is_searched_and_judged_without_a_network(page, project):
    requests, address = [], project.outcome.report.as_uri()
    page.on("request", lambda request: requests.append(request.url))
    visit(page, f"{address}#class?name=FOOD")
    assert set(page.locator(".candidates .term").all_text_contents()) == project.members
    page.keyboard.type("ftoolaas\n")
    expect(page.locator(".note")).to_contain_text("toolaa is in the lexicon, but not in FOOD")
    answer(page, "y")
    visit(page, f"{address}#entry?term=breads")
    expect(page.locator("main")).to_contain_text(project.markup[2])
    page.keyboard.press("n")
    expect(page.locator(".verdict")).to_contain_text("Not in FOOD, by your judgement")
    visit(page, f"{address}#class?name=FOOD&show=export")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download corrections").click()
    corrections = read_corrections(download.value.path())
    assert corrections == [("toolaa", "FOOD", True), ("bread", "FOOD", False)]
    assert all(url.startswith((address, "data:", "blob:")) for url in requests)


def test_a_report_without_a_lexicon_says_so(page, folder):
    shutil.rmtree(folder / "lexicon")
    visit(page, lexsem.write_report(folder).as_uri())
    expect(page.locator("main")).to_contain_text("There is no lexicon yet")


def test_a_report_of_the_first_release_opens(page, tmp_path):
    report = lexsem.write_report(RELEASED / "run", tmp_path / "report.html")
    visit(page, report.as_uri())
    expect(page.locator(".card").first).to_contain_text("copied from the training list")


@pytest.mark.parametrize("classes, entries", [(40, 2000), (2, 400_000)])
def test_a_report_of_a_large_lexicon_stays_small(page, project, tmp_path, classes, entries):
    draw, names = np.random.default_rng(0), [f"CLASS{at}" for at in range(classes)]
    nouns = ["child", "war", *(f"word{at}" for at in range(entries - 2))]
    columns = {"noun": nouns, "freq": np.arange(entries, 0, -1), "labelled": [""] * entries}
    for name in names:
        columns[f"{name}_probability"] = chance = draw.random(entries)
        columns[f"{name}_decision"] = pa.array(["no", "yes"]).take((chance >= 0.5) * 1)
        cues = pa.array([f"modifier=m{at}; -ism" for at in range(999)])
        columns[f"{name}_cues"] = cues.take(draw.integers(999, size=entries))
        columns[f"{name}_against"] = pa.repeat("unmarked_plural", entries)
    about = {"nouns": entries, "classes": {name: {"yes": 1} for name in names}}
    artefacts.save(tmp_path / "lexicon", LEXICON, about, {"lexicon.parquet": columns})
    report = lexsem.write_report(project.out, tmp_path / "r.html", lexicon=tmp_path / "lexicon")
    assert report.stat().st_size < 15_000_000
    page.set_viewport_size({"width": 375, "height": 800})
    for typed, noun in (("children", "child"), ("Wars", "war")):
        visit(page, f"{report.as_uri()}#entries?find={typed}")
        expect(page.locator(".entries a.term").first).to_have_text(noun)
        assert fits(page)
    page.locator(".entries a.term").first.click()
    expect(page.locator(".tabs nav a")).to_have_count(classes)
    assert fits(page)
