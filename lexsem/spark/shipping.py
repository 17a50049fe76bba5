"""Getting a folder of the driver's, such as a model, to executors that share no disk with it."""

import os
import shutil
import tempfile
import uuid
from contextlib import suppress
from dataclasses import dataclass

from pyspark import SparkContext, SparkFiles

from lexsem import storage
from lexsem.spark import session


@dataclass(frozen=True)
class Shipment:
    uri: str

    def unpack(self) -> str:
        """The folder on this machine. Each executor fetches it once, and Spark clears it away."""
        if storage.is_local(self.uri):
            return self.uri
        root = SparkFiles.getRootDirectory()
        if not os.path.isdir(folder := f"{root}/{storage.name_of(self.uri)}"):
            draft = tempfile.mkdtemp(dir=root)
            storage.copy_files(self.uri, draft)
            with suppress(OSError):  # Another worker was quicker.
                os.rename(draft, folder)
            shutil.rmtree(draft, ignore_errors=True)
        return folder


def ship(context: SparkContext, folder: storage.Path, staging: str) -> Shipment:
    """Send the folder's files by way of the output, which every machine can read."""
    if session.is_local(context):
        return Shipment(storage.resolve(folder))
    storage.make_folder(copy := f"{staging}/shipment-{uuid.uuid4().hex}")
    storage.copy_files(storage.resolve(folder), copy)
    return Shipment(copy)
