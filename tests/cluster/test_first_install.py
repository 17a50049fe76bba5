"""The README's first command on machines that are not like a developer's."""

import os
import shutil
import subprocess
import sys

import pytest

from processes import BIN, CHECKOUT, environment, finish, start

pytestmark = pytest.mark.cluster

CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"


@pytest.mark.parametrize("python", ["3.11", "3.13"])
@pytest.mark.parametrize("platform", ["aarch64-apple-darwin", "aarch64-manylinux_2_28"])
def test_the_lock_has_wheels_for_macs_and_arm(tmp_path, platform, python):
    target = ("--target", tmp_path, "--python-platform", platform, "--python-version", python)
    wheels = ("--only-binary", ":all:", "--no-binary", "pyspark")  # That one is Python and jars.
    command = (BIN / "uv", "pip", "install", "--dry-run", "-r", CHECKOUT / "requirements.lock")
    finish(start(*command, *target, *wheels, env=environment(MACOSX_DEPLOYMENT_TARGET="14.0")))


def test_a_python_that_is_too_new_fetches_one_that_works(tmp_path):
    finish(
        start(sys.executable, CHECKOUT / "tools/conda_install.py", "python=3.14", tmp_path / "new")
    )
    alone = environment(PATH=str(tmp_path / "new/bin"))
    finish(start("python3", CHECKOUT / "tools/make_venv.py", tmp_path / ".venv", env=alone))
    assert "(python 3.13)" in finish(start(tmp_path / ".venv/bin/pip", "--version"))


def test_the_demo_runs_in_a_bare_debian_with_python_and_make(tmp_path):
    """It has no pip, no compiler, no Java and no OpenMP."""
    if os.geteuid() or not shutil.which("debootstrap"):
        pytest.skip("a Debian root needs debootstrap, and root's rights")
    root = tmp_path / "root"
    packages = ("--variant=minbase", "--include=python3,make,ca-certificates")
    finish(start("debootstrap", *packages, "bookworm", root))
    for file in (CERTIFICATES, "/etc/hosts"):  # It shares this machine's name and network.
        shutil.copy(file, f"{root}{file}")
    tracked = subprocess.check_output(["git", "ls-files", "-z"], cwd=CHECKOUT, text=True)
    for name in filter(None, tracked.split("\0")):
        (root / "lexsem" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(CHECKOUT / name, root / "lexsem" / name)
    script = 'mount -t proc proc "$0/proc" && exec chroot "$0" make -C /lexsem demo'
    env = {"PATH": "/usr/sbin:/usr/bin", "PIP_CERT": CERTIFICATES, "SSL_CERT_FILE": CERTIFICATES}
    printed = finish(start("unshare", "--mount", "sh", "-c", script, root, env=env))
    assert "No suitable Java found" in printed and "lexsem serve" in printed
    assert (root / "lexsem/out/demo/lexicon/lexicon.tsv").stat().st_size > 100_000
    shutil.rmtree(root)
