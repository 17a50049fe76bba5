import random
import subprocess
import sys

import numpy as np
import pytest

from lexsem.errors import LexsemError
from lexsem.wordnet import Ragged, load_wordnet
from lexsem.wordnet.graph import PACKAGED, SYNSET_LINKS


def test_sizes_are_those_that_princeton_publishes():
    wordnet = load_wordnet()
    assert np.bincount(wordnet.synset_pos).tolist() == [82115, 13767, 18156, 3621]
    assert [len(wordnet.frequencies(pos)) for pos in "nvar"] == [117798, 11529, 21479, 4481]
    assert len(wordnet.sense_synset) == 206941


def test_look_ups():
    wordnet = load_wordnet()
    dog = wordnet.synset("dog.n.01")
    assert wordnet.words(dog) == ["dog", "domestic_dog", "canis_familiaris"]
    assert wordnet.synsets("Domestic dog") == [dog]
    assert wordnet.lexfiles[wordnet.synset_lexfile[dog]] == "noun.animal"
    assert wordnet.closure([wordnet.synset("animal.n.01")], "hyponym")[dog]
    assert wordnet.is_instance[wordnet.synset("paris.n.01")] and not wordnet.is_instance[dog]
    assert wordnet.lemma_ids["wolf"] in wordnet.glosses[dog]
    assert wordnet.base_forms("geese", "n") == ["goose"]
    assert wordnet.base_forms("glasses", "n") == ["glasses", "glass"]


@pytest.mark.parametrize("name", ["dog", "dog.n.99", "dog.n.00", "dog.x.01", "dog.n.x", ""])
def test_unknown_synset(name):
    with pytest.raises(LexsemError, match="no synset"):
        load_wordnet().synset(name)


def test_loading_imports_no_large_library():
    code = (
        "import sys, lexsem.wordnet as w; w.load_wordnet().synsets('dog');"
        "print(*{'nltk', 'numba', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""


def test_ragged_agrees_with_lists():
    rng = random.Random(0)
    lists = [[rng.randrange(20) for _ in range(rng.randrange(5))] for _ in range(20)]
    ragged = Ragged.of_lists(lists)
    followed = ragged.follow(ragged)
    for i, row in enumerate(lists):
        assert followed[i].tolist() == sorted({value for j in row for value in lists[j]})
        assert ragged.take(np.array([3, i]))[1].tolist() == row
        assert ragged.where(ragged.ranks < 2)[i].tolist() == row[:2]


@pytest.fixture
def folder(tmp_path):
    """Two nouns in the database format, without `lexnames`."""
    first = "00000000 05 n 01 animal 0 001 ~ 00000100 n 0000 | a living thing".ljust(99)
    second = "00000100 05 n 02 Zorb 0 zorb 0 001 @ 00000000 n 0000 | one of the animals"
    folder = tmp_path / "dict"
    folder.mkdir()
    for part in ("verb", "adj", "adv"):
        (folder / f"data.{part}").touch()
        (folder / f"index.{part}").touch()
    (folder / "data.noun").write_text(f"{first}\n{second}\n")
    (folder / "index.noun").write_text("animal n 1 1 ~ 1 0 00000000\nzorb n 1 1 @ 1 0 00000100\n")
    return folder


def test_import_of_a_users_folder(cli, folder, tmp_path):
    assert cli("import-wordnet", folder, "--output", tmp_path / "w.npz").code == 0
    wordnet = load_wordnet(tmp_path / "w.npz")
    zorb = wordnet.synset("zorb.n.01")
    assert [wordnet.name(s) for s in wordnet.links("hypernym")[zorb]] == ["animal.n.01"]
    assert [wordnet.lemmas[i] for i in wordnet.glosses[zorb]] == ["animal"]
    assert wordnet.lexfiles[wordnet.synset_lexfile[zorb]] == "noun.animal"
    assert wordnet.irregular["n"]["geese"] == ["goose"]  # The folder has no noun.exc.


def test_import_refuses_bad_input(cli, folder, tmp_path):
    mine = tmp_path / "mine.npz"
    mine.write_text("mine")
    assert "not lexsem's" in cli("import-wordnet", folder, "--output", mine).err
    assert mine.read_text() == "mine"
    (folder / "data.noun").write_text("00000000 05 n 01 animal\n")
    assert "damaged" in cli("import-wordnet", folder, "--output", tmp_path / "w").err
    (folder / "data.noun").unlink()
    assert "no data.noun" in cli("import-wordnet", folder, "--output", tmp_path / "w").err


@pytest.mark.slow
def test_packaged_tables_agree_with_nltk(data, monkeypatch):
    import nltk
    from nltk.corpus import wordnet as peer

    monkeypatch.setattr(nltk.data, "path", [str(data / "nltk_data")])
    wordnet = load_wordnet(PACKAGED)
    for synset in random.Random(0).sample(range(len(wordnet)), 2000):
        theirs = peer.synset(wordnet.name(synset))
        assert wordnet.synset(theirs.name()) == synset
        assert wordnet.synset_offset[synset] == theirs.offset()
        assert wordnet.lexfiles[wordnet.synset_lexfile[synset]] == theirs.lexname()
        assert wordnet.sense_count[wordnet.members[synset][0]] == theirs.lemmas()[0].count()
        for kind in (*SYNSET_LINKS, "hyponym", "part_holonym"):
            ours = {wordnet.name(target) for target in wordnet.links(kind)[synset]}
            assert ours == {target.name() for target in getattr(theirs, f"{kind}s")()}
