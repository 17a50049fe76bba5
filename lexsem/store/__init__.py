"""Schemas, run.json, and reading any table without Spark."""

from lexsem.store.run import Run, open_run, read_table

__all__ = ["Run", "open_run", "read_table"]
