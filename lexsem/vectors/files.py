"""Read and write files of word vectors.

gensim downloads, reads fastText models and writes. Its word2vec reader is not used: it spreads
a lone number over a whole row, ignores rows past the header's count, and fails on spaces in keys.
"""

import logging
import os
import re
import struct
import sys
import tempfile
import unicodedata
import zlib
from collections.abc import Container, Iterable, Iterator
from contextlib import redirect_stdout
from io import BytesIO
from itertools import chain
from lzma import LZMAError
from pathlib import Path
from typing import BinaryIO

import numpy as np

from lexsem.errors import LexsemError
from lexsem.vectors.senses import load_senses
from lexsem.vectors.words import WordVectors
from lexsem.wordnet.graph import lemma_key

MAX_DIMENSIONS = 10_000
_MAX_LINE = 40 * MAX_DIMENSIONS
_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
_DOWNLOAD = re.compile(r"(word2vec|glove|fasttext|conceptnet)-[a-z0-9-]+-\d+")
_FORMATS = "Give word2vec, GloVe or fastText vectors, as text or binary."
# Keys such as horse_NOUN, horse|NOUN, horse-n, horse/NN and /c/en/horse.
_MARKED_KEY = re.compile(
    r".+[_|/#:.-](NOUN|PROPN|VERB|ADJ|ADV|NUM|NN[PS]*|VB[DGNPZ]?|JJ[RS]?|RB|[nvajrNVAJR])"
    r"|(https?:/)?/.+/.+"
)

Rows = Iterator[tuple[str, np.ndarray]]
log = logging.getLogger(__name__)


def load_vectors(
    source: str | Path, limit: int | None = None, wanted: Container[str] = ()
) -> WordVectors:
    """Vectors from a file (compressed or not), a gensim download name or a senses folder.

    Past the first `limit` words of a file, only those whose `lemma_key` is `wanted` are kept.
    """
    path = Path(source)
    if path.is_dir():
        return load_senses(path).words
    if not path.exists():
        path = _download(str(source))
    from tqdm import tqdm
    from xopen import xopen

    try:
        with xopen(path, "rb", threads=0) as file:
            rows = tqdm(_rows(path, file), "Reading vectors", unit=" words", delay=2, disable=None)
            return _collect(path, rows, limit, wanted)
    except (EOFError, OSError, zlib.error, LZMAError) as error:
        raise LexsemError(f"{path} cannot be read: {error}. Fetch it again.") from error


def _download(name: str) -> Path:
    if not _DOWNLOAD.fullmatch(name):
        raise LexsemError(
            f"{name}: no such file. Give a file of vectors, or one of gensim's download names, "
            "such as word2vec-google-news-300."
        )
    import gensim.downloader

    try:
        with redirect_stdout(sys.stderr):  # its progress bar
            # Only the path: loading would run a script that comes with the download.
            return Path(gensim.downloader.load(name, return_path=True))
    except Exception as error:  # gensim raises a bare Exception for a wrong checksum
        raise LexsemError(
            f"gensim could not download {name}: {error} Check the name and the network, "
            "or give a file."
        ) from error


