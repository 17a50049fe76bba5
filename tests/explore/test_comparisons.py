import math

import pytest

import lexsem
from lexsem.explore.keywords import keywords
from lexsem.explore.sketch import sketch_difference

from support import vertical, write


def text(name, genre, **phrases):
    """Each phrase is an adjective and a noun. Other words fill the document to 100 tokens."""
    sentences = [
        [(word, tag, word) for word, tag in zip(phrase.split("_"), ("JJ", "NN"), strict=True)]
        for phrase, times in phrases.items()
        for _ in range(times)
    ]
    sentences += [[("so", "RB", "so")]] * (100 - 2 * len(sentences))
    return vertical(sentences, name).replace(">", f' genre="{genre}">', 1)


@pytest.fixture(scope="module")
def drinks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("drinks")
    documents = [
        text("a1", "a", hot_tea=9, green_tea=6, hot_coffee=1),
        text("a2", "a", green_tea=5),
        text("b1", "b", hot_tea=5, hot_coffee=8, strong_coffee=10, big_green=1),
    ]
    lexsem.tag(write(folder / "c.vert", "".join(documents)), folder / "out")
    lexsem.collocates(folder / "out", folder / "out")
    write(folder / "b.vert", documents[2])
    return folder / "out"


def test_keyness_is_as_worked_out_by_hand(drinks):
    """Tea has 15 + 5 of 200 tokens, against 5 of 100. So 16.67 and 8.33 are expected."""
    (tea,) = keywords(drinks, where="genre=a").to_pylist()
    g2 = 2 * (
        20 * math.log(1.2) + 5 * math.log(0.6) + 180 * math.log(54 / 55) + 95 * math.log(57 / 55)
    )
    dispersion = math.exp(-0.75 * math.log(1.5) - 0.25 * math.log(0.5))
    assert tea == {
        "term": "tea",
        "form": "tea",
        "keyness": pytest.approx((100_000 * math.sqrt(dispersion) + 10) / 50_010),
        "freq": 20,
        "per_million": 100_000,
        "reference_freq": 5,
        "reference_per_million": 50_000,
        "log_ratio": pytest.approx(1),
        "loglikelihood": pytest.approx(g2),
        "p": pytest.approx(0.124, abs=1e-3),
        "documents": 2,
        "dispersion": pytest.approx(dispersion),
    }
    other = keywords(drinks, where="genre=a", reference=drinks.with_name("b.vert"))
    assert other.to_pylist() == [tea]
    assert set(keywords(drinks, top=2)["term"].to_pylist()) == {"coffee", "tea"}
    with pytest.raises(lexsem.LexsemError, match="No document has genre=c"):
        keywords(drinks, against="genre=c")


def test_a_difference_says_which_side_a_collocate_favours(cli, drinks):
    def favours(*words, **parts):
        found = sketch_difference(*words, tables=drinks, **parts).collocates.to_pylist()
        return [(row["collocate"], row["count1"], row["count2"], row["favours"]) for row in found]

    assert favours("tea", "coffee") == [
        ("green", 11, 0, "first"),
        ("hot", 14, 9, "both"),
        ("strong", 0, 10, "second"),
    ]
    assert favours("tea", where="genre=a", against="genre=b") == [
        ("green", 11, 0, "first"),
        ("hot", 9, 5, "both"),
    ]
    assert "more with coffee" in cli("sketch", "tea", "coffee", "--tables", drinks).out
    shown = cli("sketch", "tea", "--where", "genre=a", "--against", "genre=b", "--tables", drinks)
    assert "more with tea (genre=a)" in shown.out
    assert "tea" in cli("keywords", "--tables", drinks, "--where", "genre=a").out


def test_a_word_that_is_seldom_a_noun_gets_its_nouns(drinks):
    assert lexsem.sketch("green", drinks).collocates["collocate"].to_pylist() == ["tea"]
    assert lexsem.sketch("green", drinks, as_collocate=False).collocates["example"].to_pylist() == [
        "big green"
    ]
