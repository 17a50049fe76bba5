"""A results folder: one manifest, commit, lock and test of freshness, for tables and models."""

from lexsem.store.run import Run, open_run, read_table

__all__ = ["Run", "open_run", "read_table"]
