"""Query language -> automaton -> counts and concordance lines."""
