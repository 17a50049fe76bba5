"""The last steps of `make install`: Java, and compiled kernels."""

import compileall
import os
import re
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
JDK = Path(sys.prefix, "jdk")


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
    if not JDK.exists() and not has_suitable_java():
        print(f"No suitable Java found. Installing OpenJDK 21 from conda-forge in {JDK}")
        run_tool("conda_install.py", "openjdk=21", JDK)
        Path(sys.prefix, "bin/java").symlink_to("../jdk/lib/jvm/bin/java")  # For spark-submit.
    compileall.compile_dir(CHECKOUT / "lexsem", quiet=1)
    print("Compiling the kernels")
    run_tool("warm_kernels.py")
    run_tool("warm_search.py")


if __name__ == "__main__":
    main()
