"""The last steps of `make install`: Java, Spark's configuration, and compiled kernels."""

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


def run_tool(name: str, *arguments: object) -> None:
    subprocess.run([sys.executable, CHECKOUT / "tools" / name, *map(str, arguments)], check=True)


def main() -> None:
    if not (CHECKOUT / ".jdk/lib/jvm").exists() and not has_suitable_java():
        print("No suitable Java found. Installing OpenJDK 21 from conda-forge in .jdk")
        run_tool("conda_install.py", "openjdk=21", CHECKOUT / ".jdk")
    link = Path(pyspark.__file__).with_name("conf")
    if not link.is_symlink():
        link.symlink_to(os.path.relpath(CHECKOUT / "conf", link.resolve().parent))
    compileall.compile_dir(CHECKOUT / "lexsem", quiet=1)
    print("Compiling the kernels")
    run_tool("warm_kernels.py")


if __name__ == "__main__":
    main()
