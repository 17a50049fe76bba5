import json
import math

import pytest
from scipy.stats import chi2_contingency

import lexsem

from support import rows


def test_scores_equal_those_worked_out_row_by_row(project):
    table = rows(project.out, "collocates")
    found = lexsem.sketch("Bread", project.out, top=100).collocates.to_pylist()
    assert len(found) == sum(noun == "bread" and word != "." for noun, _, word, _ in table)
    for row in found:
        related = [(n, c, k) for n, relation, c, k in table if relation == row["relation"]]
        a, n = row["count"], sum(k for *_, k in related)
        w = sum(k for noun, _, k in related if noun == "bread")
        c = sum(k for _, collocate, k in related if collocate == row["collocate"])
        assert ("bread", row["collocate"], a) in related
        assert row["logdice"] == pytest.approx(14 + math.log2(2 * a / (w + c)))
        assert row["pmi"] == pytest.approx(math.log2(a * n / (w * c)))
        if c < n:
            cells = [[a, w - a], [c - a, n - w - c + a]]
            g2 = chi2_contingency(cells, False, "log-likelihood").statistic
            assert row["loglikelihood"] == pytest.approx(math.copysign(g2, row["pmi"]), abs=1e-9)


@pytest.mark.parametrize("measure", ["logdice", "pmi", "loglikelihood"])
def test_top_keeps_the_best_of_each_relation(project, measure):
    def sketch(top):
        found = lexsem.sketch("fooda", project.out, measure=measure, top=top, min_count=1)
        return found.collocates.to_pandas().groupby("relation")[measure]

    assert sketch(1).size().max() == 1 < sketch(99).size().max()
    assert sketch(1).max().equals(sketch(99).max())


def test_the_most_similar_nouns_are_of_the_same_kind(project):
    similar = lexsem.sketch("fooda", project.out).similar["noun"].to_pylist()
    assert len(similar) == 10 and set(similar) <= set(project.foods) - {"fooda"}


def test_an_adjective_gets_its_nouns(cli, project):
    found = json.loads(cli("sketch", "tasty", "--tables", project.out, "--json").out)
    assert not found["is_noun"] and found["collocates"]
    assert {row["collocate"] for row in found["collocates"]} <= set(project.foods)


def test_the_command_prints_relations_and_helps_with_a_plural(cli, project):
    assert "object_of" in cli("sketch", "bread", "--tables", project.out).out
    assert "bread (noun" in cli("sketch", "Breads", "--tables", project.out).out
    result = cli("sketch", "braed", "--tables", project.out)
    assert result.code == 1 and "Try 'bread'" in result.err
