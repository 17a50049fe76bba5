"""The step graph. Commands, jobs, the Python API and `run` all do their work through it.

corpus -> terms -> counts, collocates -> noun model -> lexicon -> report
                                      -> senses -> features, relation model
"""
