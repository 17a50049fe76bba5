"""A term's hypernyms, parts and other relata, from a ranker that ships with lexsem."""
