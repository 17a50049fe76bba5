"""Jobs and servers as processes of their own, on loopback."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

CHECKOUT = Path(__file__).parents[1]
BIN = Path(sys.executable).parent


def environment(**more):
    """As in a shell where .venv is active, whatever Spark has set in this process."""
    inherited = {name: value for name, value in os.environ.items() if "SPARK" not in name}
    return inherited | {"PATH": f"{BIN}:{inherited['PATH']}"} | more


def start(*command, env=None, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True} | options
    return psutil.Popen(list(map(str, command)), env=env or environment(), **options)


def finish(process, code=0):
    """The output of a process, which must end with `code` and without a traceback."""
    output = process.communicate(timeout=900)[0]
    assert code is None or process.returncode == code, output
    assert "Traceback" not in output and "\tat " not in output, output
    return output


def lexsem(*arguments, **options):
    return start(BIN / "lexsem", *arguments, **options)


def submit(job, *arguments, spark=(), **options):
    return start(BIN / "spark-submit", *spark, CHECKOUT / "jobs" / job, *arguments, **options)


def wait_for(condition, seconds=600):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def family(process):
    with suppress(psutil.Error):
        return [process, *process.children(recursive=True)]
    return []


def listening(process):
    """The addresses and ports on which a process and its children listen."""
    found = set()
    for member in family(process):
        with suppress(psutil.Error):
            found |= {tuple(c.laddr) for c in member.net_connections() if c.status == "LISTEN"}
    return found


@contextmanager
def server(log, port, *command, env=None):
    with open(log, "w") as output:
        process = start(*command, env=env, stdout=output)
        try:
            wait_for(lambda: port is None or port in {port for _, port in listening(process)})
            yield process
        finally:
            for member in family(process):
                with suppress(psutil.Error):
                    member.kill()
            process.wait()
