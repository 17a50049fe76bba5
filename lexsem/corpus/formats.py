"""The names that options accept, apart so that `--help` imports nothing heavy."""

TAGGED_FORMATS = ("vertical", "conllu", "slash")
RAW_FORMATS = ("text", "wikiextractor", "ukwac-text", "mediawiki", "jsonl", "parquet")
TAGSETS = ("penn", "treetagger", "claws5", "upos")
COLUMNS = ("word", "tag", "lemma", "lempos", "upos", "feats", "-")
# What a header row or a VRT comment may call a column.
HEADINGS = {
    **dict.fromkeys(("word", "words", "token", "tokens", "form"), "word"),
    **dict.fromkeys(("tag", "tags", "pos", "xpos", "upos"), "tag"),
    **{name: name for name in ("lemma", "lempos", "feats")},
}
