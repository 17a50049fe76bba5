import shutil

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from scipy import stats

import lexsem
from lexsem.errors import LexsemError
from lexsem.nouns.judgements import JudgementFile
from lexsem.nouns.labels import ClassLabels
from lexsem.nouns.live import LiveLexicon
from lexsem.nouns.questions import ClassState


@pytest.fixture
def results(kept, tmp_path):
    return shutil.copytree(kept, tmp_path / "results")


@pytest.fixture
def live(toy, results):
    return LiveLexicon(toy.tables, results)


def members(live, name):
    return {each["noun"] for each in live.ranking(name, count=1000, decision="yes")}


def test_five_seeds_as_people_type_them(toy, live):
    started = live.start_class(
        "my people", ["Poets", " LAWYER", "bakers", "widow", "priest", "dentst"]
    )
    assert started["used"] == ["poet", "lawyer", "baker", "widow", "priest"]
    assert started["missing"][0]["nearest"][0] == "dentist"
    assert len(members(live, "MY_PEOPLE") ^ set(toy.person)) <= 3
    trust = live.trust("my people")
    assert trust["given"] == 5 and trust["found"] == trust["members"] - 5
    assert len(trust["held_out_ranks"]) == 5 and trust["median_rank"] <= 30
    with pytest.raises(LexsemError, match=r"lacks dentst \(nearest: dentist"):
        live.start_class("NONE", ["dentst"])
    assert live.class_names() == ["MY_PEOPLE"]


def test_answers_of_yes_never_shrink_a_class(toy, live):
    live.start_class("FOOD", toy.food[:5])
    size, random = live.trust("FOOD")["members"], np.random.default_rng(0)
    for noun in random.permutation(toy.food[5:12] + toy.idea[:4] + toy.tool[:3]).tolist():
        before, change = members(live, "FOOD"), live.judge("FOOD", noun, True)
        after = members(live, "FOOD")
        assert noun in after and len(after) == change["members"] >= size
        assert (set(change["came"]), set(change["went"])) == (after - before, before - after)
        size = len(after)


def test_undo_and_another_writer(toy, live, results):
    live.start_class("FOOD", toy.food[:5])
    before, other = live.ranking("FOOD"), LiveLexicon(toy.tables, results)
    other.judge("FOOD", toy.food[9], False)
    assert live.refresh() and toy.food[9] not in members(live, "FOOD")
    assert live.undo()["noun"] == toy.food[9]
    assert live.ranking("FOOD") == before


def test_training_from_the_file_gives_the_lexicon_that_was_on_the_screen(toy, live, results):
    live.start_class("FOOD", toy.food[:5])
    for question in live.questions("FOOD", 6):
        live.judge("FOOD", question["noun"], question["noun"] in toy.food)
    settings = lexsem.NounSettings(classes=["HUM"])
    judged = JudgementFile(results).standing()
    lexsem.train_nouns(toy.tables, results / "noun-model", settings, judgements=judged)
    lexsem.predict_nouns(results / "noun-model", toy.tables, results / "lexicon")
    assert live.is_stale()
    written = pd.read_parquet(results / "lexicon/lexicon.parquet").drop(columns="form")
    shown = LiveLexicon(toy.tables, results).table().to_pandas()
    pd.testing.assert_frame_equal(shown, written)
    assert live.table(cues=False)["FOOD_decision"].to_pylist() == written.FOOD_decision.tolist()


def test_evidence_is_readable_and_comes_from_what_knows_the_entry(toy, live):
    live.start_class("FOOD", toy.food[:5])
    live.start_class("HUM", toy.person[:5])
    food, poet = live.evidence("FOOD", toy.food[20]), live.evidence("HUM", "poet")
    assert food["shares"]["wordnet"] == 0 and food["shares"]["corpus"] > 0.4
    assert sum(poet["shares"].values()) == pytest.approx(1) and poet["sources"]["wordnet"] > 0
    glosses = [cue["gloss"] for cue in food["supporting"]]
    assert {"the object of “eat”", "the object of “cook”"} & set(glosses)
    assert not [cue for cue in food["supporting"] if cue["cue"].startswith(("left=", "unmarked"))]
    assert any(cue["cue"].startswith("wordnet:") for cue in poet["supporting"])


def test_precision_comes_from_the_random_questions_alone():
    """The top 600 are found, and all but the last 120 of them are right."""
    nouns = [f"noun{at}" for at in range(2000)]
    probability = np.interp(np.arange(2000), [0, 599.5, 2000], [1, 0.5, 0])
    labels = ClassLabels("A")

    def state():
        return ClassState(pa.array(nouns), np.full(2000, 50), probability, labels)

    assert state().precision() is None
    for _ in range(20):
        labels.judged |= {nouns[row]: row < 480 for row in state().questions(10)}
    found = state().precision()
    assert len(labels.judged) == 200 and np.mean(list(labels.judged.values())) < 0.3
    assert found["low"] < 0.8 < found["high"] and 40 <= found["judged"] < 70
    right = found["estimate"] * found["judged"]
    interval = stats.beta(right + 0.5, found["judged"] - right + 0.5).interval(0.95)
    assert (found["low"], found["high"]) == pytest.approx(interval)
