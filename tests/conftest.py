import logging
import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from lexsem.cli import main


@pytest.fixture(scope="session")
def data():
    """The folder of outside data sets. Tests that use it are marked slow."""
    if not os.environ.get("LEXSEM_DATA"):
        pytest.skip("LEXSEM_DATA is not set")
    return Path(os.environ["LEXSEM_DATA"])


@pytest.fixture
def cli(capfd):
    """Run the `lexsem` command in this process."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        logging.getLogger("lexsem").handlers.clear()  # Its stream closes with this test.
        out, err = capfd.readouterr()
        return SimpleNamespace(code=stop.value.code, out=out, err=err)

    return run
