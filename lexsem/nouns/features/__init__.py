"""The default method's features: from the corpus, spelling, WordNet and word knowledge."""
