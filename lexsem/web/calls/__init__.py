"""What the page may ask of the server. A call is a function of the workbench and of JSON values.

js/sources/packed.js answers the lexicon's calls in the same shapes, from a report's own data.
"""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any

import msgspec

from lexsem.errors import LexsemError
from lexsem.web.calls import corpus, entries, judging
from lexsem.web.workbench import Workbench

CALLS: dict[str, Callable[..., Any]] = {
    function.__name__: function for function in (*judging.CALLS, *entries.CALLS, *corpus.CALLS)
}


def call(workbench: Workbench, name: str, body: bytes) -> Any:
    """`body` is a JSON object, which is checked against the function's annotations."""
    try:
        arguments = msgspec.json.decode(body, type=_arguments_of(name))
    except (msgspec.DecodeError, UnicodeError) as error:
        raise LexsemError(f"The call {name} has wrong arguments: {error}.") from None
    return CALLS[name](workbench, **msgspec.structs.asdict(arguments))


@cache
def _arguments_of(name: str) -> type[msgspec.Struct]:
    _, *parameters = inspect.signature(CALLS[name]).parameters.values()
    fields = [
        (
            each.name,
            each.annotation,
            msgspec.NODEFAULT if each.default is each.empty else each.default,
        )
        for each in parameters
    ]
    return msgspec.defstruct(name, fields, forbid_unknown_fields=True)
