"""The workbench's page. It loads nothing: its scripts, and a report's data, are inside it."""

import base64
import hashlib
from collections.abc import Sequence
from functools import cache

from lexsem import storage
from lexsem.explore.cues import Paths
from lexsem.nouns.entries import LEXICON
from lexsem.store import Run
from lexsem.store.artefacts import Artefact
from lexsem.store.records import digest
from lexsem.web.overview import Overview, overview
from lexsem.web.packing import Packed, pack_lexicon
from lexsem.web.templates import DATA, render


def render_report(
    run: Run, lexicon: storage.Path | None, scores: Sequence[storage.Path] | None, inputs: Paths
) -> str:
    """`scores` and the `lexicon` default to the current ones of `lexsem run`."""
    stored = run.result(LEXICON, lexicon) if lexicon else run.find(LEXICON)
    about = overview(run)
    scored = _scores(run, stored, scores, is_live=False)
    packed = pack_lexicon(run, stored, inputs) if stored else None
    # A browser keeps judgements under this key, so they outlast a new report of the same corpus.
    key = digest([about.name, about.counts.corpus])
    return _render(about, {"source": "packed", "folder": key}, packed, scored)


def render_live_page(run: Run, folder_key: str, commit: str) -> str:
    return _render(overview(run), {"source": "server", "folder": folder_key, "commit": commit})


def render_live_scores(run: Run) -> str:
    return _scores(run, run.find(LEXICON), None, is_live=True)


def _scores(
    run: Run, lexicon: Artefact | None, scores: Sequence[storage.Path] | None, is_live: bool
) -> str:
    # This imports the relation models, which would delay the server's start by a second.
    from lexsem.web.evaluations import render_scores

    return render_scores(run, lexicon, scores, is_live)


def _render(
    about: Overview, source: dict[str, str], packed: Packed | None = None, scores: str = ""
) -> str:
    is_live = source["source"] == "server"
    body = render("body.html", about=about, packed=packed, scores=scores, is_live=is_live)
    # Only scripts with the nonce run. Nothing in the body can hold the body's own hash.
    nonce = hashlib.sha256(body.encode(errors="replace")).hexdigest()
    values = {"name": about.name, "source": source, "is_live": is_live, "modules": _modules()}
    page = render("page.html", body=body, nonce=nonce, **values)
    return page.encode(errors="replace").decode()  # A file's name need not be valid Unicode.


@cache
def _modules() -> dict[str, str]:
    """The import map: js/parts/lines.js is the module "parts/lines"."""
    addresses = {}
    for path in sorted((DATA / "js").rglob("*.js")):
        name = path.relative_to(DATA / "js").with_suffix("").as_posix()
        code = path.read_bytes() + f"//# sourceURL={name}.js".encode()
        addresses[name] = f"data:text/javascript;base64,{base64.b64encode(code).decode()}"
    return addresses
