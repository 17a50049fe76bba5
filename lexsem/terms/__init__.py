"""Terms: words, multiword expressions, acronyms and names. Finding, ranking and locating them."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lexsem.store import Run
    from lexsem.terms.targets import TermList


def counted_terms(run: "Run", table: str = "nouns") -> "TermList | None":
    """The terms that one of a folder's tables counted, if it counted any."""
    from lexsem.terms import lists  # It loads Numba, which spelling and resolving do without.

    return lists.kept_terms(run, table) if run.step(table).settings.terms else None
