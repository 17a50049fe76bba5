import json
import shutil

import lexsem
from lexsem.nouns.glosses import has_lines

from support import rows


def test_a_noun_gets_its_decision_with_the_counts_and_lines_of_its_cues(project):
    found = lexsem.explain("Bread", tables=project.out, lines=99)
    entry = lexsem.read_lexicon(project.out).to_pandas().set_index("noun").loc["bread"]
    food = found["classes"]["FOOD"]
    assert (food["decision"], food["probability"]) == ("yes", entry["FOOD_probability"])
    counts = {context: k for noun, context, k in rows(project.out, "counts") if noun == "bread"}
    counts |= {f"{r}={c}": k for n, r, c, k in rows(project.out, "collocates") if n == "bread"}
    cues = [cue for cue in food["cues"] + food["against"] if has_lines(cue["cue"])]
    assert any("=" in cue["cue"] for cue in cues)
    for cue in cues:
        assert cue["count"] == counts.get(cue["cue"], 0)
        lines = lexsem.kwic("bread", tables=project.out, context=cue["cue"])
        assert cue["lines"] == lines.to_pylist()
    assert [sense["lexfile"] for sense in found["senses"]] == ["noun.food", "noun.possession"]


def test_the_command_works_without_the_corpus(cli, project, tmp_path):
    assert "[bread" in cli("explain", "bread", "--tables", project.out).out
    shutil.copytree(project.out, tmp_path / "out", ignore=shutil.ignore_patterns("corpus"))
    manifest = tmp_path / "out/run.json"  # As on a machine that lacks the first folder.
    manifest.write_text(manifest.read_text().replace(str(project.out), str(tmp_path / "gone")))
    result = cli("explain", "bread", "--tables", tmp_path / "out", "--json")
    assert json.loads(result.out)["freq"] == 12 and "no example lines" in result.err


def test_what_is_missing_is_named(cli, project):
    def error(*arguments):
        result = cli("explain", *arguments, "--tables", project.out)
        assert result.code == 1
        return result.err

    assert "no noun 'zebra'" in error("zebra")
    assert "only FOOD" in error("bread", "--class", "HUM")
    assert "lexsem run --pairs" in error("bread", "butter")
