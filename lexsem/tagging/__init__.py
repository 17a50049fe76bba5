"""Raw text -> token batches: sentences, tokens, Penn tags and lemmas.

>>> text = b"Geese don't vlog."
>>> batch = load_tagger().annotate(text, [0, len(text)])
>>> batch.vocabulary.since().take(batch.types)["lemma"].to_pylist()
['goose', 'do', 'not', 'vlog', '.']
"""

from pathlib import Path
from typing import TYPE_CHECKING

from lexsem.errors import LexsemError

if TYPE_CHECKING:
    from lexsem.tagging.tagger import Tagger


def load_tagger(name: str | Path = "default") -> "Tagger":
    """The packaged tagger, "nltk", or the model in a folder that `lexsem train-tagger` wrote."""
    if name == "nltk":
        from lexsem.tagging.nltk_tagger import NltkTagger

        return NltkTagger()
    if name != "default" and not Path(name).is_dir():
        raise LexsemError(
            f"Unknown tagger {str(name)!r}. Choose default, nltk, or a folder that "
            "`lexsem train-tagger` wrote."
        )
    from lexsem.tagging.fast_tagger import FastTagger
    from lexsem.tagging.model import PACKAGED, Model

    return FastTagger(Model.load(PACKAGED if name == "default" else name))
