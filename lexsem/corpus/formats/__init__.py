"""A module for each input format. `corpus.sniff` lists them in the order in which they are tried.

Each has `recognise(sample)`, which gives a `Layout` or None, and `read(part)`, which yields
documents of raw text, chunks of tagged lines, or the files of an archive.

This file holds only the names that options accept, so that `--help` imports nothing heavy.
"""

TAGGED_FORMATS = ("vertical", "conllu", "slash", "token-table", "tei-words")
RAW_FORMATS = (
    *("text", "wikiextractor", "ukwac-text", "coca-text", "gutenberg", "nexis", "mediawiki"),
    *("jsonl", "parquet", "csv", "html", "warc", "xml", "pdf", "docx"),
)
TAGSETS = ("penn", "treetagger", "claws5", "claws7", "brown", "upos")
COLUMNS = ("word", "tag", "lemma", "lempos", "upos", "feats", "-")
# What a header row or a VRT comment may call a column.
HEADINGS = {
    **dict.fromkeys(("word", "words", "token", "tokens", "form"), "word"),
    **dict.fromkeys(("tag", "tags", "pos", "xpos", "upos"), "tag"),
    **{name: name for name in ("lemma", "lempos", "feats")},
}
