"""A real S3-compatible server, SeaweedFS, on loopback and with dummy keys."""

import json
import shutil
from contextlib import suppress

import pytest
from pyarrow import fs

from lexsem import storage
from lexsem.spark.session import DELTA_PACKAGE, HADOOP_S3_PACKAGE
from lexsem.store.output import open_output

from processes import BIN, environment, finish, free_port, lexsem, server, submit, wait_for
from support import all_rows, read, write

pytestmark = pytest.mark.cluster

KEY, SECRET = "dummy", "dummy-secret"


@pytest.fixture(scope="module")
def bucket(tmp_path_factory, corpora):
    if not (weed := shutil.which(BIN.parent / "s3/bin/weed") or shutil.which("weed")):
        pytest.skip("SeaweedFS is not installed")
    folder, port = tmp_path_factory.mktemp("s3"), free_port()
    user = {
        "name": "test",
        "credentials": [{"accessKey": KEY, "secretKey": SECRET}],
        "actions": ["Admin"],
    }
    users = write(folder / "users.json", json.dumps({"identities": [user]}))
    options = [f"-dir={folder}", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false"]
    options += ["-s3", f"-s3.config={users}", f"-s3.port={port}", "-master.volumeSizeLimitMB=64"]
    options += [f"-{part}.port={free_port()}" for part in ("master", "volume", "filer")]
    options += [f"-{part}.port.grpc={free_port()}" for part in ("master", "volume", "filer", "s3")]
    options.append("-s3.port.iceberg=0")
    settings = {
        "AWS_ACCESS_KEY_ID": KEY,
        "AWS_SECRET_ACCESS_KEY": SECRET,
        "AWS_REGION": "us-east-1",
        "AWS_ENDPOINT_URL_S3": f"http://127.0.0.1:{port}",
        "AWS_EC2_METADATA_DISABLED": "true",
    }

    def fill():
        with suppress(OSError):
            admin = fs.FileSystem.from_uri("s3://corpora?allow_bucket_creation=true")[0]
            admin.create_dir("corpora")
            storage.write_bytes("s3://corpora/in/c d.vert", corpora.new.path.read_bytes(), "")
            return True

    with (
        server(folder / "log", port, weed, "server", *options),
        pytest.MonkeyPatch.context() as patch,
    ):
        for name, value in settings.items():
            patch.setenv(name, value)
        wait_for(fill)
        yield "s3://corpora"


def test_reading_writing_and_appending(bucket, corpora):
    options = ("--output", f"{bucket}/out", "--split-size", 500_000)
    finish(lexsem("count", "--input", corpora.old.path, *options))
    finish(submit("count_contexts.py", "--input", "s3a://corpora/in/*.vert", *options))
    assert all_rows(f"{bucket}/out") == corpora.new.rows
    assert len(storage.children(f"{bucket}/out/counts")) == 1
    assert "up to date" in finish(lexsem("count", "--input", f"{bucket}/in", *options, "--append"))


def test_a_stored_corpus(bucket, corpora):
    finish(lexsem("tag", "--input", f"{bucket}/in", "--output", f"{bucket}/stored"))
    assert read(f"{bucket}/stored") == read(corpora.new.path)


def test_a_second_writer_is_refused(bucket):
    with open_output(f"{bucket}/busy"):
        job = lexsem("count", "--input", f"{bucket}/in", "--output", f"{bucket}/busy")
        assert "Another job is writing" in finish(job, 1)


def test_delta_takes_the_same_credentials_or_fails_before_reading(bucket, corpora, maven, tmp_path):
    maven(f"{DELTA_PACKAGE},{HADOOP_S3_PACKAGE}")
    job = (
        "count",
        "--input",
        f"{bucket}/in",
        "--output",
        f"{bucket}/delta",
        "--table-format",
        "delta",
    )
    wrong = ("--conf", "spark.hadoop.fs.s3a.bucket.corpora.secret.key=wrong")
    assert "Reading" not in finish(lexsem(*job, *wrong), 1)
    profile = f"[corpus]\naws_access_key_id={KEY}\naws_secret_access_key={SECRET}\n"
    env = {name: value for name, value in environment().items() if "ACCESS_KEY" not in name}
    env |= {"AWS_SHARED_CREDENTIALS_FILE": str(write(tmp_path / "credentials", profile))}
    finish(lexsem(*job, env=env | {"AWS_PROFILE": "corpus"}))
    assert all_rows(f"{bucket}/delta") == corpora.new.rows
    assert storage.children(f"{bucket}/delta/counts/_delta_log")
