"""`explain` for the Python API, whose answer about an entry displays well in a notebook."""

from collections.abc import Mapping
from functools import wraps
from typing import Any

from lexsem.lexicon import explain as explaining
from lexsem.web.templates import render


class ShownEntry(dict[str, Any]):
    """An `Explanation`, which is a dict to every program, and HTML to a notebook."""

    def _repr_html_(self) -> str:
        return render("notebook.html", entry=self)


@wraps(explaining.explain)
def explain(*words: Any, **options: Any) -> Mapping[str, Any]:
    found = explaining.explain(*words, **options)
    return ShownEntry(found) if "noun" in found else found
