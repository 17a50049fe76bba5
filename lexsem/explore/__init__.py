"""What stands behind a count or a decision: concordance lines, word sketches and explanations."""
