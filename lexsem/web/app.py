"""The web application: the page, the calls, and who may reach them. It serves no files."""

import orjson
from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException

from lexsem.errors import LexsemError
from lexsem.store.run import Replaced
from lexsem.web.calls import CALLS, call
from lexsem.web.workbench import Busy, Workbench

MAX_BODY = 1 << 20
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",  # The page has the rest of the policy.
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def create_app(workbench: Workbench) -> Flask:
    app = Flask(__name__, static_folder=None)
    # Any other name may be a foreign site's, which its DNS points at this machine.
    app.config.update(TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=MAX_BODY)

    @app.before_request
    def refuse_other_origins() -> None:
        if request.origin not in (None, f"http://{request.host}"):
            abort(403, "Only the workbench's own page may call this server.")

    @app.get("/")
    def page() -> str:
        workbench.refresh()
        return workbench.now.page()

    @app.post("/api/<name>")
    def answer(name: str) -> Response:
        if name not in CALLS:
            abort(404, f"There is no call {name}.")
        if not request.is_json:  # A foreign page cannot send this type unasked.
            abort(415, "A call's arguments are JSON.")
        if request.headers.get("Lexsem-Folder", workbench.key) != workbench.key:
            abort(409, "Another folder is served at this address now. Serve this page's again.")
        workbench.refresh()
        result = call(workbench, name, request.get_data())
        if isinstance(result, bytes):
            return Response(result, mimetype="application/octet-stream")
        body = orjson.dumps(result, option=orjson.OPT_SERIALIZE_NUMPY)
        return Response(body, mimetype="application/json")

    @app.errorhandler(LexsemError)
    @app.errorhandler(OSError)
    def explain(error: Exception) -> Response:
        # The page sends a judgement again after a 503, so a full disk loses none.
        status = 503 if isinstance(error, Busy | Replaced | OSError) else 400
        return _message(str(error), status)

    @app.errorhandler(HTTPException)
    def refuse(error: HTTPException) -> Response:
        if error.code == 500:
            return _message(
                "This is a fault in lexsem. The server's terminal has the details.", 500
            )
        return _message(error.description or error.name, error.code or 400)

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        if response.status_code == 200:
            response.headers["Lexsem-Commit"] = workbench.now.commit
        return response

    return app


def _message(text: str, status: int) -> Response:
    return Response(text.encode(errors="replace"), status, mimetype="text/plain")