def _collect(
    path: Path, rows: Iterable[tuple[str, np.ndarray]], limit: int | None, wanted: Container[str]
) -> WordVectors:
    words: dict[str, None] = {}
    numbers, repeated, late = bytearray(), 0, 0
    for word, vector in rows:
        word = unicodedata.normalize("NFC", word)
        if word in words:
            repeated += 1
        elif limit is None or len(words) < limit or lemma_key(word) in wanted:
            words[word] = None
            numbers += vector.tobytes()
        else:
            late += 1
    if not words:
        raise LexsemError(f"{path} holds no vectors. {_FORMATS}")
    matrix = np.frombuffer(numbers, np.float32).reshape(len(words), -1)
    if len(bad := np.flatnonzero(~np.isfinite(np.einsum("ij,ij->i", matrix, matrix)))):
        raise LexsemError(
            f"{path}: the vector of {list(words)[bad[0]]!r} is not finite. Remove that row."
        )
    marked = list(filter(_MARKED_KEY.fullmatch, sample := list(words)[:: len(words) // 1000 + 1]))
    if len(marked) > len(sample) / 2:
        raise LexsemError(
            f"{path}: its keys look like {', '.join(map(repr, marked[:3]))}, and lexsem looks up "
            "plain words. Take the tags or prefixes off the keys, or give other vectors."
        )
    if repeated:
        log.warning("%s: %d rows repeat a word. The first of each is used.", path, repeated)
    if late:
        log.warning("%s: left out %d words past the first %d.", path, late, limit)
    return WordVectors(list(words), matrix)


def _rows(path: Path, file: BinaryIO) -> Rows:
    first = file.readline(_MAX_LINE).removeprefix(b"\xef\xbb\xbf")
    if first.startswith(_FASTTEXT_MAGIC):
        return _fasttext_rows(path)
    if first.startswith((b"\x80", b"PK\x03\x04", b"\xff\xfe", b"\xfe\xff")):
        raise LexsemError(
            f"{path} is a pickle, a zip archive or UTF-16 text. Unpack it, or save it with "
            "gensim's `save_word2vec_format`."
        )
    if b"\r" in first.strip():
        raise LexsemError(f"{path}: lines end in CR alone, or it is no file of vectors. {_FORMATS}")
    header = re.fullmatch(rb"\s*(\d+)\s+(\d+)\s*", first)
    if not header:
        return _text_rows(path, enumerate(chain([first], file), 1), None, None)
    count, width = map(int, header.groups())
    if not 0 < width <= MAX_DIMENSIONS:
        raise LexsemError(f"{path}, line 1: {width} dimensions. The limit is {MAX_DIMENSIONS:,}.")
    start = file.read(1 << 16)
    # Binary floats soon give a control byte, and a row of text ends in a number.
    last = start.partition(b"\n")[0].rstrip().rpartition(b" ")[2].rpartition(b"\t")[2]
    if re.search(rb"[\x00-\x08]", start) or (b" " in start and not last.isascii()):
        return _binary_rows(path, start, file, count, width)
    head = BytesIO(start + file.readline())
    return _text_rows(path, enumerate(chain(head, file), 2), count, width)


def _text_rows(
    path: Path, lines: Iterable[tuple[int, bytes]], count: int | None, width: int | None
) -> Rows:
    seen, number = 0, 1
    for number, line in lines:
        if not (fields := line.split()):
            continue
        width = width or _numbers_at_end(fields[1:])
        key, numbers = fields[:-width], fields[-width:]
        try:
            vector = np.array(numbers, np.float32)
        except ValueError:
            key = []
        # "Route 66 0.1 0.2" has a key with a space; "cat 0.5 0.1 0.2" has a number too many.
        if not key or (_numbers_at_end(key[1:]) and (b"." in key[-1] or b"." not in numbers[0])):
            expected = f"{width} numbers" if width else "its numbers"
            raise LexsemError(f"{path}, line {number}: expected a word and {expected}. {_FORMATS}")
        if (seen := seen + 1) - 1 == count:
            raise _miscounted(f"{path}, line {number}: more", count)
        yield _decode(b" ".join(key)), vector
    if count is not None and seen < count:
        raise _miscounted(f"{path}, line {seen + 2}: fewer", count)


def _numbers_at_end(fields: list[bytes]) -> int:
    for count, field in enumerate(reversed(fields)):
        try:
            float(field)
        except ValueError:
            return count
    return len(fields)


def _binary_rows(path: Path, data: bytes, file: BinaryIO, count: int, width: int) -> Rows:
    at = 0
    for row in range(1, count + 1):
        if len(data) - at < _MAX_LINE:
            data, at = data[at:] + file.read(1 << 22), 0
        space = data.find(b" ", at)
        word, at = data[at:space].lstrip(b"\n"), space + 1 + 4 * width
        if space < 0 or at > len(data):
            raise _miscounted(f"{path}, row {row}: fewer", count)
        if b"\n" in word:
            raise LexsemError(f"{path}, row {row}: damaged, or a key has a space. Use text format.")
        yield _decode(word), np.frombuffer(data, "<f4", width, space + 1)
    if (data[at:] + file.read(1 << 10)).strip():
        raise _miscounted(f"{path}, row {count + 1}: more", count)


def _fasttext_rows(path: Path) -> Rows:
    from gensim.models.fasttext import load_facebook_vectors

    try:
        vectors = load_facebook_vectors(str(path))
    except (ValueError, AssertionError, NotImplementedError, struct.error) as error:
        raise LexsemError(f"{path}: gensim cannot read it: {error}. Use its .vec file.") from error
    return zip(vectors.index_to_key, vectors.vectors, strict=True)


def _decode(key: bytes) -> str:
    try:
        return key.decode()
    except UnicodeDecodeError:  # 8-bit text, or a long word that word2vec cut mid-character
        return key.decode("cp1252", errors="replace")


def _miscounted(place: str, count: int | None) -> LexsemError:
    return LexsemError(
        f"{place} rows than the {count} that the header gives. Correct it, or fetch the file again."
    )


def write_vectors(path: str | Path, vectors: WordVectors) -> None:
    """Write a new file in word2vec format: binary if `.bin` is in its suffixes, else text."""
    from gensim.models import KeyedVectors

    path = Path(path)
    refuse_existing(path)
    keyed = KeyedVectors(vectors.dimensions)
    keyed.add_vectors([word.replace(" ", "_") for word in vectors.words], vectors.matrix)
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as staging:
        keyed.save_word2vec_format(f"{staging}/{path.name}", binary=".bin" in path.suffixes)
        os.replace(f"{staging}/{path.name}", path)


def refuse_existing(path: str | Path) -> None:
    if os.path.lexists(path):
        raise LexsemError(f"{path} exists. Move it, or choose another name.")
