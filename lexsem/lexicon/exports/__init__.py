"""A lexicon in the formats of other tools."""
