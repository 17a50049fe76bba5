"""Spark's Python daemon, with workers that start sooner. Used for local runs only."""

from typing import Any

from lexsem import startup

if __name__ == "__main__":
    startup.prefer_installed_pyspark()
    from pyspark import daemon

    serve = daemon.worker

    def worker(*arguments: Any) -> int:
        startup.own_process()  # After the fork, because Arrow starts threads.
        return serve(*arguments)

    daemon.worker = worker  # type: ignore[assignment]
    daemon.manager()
