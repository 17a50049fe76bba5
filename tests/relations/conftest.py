import pytest

from lexsem.relations import train
from lexsem.relations.pairs import DEMO_PAIRS, load_pairs

from toy_senses import toy_senses


@pytest.fixture(scope="session")
def senses():
    return toy_senses()


@pytest.fixture(scope="session")
def pairs():
    return load_pairs(DEMO_PAIRS)


@pytest.fixture(scope="session")
def model(senses, pairs, tmp_path_factory):
    """The default method's folder. It has seen no pair with "horse"."""
    folder = tmp_path_factory.mktemp("model")
    train([pair for pair in pairs if "horse" not in pair], senses, folder)
    return folder
