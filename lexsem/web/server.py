"""The workbench's server, which listens on loopback only.

serve("out/demo")
"""

import errno
import logging
import socket
import threading
from contextlib import suppress

import waitress
from waitress import wasyncore

from lexsem import storage
from lexsem.errors import LexsemError
from lexsem.web.app import MAX_BODY, create_app
from lexsem.web.workbench import Workbench

HOST, USUAL_PORT = "127.0.0.1", 8750
_THREADS = 16
_ANY_NOUN = "time"


class Server:
    """A running workbench. `address` is where to open it."""

    def __init__(self, workbench: Workbench, port: int | None) -> None:
        listener = _listen(port)
        self.address = f"http://{HOST}:{listener.getsockname()[1]}/"
        self._channels: dict[int, wasyncore.dispatcher] = {}
        self._server = waitress.create_server(
            create_app(workbench),
            map=self._channels,
            sockets=[listener],
            threads=_THREADS,
            max_request_body_size=MAX_BODY,
        )
        self._thread = threading.Thread(target=self._server.run, daemon=True)
        self._thread.start()
        threading.Thread(target=_warm_up, args=[workbench], daemon=True).start()

    def wait(self) -> None:
        """Until Ctrl-C."""
        with suppress(KeyboardInterrupt):
            self._thread.join()
        self.close()

    def close(self) -> None:
        if self._channels:
            self._server.task_dispatcher.shutdown(timeout=1)
            self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._channels))
            self._thread.join(5)

    def __repr__(self) -> str:
        return f"The workbench is at {self.address}"

    def _repr_html_(self) -> str:
        return f'The workbench is at <a href="{self.address}" target="_blank">{self.address}</a>'


def serve(
    tables: storage.Path,
    port: int | None = None,
    *,
    results: storage.Path | None = None,
    wait: bool = True,
) -> Server:
    """Serve a results folder until Ctrl-C. With `wait=False`, return at once, as in a notebook.

    The default `port` is 8750, or any free one if that is taken. 0 is any free one.
    """
    server = Server(Workbench(tables, results), port)
    if wait:
        print(f"{server}\nPress Ctrl-C to stop it.", flush=True)
        server.wait()
    return server


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return _listen(0)
        raise LexsemError(
            f"Cannot listen at port {port}: {error.strerror}. Choose another."
        ) from None


def _warm_up(workbench: Workbench) -> None:
    """Open what the first views need. A call that meets the same problem will report it."""
    try:
        with workbench.lexicon() as live:
            names = live.class_names()
        workbench.now.forms()
        workbench.now.explorer().page(_ANY_NOUN, size=1)
        for name in names:
            with workbench.lexicon() as live:
                live.trust(name)
    except (LexsemError, OSError) as error:
        logging.getLogger("lexsem").debug("%s", error)
