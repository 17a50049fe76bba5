"""Pack lexsem, its models and its libraries for executors: pack_environment.py ARCHIVE."""

import sys
import tarfile
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import lexsem

ON_THE_CLUSTER = {"pyspark", "py4j", "delta-spark"}


def requirements(name: str, extras: set[str], found: set[str]) -> set[str]:
    for needed in map(Requirement, distribution(name).requires or ()):
        key = canonicalize_name(needed.name)
        applies = not needed.marker or any(
            needed.marker.evaluate({"extra": extra}) for extra in {"", *extras}
        )
        if applies and key not in found | ON_THE_CLUSTER:
            found.add(key)
            requirements(key, needed.extras, found)
    return found


def main(archive: Path) -> None:
    archive.parent.mkdir(parents=True, exist_ok=True)
    with tarfile.open(archive, "w:gz", compresslevel=1, dereference=True) as tar:
        # The compiled kernels go along. Numba passes over those of another kind of CPU.
        tar.add(Path(lexsem.__file__).parent, "lexsem")
        for name in sorted(requirements("lexsem", set(), set())):
            for file in distribution(name).files or ():
                if file.parts[0] != ".." and Path(file.locate()).exists():
                    tar.add(file.locate(), str(file))
    version = "{}.{}".format(*sys.version_info)
    print(f"{archive}: {archive.stat().st_size >> 20} MB, for Python {version} on {sys.platform}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
