"""Schemas, run.json, and reading any table without Spark."""

from lexsem.tables.run import Run, open_run, read_table

__all__ = ["Run", "open_run", "read_table"]
