"""Files that lexsem refuses, with what each looks like. Their words would be counted as nouns."""

import re

from lexsem.corpus.part import Sample

_NOT_CONTROL = bytes(set(range(256)) - set(range(32)) | set(b"\t\n\v\f\r\x1b"))
_BINARY = {
    b"\xd0\xcf\x11\xe0": "an old Word or Excel file. Save it as docx or CSV",
    b"7z\xbc\xaf": "a 7z archive. Unpack it",
    b"Rar!\x1a": "a RAR archive. Unpack it",
    b"\x89PNG": "a picture. Run OCR on it",
    b"\xff\xd8\xff": "a picture. Run OCR on it",
    b"SQLite format 3\0": "a database. Export its texts as CSV",
    b"ARROW1\0": "an Arrow file. Save it as Parquet",
}
# Each pattern is matched at the start of the file.
_KNOWN = {
    r"\{\\rtf": "RTF. Save it as docx or plain text",
    r"%!PS": "PostScript. Convert it to PDF",
    r'\[\s*[\[{]\s*"|\[\s*"[^"\n]*"\s*,\s*"': "a JSON array. Save it as JSON Lines",
    r'\{\s*"': "JSON that runs over several lines. Save it as JSON Lines, one object a line",
    r"WEBVTT|\d+\s+\d+:\d\d:\d\d[,.]\d+ *--> |\[Script Info\]": (
        "subtitles. Save their text without the times and tags"
    ),
    r"(?:\*x\*.*+\s++)*+\(\s*(?:[A-Z][\w-]*\s*)?\([A-Z][\w$=|-]*\s+[^()]{0,40}(?:\(|\)\s*[()])": (
        "bracketed parse trees. Save their leaves as word/TAG, as NLTK's Tree.pos() gives them"
    ),
    r"(?:%.*+\s++)*+\\(?:documentclass|documentstyle|begin\{|section\*?\{|chapter\{|input )": (
        "LaTeX. Convert it to text, as with `pandoc` or `detex`"
    ),
    r"(?:%.*+\s++)*+@\w+\{[^\s,]+,": "BibTeX. Export the abstracts as CSV",
    r"PMID- \d|TY  - [A-Z]|FN (?:Clarivate|Thomson)": (
        "a bibliography in MEDLINE, RIS or Web of Science format. Export it as PubMed XML or CSV"
    ),
    r"(?:From \S+ .*\n)?(?:Return-Path|Received|Delivered-To|MIME-Version|Message-I[Dd]): ": (
        "e-mail with its headers. Save the bodies as text"
    ),
    r"#!/": "a program",
}
_CODE_ENDINGS = (".py", ".c", ".h", ".cpp", ".java", ".js", ".css", ".sql", ".yaml", ".yml")
_SIGNATURES = re.compile(r"\s*+(?:" + "|".join(f"({pattern})" for pattern in _KNOWN) + ")")

_CODE_MARKS = b"{}<>=;_\\|/$#"
_SAMPLED = 1 << 14
_FEW_CHARACTERS = 300  # Less text than this proves nothing.
_ALPHANUMERIC = re.compile(r"\w")
_WORDS = re.compile(r"[^\W\d_]+")
_WORD_CHUNK = re.compile(
    r"[^\w\s]{0,3}_?[^\W\d_]{1,25}(?:(?:[-'’/.—–,]|--)[^\W\d_]{1,25})*_?\W{0,4}"
)
_CODE_LINE = re.compile(
    r"(?:def \w+\(|class \w+[(:]|import [\w.]+$|from [\w.]+ import |#include|#define|return\b ?\S*$"
    r"""|[A-Za-z_$][\w.\[\]"'-]* ?(?:[-+:]?=|<-) ?\S|[\w.]+\(.*[(),]$|[a-z-]+: ?\S+;$"""
    r"|.*(?:[{}] *[;,]?|\);)$)"
)
_TAGGED_WORD = re.compile(r"\w[/_|](?:NN[PS12]*|nns?|at|vb[dgnz]|DT|IN|JJ|VB[DGNPZ]?)\b")
_LOG_LINE = re.compile(
    r"\S{0,40}?[ \[-]{0,6}(?:\d{4}-\d\d-\d\d|\d\d/\w{3}/\d{4})[ T:]\d\d:\d\d:\d\d"
)


def refuse_binary(sample: Sample) -> None:
    head = sample.head
    for magic, what in _BINARY.items():
        if head.startswith(magic):
            raise sample.refusal(f"it is a binary file, and looks like {what}, or leave it out.")
    # Random bytes are one tenth control characters, and are never UTF-8.
    controls = len(head[:_SAMPLED].translate(None, _NOT_CONTROL)) / max(len(head[:_SAMPLED]), 1)
    is_random = controls > 0.02 and "\ufffd" in head.decode(errors="replace")[:-1]
    if is_random or (controls > 0.2 and head.count(0) > 0.2 * len(head)):
        raise sample.refusal(
            "it is a binary file, not text. Convert it to text, or leave it out. For UTF-16"
            " without a byte order mark: --encoding utf-16-le."
        )


def refuse_known(sample: Sample) -> None:
    if sample.file.uri.endswith(_CODE_ENDINGS):  # Its comments may be long enough to pass as prose.
        raise sample.refusal(
            "it looks like program code or settings. Leave it out, or add --format text."
        )
    if found := _SIGNATURES.match(sample.text):
        what = list(_KNOWN.values())[(found.lastindex or 1) - 1]
        raise sample.refusal(f"it looks like {what}. Or leave it out.")


def require_prose(sample: Sample) -> None:
    """Plain text has to be earned: most of it must be words."""
    head = sample.head[:_SAMPLED]
    marks = len(head) - len(head.translate(None, _CODE_MARKS))
    if marks < 0.01 * len(head) and head.count(b" the ") > 0.002 * len(head):
        return
    if what := _instead_of_prose(sample):
        raise sample.refusal(
            f"it is neither prose nor a format that lexsem knows, and looks like {what}. Leave it"
            " out, convert it, or read it as it is with --format text."
        )


def _instead_of_prose(sample: Sample) -> str | None:
    lines = [line[:2000].strip() for line in sample.lines if line.strip()]
    lines = lines[:: max(1, len(lines) // 100)]
    if len(lines) >= 5:
        if sum(map(bool, map(_CODE_LINE.match, lines))) > 0.3 * len(lines):
            return "program code or settings"
        if sum(map(bool, map(_LOG_LINE.match, lines))) > 0.6 * len(lines):
            return "a log"
    text = " ".join(lines)[:_SAMPLED]
    if len(_TAGGED_WORD.findall(text)) > max(1, text.count(" ") / 5):
        return "tagged words among other things"
    if not text.isascii() and len(text.encode()) > 1.5 * len(text):
        return None  # Another script, which the check of the language reports.
    # By length, so that one endless string weighs as much as many. Marks alone are neutral.
    chunks = [chunk for chunk in text.split() if "://" not in chunk and _ALPHANUMERIC.search(chunk)]
    size = sum(map(len, chunks))
    if size < _FEW_CHARACTERS:
        return None
    if sum(map(len, filter(_WORD_CHUNK.fullmatch, chunks))) > 0.35 * size:
        return None
    if text.count("<") > len(chunks) / 5:
        return "markup"
    letters = sum(map(len, _WORDS.findall(text)))
    return "a table of numbers" if letters < 0.3 * size else "data or code"
