"""Make a virtual environment with pip, on a Python that lexsem supports: make_venv.py FOLDER.

Any Python 3 can run this. If no suitable one is installed, one comes from conda-forge.
"""

import importlib.util
import json
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path
from urllib.parse import urljoin

SUPPORTED = ("3.13", "3.12", "3.11")  # gensim has no wheels for later ones.
PIP_RELEASE = "https://pypi.org/pypi/pip/json"
TOOLS = Path(__file__).resolve().parent


def make_venv(folder):
    """With this Python. Debian's lacks ensurepip, unless another package is installed."""
    venv = [sys.executable, "-m", "venv", "--clear", str(folder)]
    if importlib.util.find_spec("ensurepip"):
        subprocess.check_call(venv)
        return
    subprocess.check_call([*venv, "--without-pip"])
    with urllib.request.urlopen(PIP_RELEASE) as listing:
        files = [urljoin(PIP_RELEASE, each["url"]) for each in json.load(listing)["urls"]]
    url = next(file for file in files if file.endswith(".whl"))
    with tempfile.TemporaryDirectory() as scratch:
        wheel, _ = urllib.request.urlretrieve(url, Path(scratch, url.rpartition("/")[2]))
        subprocess.check_call([folder / "bin/python", wheel / "pip", "install", "--quiet", wheel])


def installed_python():
    for version in SUPPORTED:
        python = shutil.which(f"python{version}")
        if python and not subprocess.run([python, "-V"], capture_output=True).returncode:
            return python
    return None


def fetched_python(folder):
    print(f"lexsem needs Python {SUPPORTED[-1]} to {SUPPORTED[0]}. Installing one in {folder}")
    with tempfile.TemporaryDirectory() as scratch:
        make_venv(Path(scratch))
        python = Path(scratch, "bin/python")
        subprocess.check_call([python, "-m", "pip", "install", "--quiet", "py-rattler"])
        subprocess.check_call(
            [python, TOOLS / "conda_install.py", f"python={SUPPORTED[0]}", folder]
        )
    return folder / "bin/python"


if __name__ == "__main__":
    target = Path(sys.argv[1]).resolve()
    if "{}.{}".format(*sys.version_info) in SUPPORTED:
        make_venv(target)
    else:
        other = installed_python() or fetched_python(target.with_name(".python"))
        subprocess.check_call([other, __file__, target])
