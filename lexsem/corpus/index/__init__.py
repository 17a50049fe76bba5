"""The index of a stored corpus: segments of up to 32 million tokens, each one mapped file."""
