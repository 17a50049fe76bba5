"""Noun classes: gold lists, features, classifiers and the lexicon."""
