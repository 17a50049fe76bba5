"""Cues in words. A cue is written in one of these ways:

EVT_during           a context
object_of=eat        a collocate
-ist                 an ending
head:cancer          a term's head; word:acute is any of its words
wordnet:animal.n.01  one of its senses in WordNet, or something above them
like:violin          the labelled member that is nearest in word knowledge
"""

import tomllib
from functools import cache
from pathlib import Path

_KINDS = {
    "head": "its head word is “{}”",
    "word": "it has the word “{}”",
    "like": "in general English it is much like “{}”",
}


def has_lines(cue: str) -> bool:
    """Whether the cue stands for hits in the corpus."""
    return not cue.startswith("-") and ":" not in cue.partition("=")[0]


def gloss(cue: str) -> str:
    """A user's own context or relation is known only by its name."""
    if cue.startswith("-"):
        return f"it ends in {cue}"
    if not has_lines(cue):
        kind, _, word = cue.partition(":")
        return _wordnet_gloss(word) if kind == "wordnet" else _KINDS[kind].format(word)
    name, is_collocate, word = cue.partition("=")
    if is_collocate:
        return (
            _glosses()["relations"]
            .get(name, f"{name.replace('_', ' ')} “{{}}”")
            .replace("{}", word)
        )
    group, _, key = name.partition("_")
    found = _glosses().get(group, {}).get(key) or _glosses()["shared"].get(key)
    return found or f"in the context {name}"


def _wordnet_gloss(name: str) -> str:
    return f"WordNet has it as, or as a kind of, “{name.rsplit('.', 2)[0].replace('_', ' ')}”"


@cache
def _glosses() -> dict[str, dict[str, str]]:
    return tomllib.loads((Path(__file__).parent / "data" / "glosses.toml").read_text("utf-8"))
