"""Where a benchmark keeps finished runs, so that no score outlives the code that gave it."""

import hashlib
from importlib.metadata import distributions
from pathlib import Path

import lexsem


def for_this_code(output, *inputs):
    """A folder in `output`, named by lexsem's files, the benchmarks, the libraries and `inputs`."""
    libraries = sorted(f"{each.name}=={each.version}" for each in distributions())
    digest = hashlib.sha256(repr(libraries).encode())
    for root in map(Path, (lexsem.__path__[0], Path(__file__).parent, *inputs)):
        for file in sorted(root.rglob("*")) if root.is_dir() else [root]:
            if file.is_file() and "__pycache__" not in file.parts:
                with file.open("rb") as content:
                    digest.update(hashlib.file_digest(content, "sha256").digest())
    return Path(output) / digest.hexdigest()[:12]
