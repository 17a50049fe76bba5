"""Save a lexicon in the format that a file's name asks for.

export_lexicon("out/demo", "people.ttl", noun_class="HUM", top=500)
"""

import io
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, BinaryIO

import pyarrow as pa
import pyarrow.compute as pc

from lexsem import storage
from lexsem.errors import LexsemError
from lexsem.lexicon.exports.workbook import write_workbook
from lexsem.lexicon.listing import read_lexicon
from lexsem.lists import write_tsv
from lexsem.nouns.entries import DIGITS
from lexsem.store import open_run

if TYPE_CHECKING:
    from lexsem.taxonomy import Placer

# Each is imported on use, since some need a library that is slow to load.
_WRITERS = {".jsonl": "patterns:write_patterns", ".ttl": "skos:write_skos", ".xml": "lmf:write_lmf"}
ENDINGS = (".xlsx", ".tsv", *_WRITERS)


def export_lexicon(
    tables: storage.Path,
    output: storage.Path,
    *,
    placer: "Callable[[], Placer] | None" = None,
    **choice: Any,
) -> int:
    """Save rows of `read_lexicon` as a new file, and return their number.

    A table to correct ends in .xlsx or .tsv. spaCy patterns (.jsonl), SKOS (.ttl) and WN-LMF (.xml)
    hold only the classes' members. A caller that keeps a placer open may give a function for it.
    """
    output = Path(output)
    if (ending := output.suffix.lower()) not in ENDINGS:
        raise LexsemError(f"{output}: the name must end in one of {', '.join(ENDINGS)}.")
    if output.exists():
        raise LexsemError(f"{output} exists, and may hold your corrections. Choose another name.")
    if ending in _WRITERS:
        choice["members"] = True
    table, content = read_lexicon(tables, **choice), io.BytesIO()
    if ending == ".tsv":
        write_tsv(content, table, digits=DIGITS)
    elif ending == ".xlsx":
        write_workbook(content, table, open_run(tables))
    else:
        _write_members(content, output, tables, table, placer)
    output.parent.mkdir(parents=True, exist_ok=True)
    storage.write_bytes(storage.resolve(output), content.getvalue(), str(output.resolve().parent))
    return len(table)


def _write_members(
    file: BinaryIO,
    output: Path,
    tables: storage.Path,
    members: pa.Table,
    given: "Callable[[], Placer] | None",
) -> None:
    from lexsem.lexicon.exports.collecting import collect_entries
    from lexsem.lexicon.exports.entries import ExportedLexicon
    from lexsem.taxonomy import open_placer

    if not len(members):
        raise LexsemError(
            f"{output} would be empty, as no term that you chose is in a class. Choose more terms, "
            "or export a .tsv file."
        )
    run, terms = open_run(tables), members["noun"].to_pylist()
    forms: dict[str, list[str]] = {}
    for batch in run.batches("terms", ["term", "forms"]) if run.has("terms") else ():
        batch = batch.filter(pc.is_in(batch["term"], pa.array(terms)))
        forms.update(zip(batch["term"].to_pylist(), batch["forms"].to_pylist(), strict=True))
    placer = given() if given else open_placer(run)
    entries = collect_entries(members, forms, placer.place(terms))
    write = resolve_name(f"{__package__}.{_WRITERS[output.suffix.lower()]}")
    write(file, ExportedLexicon(_identifier(output.stem), entries, placer.wordnet))


def _identifier(name: str) -> str:
    """A name that XML takes as an id, and an address as its part."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[A-Za-z0-9]+", plain)).lstrip("0123456789-") or "lexicon"
