"""The names that options accept, apart so that `--help` imports nothing heavy."""

TAGGED_FORMATS = ("vertical", "conllu", "slash")
RAW_FORMATS = ("text", "wikiextractor", "ukwac-text", "mediawiki", "jsonl", "parquet")
TAGSETS = ("penn", "treetagger", "claws5", "upos")
COLUMNS = ("word", "tag", "lemma", "lempos", "upos", "feats", "-")
