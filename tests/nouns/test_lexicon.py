import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from lexsem.errors import LexsemError
from lexsem.lists import Label
from lexsem.nouns import lexicon, tables
from lexsem.nouns.corrections import read_all_corrections, read_corrections
from lexsem.nouns.paper import calibration
from lexsem.nouns.paper.method import PaperMethod
from lexsem.nouns.settings import NounSettings
from lexsem.nouns.training import train

from support import write


def read(path):
    return pd.read_csv(path, sep="\t", keep_default_na=False, quoting=3).set_index("noun")


def build(toy, folder, settings=None, **options):
    summary = train(toy.tables, folder / "model", settings or NounSettings(toy.gold), **options)
    lexicon.predict(folder / "model", toy.tables, folder / "lexicon")
    return read(folder / "lexicon" / "lexicon.tsv"), summary


def said_yes(entries, name="FOOD"):
    return set(entries.index[entries[f"{name}_decision"] == "yes"])


@pytest.fixture(scope="module")
def built(toy, tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    build(toy, folder)
    return folder


def test_a_lexicon_of_every_noun(toy, built):
    entries = read(built / "lexicon" / "lexicon.tsv")
    assert set(entries.index) == {*toy.food, *toy.idea, *toy.person, *toy.tool, "hapax", "null"}
    assert entries.freq.is_monotonic_decreasing
    assert len(said_yes(entries) ^ {*toy.food, "null"}) <= 3
    assert entries.FOOD_decision["hapax"] == "too little evidence"
    assert entries.FOOD_probability["hapax"] < entries.FOOD_probability[toy.food].median()
    assert entries.FOOD_cues[toy.food].str.contains("eat|cook|taste").mean() > 0.9
    stored = pd.read_parquet(built / "lexicon" / "lexicon.parquet").set_index("noun")
    assert stored.FOOD_probability.to_dict() == entries.FOOD_probability.to_dict()
    assert entries.labelled[toy.food[0]] == "FOOD=yes"


def test_the_papers_method_makes_a_lexicon_too(toy, tmp_path):
    entries, _ = build(toy, tmp_path, NounSettings(toy.gold, method="paper"))
    assert entries.FOOD_probability.nlargest(50).index.isin(toy.food).mean() > 0.9
    assert entries.FOOD_cues[toy.food].str.contains("FOOD_eat|unmarked_plural").all()


def test_the_real_share_is_found_from_a_balanced_list(toy, tmp_path):
    entries, summary = build(toy, tmp_path)
    assert summary["FOOD"]["share_from"] == "estimate"
    assert entries.FOOD_probability.mean() == pytest.approx(60 / 422, abs=0.04)


def test_seed_words_alone(toy, tmp_path):
    seeds = write(tmp_path / "seeds.txt", "\n".join(toy.food[:12]))
    entries, _ = build(toy, tmp_path, NounSettings(classes=[f"FOOD={seeds}"]))
    assert len(said_yes(entries) ^ set(toy.food)) <= 6


def test_shares_from_wordnet_or_the_user(toy, tmp_path):
    entries, summary = build(toy, tmp_path, NounSettings(classes=["HUM"]))
    assert summary["HUM"]["share_from"] == "WordNet"
    assert set(toy.person) <= said_yes(entries, "HUM")
    low, high = (build(toy, tmp_path, shares={"FOOD": share})[0] for share in (0.001, 0.5))
    assert (low.FOOD_probability <= high.FOOD_probability).all()
    assert low.FOOD_probability.sum() < high.FOOD_probability.sum() / 2


def test_blocks_and_passes_change_nothing(toy, built, tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "PASS_COUNTS", 20_000)
    monkeypatch.setattr(tables, "PART_NOUNS", 70)
    lexicon.predict(built / "model", toy.tables, tmp_path)
    for name in ("lexicon.tsv", "to-label.tsv"):
        whole, parts = (read(folder / name) for folder in (built / "lexicon", tmp_path))
        pd.testing.assert_frame_equal(whole, parts, atol=2e-4)


def test_answers_and_edits_are_taken_back(toy, built, tmp_path):
    asked = read(built / "lexicon" / "to-label.tsv")
    assert len(asked) == 100
    assert not set(asked.index) & set(toy.labels)
    entries = read(built / "lexicon" / "lexicon.tsv")
    assert abs(asked.probability - 0.5).mean() < abs(entries.FOOD_probability - 0.5).mean()
    asked.loc[asked.index[0], "member"] = "yes"
    asked.to_csv(tmp_path / "answers.csv", sep=";")
    entries.loc[toy.food[0], "FOOD_decision"] = "No"
    entries.loc["hapax", "FOOD_decision"] = "yes"
    entries.columns = entries.columns.str.replace("_", " ").str.title()
    entries.to_csv(tmp_path / "edited.csv", sep=";", decimal=",")
    changes = {Label(toy.food[0], "FOOD", False), Label("hapax", "FOOD", True)}
    given = {Label(noun, "FOOD", bool(member)) for noun, member in toy.labels.items()}
    assert changes <= set(read_corrections(tmp_path / "edited.csv")) <= changes | given
    after, _ = build(toy, tmp_path, corrections=[tmp_path / "answers.csv", tmp_path / "edited.csv"])
    assert {"hapax", asked.index[0]} <= said_yes(after)
    assert after.labelled[toy.food[0]] == "FOOD=no"


def test_a_model_refuses_what_it_was_not_made_for(cli, toy, built, tmp_path):
    options = ["--model", built / "model", "--output", tmp_path / "out"]
    result = cli("nouns", "predict", *options, "--tables", toy.other)
    assert (result.code, "other contexts than the model" in result.err) == (1, True)
    result = cli("nouns", "predict", *options, "--tables", toy.tables, "--vectors", toy.gold)
    assert "trained without word vectors" in result.err
    with pytest.raises(LexsemError, match="TOOL is none of the classes"):
        train(toy.tables, tmp_path / "model", NounSettings(toy.gold), shares={"TOOL": 0.1})


def test_an_edited_lexicon_is_never_overwritten(toy, built, tmp_path):
    lexicon.predict(built / "model", toy.tables, tmp_path)
    write(tmp_path / "lexicon.tsv", "mine")
    with pytest.raises(LexsemError, match="was edited"):
        lexicon.predict(built / "model", toy.tables, tmp_path)
    assert (tmp_path / "lexicon.tsv").read_text() == "mine"


def test_thinning_keeps_each_contexts_share(toy):
    source = tables.NounTables(toy.tables)
    evidence = PaperMethod.of_tables(source, 0).read(source, np.arange(400))
    thinned = evidence.thinned(5, np.random.default_rng(0))
    assert set(thinned.freq) == {5}
    shares = (evidence.contexts.toarray() / evidence.freq[:, None]).mean(0)
    assert thinned.contexts.toarray().mean(0) / 5 == pytest.approx(shares, abs=0.03)


def test_calibration_recovers_a_known_mixture():
    """Scores of N(1, 1) against N(-1, 1) have balanced log-odds of twice the score."""
    random = np.random.default_rng(0)
    member = random.random(60_000) < 0.08
    scores, freq = random.normal(2.0 * member - 1), random.choice([10, 100, 1000], len(member))
    lists = random.normal(1, size=4000), random.normal(-1, size=4000), np.zeros(0)
    levels = [calibration.Level(n, *lists) for n in calibration.LEVELS]
    for verdicts in (None, member.astype(np.int8)):
        sample = calibration.ScoredSample(scores, freq, verdicts)
        curve = calibration.calibrate(levels, sample, None)
        truth = expit(2 * scores + np.log(0.08 / 0.92))
        assert np.abs(curve.probability(scores, freq, False) - truth).mean() < 0.01
    # With half of the members labelled, an unlabelled noun's odds are halved.
    sizes, known = np.bincount(calibration.level_of(freq)), np.flatnonzero(member)[::2]
    curve = calibration.allow_for_labels(curve, sample, sizes, freq[known], member[known])
    assert np.exp(curve.unlabelled[[2, 4, 5]]) == pytest.approx(0.5, abs=0.05)


def test_labels_from_wordnet_only_train(toy, tmp_path):
    """The toy corpus's people are members by WordNet, and none of them is shown as a label."""
    entries, summary = build(toy, tmp_path, NounSettings(classes=["HUM"]))
    assert summary["HUM"]["members"] > 20 and set(entries.labelled) == {""}
    assert ((entries.HUM_decision == "yes") == (entries.HUM_probability >= 0.5)).all()


def test_python_objects_serve_as_seeds_and_corrections(toy, tmp_path):
    seeds, wrong = pd.Series(toy.food[:6]), toy.food[30]
    settings = NounSettings(classes={"food": seeds, "who": "noun.person"})
    first, _ = build(toy, tmp_path, settings)
    assert wrong in said_yes(first) and "poet" in said_yes(first, "WHO")
    frame = pd.DataFrame({"noun": [wrong.title()], "class": ["food"], "member": [False]})
    for corrections in (frame, [frame], {"FOOD": {wrong: False}}, [(wrong, "FOOD", 0)]):
        assert read_all_corrections(corrections)[0].noun.lower() == wrong
    after, _ = build(toy, tmp_path, settings, corrections=frame)
    changes = read(tmp_path / "lexicon" / "changes.tsv")
    assert set(changes.index[changes.change == "went"]) == said_yes(first) - said_yes(after)
    assert changes.change[wrong] == "went"


def test_a_class_without_a_seed_in_the_corpus_is_an_error(toy, tmp_path):
    with pytest.raises(LexsemError, match=r"no member of JOB.*dentst \(nearest: dentist"):
        build(toy, tmp_path, NounSettings(classes={"JOB": ["dentst"], "FOOD": toy.food[:5]}))


def test_an_encoder_gives_evidence(toy, tmp_path):
    pytest.importorskip("onnxruntime")
    from tiny_encoder import write_bert

    (encoder := tmp_path / "encoder").mkdir()
    write_bert(encoder)
    entries, _ = build(toy, tmp_path, NounSettings(toy.gold, encoder=encoder))
    assert len(said_yes(entries) & set(toy.food)) > 40
    assert pd.read_parquet(tmp_path / "lexicon/lexicon.parquet").FOOD_encoder.abs().max() > 0
