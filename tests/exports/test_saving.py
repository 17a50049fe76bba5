import json
import shutil
from pathlib import Path

import pyarrow as pa
import pytest

import lexsem
from lexsem.errors import LexsemError
from lexsem.lexicon.exports.collecting import collect_entries
from lexsem.lexicon.exports.entries import ExportedTerm
from lexsem.nouns.judgements import JudgementFile
from lexsem.taxonomy import Hypernym, Placement

RELEASED = Path(__file__).parents[1] / "released/0.1.0/run"


def test_entries_join_forms_classes_and_places():
    lexicon = pa.table(
        {
            "noun": ["mouse", "t cell", "red t cell", "pet mouse"],
            "freq": [9, 8, 7, 6],
            "A_probability": [0.6, 0.2, 0.9, 0.9],
            "A_decision": ["yes", "no", "yes", "yes"],
            "B_C_probability": [0.7, 0.8, 0.5, 0.1],
            "B_C_decision": ["yes", "yes", "unsure", "no"],
        }
    )
    forms = {"mouse": ["mice", "mouse", "Mice"], "t cell": ["T cells", "T-cell", "T\x0ccell"]}
    above = (Hypernym(5, "", "", 0.8, 0.4), Hypernym(6, "", "", 0.1, 0.1))
    placements = [
        Placement("mouse", above, 3, None),
        Placement("t cell", (), None, None),
        Placement("red t cell", above, None, "t cell"),
        Placement("pet mouse", above, None, "not exported"),
    ]
    entries = collect_entries(lexicon, forms, placements)
    assert entries == [
        ExportedTerm("mouse", "mouse", ("mice", "Mice"), 9, {"B_C": 0.7, "A": 0.6}, 3, 5, 0.8),
        ExportedTerm("t cell", "T-cell", ("T cells", "T\ufffdcell"), 8, {"B_C": 0.8}),
        ExportedTerm("red t cell", "red t cell", (), 7, {"A": 0.9}, None, 5, 0.8, "t cell"),
        ExportedTerm("pet mouse", "pet mouse", (), 6, {"A": 0.9}, None, 5, 0.8),
    ]
    assert list(entries[0].classes) == ["B_C", "A"] and entries[0].variants == ["mice"]


def test_a_bad_choice_writes_nothing(tmp_path):
    run = shutil.copytree(RELEASED, tmp_path / "run")
    with pytest.raises(LexsemError, match=r"\.jsonl, \.ttl, \.xml"):
        lexsem.export_lexicon(run, tmp_path / "l.rdf")
    with pytest.raises(LexsemError, match="would be empty"):
        lexsem.export_lexicon(run, tmp_path / "l.ttl", min_freq=10**9)
    assert list(tmp_path.iterdir()) == [run]


@pytest.mark.slow
def test_the_command_exports_the_members(cli, tmp_path):
    run = shutil.copytree(RELEASED, tmp_path / "run")
    for name in ("2 café.JSONL", "2 café.ttl", "2 café.xml"):
        assert cli("lexicon", "--tables", run, "--output", tmp_path / name).code == 0
    rows = [json.loads(line) for line in (tmp_path / "2 café.JSONL").read_text().splitlines()]
    members = lexsem.read_lexicon(run, members=True)["noun"].to_pylist()
    assert {row["id"] for row in rows} == set(members)
    patterns = {row["pattern"] for row in rows if row["id"] == "fooda" and row["label"] == "FOOD"}
    assert patterns == {"fooda", "Fooda", "foodas", "Foodas"}
    assert all(".n." in row["hypernym"] for row in rows)
    assert '<Lexicon id="cafe"' in (tmp_path / "2 café.xml").read_text()


def test_judgements_since_the_last_run_are_exported(tmp_path):
    run = shutil.copytree(RELEASED, tmp_path / "run")
    stored, judgements = lexsem.read_lexicon(run), JudgementFile(run)
    judgements.add("FOOD", ["foodx"], "no")
    lexsem.export_lexicon(run, tmp_path / "l.tsv", members=True)
    members = {line.split("\t")[0] for line in (tmp_path / "l.tsv").read_text().splitlines()}
    assert "fooda" in members and "foodx" not in members
    judgements.undo()
    assert lexsem.read_lexicon(run) == stored
