import http.client
import json
import shutil
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

import lexsem
from lexsem.errors import LexsemError
from lexsem.explore.explorer import Explorer
from lexsem.nouns.entries import FEATURES
from lexsem.nouns.judgements import JudgementFile
from lexsem.pipeline.nouns import keep_features
from lexsem.web import workbench
from lexsem.web.calls import corpus
from lexsem.web.server import serve

import processes


class Client:
    def __init__(self, address):
        self.port = urlsplit(address).port

    def send(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
        response = connection.getresponse()
        response.text = response.read().decode(errors="replace")
        connection.close()
        return response

    def post(self, call, values, **headers):
        headers = {"Content_Type": "application/json"} | headers
        return self.send("POST", f"/api/{call}", json.dumps(values), **headers)

    def __call__(self, call, **values):
        response = self.post(call, values)
        assert response.status == 200, response.text
        return json.loads(response.text)

    def members(self, name):
        rows = self("candidates", name=name, show="members", count=1000)["rows"]
        return {row["noun"] for row in rows}


@pytest.fixture
def folder(project, tmp_path):
    return shutil.copytree(project.out, tmp_path / "out")


@pytest.fixture
def ask(folder):
    server = serve(folder, 0, wait=False)
    yield Client(server.address)
    server.close()


def judged(folder):
    return {row["noun"]: row["answer"] for row in JudgementFile(folder).standing()}


def test_the_server_starts_from_the_lexicon_of_the_run(ask, project):
    assert ask("classes") == {"names": ["FOOD"], "problem": None}
    assert ask.members("FOOD") == project.members
    entry = ask("entry", term="Breads")
    assert (entry["noun"], entry["classes"][0]["decision"]) == ("bread", "yes")
    assert ask("entry", term="braed")["nearest"][0] == "bread"


def test_a_class_is_started_judged_and_undone(ask, folder):
    seeds = ["toolaa", "toolab", "toolac", "toolad", "toolaes", "zebra"]
    started = ask("start", name="tool", seeds=seeds)
    assert (started["name"], started["missing"][0]["term"]) == ("TOOL", "zebra")
    [question] = ask("candidates", name="TOOL", show="questions", count=1)["rows"]
    ask("judge", name="TOOL", term=question["noun"], member=True)
    assert judged(folder)[question["noun"]] == "yes" and question["noun"] in ask.members("TOOL")
    assert ask("undo", name="TOOL")["noun"] == question["noun"]
    assert ask("undo", name="TOOL") is None
    assert list(judged(folder).values()) == ["seed"] * 5


def test_a_search_in_a_class_finds_an_entry_that_is_no_member(ask):
    found = ask("candidates", name="FOOD", show="members", find="toolaas", count=10)
    assert not found["rows"]
    assert (found["exact"]["noun"], found["exact"]["decision"]) == ("toolaa", "no")


def test_entries_are_matched_and_sorted(ask):
    def nouns(**values):
        return [row["noun"] for row in ask("entries", count=1000, **values)["rows"]]

    assert nouns(find="TOOLA*", sort="noun") == [f"toola{letter}" for letter in "abcdefghijkl"]
    assert nouns(find="x<b>")[0] == "x<b>old" and nouns(find="(") == []
    rows = ask("entries", count=1000, sort="FOOD", reverse=True)["rows"]
    probabilities = [row["classes"][0]["probability"] for row in rows]
    assert probabilities == sorted(probabilities)


def test_each_cue_and_collocate_leads_to_its_lines(ask):
    cues = [c for c in ask("evidence", name="FOOD", term="bread")["supporting"] if c["has_lines"]]
    assert cues and all(ask("lines", what="bread", context=cue["cue"])["total"] for cue in cues)
    for row in ask("sketch", word="bread")["collocates"]:
        page = ask("lines", what="bread", context=f"{row['relation']}={row['collocate']}")
        assert page["total"] == row["count"]
    line = page["lines"][0]
    passage = ask("passage", position=line["position"], length=line["length"])
    assert passage["word"] == line["word"] and len(passage["left"]) >= len(line["left"])
    assert ask("lines", what="cook")["lines"][0]["word"] == "cook"


def test_an_export_has_the_judgements(ask, project):
    ask("judge", name="FOOD", term="bread", member=False)
    lines = ask.post("export", {"name": "FOOD", "format": "tsv"}).text.splitlines()
    exported = {line.split("\t")[0] for line in lines[1:]}
    assert exported == ask.members("FOOD") and "bread" not in exported


def test_two_tabs_and_two_servers_lose_no_judgement(ask, folder, project):
    other = serve(folder, 0, wait=False)
    clients, terms = [ask, ask, Client(other.address)], project.foods[:12]
    with ThreadPoolExecutor(3) as pool:
        calls = [
            pool.submit(clients[at % 3], "judge", name="FOOD", term=term, member=False)
            for at, term in enumerate(terms)
        ]
        assert all(call.result() for call in calls)
    other.close()
    assert judged(folder) == dict.fromkeys(terms, "no") and not ask.members("FOOD") & set(terms)


def test_other_hosts_origins_and_files_are_refused(ask, folder):
    answer = {"name": "FOOD", "term": "bread", "member": False}
    assert ask.send("GET", "/", Host=f"localhost:{ask.port}").status == 200
    assert ask.send("GET", "/", Host="example.org").status == 400
    assert ask.post("judge", answer, Host=f"localhost.example.org:{ask.port}").status == 400
    for origin in ("http://example.org", "null", f"http://127.0.0.1:{ask.port + 1}"):
        assert ask.post("judge", answer, Origin=origin).status == 403
    assert ask.post("judge", answer, Content_Type="text/plain").status == 415
    assert ask.post("judge", answer, Lexsem_Folder="another").status == 409
    assert ask.send("GET", "/api/judge").status == 405
    for path in ("/run.json", "/static/page.css", "/../run.json", f"/{folder}/run.json"):
        assert ask.send("GET", path).status == 404
    assert not judged(folder)


@pytest.mark.parametrize(
    "call, values, message",
    [
        ("lines", {"what": "[word="}, "[word="),
        ("lines", {"what": "bread", "size": -1}, "size"),
        ("lines", {"what": "bread", "where": ["colour=red"]}, "colour"),
        ("judge", {"name": "FOOD", "term": "zebra", "member": True}, "lacks zebra"),
        ("judge", {"name": "FOOD", "term": "\ud800", "member": True}, "wrong arguments"),
        ("trust", {"name": "DRINK"}, "no class DRINK"),
        ("start", {"name": "\t", "seeds": ["bread"]}, "cannot name a class"),
        ("export", {"name": "FOOD", "format": "../x"}, "format"),
    ],
)
def test_a_mistake_gets_a_message(ask, call, values, message):
    response = ask.post(call, values)
    assert response.status == 400 and message in response.text


def test_a_search_is_stopped_when_its_time_is_up(ask, monkeypatch):
    monkeypatch.setattr(corpus, "SECONDS", 0)
    response = ask.post("lines", {"what": '[]* "the" @[]'})
    assert response.status == 400 and "was stopped" in response.text


def test_slow_searches_do_not_hold_up_judging(ask, monkeypatch):
    page, started, release = Explorer.page, threading.Semaphore(0), threading.Event()

    def slow_page(self, what=None, **options):
        if what == "toolaa":
            started.release()
            release.wait(60)
        return page(self, what, **options)

    monkeypatch.setattr(Explorer, "page", slow_page)
    with ThreadPoolExecutor(workbench.SEARCHES) as pool:
        slow = [pool.submit(ask, "lines", what="toolaa") for _ in range(workbench.SEARCHES)]
        assert all(started.acquire(timeout=60) for _ in slow)
        assert ask.post("lines", {"what": "toolaa"}).status == 503
        ask("judge", name="FOOD", term="bread", member=False)
        assert ask("lines", noun="bread")["total"] and not any(each.done() for each in slow)
        release.set()


def test_a_taken_port_and_a_folder_without_tables_are_named(folder, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(LexsemError, match=f"port {port}"):
            serve(folder, port, wait=False)
    with pytest.raises(LexsemError, match="lexsem run"):
        serve(tmp_path / "nothing", 0, wait=False)


@pytest.mark.slow
def test_a_run_in_the_same_folder_keeps_judgements_and_is_noticed(ask, folder, project):
    ask("judge", name="FOOD", term="foodx", member=False)
    before = ask.post("classes", {}).headers["Lexsem-Commit"]
    options = {"settings": lexsem.NounSettings(gold=project.gold), "contexts": project.contexts}
    with ThreadPoolExecutor(1) as pool:
        run = pool.submit(lexsem.run, [project.corpus, project.more], folder, **options)
        for term in project.foods[:8]:
            ask("judge", name="FOOD", term=term, member=True)
            threading.Event().wait(0.5)
        run.result()
    assert judged(folder) == {"foodx": "no"} | dict.fromkeys(project.foods[:8], "yes")
    assert "foodx" not in lexsem.read_lexicon(folder, members=True)["noun"].to_pylist()
    assert ask.post("classes", {}).headers["Lexsem-Commit"] != before
    assert ask("entry", term="bread")["freq"] == ask("lines", noun="bread")["total"] > 12


@pytest.mark.slow
def test_a_judgement_is_saved_halfway_through_a_run(ask, folder, project):
    ask("classes")
    lexsem.count(project.more, folder, contexts=project.contexts)
    lexsem.collocates(project.more, folder)
    keep_features(folder, folder / FEATURES.folder, lexsem.NounSettings().features([]))
    ask("judge", name="FOOD", term="bread", member=False)
    assert judged(folder) == {"bread": "no"} and "lexsem run" in ask("classes")["problem"]


@pytest.mark.slow
def test_the_command_listens_on_loopback_and_a_kill_loses_nothing(folder):
    process = processes.lexsem("serve", "--tables", folder, "--port", 0)
    try:
        ask = Client(process.stdout.readline().split()[-1])
        assert processes.listening(process) == {("127.0.0.1", ask.port)}
        ask("judge", name="FOOD", term="bread", member=False)
        assert not process.children()
    finally:
        process.kill()
        process.communicate()
    assert judged(folder) == {"bread": "no"}
