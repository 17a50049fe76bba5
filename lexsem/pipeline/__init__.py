"""`lexsem run`: every step from corpus to report, each done only if its inputs have changed."""
