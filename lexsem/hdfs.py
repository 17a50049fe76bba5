"""HDFS as an Arrow file system. Arrow's own needs libhdfs and Hadoop's jars in every worker."""

import io
from typing import Any

import pyarrow as pa
from hdfs_native import Client, WriteOptions
from pyarrow import fs


class Hdfs(fs.FileSystemHandler):
    """The operations that lexsem uses. The client reads HADOOP_CONF_DIR, as Hadoop's does."""

    def __init__(self, root: str) -> None:
        self._client = Client(root)

    def get_type_name(self) -> str:
        return "hdfs"

    def normalize_path(self, path: str) -> str:
        return path

    def get_file_info(self, paths: list[str]) -> list[fs.FileInfo]:
        def info(path: str) -> fs.FileInfo:
            try:
                return _info(self._client.get_file_info(path or "/"))
            except FileNotFoundError:
                return fs.FileInfo(path, fs.FileType.NotFound)

        return list(map(info, paths))

    def get_file_info_selector(self, selector: fs.FileSelector) -> list[fs.FileInfo]:
        if self.get_file_info([selector.base_dir])[0].type != fs.FileType.Directory:
            return []
        return list(map(_info, self._client.list_status(selector.base_dir or "/")))

    def create_dir(self, path: str, recursive: bool) -> None:
        self._client.mkdirs(path, 0o755, recursive)

    def delete_dir(self, path: str) -> None:
        self._client.delete(path, recursive=True)

    def delete_file(self, path: str) -> None:
        self._client.delete(path)

    def move(self, source: str, target: str) -> None:
        self._client.rename(source, target, overwrite=True)

    def open_input_file(self, path: str) -> pa.NativeFile:
        return pa.PythonFile(self._client.read(path), "r")

    open_input_stream = open_input_file

    def open_output_stream(self, path: str, metadata: Any) -> pa.NativeFile:
        file = self._client.create(path, WriteOptions(overwrite=True))
        return pa.PythonFile(io.BufferedWriter(file, 1 << 20), "w")

    def _unused(self, *_: Any, **__: Any) -> Any:
        raise NotImplementedError

    copy_file = delete_dir_contents = delete_root_dir_contents = open_append_stream = _unused


def _info(status: Any) -> fs.FileInfo:
    kind = fs.FileType.Directory if status.isdir else fs.FileType.File
    return fs.FileInfo(
        status.path, kind, size=status.length, mtime_ns=status.modification_time * 10**6
    )
