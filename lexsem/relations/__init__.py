"""Which relation holds between two words: Kanada et al. (2017), and a stronger default.

>>> from lexsem.relations import train
>>> model = train("pairs.tsv", "senses")  # doctest: +SKIP
>>> model.predict([("alligator", "reptile")])  # doctest: +SKIP
"""

from lexsem.relations.evaluation import evaluate
from lexsem.relations.explanation import explain
from lexsem.relations.methods import RelationMethod
from lexsem.relations.model import RelationModel, load_model
from lexsem.relations.proposals import related
from lexsem.relations.training import train

__all__ = [
    "RelationMethod",
    "RelationModel",
    "evaluate",
    "explain",
    "load_model",
    "related",
    "train",
]
