"""The last steps of `make install`: Java, Spark's configuration, and compiled kernels."""

import asyncio
import compileall
import os
import re
import subprocess
import sys
from pathlib import Path

import pyspark

CHECKOUT = Path(__file__).resolve().parents[1]


def has_suitable_java() -> bool:
    """Spark 4 needs Java 17 or later with the vector module, which some small runtimes lack."""
    home = os.environ.get("JAVA_HOME")
    try:
        listing = subprocess.run(
            [f"{home}/bin/java" if home else "java", "--list-modules"], capture_output=True
        )
    except OSError:
        return False
    version = re.search(rb"jdk\.incubator\.vector@(\d+)", listing.stdout)
    return bool(version) and int(version[1]) in range(17, 26)


async def install_java(folder: Path) -> None:
    from rattler import VirtualPackage, install, solve

    print(f"No suitable Java found. Installing OpenJDK 21 from conda-forge in {folder}")
    machine = VirtualPackage.detect()
    await install(await solve(["conda-forge"], ["openjdk=21"], virtual_packages=machine), folder)


def main() -> None:
    if not (CHECKOUT / ".jdk/lib/jvm").exists() and not has_suitable_java():
        asyncio.run(install_java(CHECKOUT / ".jdk"))
    link = Path(pyspark.__file__).with_name("conf")
    if not link.is_symlink():
        link.symlink_to(os.path.relpath(CHECKOUT / "conf", link.resolve().parent))
    compileall.compile_dir(CHECKOUT / "lexsem", quiet=1)
    print("Compiling the kernels")
    subprocess.run([sys.executable, CHECKOUT / "tools/warm_kernels.py"], check=True)


if __name__ == "__main__":
    main()
